//! The search through its public interface, with an evaluator of its own.

mod control;
mod peers;
mod picker;
mod results;
mod seams;

use gambol_board::{Game, PieceKind, Position, Square};
use gambol_search::{Parameters, Report, Searcher};
use gambol_traits::{Evaluation, Evaluator, Score};

const MIDDLEGAME: &str = "r2q1rk1/pp2bppp/2n1bn2/3p4/3P4/2NBBN2/PP3PPP/R2Q1RK1 w - - 0 11";

/// Material, and a little for the centre.
#[derive(Clone, Default)]
struct Material;

impl Evaluator for Material {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        let worth = |side| -> i32 {
            let piece = |kind: PieceKind, square: Square| {
                kind.exchange_value() - i32::from(square.distance(Square::E4.relative_to(side)))
            };
            PieceKind::ALL
                .into_iter()
                .flat_map(|kind| position.pieces(side, kind).into_iter().map(move |at| piece(kind, at)))
                .sum()
        };
        Score::from_centipawns(worth(position.side_to_move()) - worth(!position.side_to_move())).into()
    }

    fn allows_lazy_evaluation(&self) -> bool {
        true
    }
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

/// One searcher for each preset.
fn searchers() -> impl Iterator<Item = Searcher<Material>> {
    Parameters::PRESETS.iter().map(|preset| {
        let mut searcher = Searcher::new(Material);
        searcher.set_parameters(Parameters::preset(preset).unwrap());
        searcher
    })
}

fn best(game: &Game, report: &Report) -> String {
    game.position().san(report.best_move().unwrap())
}

/// Plays each line out, which fails on an illegal move, and gives the game at the end of the first.
fn follow(game: &Game, report: &Report) -> Game {
    let mut ends = report.lines().iter().rev().map(|line| {
        let mut game = game.clone();
        line.moves().iter().for_each(|&mv| game.play(mv).unwrap());
        game
    });
    ends.by_ref().fold(None, |_, end| Some(end)).expect("a line")
}
