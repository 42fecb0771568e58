//! The legal move generator that reads the array alone.

use super::scan::Occupancy;
use super::threats::{Board, KingThreats};
use crate::cells::{
    BISHOP_STEPS, Cell, KING_STEPS, KNIGHT_STEPS, PAWN_CAPTURE_STEPS, ROOK_STEPS, difference::between_cells, index,
    square_on_board,
};
use crate::movegen::sink::{Counter, Sink, Visitor};
use crate::perft::sum_over;
use crate::{Color, Move, MoveList, PieceKind, Position, Square, SquareSet, Wing};

/// Every legal move, found by stepping through the cells. It shares no logic with
/// [`Position::legal_moves`], which is faster and gives the same moves in another order.
pub fn legal_moves(position: &Position) -> MoveList {
    let mut moves = MoveList::default();
    generate(position, &mut Visitor(|mv| moves.push(mv)));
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
    let mut counter = Counter(0);
    generate(position, &mut counter);
    counter.0 as usize
}

#[inline(always)]
fn generate(position: &Position, sink: &mut impl Sink) {
    // Each arm is compiled with its colour as a constant.
    match position.side_to_move() {
        Color::White => generate_for(position, Color::White, sink),
        Color::Black => generate_for(position, Color::Black, sink),
    }
}

#[inline(always)]
fn generate_for(position: &Position, side: Color, sink: &mut impl Sink) {
    let board = Board(position.cells());
    let Occupancy { sides, pieces } = Occupancy::of(board.0);
    let own = sides[side.index()];
    let enemies = sides[(!side).index()];
    let is_king = |&square: &Square| position.cells()[index(square)] == Cell::new(side, PieceKind::King);
    let mut candidates = (own & pieces).into_iter();
    let king = if side == Color::White { candidates.find(is_king) } else { candidates.rfind(is_king) };
    let Some(king) = king else { return };
    let mut generator = Generator { board, side, enemies, king: index(king) as u8, sink };

    let pawns = (own | enemies) - pieces;
    // Only the pawns within two steps in front of the king can matter to it.
    let near = (king.to_set() | king.to_set().forward(side)).forward(side) | king;
    let near = near | near.east() | near.west();
    let nearby_attackers = board.nearby_attackers(generator.king, enemies - (pawns - near - near.east() - near.west()));
    let threats = board.king_threats(generator.king, side, nearby_attackers);
    generator.king_moves(king, nearby_attackers);
    match threats.checks {
        0 => {
            let plain_pawns = (own & pawns) - threats.pinned - SquareSet::rank(6).relative_to(side);
            generator.plain_pawn_moves(plain_pawns, own | enemies);
            generator.unchecked_moves(own - king - plain_pawns, &threats);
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

struct Generator<'a, S> {
    board: Board<'a>,
    side: Color,
    enemies: SquareSet,
    king: u8,
    sink: &'a mut S,
}

impl<S: Sink> Generator<'_, S> {
    #[inline(always)]
    fn offer(&mut self, from: Square, to: u8, is_legal: bool) {
        self.sink.offer(Move::plain(from, square_on_board(to)), is_legal);
    }

    #[inline(always)]
    fn king_moves(&mut self, from: Square, nearby_attackers: SquareSet) {
        let to = |way: usize| index(from).wrapping_add_signed(KING_STEPS[way % 8]);
        let open = (0..8).fold(0, |ways, way| ways | u8::from(self.board.0[to(way)].admits(self.side)) << way);
        let safe = self.board.safe_steps(self.king, open, nearby_attackers);
        for way in 0..8 {
            self.offer(from, to(way) as u8, safe >> way & 1 != 0);
        }
    }

    #[inline(always)]
    fn unchecked_moves(&mut self, movers: SquareSet, threats: &KingThreats) {
        for from in movers - threats.pinned {
            self.piece_moves(from, |_| true);
        }
        let king = self.king;
        for from in threats.pinned {
            let pin = between_cells(king, index(from) as u8).raw_step();
            self.piece_moves(from, |to| between_cells(king, to).raw_step() == pin);
        }
    }

    #[inline(always)]
    fn evasions(&mut self, movers: SquareSet, checker: u8) {
        let king = self.king;
        let check = between_cells(self.king, checker);
        let blocks = |to| {
            let line = between_cells(king, to);
            line.step().is_some() && line.step() == check.step() && line.distance() < check.distance()
        };
        for from in movers {
            self.piece_moves(from, |to| to == checker || blocks(to));
        }
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, allowed: impl Fn(u8) -> bool + Copy) {
        match self.board.0[index(from)].kind() {
            PieceKind::Pawn => self.pawn_moves(from, allowed),
            PieceKind::Knight => {
                for step in KNIGHT_STEPS {
                    let to = index(from).wrapping_add_signed(step);
                    self.offer(from, to as u8, self.board.0[to].admits(self.side) & allowed(to as u8));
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
            let mut to = index(from).wrapping_add_signed(step);
            let mut cell = self.board.0[to];
            while cell == Cell::EMPTY {
                self.offer(from, to as u8, allowed(to as u8));
                to = to.wrapping_add_signed(step);
                cell = self.board.0.get(to).copied().unwrap_or(Cell::BORDER);
            }
            self.offer(from, to as u8, cell.admits(self.side) & allowed(to as u8));
        }
    }

    /// The pawns that are neither pinned nor about to promote all move alike, so they are moved together.
    #[inline(always)]
    fn plain_pawn_moves(&mut self, pawns: SquareSet, occupied: SquareSet) {
        let side = self.side;
        let ahead = pawns.forward(self.side);
        let third_rank = (ahead - occupied) & SquareSet::rank(2).relative_to(side);
        self.sink.pawns(side.forward(), ahead - occupied);
        self.sink.pawns(2 * side.forward(), third_rank.forward(side) - occupied);
        self.sink.pawns(side.forward() + 1, ahead.east() & self.enemies);
        self.sink.pawns(side.forward() - 1, ahead.west() & self.enemies);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, from: Square, allowed: impl Fn(u8) -> bool) {
        let cells = self.board.0;
        let side = self.side;
        let rank = from.relative_to(side).rank();
        let forward = isize::from(2 * side.forward());
        let [ahead, two_ahead] = [forward, 2 * forward].map(|step| index(from).wrapping_add_signed(step));
        let is_free = cells[ahead] == Cell::EMPTY;
        let steps = [
            (ahead, is_free),
            (ahead - 1, cells[ahead - 1].belongs_to(!side)),
            (ahead + 1, cells[ahead + 1].belongs_to(!side)),
        ];
        if rank == 6 {
            for (to, _) in steps.into_iter().filter(|&(to, is_possible)| is_possible && allowed(to as u8)) {
                for kind in PieceKind::PROMOTIONS {
                    self.sink.single(Move::promote(from, square_on_board(to as u8), kind));
                }
            }
        } else {
            for (to, is_possible) in steps {
                self.offer(from, to as u8, is_possible & allowed(to as u8));
            }
            self.offer(
                from,
                two_ahead as u8,
                is_free & (rank == 1) & (cells[two_ahead] == Cell::EMPTY) & allowed(two_ahead as u8),
            );
        }
    }

    /// Two pawns leave one rank at once, so the capture is tried on a copy of the array.
    #[inline(always)]
    fn en_passant(&mut self, target: Square) {
        let pawn = Cell::new(self.side, PieceKind::Pawn);
        let victim = target.shifted(-self.side.forward());
        for step in PAWN_CAPTURE_STEPS[self.side.index()] {
            let from = index(target).wrapping_add_signed(-step);
            if self.board.0[from] == pawn {
                let mut cells = *self.board.0;
                cells[from] = Cell::EMPTY;
                cells[index(victim)] = Cell::EMPTY;
                cells[index(target)] = pawn;
                if !Board(&cells).is_attacked(self.king, self.enemies - victim, self.king) {
                    self.sink.single(Move::en_passant(square_on_board(from as u8), target));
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
            self.sink.single(Move::castle(king, rook));
        }
    }
}
