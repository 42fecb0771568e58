//! Legal moves by masks: checks narrow the targets and pins narrow the lines, so no move is tried and refused.

#![allow(unsafe_code)]

use core::marker::PhantomData;

use super::{Selection, sink::Sink};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512, lanes::Pieces};
use crate::PieceKind::{Knight, Pawn};
#[cfg(target_arch = "x86_64")]
use crate::dispatch::Kind;
use crate::dispatch::Set;
use crate::{Color, Move, Position, Square, SquareSet, attacks};

#[inline(always)]
pub(super) fn generate<S: Set>(position: &Position, selection: Selection, sink: &mut impl Sink) {
    // Each arm is compiled with its colour as a constant.
    match position.side_to_move() {
        Color::White => Generator::<S>::new(position, Color::White, selection).run(sink),
        Color::Black => Generator::<S>::new(position, Color::Black, selection).run(sink),
    }
}

struct Generator<'a, S> {
    position: &'a Position,
    side: Color,
    selection: Selection,
    king: Square,
    own: SquareSet,
    enemies: SquareSet,
    occupied: SquareSet,
    set: PhantomData<S>,
}

impl<'a, S: Set> Generator<'a, S> {
    #[inline(always)]
    fn new(position: &'a Position, side: Color, selection: Selection) -> Self {
        let own = position.by_color(side);
        let enemies = position.by_color(!side);
        Self {
            position,
            side,
            selection,
            king: position.king(side),
            own,
            enemies,
            occupied: own | enemies,
            set: PhantomData,
        }
    }

    #[inline(always)]
    fn run(&self, sink: &mut impl Sink) {
        let wanted = match self.selection {
            Selection::All => !self.own,
            Selection::Captures => self.enemies,
            Selection::Quiets => !self.occupied,
        };
        if !self.position.checkers().has_several() {
            let check_mask = self.position.check_mask(self.king);
            self.pawn_moves(check_mask, sink);
            self.piece_moves(check_mask & wanted, sink);
        }
        self.king_moves(wanted, sink);
    }

    #[inline(always)]
    fn pawn_moves(&self, allowed: SquareSet, sink: &mut impl Sink) {
        let side = self.side;
        let forward = self.side.forward();
        let pawns = self.position.by_kind(Pawn) & self.own;
        let ahead = (pawns - self.position.pinned()).forward(side);
        let mut pushes = ahead;
        let mut east = ahead.east();
        let mut west = ahead.west();
        for pawn in pawns & self.position.pinned() {
            let ahead = pawn.to_set().forward(side);
            let pin = attacks::ray(self.king, pawn);
            pushes |= ahead & pin;
            east |= ahead.east() & pin;
            west |= ahead.west() & pin;
        }
        pushes -= self.occupied;
        let double_pushes = (pushes.forward(side) & SquareSet::rank(3).relative_to(side) & allowed) - self.occupied;
        let pushes = pushes & allowed;
        let east = east & self.enemies & allowed;
        let west = west & self.enemies & allowed;
        let last_rank = SquareSet::rank(7).relative_to(side);

        if self.selection != Selection::Quiets {
            if last_rank.intersects(pushes | east | west) {
                sink.promotions(forward, pushes & last_rank);
                sink.promotions(forward + 1, east & last_rank);
                sink.promotions(forward - 1, west & last_rank);
            }
            sink.pawns(forward + 1, east - last_rank);
            sink.pawns(forward - 1, west - last_rank);
            if let Some(target) = self.position.en_passant() {
                for pawn in self.position.en_passant_capturers() {
                    sink.single(Move::en_passant(pawn, target));
                }
            }
        }
        if self.selection != Selection::Captures {
            sink.pawns(forward, pushes - last_rank);
            sink.pawns(2 * forward, double_pushes);
        }
    }

    #[inline(always)]
    fn piece_moves(&self, targets: SquareSet, sink: &mut impl Sink) {
        let position = self.position;
        let pinned = self.position.pinned();
        let free = self.own - pinned;
        #[cfg(target_arch = "x86_64")]
        if let (Kind::Avx512, Some(total)) = (S::KIND, sink.total()) {
            // SAFETY: code gets an `S` only on a processor that has it.
            *total += unsafe { avx512::count_moves(self.pieces(self.own), self.occupied, targets, pinned, self.king) };
            return;
        }
        for from in position.by_kind(Knight) & free {
            sink.piece(from, attacks::knight(from) & targets);
        }
        #[cfg(target_arch = "x86_64")]
        if let (Kind::Avx2, Some(total)) = (S::KIND, sink.total()) {
            // SAFETY: likewise.
            *total += unsafe { avx2::count_moves(self.pieces(self.own), self.occupied, targets, pinned, self.king) };
            return;
        }
        for from in position.diagonal_sliders() & free {
            sink.piece(from, attacks::bishop(from, self.occupied) & targets);
        }
        for from in position.straight_sliders() & free {
            sink.piece(from, attacks::rook(from, self.occupied) & targets);
        }
        let pinned_on_own_line = position.diagonal_sliders() & attacks::bishop_lines(self.king)
            | position.straight_sliders() & attacks::rook_lines(self.king);
        for from in pinned & pinned_on_own_line {
            sink.piece(from, attacks::queen(from, self.occupied) & attacks::ray(self.king, from) & targets);
        }
    }

    #[inline(always)]
    fn king_moves(&self, wanted: SquareSet, sink: &mut impl Sink) {
        let steps = attacks::king(self.king) & wanted;
        let may_castle = self.selection != Selection::Captures && !self.position.is_check();
        let mut rooks = if may_castle { self.position.unpinned_castling_rooks(self.side) } else { SquareSet::EMPTY };
        let mut of_interest = steps;
        for rook in rooks {
            match self.position.clear_castling_path(self.king, rook) {
                Some(path) => of_interest |= path,
                None => rooks -= rook,
            }
        }
        if of_interest.is_empty() {
            return;
        }
        let attacked = self.attacked_among(of_interest);
        sink.piece(self.king, steps - attacked);
        for rook in rooks {
            if self.position.clear_castling_path(self.king, rook).is_some_and(|path| !path.intersects(attacked)) {
                sink.single(Move::castle(self.king, rook));
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn pieces(&self, movers: SquareSet) -> Pieces {
        let position = self.position;
        Pieces {
            knights: position.by_kind(Knight) & movers,
            straight: position.straight_sliders() & movers,
            diagonal: position.diagonal_sliders() & movers,
        }
    }

    /// The enemy's attacks through our king. It may leave out sliders that cannot reach `squares`.
    #[inline(always)]
    fn attacked_among(&self, squares: SquareSet) -> SquareSet {
        let position = self.position;
        let occupied = self.occupied ^ self.king;
        let mut attacked = attacks::pawns(!self.side, position.by_kind(Pawn) & self.enemies)
            | attacks::king(position.king(!self.side));
        #[cfg(target_arch = "x86_64")]
        if S::KIND == Kind::Avx512 {
            // SAFETY: code gets an `S` only on a processor that has it.
            return attacked | unsafe { avx512::attacks(self.pieces(self.enemies), occupied) };
        }
        for from in position.by_kind(Knight) & self.enemies {
            attacked |= attacks::knight(from);
        }
        #[cfg(target_arch = "x86_64")]
        if S::KIND == Kind::Avx2 {
            // SAFETY: likewise.
            return attacked | unsafe { avx2::attacks(self.pieces(self.enemies), occupied) };
        }
        for from in position.diagonal_sliders() & self.enemies {
            if attacks::bishop_lines(from).intersects(squares) {
                attacked |= attacks::bishop(from, occupied);
            }
        }
        for from in position.straight_sliders() & self.enemies {
            if attacks::rook_lines(from).intersects(squares) {
                attacked |= attacks::rook(from, occupied);
            }
        }
        attacked
    }
}
