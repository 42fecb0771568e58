//! A board's position and move stack. Unlike a [`Game`], it can be edited between moves, and need not be valid.

use gambol::internal::unchecked_position;
use gambol::{Color, Game, Move, Piece, PieceKind, Position, Setup, SetupError, Square, SquareSet};

/// A set-up, and the moves that have been played from it.
#[derive(Clone)]
pub struct Stage {
    /// As it was given, with rights that may be of no use.
    pub setup: Setup,
    pub game: Game,
    fault: Option<SetupError>,
}

impl Stage {
    pub fn new(setup: Setup, chess960: bool) -> Self {
        let mut usable = setup.clone();
        usable.castling_rooks = usable_rights(&setup, chess960);
        let (position, fault) = match Position::try_from(&usable) {
            Ok(position) => (position, None),
            Err(fault) => (unchecked_position(&usable), Some(fault)),
        };
        Self { setup, game: Game::new(position), fault }
    }

    fn plies(&self) -> usize {
        self.game.moves().len()
    }

    fn passed_square(&self) -> Option<Square> {
        let Some(last) = self.game.moves().next_back() else { return self.setup.en_passant };
        let is_pawn = self.game.position().by_kind(PieceKind::Pawn).contains(last.to());
        let (from, to) = (last.from().index(), last.to().index());
        (is_pawn && from.abs_diff(to) == 16).then(|| Square::ALL[from.midpoint(to)])
    }

    fn present_setup(&self) -> Setup {
        if self.plies() == 0 {
            return self.setup.clone();
        }
        let mut setup = Setup::from(self.game.position());
        setup.en_passant = self.passed_square();
        setup
    }

    fn without_moves(&self) -> Self {
        Self { setup: self.present_setup(), game: Game::new(self.game.position().clone()), fault: self.fault.clone() }
    }

    fn with_last_moves(&self, plies: usize) -> Self {
        let mut earlier = self.clone();
        let undone: Vec<_> = std::iter::from_fn(|| earlier.game.undo()).take(plies).collect();
        let mut stage = earlier.without_moves();
        for &mv in undone.iter().rev() {
            let _ = stage.game.play(mv);
        }
        stage
    }
}

/// Standard chess castles only from the usual squares.
fn usable_rights(setup: &Setup, chess960: bool) -> SquareSet {
    let of_side = |side: Color| {
        let has_king = |square: Square| setup[square] == Some(Piece::new(side, PieceKind::King));
        let home = SquareSet::rank(0).relative_to(side);
        if chess960 && home.into_iter().any(has_king) {
            home
        } else if has_king(Square::E1.relative_to(side)) {
            (Square::A1.to_set() | Square::H1).relative_to(side)
        } else {
            SquareSet::EMPTY
        }
    };
    setup.castling_rooks & (of_side(Color::White) | of_side(Color::Black))
}

#[derive(Clone)]
pub struct History {
    stage: Stage,
    /// Those that an edit has ended. Each has a move.
    earlier: Vec<Stage>,
    pub chess960: bool,
}

impl History {
    pub fn new(setup: Setup, chess960: bool) -> Self {
        Self { stage: Stage::new(setup, chess960), earlier: Vec::new(), chess960 }
    }

    /// The position, of which only the pieces and rights can be trusted.
    #[inline]
    pub const fn position(&self) -> &Position {
        self.stage.game.position()
    }

    /// The moves since the last edit, if the position is valid.
    #[inline]
    pub const fn game(&self) -> Result<&Game, &SetupError> {
        match &self.stage.fault {
            None => Ok(&self.stage.game),
            Some(fault) => Err(fault),
        }
    }

    pub fn setup(&self) -> Setup {
        self.stage.present_setup()
    }

    /// The square that a pawn has just passed, whether or not it can be taken there.
    pub fn passed_square(&self) -> Option<Square> {
        self.stage.passed_square()
    }

    /// The rights as they were given, until a move drops those of no use.
    pub fn claimed_rights(&self) -> SquareSet {
        if self.stage.plies() == 0 { self.stage.setup.castling_rooks } else { self.position().castling_rooks() }
    }

    pub fn stages(&self) -> impl DoubleEndedIterator<Item = &Stage> {
        self.earlier.iter().chain([&self.stage])
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.stages().flat_map(|stage| stage.game.moves())
    }

    /// Plays a legal move, or passes out of check.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        if mv == Move::NULL {
            let _ = self.stage.game.play(mv);
        } else {
            self.stage.game.play_unchecked(mv);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Move> {
        self.stage.game.undo().or_else(|| self.pop_edit())
    }

    #[cold]
    fn pop_edit(&mut self) -> Option<Move> {
        self.stage = self.earlier.pop()?;
        self.stage.game.undo()
    }

    /// Changes the position, and keeps the moves.
    pub fn edit(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.setup();
        change(&mut setup);
        let old = std::mem::replace(&mut self.stage, Stage::new(setup, self.chess960));
        if old.plies() > 0 {
            self.earlier.push(old);
        }
        // Scripts flip the turn and flip it back. The engine should then still know the game.
        let is_undone = |old: &mut Stage| {
            old.game.position() == self.stage.game.position() && old.present_setup() == self.stage.setup
        };
        if let Some(old) = self.earlier.pop_if(is_undone) {
            self.stage = old;
        }
    }

    /// Changes the position, and forgets the moves.
    pub fn restart(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.setup();
        change(&mut setup);
        *self = Self::new(setup, self.chess960);
    }

    /// A copy that can take back at most so many moves.
    pub fn with_last_moves(&self, mut plies: usize) -> Self {
        let mut trim = |stage: &Stage| {
            let kept = plies.min(stage.plies());
            plies -= kept;
            match kept {
                _ if kept == stage.plies() => stage.clone(),
                0 => stage.without_moves(),
                _ => stage.with_last_moves(kept),
            }
        };
        let stage = trim(&self.stage);
        let mut earlier: Vec<_> = self.earlier.iter().rev().map(trim).take_while(|stage| stage.plies() > 0).collect();
        earlier.reverse();
        Self { stage, earlier, chess960: self.chess960 }
    }

    /// How often the position with this key has stood, the present one included.
    pub fn occurrences(&self, key: u64) -> usize {
        let game = &self.stage.game;
        let recent = game.earlier_keys().take(game.position().halfmove_clock() as usize);
        let before_edits = self.earlier.iter().flat_map(|stage| stage.game.earlier_keys());
        recent.chain(before_edits).chain([game.position().key()]).filter(|&other| other == key).count()
    }
}
