//! The options that every engine has.

use gambol_search::{MAX_DEPTH, MAX_THREADS, Parameters};

use super::Audience::{Cecp, Uci, User};
use super::{Definition, Key, Kind};
use crate::policy::{Desire, FULL_STRENGTH, RATINGS};
use crate::settings::Effect;

/// Interfaces keep a number in 32 bits.
const LARGEST: i64 = i32::MAX as i64;

/// The option `Hash`, in megabytes.
pub const HASH: Key<usize> = Key::number("Hash", 1..=1 << 20, "The size of the transposition table, in megabytes.")
    .with_default(&16)
    .only_for(&[Uci, User]);

/// The option `Threads`.
pub const THREADS: Key<usize> =
    Key::number("Threads", 1..=MAX_THREADS as i64, "The threads that search.").only_for(&[Uci, User]);

/// The option `Ponder`.
pub const PONDER: Key<bool> = Key::switch("Ponder", "Think while the opponent does.").only_for(&[Uci, User]);

/// The option `MultiPV`.
pub const MULTI_PV: Key<usize> = Key::number("MultiPV", 1..=256, "How many of the best moves get a line of their own.");

/// The option `Move Overhead`, in milliseconds.
pub const MOVE_OVERHEAD: Key<u64> =
    Key::number("Move Overhead", 0..=60_000, "Milliseconds kept back on each move for the interface and network.")
        .with_default(&10);

/// The option `SearchDepth`, in plies; 0 is no limit.
pub const SEARCH_DEPTH: Key<u32> =
    Key::number("SearchDepth", 0..=MAX_DEPTH as i64, "The most plies to search for a move; 0 is no limit.");

/// The option `SearchNodes`; 0 is no limit.
pub const SEARCH_NODES: Key<u64> =
    Key::number("SearchNodes", 0..=LARGEST, "The most nodes to search for a move; 0 is no limit.");

/// The option `MoveTime`, in milliseconds; 0 is no limit.
pub const MOVE_TIME: Key<u64> =
    Key::number("MoveTime", 0..=LARGEST, "The most milliseconds to spend on a move; 0 is no limit.");

/// The option `Preset`: one of [`Parameters::PRESETS`].
pub const PRESET: Key<&str> = Key::choice("Preset", Parameters::PRESETS, "The set of search techniques.");

/// The option `OwnBook`.
pub const OWN_BOOK: Key<bool> =
    Key::switch("OwnBook", "Play from the book; without one, a weakened engine plays named openings.")
        .with_default(&true);

/// The option `BookFile`.
pub const BOOK_FILE: Key<String> = Key::file("BookFile", "The opening book: text, Polyglot or PGN.");

/// The option `SyzygyPath`.
pub const SYZYGY_PATH: Key<String> =
    Key::folders("SyzygyPath", "The folders of Syzygy endgame tables, separated as in PATH.").only_for(&[Uci, User]);

/// The option `SyzygyProbeLimit`.
pub const SYZYGY_PROBE_LIMIT: Key<u32> =
    Key::number("SyzygyProbeLimit", 0..=7, "The most pieces for which the tables are asked.").with_default(&7);

/// The option `Level`.
pub const LEVEL: Key<i64> =
    Key::number("Level", 1..=FULL_STRENGTH, "The playing strength, from 1 for a beginner to 10 for full strength.")
        .with_default(&FULL_STRENGTH);

/// The option `UCI_LimitStrength`.
pub const LIMIT_STRENGTH: Key<bool> =
    Key::switch("UCI_LimitStrength", "Play at the rating of UCI_Elo, whatever the level.");

/// The option `UCI_Elo`.
pub const ELO: Key<i64> = Key::number("UCI_Elo", RATINGS, "The rating to play at.").with_default(&1500);

/// The option `Desire`.
pub const DESIRE: Key<Desire> =
    Key::choice("Desire", Desire::ALL, "What to wish for when several moves are within the margin.");

/// The option `Margin`, in centipawns.
pub const MARGIN: Key<i32> =
    Key::number("Margin", 0..=1000, "The most centipawns to give up for a desire or for the opponent's weak spots.")
        .with_default(&25);

/// The option `Seed`; -1 is none.
pub const SEED: Key<i64> =
    Key::number("Seed", -1..=LARGEST, "Makes random choices repeat; with -1 they differ from game to game.");

/// The option `StudyFile`.
pub const STUDY_FILE: Key<String> = Key::file("StudyFile", "PGN games in which to study the opponent's habits.");

/// The option `Opponent`.
pub const OPPONENT: Key<String> =
    Key::text("Opponent", "The opponent's name, for the study and for saved games.").only_for(&[User]);

/// The option `Resign`.
pub const RESIGN: Key<bool> =
    Key::switch("Resign", "Resign after three hopeless moves in a row.").only_for(&[Cecp, User]);

/// The option `ResignScore`, in centipawns.
pub const RESIGN_SCORE: Key<i32> = Key::number("ResignScore", 100..=30_000, "How many centipawns behind is hopeless.")
    .with_default(&900)
    .only_for(&[Cecp, User]);

/// The option `SaveGames`.
pub const SAVE_GAMES: Key<bool> =
    Key::switch("SaveGames", "Append each finished game to a PGN file.").only_for(&[Cecp, User]);

/// The option `GamesFile`.
pub const GAMES_FILE: Key<String> =
    Key::file("GamesFile", "That file, if not games.pgn in the user's data folder.").only_for(&[Cecp, User]);

/// The option `OfferDraws`.
pub const OFFER_DRAWS: Key<bool> =
    Key::switch("OfferDraws", "Offer and accept draws in long, level games.").only_for(&[Cecp, User]);

/// The option `UCI_Chess960`.
pub const CHESS960: Key<bool> =
    Key::switch("UCI_Chess960", "Write castling as the king taking its rook.").only_for(&[Uci]);

/// The option `UCI_ShowWDL`.
pub const SHOW_WDL: Key<bool> =
    Key::switch("UCI_ShowWDL", "Show the chances of a win, a draw and a loss.").only_for(&[Uci]);

/// The option `UCI_AnalyseMode`.
pub const ANALYSE_MODE: Key<bool> =
    Key::switch("UCI_AnalyseMode", "Always seek the best move: no book, level, desire, study or limit from an option.")
        .only_for(&[Uci]);

/// The option `UCI_Opponent`, from which UCI takes [`OPPONENT`].
pub const UCI_OPPONENT: Key<String> =
    Key::text("UCI_Opponent", "The opponent's title, rating, kind and name.").only_for(&[Uci]);

/// In the order in which they are offered. `parameters` are the search's, if it is Gambol's.
pub(crate) fn standard_options(parameters: Option<&Parameters>) -> Vec<(Definition, Effect)> {
    let clear_hash = Definition::new("Clear Hash", Kind::Button, "Forgets all earlier searches.");
    let preset = if parameters.is_some() { PRESET } else { PRESET.only_for(&[]) };
    let mut options = vec![
        (HASH.definition(), Effect::Hash),
        (clear_hash.only_for(&[Uci, Cecp]), Effect::ClearHash),
        (THREADS.definition(), Effect::Threads),
        (PONDER.definition(), Effect::None),
        (MULTI_PV.definition(), Effect::None),
        (MOVE_OVERHEAD.definition(), Effect::None),
        (SEARCH_DEPTH.definition(), Effect::None),
        (SEARCH_NODES.definition(), Effect::None),
        (MOVE_TIME.definition(), Effect::None),
        (preset.definition(), Effect::Parameters),
        (OWN_BOOK.definition(), Effect::None),
        (BOOK_FILE.definition().needing(OWN_BOOK, [true]), Effect::Book),
        (SYZYGY_PATH.definition(), Effect::Tables),
        (SYZYGY_PROBE_LIMIT.definition(), Effect::ProbeLimit),
        (LEVEL.definition().needing(LIMIT_STRENGTH, [false]), Effect::Handicap),
        (LIMIT_STRENGTH.definition(), Effect::Handicap),
        (ELO.definition().needing(LIMIT_STRENGTH, [true]), Effect::None),
        (DESIRE.definition(), Effect::None),
        (MARGIN.definition(), Effect::None),
        (SEED.definition(), Effect::Seed),
        (STUDY_FILE.definition(), Effect::Study),
        (OPPONENT.definition(), Effect::Opponent),
        (RESIGN.definition(), Effect::None),
        (RESIGN_SCORE.definition().needing(RESIGN, [true]), Effect::None),
        (SAVE_GAMES.definition(), Effect::None),
        (GAMES_FILE.definition().needing(SAVE_GAMES, [true]), Effect::None),
        (OFFER_DRAWS.definition(), Effect::None),
        (CHESS960.definition(), Effect::None),
        (SHOW_WDL.definition(), Effect::None),
        (ANALYSE_MODE.definition(), Effect::None),
        (UCI_OPPONENT.definition(), Effect::None),
    ];
    if cfg!(feature = "tuning") {
        for parameter in parameters.into_iter().flat_map(Parameters::iter) {
            let range = Kind::Number(parameter.min.into()..=parameter.max.into());
            let definition = Definition::new(parameter.name, range, "A search parameter.");
            options.push((definition.with_default(parameter.value), Effect::Parameters));
        }
    }
    options
}
