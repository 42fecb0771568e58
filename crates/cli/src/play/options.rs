//! The options of the terminal game, declared once.

use std::time::Duration;

use anyhow::Context;
use gambol_board::{Color, Letters, Notation};
use gambol_engine::Pace;
use gambol_engine::options::{Key, Options};
use gambol_engine::text::excerpt;
use gambol_host::Choices;
use strum::{Display, VariantArray};

pub const ENGINE: Key<Sides> = Key::choice("Engine", Sides::VARIANTS, "The sides that the engine plays.");
pub const CLOCK: Key<String> =
    Key::text("Clock", "Minutes for the game and seconds for each move, as in 5+3, or 40/90+30 with periods.");
pub const MAX_PLIES: Key<usize> =
    Key::number("MaxPlies", 0..=1 << 30, "Stops the game after so many plies; 0 is no limit.");
pub const RESUME: Key<bool> =
    Key::switch("Resume", "Go on with the unfinished game, if there is one.").with_default(&true);
pub const SAVE_FILE: Key<String> =
    Key::file("SaveFile", "Where the unfinished game is kept, if not in the user's data folder.");
pub const NOTATION: Key<Notation> =
    Key::choice("Notation", Notation::ALL, "How moves are typed and shown. Coordinates always work.");
pub const LANGUAGE: Key<Letters> =
    Key::choice("Language", Letters::ALL, "The piece letters of the algebraic notations.");
pub const VERBOSITY: Key<Verbosity> =
    Key::choice("Verbosity", Verbosity::VARIANTS, "Moves only; boards; scores; all thinking.")
        .with_default(&Verbosity::Normal);
pub const STYLE: Key<Style> =
    Key::choice("Style", Style::VARIANTS, "The board: coloured with figurines or letters, or ASCII.");
pub const SCREEN: Key<Screen> =
    Key::choice("Screen", Screen::VARIANTS, "On a terminal: a screen that stays in place, or lines that scroll.");
pub const BOARD_SIZE: Key<u16> = Key::number("BoardSize", 1..=4, "The lines that a square is high.");
pub const LIGHT_SQUARES: Key<u8> =
    color("LightSquares", &180, "The light squares, as one of the terminal's 256 colours.");
pub const DARK_SQUARES: Key<u8> = color("DarkSquares", &137, "The dark squares' colour.");
pub const WHITE_PIECES: Key<u8> = color("WhitePieces", &231, "The colour of White's pieces.");
pub const BLACK_PIECES: Key<u8> = color("BlackPieces", &16, "The colour of Black's pieces.");
pub const LAST_MOVE_SQUARES: Key<u8> = color("LastMoveSquares", &107, "The colour of the last move's squares.");
pub const CHECK_SQUARE: Key<u8> = color("CheckSquare", &167, "The colour under a king in check.");

#[expect(clippy::trivially_copy_pass_by_ref, reason = "a key refers to its default")]
const fn color(name: &'static str, default: &'static u8, help: &'static str) -> Key<u8> {
    Key::number(name, 0..=255, help).with_default(default)
}

/// The sides that the engine plays.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Sides {
    Black,
    White,
    Both,
    Neither,
}

impl Sides {
    pub const fn only(side: Color) -> Self {
        match side {
            Color::White => Self::White,
            Color::Black => Self::Black,
        }
    }

    pub fn contains(self, side: Color) -> bool {
        self == Self::Both || self == Self::only(side)
    }

    /// The engine's side, if it plays against a person.
    pub const fn single(self) -> Option<Color> {
        match self {
            Self::White => Some(Color::White),
            Self::Black => Some(Color::Black),
            Self::Both | Self::Neither => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Verbosity {
    Silent,
    Normal,
    Verbose,
    Deafening,
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
pub enum Style {
    Auto,
    Color,
    Letters,
    Plain,
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
pub enum Screen {
    Live,
    Scrolling,
}

/// The game's options that were given as flags.
#[derive(Debug)]
pub struct GameFlags(pub Choices);

impl GameFlags {
    pub const HEADING: &str = "Game options";

    /// The game's options, at their defaults.
    pub fn options() -> Options {
        let colors = [LIGHT_SQUARES, DARK_SQUARES, WHITE_PIECES, BLACK_PIECES, LAST_MOVE_SQUARES, CHECK_SQUARE];
        let others = [
            ENGINE.definition(),
            CLOCK.definition(),
            MAX_PLIES.definition(),
            RESUME.definition(),
            SAVE_FILE.definition(),
            NOTATION.definition(),
            LANGUAGE.definition(),
            VERBOSITY.definition(),
            STYLE.definition(),
            SCREEN.definition(),
            BOARD_SIZE.definition(),
        ];
        others.into_iter().chain(colors.map(Key::definition)).collect()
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
    options.get(SCREEN) == Screen::Live && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

pub fn notation(options: &Options) -> Notation {
    options.get(NOTATION).with_letters(options.get(LANGUAGE))
}

/// Whether a language is chosen for a notation that has no piece letters.
pub fn has_idle_language(options: &Options) -> bool {
    let has_letters = matches!(options.get(NOTATION), Notation::San(_) | Notation::LongAlgebraic(_));
    options.get(LANGUAGE) != Letters::English && !has_letters
}

/// Reads the option [`CLOCK`].
pub fn pace(text: &str) -> anyhow::Result<Pace> {
    if text.is_empty() || text.eq_ignore_ascii_case("none") {
        return Ok(Pace::Free);
    }
    periods(text)
        .with_context(|| format!("`clock` takes minutes and seconds as in 5+3, or none, not `{}`", excerpt(text)))
}

fn periods(text: &str) -> Option<Pace> {
    let time = |text: &str, unit: f64| Duration::try_from_secs_f64(text.trim().parse::<f64>().ok()? * unit).ok();
    let (moves, rest) = text.split_once('/').unwrap_or(("0", text));
    let (minutes, seconds) = rest.split_once('+').unwrap_or((rest, "0"));
    let base = time(minutes, 60.0).filter(|base| !base.is_zero())?;
    Some(Pace::Periods { moves: moves.trim().parse().ok()?, base, increment: time(seconds, 1.0)? })
}
