//! The flags that choose games.

use anyhow::{Context, ensure};
use gambol_board::{Color, Game, Letters};
use gambol_formats::pgn::{self, Filter, GameResult, Material};

use crate::input;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Conditions")]
pub struct Conditions {
    /// This player takes part; give two for their games against each other
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The first player has this colour
    #[arg(long, alias = "colour", requires = "player", value_parser = color())]
    color: Option<Color>,
    /// This player has White
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// This player has Black
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// Both players are rated at least this
    #[arg(long, value_name = "ELO", default_value_t = 0, hide_default_value = true)]
    least_rating: u32,
    /// The result is this: 1-0, 0-1, 1/2-1/2 or *
    #[arg(long, value_parser = result)]
    result: Option<GameResult>,
    /// It was played on or after this date, such as 1985 or 1985.11.09
    #[arg(long, value_name = "DATE", value_parser = date)]
    since: Option<String>,
    /// It was played on or before this date
    #[arg(long, value_name = "DATE", value_parser = date)]
    until: Option<String>,
    /// The ECO tag is this code, begins so, or is in this range, such as B20-B99
    #[arg(long, value_name = "CODES", value_parser = codes)]
    eco: Option<(String, String)>,
    /// This tag holds this text, as in `--tag Site=Riga`
    #[arg(long, value_name = "NAME=TEXT", value_parser = tag)]
    tag: Vec<(String, String)>,
    /// It has at least so many plies
    #[arg(long, value_name = "N")]
    least_plies: Option<usize>,
    /// It has at most so many plies
    #[arg(long, value_name = "N")]
    most_plies: Option<usize>,
    /// It reaches this material, for either side, such as `KRPvKR`
    #[arg(long, value_parser = material)]
    material: Option<Material>,
}

impl Conditions {
    pub fn filter(&self) -> Filter {
        let mut filter = Filter::new().least_rating(self.least_rating);
        filter = self.player.iter().fold(filter, |filter, name| filter.player(name));
        filter = self.color.into_iter().fold(filter, Filter::color);
        filter = self.white.iter().fold(filter, |filter, name| filter.player_of(Color::White, name));
        filter = self.black.iter().fold(filter, |filter, name| filter.player_of(Color::Black, name));
        filter = self.result.into_iter().fold(filter, Filter::result);
        filter = self.eco.iter().fold(filter, |filter, (first, last)| filter.opening_codes(first, last));
        filter = self.tag.iter().fold(filter, |filter, (name, text)| filter.tag(name, text));
        filter = self.material.into_iter().fold(filter, Filter::material);
        if self.since.is_some() || self.until.is_some() {
            filter = filter.dates(self.since.as_deref().unwrap_or_default(), self.until.as_deref().unwrap_or_default());
        }
        filter.plies(self.least_plies.unwrap_or(0)..=self.most_plies.unwrap_or(usize::MAX))
    }
}

/// The moves that a person typed, with or without numbers, from a position or the start.
pub fn line(fen: Option<&str>, moves: &str, letters: Letters) -> anyhow::Result<Game> {
    let start = input::position(fen.unwrap_or("startpos")).context("--fen")?;
    let text = format!("[FEN \"{start}\"]\n\n{moves} *");
    let game = pgn::Reader::new(text.as_bytes()).with_letters(letters).next().context("--moves: there is no move")?;
    Ok(game.map_err(|error| anyhow::anyhow!("--moves: {}", error.reason()))?.replay()?)
}

pub fn color() -> impl clap::builder::TypedValueParser<Value = Color> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(["white", "black"]).map(|name| if name == "white" { Color::White } else { Color::Black })
}

fn result(text: &str) -> anyhow::Result<GameResult> {
    text.parse().ok().context("it must be 1-0, 0-1, 1/2-1/2 or *")
}

fn date(text: &str) -> anyhow::Result<String> {
    let parts: Vec<_> = text.split(['.', '-', '/']).map(str::parse::<u32>).collect();
    let is_date = matches!(
        parts[..],
        [Ok(1000..=9999)] | [Ok(1000..=9999), Ok(1..=12)] | [Ok(1000..=9999), Ok(1..=12), Ok(1..=31)]
    );
    ensure!(is_date, "it must be a year, and perhaps a month and a day, as in 1985.11.09");
    Ok(text.to_owned())
}

fn codes(text: &str) -> anyhow::Result<(String, String)> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let is_code = |code: &str| matches!(code.as_bytes(), [b'A'..=b'E' | b'a'..=b'e', digits @ ..] if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit));
    ensure!(
        is_code(first) && is_code(last),
        "it must be a code such as B20, its beginning, or a range such as B20-B99"
    );
    Ok((first.to_owned(), last.to_owned()))
}

fn tag(text: &str) -> anyhow::Result<(String, String)> {
    text.split_once('=')
        .map(|(name, text)| (name.to_owned(), text.to_owned()))
        .context("it must be a name, `=` and a text")
}

fn material(text: &str) -> Result<Material, String> {
    text.parse().map_err(|error: gambol_formats::Error| error.reason().to_string())
}
