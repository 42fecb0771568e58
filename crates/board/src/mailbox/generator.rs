//! The legal move generator that reads the array alone.

use super::{
    BISHOP_STEPS, Cell, KING_STEPS, KNIGHT_STEPS, PAWN_CAPTURE_STEPS, ROOK_STEPS,
    difference::between_cells,
    index, square_on_board,
    threats::{Board, KingThreats},
};
use crate::perft::sum_over;
use crate::{Color, Move, MoveList, PieceKind, Position, Square, SquareSet, Wing};

/// Every legal move, found by stepping through the cells. It shares no logic with
/// [`Position::legal_moves`], which is faster and gives the same moves in another order.
pub fn legal_moves(position: &Position) -> MoveList {
    let mut moves = MoveList::default();
    generate(position, |mv, is_legal| {
        if is_legal {
            moves.push(mv);
        }
    });
    moves
}

/// As [`perft`](crate::perft()), with the generator of this module.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => count_moves(position) as u64,
        2 => sum_over(position, &legal_moves(position), |child| count_moves(child) as u64),
        _ => sum_over(position, &legal_moves(position), |child| perft(child, depth - 1)),
    }
}

/// The number of legal moves, found from the array alone.
pub fn count_moves(position: &Position) -> usize {
    let mut count = 0;
    generate(position, |_, is_legal| count += usize::from(is_legal));
    count
}

/// `emit` is told whether each candidate is legal, so that counting them needs no branch.
#[inline(always)]
fn generate(position: &Position, emit: impl FnMut(Move, bool)) {
    let (board, side) = (Board(position.cells()), position.side_to_move());
    let (own, enemies) = (board.men(side), board.men(!side));
    let is_king = |&square: &Square| position.cells()[index(square)] == Cell::of(side, PieceKind::King);
    let king = if side == Color::White { own.into_iter().find(is_king) } else { own.into_iter().rfind(is_king) };
    let Some(king) = king else { return };
    let mut generator = Generator { board, side, enemies, king: index(king) as u8, emit };

    let harassers = board.harassers(generator.king, enemies);
    let threats = board.king_threats(generator.king, side, harassers);
    generator.king_moves(harassers);
    match threats.checks {
        0 => {
            generator.unchecked_moves(own - king, &threats);
            for rook in position.castling_rooks() & own {
                generator.castling(king, rook);
            }
        }
        1 => generator.evasions(own - king - threats.pinned, threats.checker),
        _ => {}
    }
    if let Some(target) = position.passed_square() {
        generator.en_passant(target);
    }
}

struct Generator<'a, F> {
    board: Board<'a>,
    side: Color,
    enemies: SquareSet,
    king: u8,
    emit: F,
}

impl<F: FnMut(Move, bool)> Generator<'_, F> {
    #[inline(always)]
    fn offer(&mut self, from: Square, to: u8, is_legal: bool) {
        (self.emit)(Move::plain(from, square_on_board(to)), is_legal);
    }

    #[inline(always)]
    fn king_moves(&mut self, harassers: SquareSet) {
        for step in KING_STEPS {
            let to = self.king.wrapping_add_signed(step as i8);
            let is_legal = self.board.at(to).admits(self.side) && !self.board.is_attacked(to, harassers, self.king);
            self.offer(square_on_board(self.king), to, is_legal);
        }
    }

    #[inline(always)]
    fn unchecked_moves(&mut self, men: SquareSet, threats: &KingThreats) {
        for from in men - threats.pinned {
            self.piece_moves(from, |_| true);
        }
        let king = self.king;
        for from in threats.pinned {
            let pin = between_cells(king, index(from) as u8).raw_step();
            self.piece_moves(from, |to| between_cells(king, to).raw_step() == pin);
        }
    }

    #[inline(always)]
    fn evasions(&mut self, men: SquareSet, checker: u8) {
        let (king, check) = (self.king, between_cells(self.king, checker));
        let blocks = |to| {
            let line = between_cells(king, to);
            line.step().is_some() && line.step() == check.step() && line.distance() < check.distance()
        };
        for from in men {
            self.piece_moves(from, |to| to == checker || blocks(to));
        }
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, allowed: impl Fn(u8) -> bool + Copy) {
        let origin = index(from) as u8;
        match self.board.at(origin).kind() {
            PieceKind::Pawn => self.pawn_moves(from, allowed),
            PieceKind::Knight => {
                for step in KNIGHT_STEPS {
                    let to = origin.wrapping_add_signed(step as i8);
                    self.offer(from, to, self.board.at(to).admits(self.side) & allowed(to));
                }
            }
            PieceKind::Bishop => self.slides(from, BISHOP_STEPS, allowed),
            PieceKind::Rook => self.slides(from, ROOK_STEPS, allowed),
            PieceKind::Queen => self.slides(from, KING_STEPS, allowed),
            PieceKind::King => {}
        }
    }

    #[inline(always)]
    fn slides<const N: usize>(&mut self, from: Square, steps: [isize; N], allowed: impl Fn(u8) -> bool) {
        for step in steps {
            let mut to = (index(from) as u8).wrapping_add_signed(step as i8);
            while self.board.at(to) == Cell::EMPTY {
                self.offer(from, to, allowed(to));
                to = to.wrapping_add_signed(step as i8);
            }
            self.offer(from, to, self.board.at(to).admits(self.side) & allowed(to));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, from: Square, allowed: impl Fn(u8) -> bool) {
        let (origin, forward) = (index(from) as u8, 2 * self.side.forward());
        let rank = from.relative_to(self.side).rank();
        let ahead = origin.wrapping_add_signed(forward);
        let is_free = self.board.at(ahead) == Cell::EMPTY;
        let mut offer = |to: u8, possible: bool| {
            let is_legal = possible & allowed(to);
            if rank == 6 {
                for kind in PieceKind::PROMOTIONS {
                    (self.emit)(Move::promote(from, square_on_board(to), kind), is_legal);
                }
            } else {
                (self.emit)(Move::plain(from, square_on_board(to)), is_legal);
            }
        };
        offer(ahead, is_free);
        let two_ahead = ahead.wrapping_add_signed(forward);
        offer(two_ahead, is_free & (rank == 1) & (self.board.at(two_ahead) == Cell::EMPTY));
        for to in [ahead.wrapping_sub(1), ahead.wrapping_add(1)] {
            offer(to, self.board.at(to).belongs_to(!self.side));
        }
    }

    /// Two pawns leave one rank at once, so the capture is tried on a copy of the array.
    #[inline(always)]
    fn en_passant(&mut self, target: Square) {
        let pawn = Cell::of(self.side, PieceKind::Pawn);
        let victim = target.shifted(-self.side.forward());
        for step in PAWN_CAPTURE_STEPS[self.side.index()] {
            let from = index(target).wrapping_add_signed(-step);
            if self.board.0[from] == pawn {
                let mut cells = *self.board.0;
                (cells[from], cells[index(victim)], cells[index(target)]) = (Cell::EMPTY, Cell::EMPTY, pawn);
                if !Board(&cells).is_attacked(self.king, self.enemies - victim, self.king) {
                    (self.emit)(Move::en_passant(square_on_board(from as u8), target), true);
                }
            }
        }
    }

    #[inline(always)]
    fn castling(&mut self, king: Square, rook: Square) {
        let wing = Wing::of(king, rook);
        let [king_from, rook_from, king_to, rook_to] =
            [king, rook, wing.king_landing(king.rank()), wing.rook_landing(king.rank())].map(|at| index(at) as u8);
        let span = |a: u8, b: u8| a.min(b)..a.max(b) + 1;
        let is_free = |cell| cell == king_from || cell == rook_from || self.board.at(cell) == Cell::EMPTY;
        let is_safe =
            |cell| cell == king_from && cell != king_to || !self.board.is_attacked(cell, self.enemies, rook_from);
        if span(rook_from, rook_to).all(is_free)
            && span(king_from, king_to).all(is_free)
            && span(king_from, king_to).all(is_safe)
        {
            (self.emit)(Move::castle(king, rook), true);
        }
    }
}
