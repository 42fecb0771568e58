//! Every option of the engine, declared once.

use gambol_search::{MAX_DEPTH, Parameters};

use super::Audience::{Cecp, Uci, User};
use super::Kind::{Button, Choice, File, Folders, Number, Switch, Text};
use super::{Definition, Kind};
use crate::choice::{Desire, FULL_STRENGTH};
use crate::evaluator::AnyEvaluator;

pub(crate) const HASH: &str = "Hash";
pub(crate) const CLEAR_HASH: &str = "Clear Hash";
pub(crate) const THREADS: &str = "Threads";
pub(crate) const PONDER: &str = "Ponder";
pub(crate) const MULTI_PV: &str = "MultiPV";
pub(crate) const MOVE_OVERHEAD: &str = "Move Overhead";
pub(crate) const SEARCH_DEPTH: &str = "SearchDepth";
pub(crate) const SEARCH_NODES: &str = "SearchNodes";
pub(crate) const MOVE_TIME: &str = "MoveTime";
pub(crate) const PRESET: &str = "Preset";
pub(crate) const SYZYGY_PATH: &str = "SyzygyPath";
pub(crate) const EVALUATOR: &str = "Evaluator";
pub(crate) const WEIGHTS_FILE: &str = "WeightsFile";
pub(crate) const RULES_FILE: &str = "RulesFile";
pub(crate) const CRITERIA: &str = "Criteria";
pub(crate) const OWN_BOOK: &str = "OwnBook";
pub(crate) const BOOK_FILE: &str = "BookFile";
pub(crate) const STUDY_FILE: &str = "StudyFile";
pub(crate) const SAVE_GAMES: &str = "SaveGames";
pub(crate) const GAMES_FILE: &str = "GamesFile";
pub(crate) const LEVEL: &str = "Level";
pub(crate) const DESIRE: &str = "Desire";
pub(crate) const MARGIN: &str = "Margin";
pub(crate) const SEED: &str = "Seed";
pub(crate) const OPPONENT: &str = "Opponent";
pub(crate) const RESIGN: &str = "Resign";
pub(crate) const RESIGN_SCORE: &str = "ResignScore";
pub(crate) const OFFER_DRAWS: &str = "OfferDraws";
pub(crate) const CHESS960: &str = "UCI_Chess960";
pub(crate) const ANALYSE_MODE: &str = "UCI_AnalyseMode";
pub(crate) const UCI_OPPONENT: &str = "UCI_Opponent";

/// The options that a new searcher, or another machine's, must be given.
pub(crate) const OF_THE_SEARCHER: [&str; 8] =
    [HASH, THREADS, PRESET, SYZYGY_PATH, EVALUATOR, WEIGHTS_FILE, RULES_FILE, CRITERIA];

const LARGEST: i64 = i32::MAX as i64;

pub(super) fn definitions() -> Vec<Definition> {
    [search(), knowledge(), personality(), conduct(), interface(), tuning()].concat()
}

fn option(name: &str, kind: Kind, help: &'static str) -> Definition {
    Definition::new(name, kind, help)
}

fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> Kind {
    Choice(words.into_iter().map(str::to_owned).collect())
}

fn search() -> Vec<Definition> {
    vec![
        option(HASH, Number(1..=1 << 20), "The size of the transposition table, in megabytes.")
            .with_default(16)
            .only_for(&[Uci, User]),
        option(CLEAR_HASH, Button, "Forgets all earlier searches.").only_for(&[Uci, Cecp]),
        option(THREADS, Number(1..=256), "The threads that search.").only_for(&[Uci, User]),
        option(PONDER, Switch, "Think while the opponent does.").only_for(&[Uci, User]),
        option(MULTI_PV, Number(1..=256), "How many of the best moves get a line of their own."),
        option(MOVE_OVERHEAD, Number(0..=60_000), "Milliseconds kept back on each move for the interface and network.")
            .with_default(10),
        option(SEARCH_DEPTH, Number(0..=MAX_DEPTH.into()), "The most plies to search for a move; 0 is no limit."),
        option(SEARCH_NODES, Number(0..=LARGEST), "The most nodes to search for a move; 0 is no limit."),
        option(MOVE_TIME, Number(0..=LARGEST), "The most milliseconds to spend on a move; 0 is no limit."),
        option(PRESET, one_of(Parameters::PRESETS.iter().copied()), "The set of search techniques."),
    ]
}

fn knowledge() -> Vec<Definition> {
    vec![
        option(
            EVALUATOR,
            one_of(AnyEvaluator::NAMES),
            "The evaluation: Rebel's, that with the oracle's plans, or bishbosh's.",
        ),
        option(WEIGHTS_FILE, File, "Weights for the Rebel evaluator, in place of the built-in ones."),
        option(RULES_FILE, File, "Plans for the oracle, in place of the built-in ones."),
        option(CRITERIA, Text, "Weights for the bishbosh evaluator, as in mobility=0.1,defence=0.02."),
        option(OWN_BOOK, Switch, "Play from the book, if there is one.").with_default(true),
        option(BOOK_FILE, File, "The opening book: text, Polyglot or PGN."),
        option(SYZYGY_PATH, Folders, "The folders of Syzygy endgame tables, separated as in PATH.")
            .only_for(&[Uci, User]),
    ]
}

fn personality() -> Vec<Definition> {
    vec![
        option(
            LEVEL,
            Number(1..=FULL_STRENGTH),
            "The playing strength, from 1 for a beginner to 10 for full strength.",
        )
        .with_default(FULL_STRENGTH),
        option(DESIRE, one_of(Desire::names()), "What to wish for when several moves are within the margin."),
        option(
            MARGIN,
            Number(0..=1000),
            "The most centipawns to give up for a desire or for the opponent's weak spots.",
        )
        .with_default(25),
        option(SEED, Number(-1..=LARGEST), "Makes random choices repeat; with -1 they differ from game to game.")
            .with_default(-1),
        option(STUDY_FILE, File, "PGN games in which to study the opponent's habits."),
        option(OPPONENT, Text, "The opponent's name, for the study and for saved games.").only_for(&[User]),
    ]
}

fn conduct() -> Vec<Definition> {
    vec![
        option(RESIGN, Switch, "Resign after three hopeless moves in a row.").only_for(&[Cecp, User]),
        option(RESIGN_SCORE, Number(100..=30_000), "How many centipawns behind is hopeless.")
            .with_default(900)
            .only_for(&[Cecp, User]),
        option(SAVE_GAMES, Switch, "Append each finished game to a PGN file.").only_for(&[Cecp, User]),
        option(GAMES_FILE, File, "That file, if not games.pgn in the user's data folder.").only_for(&[Cecp, User]),
        option(OFFER_DRAWS, Switch, "Offer and accept draws in long, level games.").only_for(&[Cecp, User]),
    ]
}

fn interface() -> Vec<Definition> {
    vec![
        option(CHESS960, Switch, "Write castling as the king taking its rook.").only_for(&[Uci]),
        option(
            ANALYSE_MODE,
            Switch,
            "Always seek the best move: no book, level, desire, study or limit from an option.",
        )
        .only_for(&[Uci]),
        option(UCI_OPPONENT, Text, "The opponent's title, rating, kind and name.").only_for(&[Uci]),
    ]
}

/// The search's parameters, in builds for tuning them.
fn tuning() -> Vec<Definition> {
    let parameters = Parameters::default();
    let offered = parameters.iter().filter(|_| cfg!(feature = "tuning"));
    offered
        .map(|p| option(p.name, Number(p.min.into()..=p.max.into()), "A search parameter.").with_default(p.value))
        .collect()
}
