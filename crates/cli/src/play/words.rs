//! Reading the words of a command.

use anyhow::{anyhow, bail};
use gambol_engine::text::excerpt;

/// The one of `names` that a word is, or else all that it begins.
pub fn fitting<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let word = plain(word);
    let begun: Vec<_> = names.into_iter().filter(|name| plain(name).starts_with(&word)).collect();
    match begun.iter().find(|name| plain(name) == word) {
        Some(&whole) => vec![whole],
        None => begun,
    }
}

/// The only one of `names` that fits a word.
pub fn unabbreviated<'a>(word: &str, names: impl IntoIterator<Item = &'a str> + Clone) -> anyhow::Result<&'a str> {
    match &fitting(word, names.clone())[..] {
        [name] => Ok(name),
        [] => bail!("`{}` is none of {}", excerpt(word), names.into_iter().collect::<Vec<_>>().join(", ")),
        several => bail!("`{}` could be {}", excerpt(word), several.join(" or ")),
    }
}

pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// A command's number of plies, or `usual` if it has none.
pub fn plies(command: &str, text: &str, usual: usize) -> anyhow::Result<usize> {
    match text {
        "" => Ok(usual),
        _ => text.parse().map_err(|_| anyhow!(":{command} takes a number of plies, not `{}`", excerpt(text))),
    }
}

/// Where the last word of what is typed begins, and what the lines on offer have there.
pub fn complete(typed: &str, offer: &[String]) -> (usize, Vec<String>) {
    let word = typed.rfind(' ').map_or(0, |space| space + 1);
    let matches = |start: &str| if typed.starts_with(':') { start.eq_ignore_ascii_case(typed) } else { start == typed };
    let fitting =
        offer.iter().filter(|known| known.get(..typed.len()).is_some_and(matches) && !known[word..].contains(' '));
    (word, fitting.map(|known| known[word..].to_owned()).collect())
}
