//! Staged move generation: hands out a node's moves, best first, generating each kind only when its turn comes.

use arrayvec::ArrayVec;
use gambol_board::{Move, MoveList, PieceKind, Position, Selection};

use crate::value::{is_quiet, victim_value};

const MOST_KILLERS: usize = 4;

/// How a [`MovePicker`] ranks moves. A greater score comes first; scores are clamped to the range of an `i16`.
///
/// Every method has a default, and `()` has them all.
pub trait MoveOrder {
    /// The score of a capture or promotion. By default the most valuable victim comes first, and then the least
    /// valuable attacker (MVV-LVA).
    fn capture_score(&self, position: &Position, mv: Move) -> i32 {
        let gain = victim_value(position, mv) + mv.promotion().map_or(0, PieceKind::exchange_value);
        gain - position.moved_kind(mv).index() as i32
    }

    /// Whether a capture or promotion comes before the quiet moves. By default, if the exchange loses nothing.
    fn is_good_capture(&self, position: &Position, mv: Move) -> bool {
        position.exchange_at_least(mv, 0)
    }

    /// The score of each quiet move, usually its history. It is asked for once, if the picker gets that far.
    fn quiet_scores(&self, position: &Position) -> impl Fn(Move) -> i32 {
        let _ = position;
        |_| 0
    }

    /// How many quiet moves are put in order; the rest come unsorted. By default, all.
    fn sorted_quiets(&self) -> usize {
        usize::MAX
    }
}

impl MoveOrder for () {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateCaptures,
    GoodCaptures,
    Killers,
    GenerateQuiets,
    Quiets,
    BadCaptures,
}

/// A move under its score, so that the greater number is the better move.
#[derive(Clone, Copy, Debug)]
struct ScoredMove(i32);

impl ScoredMove {
    #[inline]
    fn new(mv: Move, score: i32) -> Self {
        Self(score.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits()))
    }

    #[inline]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u16)
    }
}

/// Hands out each legal move once: the transposition table's (TT) move, the good captures, the killers, the quiet moves
/// and the bad captures. Nothing is generated before its turn, so an early cutoff saves the rest.
///
/// It borrows the [`MoveOrder`] only while it picks, which leaves a search free to update its histories in between.
///
/// ```
/// use gambol_board::{Move, Position};
/// use gambol_search::{MoveOrder, MovePicker};
///
/// /// By a move's two squares.
/// struct History([[i32; 64]; 64]);
///
/// impl MoveOrder for History {
///     fn quiet_scores(&self, _: &Position) -> impl Fn(Move) -> i32 {
///         |mv| self.0[mv.from().index()][mv.to().index()]
///     }
/// }
///
/// let position: Position = "4k3/8/2p5/3p4/1n6/P7/8/3RK3 w".parse()?;
/// let history = History([[0; 64]; 64]);
/// let mut picker = MovePicker::new(&position, position.parse_move("Kf2")?);
/// picker.set_killers([position.parse_move("Rd4")?]);
/// let mut order = Vec::new();
/// while let Some(mv) = picker.next(&history) {
///     order.push(position.san(mv));
/// }
/// assert_eq!(order[..3], ["Kf2", "axb4", "Rd4"]);
/// assert_eq!(order.last().unwrap(), "Rxd5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MovePicker<'p> {
    position: &'p Position,
    stage: Stage,
    /// Legal, or null.
    tt_move: Move,
    killers: [Move; MOST_KILLERS],
    next_killer: usize,
    wants_quiets: bool,
    /// Whether the caller judges the exchanges itself, so that bad captures need not wait.
    captures_only: bool,
    /// The bad captures gather at the front; the moves from `next` on are still to be handed out.
    moves: ArrayVec<ScoredMove, { MoveList::CAPACITY }>,
    bad_captures: usize,
    next: usize,
    quiets_given: usize,
}

impl<'p> MovePicker<'p> {
    /// A picker of every legal move. `tt_move` may be any bits: if it is null or illegal, it is left out.
    #[inline(always)]
    pub fn new(position: &'p Position, tt_move: Move) -> Self {
        let has_tt_move = tt_move != Move::NULL && position.is_legal(tt_move);
        Self {
            position,
            stage: if has_tt_move { Stage::TtMove } else { Stage::GenerateCaptures },
            tt_move: if has_tt_move { tt_move } else { Move::NULL },
            killers: [Move::NULL; MOST_KILLERS],
            next_killer: 0,
            wants_quiets: true,
            captures_only: false,
            moves: ArrayVec::new(),
            bad_captures: 0,
            next: 0,
            quiets_given: 0,
        }
    }

    /// A picker for quiescence: only captures and promotions, by their scores, whether good or bad. In check it gives
    /// every evasion.
    #[inline(always)]
    pub fn for_quiescence(position: &'p Position, tt_move: Move) -> Self {
        let captures_only = !position.is_check();
        let is_wanted = !captures_only || !is_quiet(position, tt_move);
        let mut picker = Self::new(position, if is_wanted { tt_move } else { Move::NULL });
        picker.captures_only = captures_only;
        picker
    }

    /// Sets the quiet moves to try, in this order, after the good captures. Only the first four count. They need not be
    /// legal or distinct. Once the good captures are over, it is too late and nothing changes.
    #[inline(always)]
    pub fn set_killers(&mut self, killers: impl IntoIterator<Item = Move>) {
        if self.next_killer == 0 {
            for (slot, killer) in self.killers.iter_mut().zip(killers) {
                *slot = killer;
            }
        }
    }

    /// Leaves out the killers and quiet moves that are still to come.
    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move handed out was a killer.
    #[inline]
    pub fn gave_killer(&self) -> bool {
        self.stage == Stage::Killers
    }

    /// The next move, if any is left.
    #[inline(always)]
    pub fn next(&mut self, order: &impl MoveOrder) -> Option<Move> {
        loop {
            self.stage = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateCaptures;
                    return Some(self.tt_move);
                }
                Stage::GenerateCaptures => {
                    self.generate_captures(order);
                    Stage::GoodCaptures
                }
                Stage::GoodCaptures => match self.next_good_capture(order) {
                    None if self.captures_only => return None,
                    None => Stage::Killers,
                    found => return found,
                },
                Stage::Killers | Stage::GenerateQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.start_bad_captures()
                }
                Stage::Killers => match self.next_killer() {
                    None => Stage::GenerateQuiets,
                    found => return found,
                },
                Stage::GenerateQuiets => {
                    self.generate_quiets(order);
                    Stage::Quiets
                }
                Stage::Quiets => match self.next_quiet(order) {
                    None => self.start_bad_captures(),
                    found => return found,
                },
                Stage::BadCaptures => return self.take_next().map(ScoredMove::mv),
            };
        }
    }

    #[inline(always)]
    fn generate(&mut self, selection: Selection, score: impl Fn(Move) -> i32) {
        self.position.for_each_move(selection, |mv| self.moves.push(ScoredMove::new(mv, 0)));
        for scored in &mut self.moves[self.next..] {
            *scored = ScoredMove::new(scored.mv(), score(scored.mv()));
        }
    }

    #[inline(never)]
    fn generate_captures(&mut self, order: &impl MoveOrder) {
        let position = self.position;
        self.generate(Selection::Captures, |mv| order.capture_score(position, mv));
    }

    #[inline(never)]
    fn generate_quiets(&mut self, order: &impl MoveOrder) {
        self.generate(Selection::Quiets, order.quiet_scores(self.position));
    }

    #[inline]
    fn take_next(&mut self) -> Option<ScoredMove> {
        let next = *self.moves.get(self.next)?;
        self.next += 1;
        Some(next)
    }

    /// One step of a selection sort: a node seldom needs more than a few moves.
    #[inline]
    fn take_best(&mut self) -> Option<ScoredMove> {
        let first = self.take_next()?;
        let rest = &mut self.moves[self.next..];
        // Without a branch both loops become vector code.
        let best = rest.iter().fold(first.0, |best, other| best.max(other.0));
        for other in rest {
            other.0 = if other.0 == best { first.0 } else { other.0 };
        }
        Some(ScoredMove(best))
    }

    #[inline]
    fn next_good_capture(&mut self, order: &impl MoveOrder) -> Option<Move> {
        loop {
            let scored = self.take_best()?;
            let mv = scored.mv();
            if mv == self.tt_move {
                continue;
            }
            if self.captures_only || order.is_good_capture(self.position, mv) {
                return Some(mv);
            }
            self.moves[self.bad_captures] = scored;
            self.bad_captures += 1;
        }
    }

    #[inline]
    fn next_killer(&mut self) -> Option<Move> {
        while self.next_killer < MOST_KILLERS {
            let slot = self.next_killer;
            self.next_killer += 1;
            let mv = self.killers[slot];
            if mv == Move::NULL {
                continue;
            }
            let is_new = mv != self.tt_move && !self.killers[..slot].contains(&mv);
            if is_new && is_quiet(self.position, mv) && self.position.is_legal(mv) {
                return Some(mv);
            }
        }
        None
    }

    #[inline]
    fn next_quiet(&mut self, order: &impl MoveOrder) -> Option<Move> {
        loop {
            let scored = if self.quiets_given < order.sorted_quiets() { self.take_best() } else { self.take_next() };
            let mv = scored?.mv();
            if mv != self.tt_move && !self.killers.contains(&mv) {
                self.quiets_given += 1;
                return Some(mv);
            }
        }
    }

    fn start_bad_captures(&mut self) -> Stage {
        self.moves.truncate(self.bad_captures);
        self.next = 0;
        Stage::BadCaptures
    }
}
