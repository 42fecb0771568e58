//! Endings that a well-placed defending king holds. The attacker's pawns run up the board.

use gambol_board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Square, SquareSet, attacks};

use super::{FAINT, Hope, View, king_and_pawn, on_one_color};

impl View {
    pub(super) fn king_and_pawn(&self) -> Option<Hope> {
        let pawn = self.own(Pawn).only()?;
        let is_alone = self.own_men == pawn.to_set() && self.enemy_men.is_empty();
        let holds = is_alone && !king_and_pawn::wins(pawn, self.own_king, self.enemy_king, self.has_the_move);
        holds.then_some(Hope { name: "king and pawn", share: 0 })
    }

    /// Pawns on one rook file cannot drive a king from the corner, unless a bishop covers that square.
    pub(super) fn rook_pawns(&self) -> Option<Hope> {
        let leader = self.own(Pawn).last()?;
        let bishops = self.own(Bishop);
        let pawns_on_file = self.own(Pawn) & SquareSet::file(leader.file());
        if !matches!(leader.file(), 0 | 7) || self.own_men != bishops | pawns_on_file {
            return None;
        }
        let corner = queening_square(leader);
        let king = self.enemy_king;
        let (name, holds) = if bishops.is_empty() {
            ("rook pawns", king.rank() > leader.rank() && king.file().abs_diff(leader.file()) <= 1)
        } else {
            ("wrong bishop", !bishops.intersects(same_color(corner)) && king.distance(corner) <= 1)
        };
        // A defender's pawn on the next file can be forced forward, and be taken by a rook pawn that so changes files.
        let next_file = SquareSet::file(if leader.file() == 0 { 1 } else { 6 });
        let hindmost = pawns_on_file.first()?;
        let may_change_files = (self.enemy(Pawn) & next_file).into_iter().any(|pawn| pawn.rank() > hindmost.rank());
        let share = match self.enemy_men {
            SquareSet::EMPTY => 0,
            _ if may_change_files => 8 * FAINT,
            _ => FAINT,
        };
        holds.then_some(Hope { name, share })
    }

    /// A rook pawn on the seventh leaves the knight no way to drive the king out without stalemate.
    pub(super) fn knight_and_rook_pawn(&self) -> Option<Hope> {
        let pawn = self.own(Pawn).only()?;
        let knight = self.own(Knight).only()?;
        let corner = queening_square(pawn);
        let holds = self.own_men == pawn.to_set() | knight
            && self.enemy_men.is_empty()
            && matches!(pawn, Square::A7 | Square::H7)
            && self.enemy_king.distance(corner) <= 1
            && (self.enemy_king == corner || !attacks::knight(knight).contains(corner));
        holds.then_some(Hope { name: "knight and rook pawn", share: FAINT })
    }

    /// A pawn on b6 shuts in its own bishop on a7, and the king cannot be driven away.
    pub(super) fn bishop_and_knight_pawn(&self) -> Option<Hope> {
        let pawn = self.own(Pawn).only()?;
        let bishop = self.own(Bishop).only()?;
        let seen_on_queenside = |square: Square| if pawn.file() < 4 { square } else { square.flip_file() };
        let holds = self.own_men == pawn.to_set() | bishop
            && self.enemy_men.is_empty()
            && seen_on_queenside(pawn) == Square::B6
            && seen_on_queenside(bishop) == Square::A7
            && matches!(seen_on_queenside(self.enemy_king), Square::B7 | Square::A8);
        holds.then_some(Hope { name: "shut-in bishop", share: FAINT })
    }

    /// A pawn on a6 or b6 that a pawn blocks. A bishop cannot win that pawn or drive its king away without stalemate.
    pub(super) fn blocked_pawn_by_the_corner(&self) -> Option<Hope> {
        let pawn = self.own(Pawn).only()?;
        let blocker = self.enemy(Pawn).only()?;
        let bishop = self.own(Bishop).only()?;
        let seen_on_queenside = |square: Square| if pawn.file() < 4 { square } else { square.flip_file() };
        let holds = self.own_men == pawn.to_set() | bishop
            && self.enemy_men == blocker.to_set()
            && pawn.offset(0, 1) == Some(blocker)
            && matches!(seen_on_queenside(pawn), Square::A6 | Square::B6)
            && matches!(seen_on_queenside(self.enemy_king), Square::B8 | Square::C8)
            && self.enemy_king.distance(blocker) == 1;
        holds.then_some(Hope { name: "blocked pawn by the corner", share: FAINT })
    }

    /// A king in the path of the last pawn, on a square that the bishop cannot attack, stays there while a minor piece
    /// makes its moves.
    pub(super) fn blockade_against_bishop(&self) -> Option<Hope> {
        let pawn = self.own(Pawn).only()?;
        let bishop = self.own(Bishop).only()?;
        let defender = (self.enemy(Bishop) | self.enemy(Knight)).only()?;
        let king = self.enemy_king;
        let holds = self.own_men == pawn.to_set() | bishop
            && self.enemy_men == defender.to_set()
            && king.file() == pawn.file()
            && king.rank() > pawn.rank()
            && !on_one_color(bishop.to_set() | king);
        holds.then_some(Hope { name: "blockade", share: 2 * FAINT })
    }

    /// A rook or bishop pawn about to queen, with its king beside it, draws by stalemate if our king is far away.
    pub(super) fn queen_against_pawn(&self) -> Option<Hope> {
        let queen = self.own(Queen).only()?;
        let pawn = self.enemy(Pawn).only()?;
        let goal = pawn.offset(0, -1)?;
        let holds = self.enemy_men == pawn.to_set()
            && matches!(pawn, Square::A2 | Square::C2 | Square::F2 | Square::H2)
            && self.enemy_king.distance(pawn) == 1
            && self.enemy_king.distance(goal) <= 1
            && self.own_king.distance(pawn) > 3 + u8::from(self.has_the_move)
            && queen != goal;
        holds.then_some(Hope { name: "queen against pawn", share: 2 * FAINT })
    }

    /// An unmoved pawn guards the rook, which keeps our king out, and its king guards the pawn from behind.
    pub(super) fn queen_against_rook_and_pawn(&self) -> Option<Hope> {
        let pawn = self.enemy(Pawn).only()?;
        let rook = self.enemy(Rook).only()?;
        let holds = !self.own_men.has_several()
            && self.enemy_men == pawn.to_set() | rook
            && pawn.rank() == 6
            && !matches!(pawn.file(), 0 | 7)
            && attacks::pawn(Color::Black, pawn).contains(rook)
            && self.enemy_king.rank() >= 6
            && self.enemy_king.distance(pawn) == 1
            && self.own_king.rank() < rook.rank();
        holds.then_some(Hope { name: "queen against rook and pawn", share: 2 * FAINT })
    }
}

fn queening_square(pawn: Square) -> Square {
    Square::ALL[56 + usize::from(pawn.file())]
}

fn same_color(square: Square) -> SquareSet {
    if SquareSet::DARK.contains(square) { SquareSet::DARK } else { SquareSet::LIGHT }
}
