//! Belofte's idea: of the moves that are good enough, play the one that suits a wish.

use std::fmt;

use gambol_board::{Color, Move, PieceKind, Position, SquareSet, attacks};

use super::dice::Dice;

/// What the engine wishes for when several moves are good enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Desire {
    /// Only the best move.
    #[default]
    None,
    /// To attack the squares around the enemy king.
    Attack,
    /// To shelter its own king.
    Safety,
    /// To capture.
    Exchange,
    /// To bring more pieces into contact.
    Complicate,
    /// Whatever the dice pick.
    Vary,
}

impl fmt::Display for Desire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Desire {
    pub(crate) const ALL: &[Self] =
        &[Self::None, Self::Attack, Self::Safety, Self::Exchange, Self::Complicate, Self::Vary];

    /// How well a move suits the wish: the share of the margin that it earns, from 0 to 100.
    pub(super) fn appeal(self, root: &Position, mv: Move, dice: &mut Dice) -> i32 {
        let side = root.side_to_move();
        let after = root.after(mv);
        let gain = |measure: fn(&Position, Color) -> i32, side| measure(&after, side) - measure(root, side);
        let appeal = match self {
            Self::None => 0,
            Self::Attack => 35 + 35 * gain(pressure, side),
            Self::Safety => 50 + 20 * gain(shelter, side) - 35 * gain(pressure, !side),
            Self::Exchange => 80 * i32::from(root.is_capture(mv)),
            Self::Complicate => 40 + 15 * (gain(contacts, side) + gain(contacts, !side)),
            Self::Vary => dice.up_to(60),
        };
        appeal.clamp(0, 100)
    }
}

/// The attacks of `side` on the enemy king and the squares around it.
fn pressure(position: &Position, side: Color) -> i32 {
    let king = position.king(!side);
    attacks_on(position, side, attacks::king(king) | king)
}

/// The pawns of `side` next to its king or one step further forward.
fn shelter(position: &Position, side: Color) -> i32 {
    let near = attacks::king(position.king(side));
    ((near | near.forward(side)) & position.pieces(side, PieceKind::Pawn)).len() as i32
}

/// The attacks of `side` on enemy pieces and pawns.
fn contacts(position: &Position, side: Color) -> i32 {
    attacks_on(position, side, position.by_color(!side))
}

fn attacks_on(position: &Position, side: Color, targets: SquareSet) -> i32 {
    let attackers = |square| position.attackers(square, position.occupied()) & position.by_color(side);
    targets.into_iter().map(|square| attackers(square).len() as i32).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prefers(desire: Desire, fen: &str, liked: &str, other: &str) -> bool {
        let position: Position = fen.parse().unwrap();
        let appeal = |text| desire.appeal(&position, position.parse_move(text).unwrap(), &mut Dice::new(0));
        appeal(liked) > appeal(other)
    }

    #[test]
    fn each_desire_prefers_its_kind_of_move() {
        let fen = "r1bq1rk1/ppp2ppp/2n2n2/3pp3/4P3/2NP1N2/PPP2PPP/R1BQ1RK1 w - - 0 1";
        assert!(prefers(Desire::Attack, fen, "Ng5", "Ne1"));
        assert!(prefers(Desire::Safety, fen, "a3", "g4"));
        assert!(prefers(Desire::Exchange, fen, "exd5", "Bg5"));
        assert!(prefers(Desire::Complicate, fen, "d4", "a3"));
    }
}
