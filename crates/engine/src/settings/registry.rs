//! The options that every engine has, declared once.

use std::sync::Arc;
use std::time::Duration;

use gambol_search::{MAX_DEPTH, Parameters};

use crate::options::Audience::{Cecp, Uci, User};
use crate::options::Kind::{Button, File, Folders, Number, Switch, Text};
use crate::options::{Definition, Kind, Options, Value};
use crate::policy::{Desire, FULL_STRENGTH, Handicap, RATINGS, Style};
use crate::{Backend, BackendError};

type Apply = dyn Fn(&mut dyn Backend, &Value, Option<&[u8]>) -> Result<(), BackendError> + Send + Sync;

/// What must be done when an option has a new value.
#[derive(Clone)]
pub(crate) enum Effect {
    Hash,
    ClearHash,
    Threads,
    Parameters,
    Tables,
    ProbeLimit,
    Book,
    Seed,
    Study,
    Opponent,
    /// An embedder's option. It is given the value and, if it reads a file, the contents.
    Own {
        apply: Arc<Apply>,
        reads_file: bool,
    },
}

impl Effect {
    /// Whether other machines that search along must do the same.
    pub const fn bears_on_search(&self) -> bool {
        matches!(
            self,
            Self::Hash | Self::Threads | Self::Parameters | Self::Tables | Self::ProbeLimit | Self::Own { .. }
        )
    }
}

/// Each row is a typed field, its option, and what a change must do beyond being read at the next move.
macro_rules! settings {
    ($($field:ident: $type:ty = $definition:expr $(=> $effect:ident)?;)*) => {
        #[derive(Debug)]
        #[allow(clippy::struct_excessive_bools, reason = "they are switches")]
        pub(crate) struct Settings {
            $(pub $field: $type,)*
        }

        impl Settings {
            /// The options begin with the standard ones.
            pub fn read(options: &Options) -> Self {
                let mut values = options.iter().map(|(_, value)| value);
                Self { $($field: values.next().map(FromValue::from_value).unwrap_or_default(),)* }
            }
        }

        fn rows(has_presets: bool) -> Vec<(Definition, Option<Effect>)> {
            let mut rows = vec![$(($definition, None$(.or(Some(Effect::$effect)))?),)*];
            for (preset, _) in rows.iter_mut().filter(|row| matches!(row.1, Some(Effect::Parameters)) && !has_presets) {
                *preset = preset.clone().only_for(&[]);
            }
            rows
        }
    };
}

const LARGEST: i64 = i32::MAX as i64;

fn option(name: &str, kind: Kind, help: &'static str) -> Definition {
    Definition::new(name, kind, help)
}

settings! {
    hash: usize = option("Hash", Number(1..=1 << 20), "The size of the transposition table, in megabytes.")
        .with_default(16).only_for(&[Uci, User]) => Hash;
    _clear_hash: bool = option("Clear Hash", Button, "Forgets all earlier searches.")
        .only_for(&[Uci, Cecp]) => ClearHash;
    threads: usize = option("Threads", Number(1..=256), "The threads that search.").only_for(&[Uci, User]) => Threads;
    ponders: bool = option("Ponder", Switch, "Think while the opponent does.").only_for(&[Uci, User]);
    lines: usize = option("MultiPV", Number(1..=256), "How many of the best moves get a line of their own.");
    overhead: Duration =
        option("Move Overhead", Number(0..=60_000), "Milliseconds kept back on each move for the interface and network.")
        .with_default(10);
    depth: Option<u32> =
        option("SearchDepth", Number(0..=MAX_DEPTH.into()), "The most plies to search for a move; 0 is no limit.");
    nodes: Option<u64> =
        option("SearchNodes", Number(0..=LARGEST), "The most nodes to search for a move; 0 is no limit.");
    move_time: Option<Duration> =
        option("MoveTime", Number(0..=LARGEST), "The most milliseconds to spend on a move; 0 is no limit.");
    preset: String =
        option("Preset", Kind::one_of(Parameters::PRESETS), "The set of search techniques.") => Parameters;

    uses_book: bool = option("OwnBook", Switch, "Play from the book, if there is one.").with_default(true);
    book_file: Option<String> = option("BookFile", File, "The opening book: text, Polyglot or PGN.") => Book;
    table_folders: Option<String> =
        option("SyzygyPath", Folders, "The folders of Syzygy endgame tables, separated as in PATH.")
        .only_for(&[Uci, User]) => Tables;
    probe_limit: u32 = option("SyzygyProbeLimit", Number(0..=7), "The most pieces for which the tables are asked.")
        .with_default(7) => ProbeLimit;

    level: i64 = option(
        "Level",
        Number(1..=FULL_STRENGTH),
        "The playing strength, from 1 for a beginner to 10 for full strength.",
    ).with_default(FULL_STRENGTH);
    limits_strength: bool = option("UCI_LimitStrength", Switch, "Play at the rating of UCI_Elo, whatever the level.");
    rating: i64 = option("UCI_Elo", Number(RATINGS), "The rating to play at, if the strength is limited.")
        .with_default(1500);
    desire: Option<Desire> =
        option("Desire", Kind::one_of(Desire::names()), "What to wish for when several moves are within the margin.");
    margin: i32 = option(
        "Margin",
        Number(0..=1000),
        "The most centipawns to give up for a desire or for the opponent's weak spots.",
    ).with_default(25);
    seed: i64 =
        option("Seed", Number(-1..=LARGEST), "Makes random choices repeat; with -1 they differ from game to game.")
        .with_default(-1) => Seed;
    study_file: Option<String> =
        option("StudyFile", File, "PGN games in which to study the opponent's habits.") => Study;
    opponent: Option<String> = option("Opponent", Text, "The opponent's name, for the study and for saved games.")
        .only_for(&[User]) => Opponent;

    resigns: bool = option("Resign", Switch, "Resign after three hopeless moves in a row.").only_for(&[Cecp, User]);
    resign_score: i32 = option("ResignScore", Number(100..=30_000), "How many centipawns behind is hopeless.")
        .with_default(900).only_for(&[Cecp, User]);
    saves_games: bool =
        option("SaveGames", Switch, "Append each finished game to a PGN file.").only_for(&[Cecp, User]);
    games_file: Option<String> = option("GamesFile", File, "That file, if not games.pgn in the user's data folder.")
        .only_for(&[Cecp, User]);
    offers_draws: bool =
        option("OfferDraws", Switch, "Offer and accept draws in long, level games.").only_for(&[Cecp, User]);

    _chess960: bool = option("UCI_Chess960", Switch, "Write castling as the king taking its rook.").only_for(&[Uci]);
    _shows_chances: bool =
        option("UCI_ShowWDL", Switch, "Show the chances of a win, a draw and a loss.").only_for(&[Uci]);
    analyses: bool = option(
        "UCI_AnalyseMode",
        Switch,
        "Always seek the best move: no book, level, desire, study or limit from an option.",
    ).only_for(&[Uci]);
    _uci_opponent: String =
        option("UCI_Opponent", Text, "The opponent's title, rating, kind and name.").only_for(&[Uci]);
}

impl Settings {
    pub fn style(&self) -> Style {
        let handicap = Handicap::of(self.level, self.limits_strength.then_some(self.rating));
        Style { handicap, desire: self.desire, margin: self.margin }
    }
}

/// With the backend's parameters too, in a build for tuning them.
pub(crate) fn standard_options(parameters: Option<&Parameters>) -> Vec<(Definition, Option<Effect>)> {
    let mut options = rows(parameters.is_some());
    for parameter in parameters.into_iter().flat_map(Parameters::iter).filter(|_| cfg!(feature = "tuning")) {
        let definition =
            option(parameter.name, Number(parameter.min.into()..=parameter.max.into()), "A search parameter.");
        options.push((definition.with_default(parameter.value), Some(Effect::Parameters)));
    }
    options
}

trait FromValue: Default {
    fn from_value(value: &Value) -> Self;
}

macro_rules! from_value {
    ($($type:ty = $read:expr;)*) => {
        $(impl FromValue for $type {
            fn from_value(value: &Value) -> Self {
                let read: fn(&Value) -> Self = $read;
                read(value)
            }
        })*
    };
}

// An `Option` is none at 0, or for an empty text.
from_value! {
    bool = Value::is_on;
    i64 = Value::number;
    i32 = |value| value.number() as i32;
    u32 = |value| value.number() as u32;
    usize = |value| value.number() as usize;
    Duration = |value| Duration::from_millis(value.number() as u64);
    String = |value| value.text().to_owned();
    Option<u32> = |value| (value.number() > 0).then_some(value.number() as u32);
    Option<u64> = |value| (value.number() > 0).then_some(value.number() as u64);
    Option<Duration> = |value| (value.number() > 0).then(|| Duration::from_value(value));
    Option<String> = |value| (!value.text().is_empty()).then(|| String::from_value(value));
    Option<Desire> = |value| Desire::named(value.text());
}
