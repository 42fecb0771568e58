//! Ratings as people write them.

use super::Doubt;

/// The one rating in a tag's value, such as `1820`, `1,820`, `1820?`, `1820P12`, `FIDE 1820` or `1820 (FIDE 2019)`.
pub(super) fn read(text: &str) -> Result<u32, Doubt> {
    let text = text.trim();
    if let Ok(rating @ 1..=9999) = text.parse() {
        return Ok(rating);
    }
    if !text.contains(|c| matches!(c, '1'..='9')) {
        return Err(Doubt::NoRating);
    }
    let before_remark = text.split_once(['(', '[']).map_or(text, |(before, _)| before);
    let rating = only_number(before_remark).or_else(|| only_number(text));
    rating.filter(|rating| (100..5000).contains(rating)).ok_or_else(|| Doubt::UnreadableRating(text.to_owned()))
}

/// Of those with three digits or more.
fn only_number(text: &str) -> Option<u32> {
    let runs: Vec<_> = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    if let [thousands, rest] = runs[..]
        && thousands.len() == 1
        && rest.len() == 3
    {
        return [thousands, rest].concat().parse().ok();
    }
    let mut long = runs.iter().filter(|run| run.len() >= 3);
    match (long.next(), long.next()) {
        (Some(number), None) => number.parse().ok(),
        _ => None,
    }
}
