//! Plugs an evaluator of your own into the search. This one keeps the material balance move by move.

use gambol::traits::PlayedMove;
use gambol::{Evaluation, Evaluator, Game, Limits, Move, PieceKind, Position, Score, Searcher};

/// The balance for the side to move, at each ply of the line being searched.
#[derive(Clone, Default)]
struct Material(Vec<i32>);

impl Material {
    fn balance(&self) -> i32 {
        self.0.last().copied().unwrap_or(0)
    }
}

impl Evaluator for Material {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        Score::from_centipawns(self.balance() + position.count_moves() as i32).into()
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        let side = root.side_to_move();
        let lead = |kind| root.pieces(side, kind).len() as i32 - root.pieces(!side, kind).len() as i32;
        self.0 = vec![PieceKind::ALL.into_iter().map(|kind| lead(kind) * kind.exchange_value()).sum()];
        0
    }

    fn make_move(&mut self, played: PlayedMove) {
        let before = played.before();
        let mv = played.mv();
        let taken = if mv == Move::NULL { 0 } else { before.captured_kind(mv).map_or(0, PieceKind::exchange_value) };
        let promoted = mv.promotion().map_or(0, |kind| kind.exchange_value() - PieceKind::Pawn.exchange_value());
        self.0.push(-(self.balance() + taken + promoted));
    }

    fn pop(&mut self) {
        self.0.pop();
    }
}

fn main() -> Result<(), gambol::FenError> {
    let game = Game::new("r3k3/pp3ppp/8/3N4/8/8/PPP5/4K3 w".parse()?);
    let report = Searcher::new(Material::default()).search(&game, &Limits::new().depth(8));
    println!("{:?} {}", report.lines()[0].moves(), report.score());
    Ok(())
}
