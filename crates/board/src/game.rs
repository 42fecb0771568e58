//! A game: a position with its history.

use alloc::vec::Vec;

use crate::{IllegalMove, Move, Outcome, Position, Reason, Undo};

/// The moves played from a starting position, with take-back and the rules that need history.
///
/// It has no limit on length, and does not refuse moves after a draw: [`outcome`](Self::outcome) only reports.
///
/// ```
/// use gambol_board::Game;
///
/// let mut game = Game::default();
/// for text in ["f3", "e5", "g4", "Qh4"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert!(game.outcome().is_some());
/// game.undo();
/// assert!(game.outcome().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Game {
    start: Position,
    position: Position,
    history: Vec<Undo>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), start, history: Vec::new() }
    }

    /// The position before the first move.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played, in order. A pass is [`Move::NULL`].
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.history.iter().map(Undo::played)
    }

    /// Each move with the position in which it was played.
    ///
    /// ```
    /// use gambol_board::{Game, Move};
    ///
    /// let mut game = Game::default();
    /// game.play(Move::NULL)?;
    /// game.play(game.position().parse_move("Nf6")?)?;
    /// assert_eq!(game.replay().map(|(position, mv)| position.san(mv)).collect::<Vec<_>>(), ["--", "Nf6"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.start.clone();
        self.moves().map(move |mv| {
            let before = position.clone();
            position.play_unchecked(mv);
            (before, mv)
        })
    }

    /// Plays a legal move, or passes for [`Move::NULL`].
    ///
    /// # Errors
    /// If the move is illegal, or a pass in check; the game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let undo = match mv {
            Move::NULL => self.position.make_null()?,
            _ if self.position.is_legal(mv) => self.position.make(mv),
            _ => return Err(IllegalMove(mv)),
        };
        self.history.push(undo);
        Ok(())
    }

    /// Plays a move that is known to be legal, as [`Position::play_unchecked`] does. It cannot pass.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        self.history.push(self.position.make(mv));
    }

    /// Takes back the last move and returns it, if there is one.
    #[inline(always)]
    pub fn undo(&mut self) -> Option<Move> {
        let undo = self.history.pop()?;
        let mv = undo.played();
        self.position.unmake(undo);
        Some(mv)
    }

    /// The keys of all the earlier positions, latest first.
    pub fn earlier_keys(&self) -> impl Iterator<Item = u64> {
        self.history.iter().rev().map(Undo::key_before)
    }

    /// The keys of the earlier positions that could still recur, latest first: those since the last capture, pawn
    /// move or pass.
    pub fn repeatable_keys(&self) -> impl Iterator<Item = u64> {
        let reversible = self.history.iter().rev().take(self.position.halfmove_clock() as usize);
        reversible.take_while(|undo| undo.played() != Move::NULL).map(Undo::key_before)
    }

    /// How often the present position has stood, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.repeatable_keys().filter(|&key| key == self.position.key()).count()
    }

    /// The ending that needs no claim, if the game has reached one. Mate comes before every draw.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        let reason = if position.count_moves() == 0 {
            if position.is_check() { Reason::Checkmate } else { Reason::Stalemate }
        } else if position.is_insufficient_material() {
            Reason::InsufficientMaterial
        } else if position.halfmove_clock() >= 150 {
            Reason::SeventyFiveMoves
        } else if self.occurrences() >= 5 {
            Reason::FivefoldRepetition
        } else {
            return None;
        };
        Some(Outcome { winner: (reason == Reason::Checkmate).then_some(!position.side_to_move()), reason })
    }

    /// The rule by which a draw can be claimed in the present position.
    pub fn claimable_draw(&self) -> Option<Reason> {
        if self.occurrences() >= 3 {
            Some(Reason::ThreefoldRepetition)
        } else if self.position.halfmove_clock() >= 100 && !self.position.is_checkmate() {
            Some(Reason::FiftyMoves)
        } else {
            None
        }
    }
}

impl From<Position> for Game {
    fn from(start: Position) -> Self {
        Self::new(start)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.moves().eq(other.moves())
    }
}

impl Eq for Game {}
