//! The squares that each side holds. That tells nearly all positions apart, and follows a game several times as fast as
//! a position does.

use gambol_board::{Move, Position, Wing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outline {
    mover: u64,
    other: u64,
}

impl Outline {
    pub fn of(position: &Position) -> Self {
        let side = position.side_to_move();
        Self { mover: position.by_color(side).bits(), other: position.by_color(!side).bits() }
    }

    pub fn after(self, mv: Move) -> Self {
        let [from, to, landing] = [mv.from(), mv.to(), mv.landing()].map(|square| square.to_set().bits());
        let (rook, victim) = match mv.castling_wing() {
            Some(Wing::King) => (landing >> 1, 0),
            Some(Wing::Queen) => (landing << 1, 0),
            None if mv.is_en_passant() => (0, if to > from { to >> 8 } else { to << 8 }),
            None => (0, to),
        };
        Self { mover: self.other & !victim, other: self.mover & !(from | to) | landing | rook }
    }

    pub fn key(self) -> u64 {
        let product = u128::from(self.mover ^ 0x2545_F491_4F6C_DD1D) * u128::from(self.other ^ 0x9E37_79B9_7F4A_7C15);
        (product ^ product >> 64) as u64
    }
}

#[test]
fn it_follows_every_kind_of_move() {
    let special = ["r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", "4k3/8/8/8/8/8/8/2R2KR1 w GC - 0 1"];
    for position in special.map(|fen| fen.parse::<Position>().unwrap()) {
        for position in [position.color_flipped(), position] {
            for mv in position.legal_moves() {
                assert_eq!(Outline::of(&position).after(mv), Outline::of(&position.after(mv)), "{position} {mv:?}");
            }
        }
    }
}
