//! The flags that choose games.

use anyhow::{Context, ensure};
use gambol_board::{Color, Game, Letters, Piece, PieceKind, Position, Square};
use gambol_formats::pgn::{self, Date, Filter, GameResult, Material};

use crate::input;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Conditions")]
pub struct Conditions {
    /// This player takes part; give two for their games against each other
    #[arg(long, value_name = "NAME", value_parser = name)]
    player: Vec<String>,
    /// The first player has this colour
    #[arg(long, alias = "colour", requires = "player", value_parser = color())]
    color: Option<Color>,
    /// This player has White
    #[arg(long, value_name = "NAME", value_parser = name)]
    white: Option<String>,
    /// This player has Black
    #[arg(long, value_name = "NAME", value_parser = name)]
    black: Option<String>,
    /// Both players are rated at least this
    #[arg(long, value_name = "ELO", default_value_t = 0, hide_default_value = true)]
    least_rating: u32,
    /// The result is this: 1-0, 0-1, 1/2-1/2 or *
    #[arg(long, value_parser = result)]
    result: Option<GameResult>,
    /// It was played on or after this date, such as 1985 or 1985.11.09
    #[arg(long, value_name = "DATE", value_parser = reason::<Date>)]
    since: Option<Date>,
    /// It was played on or before this date
    #[arg(long, value_name = "DATE", value_parser = reason::<Date>)]
    until: Option<Date>,
    /// Its ECO code is this, begins so, or is in this range, such as B20-B99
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
    #[arg(long, value_parser = reason::<Material>)]
    material: Option<Material>,
}

impl Conditions {
    pub fn filter(&self) -> anyhow::Result<Filter> {
        let plies = self.least_plies.unwrap_or(0)..=self.most_plies.unwrap_or(usize::MAX);
        ensure!(!plies.is_empty(), "--least-plies {} is more than --most-plies {}", plies.start(), plies.end());
        ensure!(self.player.len() <= 2, "--player: a game has only two players");
        if let (Some(since), Some(until)) = (self.since, self.until) {
            ensure!(!until.is_before(since), "--since {since} is after --until {until}");
        }
        let mut filter = Filter::new().least_rating(self.least_rating).plies(plies);
        filter = self.player.iter().fold(filter, |filter, name| filter.player(name));
        filter = self.color.into_iter().fold(filter, Filter::color);
        filter = self.white.iter().fold(filter, |filter, name| filter.player_of(Color::White, name));
        filter = self.black.iter().fold(filter, |filter, name| filter.player_of(Color::Black, name));
        filter = self.result.into_iter().fold(filter, Filter::result);
        filter = self.since.into_iter().fold(filter, Filter::since);
        filter = self.until.into_iter().fold(filter, Filter::until);
        filter = self.eco.iter().fold(filter, |filter, (first, last)| filter.opening_codes(first, last));
        filter = self.tag.iter().fold(filter, |filter, (name, text)| filter.tag(name, text));
        Ok(self.material.into_iter().fold(filter, Filter::material))
    }
}

/// A position to look for, as a person typed it.
pub struct Diagram {
    /// Without a castling field, each king and rook at home may castle.
    pub position: Position,
    /// Whether the text had a castling field.
    pub has_rights: bool,
}

impl Diagram {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let position = input::position(text)?;
        if text.split_whitespace().count() != 2 {
            return Ok(Self { position, has_rights: true });
        }
        let stands =
            |side, kind, square: Square| position.piece_at(square.relative_to(side)) == Some(Piece::new(side, kind));
        let mut rights = String::new();
        for (side, letters) in [(Color::White, ['K', 'Q']), (Color::Black, ['k', 'q'])] {
            for (corner, letter) in [Square::H1, Square::A1].into_iter().zip(letters) {
                if stands(side, PieceKind::King, Square::E1) && stands(side, PieceKind::Rook, corner) {
                    rights.push(letter);
                }
            }
        }
        Ok(Self { position: format!("{text} {rights}").parse()?, has_rights: false })
    }
}

/// The moves that a person typed, with or without numbers, from a position or the start.
pub fn line(fen: Option<&str>, moves: &str, letters: Letters) -> anyhow::Result<Game> {
    let start = Diagram::parse(fen.unwrap_or("startpos")).context("--fen")?.position;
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

pub fn name(text: &str) -> anyhow::Result<String> {
    ensure!(!text.trim().is_empty(), "the name is empty");
    Ok(text.to_owned())
}

fn codes(text: &str) -> anyhow::Result<(String, String)> {
    let text = text.to_uppercase().replace(' ', "");
    let (first, last) = text.split_once(['-', '–']).unwrap_or((&text, &text));
    // `B20-99` is short for `B20-B99`.
    let last = match first.chars().next() {
        Some(volume) if last.starts_with(|c: char| c.is_ascii_digit()) => format!("{volume}{last}"),
        _ => last.to_owned(),
    };
    let is_code = |code: &str| {
        matches!(code.as_bytes(), [b'A'..=b'E'] | [b'A'..=b'E', b'0'..=b'9'] | [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9'])
    };
    ensure!(
        is_code(first) && is_code(&last),
        "it must be a code such as B20, its beginning, or a range such as B20-B99"
    );
    ensure!(format!("{first:0<3}") <= format!("{last:9<3}"), "the range is backwards; write {last}-{first}");
    Ok((first.to_owned(), last))
}

fn tag(text: &str) -> anyhow::Result<(String, String)> {
    text.split_once('=')
        .map(|(name, text)| (name.trim().to_owned(), text.trim().to_owned()))
        .context("it must be a name, `=` and a text")
}

/// Parses a value, and gives the cause of an error without a line number.
fn reason<T: std::str::FromStr<Err = gambol_formats::Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: gambol_formats::Error| error.reason().to_string())
}
