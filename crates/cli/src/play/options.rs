//! The options of the terminal game, declared once.

use std::time::Duration;

use gambol_board::{Letters, Notation};
use gambol_engine::Pace;
use gambol_engine::options::Kind::{Choice, File, Number, Switch, Text};
use gambol_engine::options::{Definition, Kind, Options};

use crate::settings::Source;

pub const ENGINE: &str = "Engine";
pub const CLOCK: &str = "Clock";
pub const MAX_PLIES: &str = "MaxPlies";
pub const RESUME: &str = "Resume";
pub const SAVE_FILE: &str = "SaveFile";
const NOTATION: &str = "Notation";
const LANGUAGE: &str = "Language";
const VERBOSITY: &str = "Verbosity";
pub const STYLE: &str = "Style";
pub const BOARD_SIZE: &str = "BoardSize";
pub const SQUARE_COLORS: [&str; 2] = ["LightSquares", "DarkSquares"];
pub const PIECE_COLORS: [&str; 2] = ["WhitePieces", "BlackPieces"];
pub const LAST_MOVE_COLOR: &str = "LastMoveSquares";
pub const CHECK_COLOR: &str = "CheckSquare";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    Silent,
    Normal,
    Verbose,
    Deafening,
}

#[derive(Debug)]
pub struct PlayOptions;

impl Source for PlayOptions {
    const HEADING: &str = "Game options";

    fn definitions() -> Vec<Definition> {
        let option = Definition::new;
        let color = |name, code: u8, help| option(name, Number(0..=255), help).with_default(code);
        vec![
            option(ENGINE, one_of(["black", "white", "both", "neither"]), "The sides that the engine plays."),
            option(CLOCK, Text, "Minutes for the game and seconds for each move, as in 5+3, or 40/90+30 with periods."),
            option(MAX_PLIES, Number(0..=1 << 30), "Stops the game after so many plies; 0 is no limit."),
            option(RESUME, Switch, "Go on with the unfinished game, if there is one.").with_default(true),
            option(SAVE_FILE, File, "Where the unfinished game is kept, if not in the user's data folder."),
            option(NOTATION, one_of(Notation::ALL), "How moves are typed and shown. Coordinates always work."),
            option(LANGUAGE, one_of(Letters::ALL), "The piece letters of the algebraic notations.")
                .with_default(Letters::English),
            option(
                VERBOSITY,
                one_of(["silent", "normal", "verbose", "deafening"]),
                "Moves only; boards; scores; all thinking.",
            )
            .with_default("normal"),
            option(
                STYLE,
                one_of(["auto", "color", "letters", "plain"]),
                "The board: coloured with figurines or letters, or ASCII.",
            ),
            option(BOARD_SIZE, Number(1..=4), "The lines that a square is high."),
            color(SQUARE_COLORS[0], 180, "The light squares, as one of the terminal's 256 colours."),
            color(SQUARE_COLORS[1], 137, "The dark squares' colour."),
            color(PIECE_COLORS[0], 231, "The colour of White's men."),
            color(PIECE_COLORS[1], 16, "The colour of Black's men."),
            color(LAST_MOVE_COLOR, 107, "The colour of the last move's squares."),
            color(CHECK_COLOR, 167, "The colour under a king in check."),
        ]
    }
}

fn one_of(words: impl IntoIterator<Item = impl ToString>) -> Kind {
    Choice(words.into_iter().map(|word| word.to_string().to_lowercase()).collect())
}

pub fn notation(options: &Options) -> Notation {
    let notation: Notation = options[NOTATION].text().parse().unwrap_or_default();
    notation.with_letters(options[LANGUAGE].text().parse().unwrap_or(Letters::English))
}

pub fn verbosity(options: &Options) -> Verbosity {
    match options[VERBOSITY].text() {
        "silent" => Verbosity::Silent,
        "verbose" => Verbosity::Verbose,
        "deafening" => Verbosity::Deafening,
        _ => Verbosity::Normal,
    }
}

/// Whether the engine plays White, and Black.
pub fn engine_sides(options: &Options) -> [bool; 2] {
    ["white", "black"].map(|side| [side, "both"].contains(&options[ENGINE].text()))
}

/// Reads the option [`CLOCK`].
pub fn pace(text: &str) -> anyhow::Result<Pace> {
    let time = |text: &str, unit: f64| Duration::try_from_secs_f64(text.trim().parse::<f64>().ok()? * unit).ok();
    let read = || {
        let (moves, rest) = text.split_once('/').unwrap_or(("0", text));
        let (minutes, seconds) = rest.split_once('+').unwrap_or((rest, "0"));
        let base = time(minutes, 60.0).filter(|base| !base.is_zero())?;
        Some(Pace::Periods { moves: moves.trim().parse().ok()?, base, increment: time(seconds, 1.0)? })
    };
    match text {
        "" | "none" => Ok(Pace::Free),
        _ => {
            read().ok_or_else(|| anyhow::anyhow!("`clock` takes minutes and seconds as in 5+3, or none, not `{text}`"))
        }
    }
}
