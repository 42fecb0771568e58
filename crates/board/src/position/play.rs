//! Playing moves.

use super::{COLORS, State, castling::home_rank};
use crate::cells::{self, Cell};
use crate::{Color, IllegalMove, Move, PieceKind, Position, Square, SquareSet, Wing, attacks, zobrist};

impl Position {
    /// Plays a move that is legal here, as every generated or parsed move is, or passes for a game's [`Move::NULL`].
    /// Any other move leaves a meaningless position: use [`play`](Self::play) when in doubt.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        if mv == Move::NULL {
            return self.pass_if_allowed();
        }
        self.state = self.state.on_next_turn();
        self.move_pieces(!self.side_to_move(), mv, self.cell(mv.from()), self.cell(mv.to()));
    }

    /// Plays a move once the turn has passed. `mover` and `target` are what stands on its squares.
    #[inline(always)]
    fn move_pieces(&mut self, side: Color, mv: Move, mover: Cell, target: Cell) {
        let (from, to) = (mv.from(), mv.to());
        // Found first, so that it does not wait for the move.
        let other_king = self.king(!side);
        if mv.is_plain() {
            self.capture(!side, target, to);
            self.shift(side, mover, from, to);
        } else {
            self.lift(side, mover, from);
            self.finish_special(side, mv);
        }
        let is_king = mover == Cell::new(side, PieceKind::King);
        let moved_from = if is_king { home_rank(side) } else { from.to_set() };
        self.revoke_castling(moved_from | to);
        if mover == Cell::new(side, PieceKind::Pawn) {
            self.state.halfmove_clock = 0;
            let is_double_push = from.index() ^ to.index() == 16;
            if is_double_push {
                self.offer_en_passant(from.shifted(side.forward()));
            }
        }
        self.find_checks_and_pins_at(!side, other_king);
    }

    /// Plays a move after checking it. [`Move::NULL`] passes, as it does in a game.
    ///
    /// # Errors
    /// If the move is not legal; the position is then unchanged.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if mv == Move::NULL {
            return self.pass();
        }
        if !self.is_legal(mv) {
            return Err(IllegalMove(mv));
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// A copy with a legal move played, as by [`play_unchecked`](Self::play_unchecked).
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// Becomes what [`after`](Self::after) gives for `parent`. It is the fastest way to try many moves, since it copies
    /// less, and waits for no copy.
    ///
    /// ```
    /// let parent = gambol_board::Position::start();
    /// let mut child = parent.clone();
    /// for mv in parent.legal_moves() {
    ///     child.play_from(&parent, mv);
    ///     assert_eq!(child, parent.after(mv));
    /// }
    /// ```
    #[inline(always)]
    pub fn play_from(&mut self, parent: &Self, mv: Move) {
        if mv == Move::NULL {
            self.clone_from(parent);
            return self.pass_if_allowed();
        }
        self.copy_pieces(parent);
        self.state = parent.state.on_next_turn();
        self.move_pieces(parent.side_to_move(), mv, parent.cell(mv.from()), parent.cell(mv.to()));
    }

    /// Plays the null move: the turn passes and nothing else happens.
    ///
    /// # Errors
    /// If the side to move is in check; the position is then unchanged.
    #[inline]
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        if self.is_check() {
            return Err(IllegalMove(Move::NULL));
        }
        self.state = self.state.on_next_turn();
        self.find_checks_and_pins(self.side_to_move());
        Ok(())
    }

    #[cold]
    fn pass_if_allowed(&mut self) {
        let _ = self.pass();
    }

    /// The key after a legal move, cheap enough to prefetch a table entry by. It is wrong for the few moves that
    /// castle, promote, or change a castling or en-passant right.
    #[inline]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.cell(mv.from());
        let target = self.cell(mv.to());
        let captured = if target == Cell::EMPTY { 0 } else { zobrist::piece(target, mv.to()) };
        self.key()
            ^ zobrist::BLACK_TO_MOVE
            ^ zobrist::piece(mover, mv.from())
            ^ zobrist::piece(mover, mv.to())
            ^ captured
    }

    /// Castles, captures en passant or promotes, once the mover has been lifted.
    fn finish_special(&mut self, side: Color, mv: Move) {
        let to = mv.to();
        if let Some(kind) = mv.promotion() {
            self.capture(!side, self.cell(to), to);
            self.put(side, Cell::new(side, kind), to);
        } else if mv.is_en_passant() {
            self.lift(!side, Cell::new(!side, PieceKind::Pawn), to.shifted(-side.forward()));
            self.put(side, Cell::new(side, PieceKind::Pawn), to);
        } else {
            let wing = Wing::of(mv.from(), to);
            let rook = Cell::new(side, PieceKind::Rook);
            self.lift(side, rook, to);
            self.put(side, rook, wing.rook_landing(to.rank()));
            self.put(side, Cell::new(side, PieceKind::King), wing.king_landing(to.rank()));
        }
    }

    /// Notes the square that a pawn passed, and which pawns can legally capture on it.
    #[inline]
    pub(super) fn offer_en_passant(&mut self, passed: Square) {
        let side = self.side_to_move();
        for pawn in attacks::pawn(!side, passed) & self.pieces(side, PieceKind::Pawn) {
            self.try_en_passant(pawn, passed);
        }
    }

    #[cold]
    fn try_en_passant(&mut self, pawn: Square, passed: Square) {
        let side = self.side_to_move();
        let victim = passed.shifted(-side.forward());
        let occupied = self.occupied() ^ pawn ^ victim ^ passed;
        self.state.passed_square = Some(passed);
        if !self.attackers(self.king(side), occupied).intersects(self.by_color(!side) - victim) {
            if self.state.en_passant_files == 0 {
                self.state.key ^= zobrist::en_passant(passed);
            }
            self.state.en_passant_files |= 1 << pawn.file();
        }
    }

    #[inline(always)]
    fn capture(&mut self, owner: Color, target: Cell, square: Square) {
        if target != Cell::EMPTY {
            self.toggle(owner, target, square);
            self.state.halfmove_clock = 0;
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, side: Color, piece: Cell, square: Square) {
        self.toggle(side, piece, square);
        self.cells[cells::index(square)] = piece;
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, side: Color, piece: Cell, square: Square) {
        self.toggle(side, piece, square);
        self.cells[cells::index(square)] = Cell::EMPTY;
    }

    #[inline(always)]
    fn shift(&mut self, side: Color, piece: Cell, from: Square, to: Square) {
        self.toggle_all(side, piece, from.to_set() | to, zobrist::piece(piece, from) ^ zobrist::piece(piece, to));
        self.cells[cells::index(from)] = Cell::EMPTY;
        self.cells[cells::index(to)] = piece;
    }

    #[inline(always)]
    fn toggle(&mut self, side: Color, piece: Cell, square: Square) {
        self.toggle_all(side, piece, square.to_set(), zobrist::piece(piece, square));
    }

    /// `key` is that of the piece on all of the squares.
    #[inline(always)]
    fn toggle_all(&mut self, side: Color, piece: Cell, squares: SquareSet, key: u64) {
        self.sets[piece.kind_slot()] ^= squares;
        self.sets[COLORS + side.index()] ^= squares;
        self.state.key ^= key;
        self.state.pawn_key ^= if piece.kind_slot() == PieceKind::Pawn.index() { key } else { 0 };
    }
}

impl State {
    /// What changes with every move, and with a pass.
    #[inline(always)]
    fn on_next_turn(&self) -> Self {
        let en_passant_key = match self.passed_square {
            Some(target) if self.en_passant_files != 0 => zobrist::en_passant(target),
            _ => 0,
        };
        Self {
            key: self.key ^ en_passant_key ^ zobrist::BLACK_TO_MOVE,
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            ply: self.ply.wrapping_add(1),
            side: !self.side,
            passed_square: None,
            en_passant_files: 0,
            ..*self
        }
    }
}
