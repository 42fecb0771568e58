//! The options of the terminal game, declared once.

use std::time::Duration;

use gambol_board::{Letters, Notation};
use gambol_engine::Pace;
use gambol_engine::options::Kind::{File, Number, Switch, Text};
use gambol_engine::options::{Definition, Kind, Options};

use gambol_host::Choices;

pub const ENGINE: &str = "Engine";
pub const CLOCK: &str = "Clock";
pub const MAX_PLIES: &str = "MaxPlies";
pub const RESUME: &str = "Resume";
pub const SAVE_FILE: &str = "SaveFile";
pub const SCREEN: &str = "Screen";
pub const NOTATION: &str = "Notation";
pub const LANGUAGE: &str = "Language";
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

/// The game's options that were given as flags.
#[derive(Debug)]
pub struct GameFlags(pub Choices);

impl GameFlags {
    pub const HEADING: &str = "Game options";

    /// The game's options, at their defaults.
    pub fn options() -> Options {
        let option = Definition::new;
        let color = |name, code: u8, help| option(name, Number(0..=255), help).with_default(code);
        let definitions = [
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
            option(
                SCREEN,
                one_of(["live", "scrolling"]),
                "On a terminal: a screen that stays in place, or lines that scroll.",
            ),
            option(BOARD_SIZE, Number(1..=4), "The lines that a square is high."),
            color(SQUARE_COLORS[0], 180, "The light squares, as one of the terminal's 256 colours."),
            color(SQUARE_COLORS[1], 137, "The dark squares' colour."),
            color(PIECE_COLORS[0], 231, "The colour of White's pieces."),
            color(PIECE_COLORS[1], 16, "The colour of Black's pieces."),
            color(LAST_MOVE_COLOR, 107, "The colour of the last move's squares."),
            color(CHECK_COLOR, 167, "The colour under a king in check."),
        ];
        definitions.into_iter().collect()
    }
}

impl clap::Args for GameFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(Self::options().iter().map(|(option, _)| gambol_host::flag(option).help_heading(Self::HEADING)))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(gambol_host::given(&Self::options(), matches)))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

pub fn wants_live_screen(options: &Options) -> bool {
    options[SCREEN].text() == "live" && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

fn one_of(words: impl IntoIterator<Item = impl ToString>) -> Kind {
    Kind::one_of(words.into_iter().map(|word| word.to_string().to_lowercase()))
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
