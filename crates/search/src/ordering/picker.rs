//! Staged move generation: hands out a node's moves, best first, generating each kind only when its turn comes.

use arrayvec::ArrayVec;
use gambol_board::{Move, MoveList, PieceKind, Position, Selection, SquareSet, attacks};

use super::{Context, History};
use crate::Parameters;
use crate::value::victim_value;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListCaptures,
    Captures,
    Killers,
    ListQuiets,
    Quiets,
    LosingCaptures,
}

/// A move under its score, so that the greater number is the better move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    #[inline]
    fn new(mv: Move, score: i32) -> Self {
        Self(score.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits()))
    }

    #[inline]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u16)
    }
}

pub struct Picker {
    stage: Stage,
    table_move: Move,
    /// The killers and the counter move, last first; once tried they move to `tried_killers`.
    killers: ArrayVec<Move, 5>,
    tried_killers: [Move; 5],
    wants_quiets: bool,
    /// Whether the caller judges the exchanges itself, so that losing captures need not wait.
    captures_only: bool,
    /// The losing captures gather at the front; the moves from `next` on are still to be handed out.
    moves: ArrayVec<Ranked, { MoveList::CAPACITY }>,
    losing: usize,
    next: usize,
    quiets_sorted: i32,
}

impl Picker {
    /// Every move. The table move must be legal or null; the killers need not be.
    #[inline]
    pub fn all(table_move: Move) -> Self {
        Self {
            stage: if table_move == Move::NULL { Stage::ListCaptures } else { Stage::TableMove },
            table_move,
            killers: ArrayVec::new(),
            tried_killers: [Move::NULL; 5],
            wants_quiets: true,
            captures_only: false,
            moves: ArrayVec::new(),
            losing: 0,
            next: 0,
            quiets_sorted: 0,
        }
    }

    /// The table move, then only captures and promotions.
    #[inline]
    pub fn restrict_to_captures(&mut self) {
        (self.wants_quiets, self.captures_only) = (false, true);
    }

    /// Adds a quiet move to try after the captures, before those added earlier.
    #[inline]
    pub fn add_killer(&mut self, mv: Move) {
        if mv != Move::NULL && mv != self.table_move {
            self.killers.push(mv);
        }
    }

    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move handed out was a killer or the counter move.
    #[inline]
    pub fn gave_killer(&self) -> bool {
        self.stage == Stage::Killers
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
        parameters: &Parameters,
    ) -> Option<Move> {
        loop {
            self.stage = match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListCaptures;
                    return Some(self.table_move);
                }
                Stage::ListCaptures => {
                    self.list_captures(position, history, context, parameters);
                    Stage::Captures
                }
                Stage::Captures => match self.next_capture(position, history, context, parameters) {
                    None if self.captures_only => return None,
                    None => Stage::Killers,
                    found => return found,
                },
                Stage::Killers | Stage::ListQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.start_losing_captures()
                }
                Stage::Killers => match self.next_killer(position) {
                    None => Stage::ListQuiets,
                    found => return found,
                },
                Stage::ListQuiets => {
                    self.list_quiets(position, history, context, parameters);
                    Stage::Quiets
                }
                Stage::Quiets => match self.next_quiet(parameters) {
                    None => self.start_losing_captures(),
                    found => return found,
                },
                Stage::LosingCaptures => return self.take(false).map(Ranked::mv),
            };
        }
    }

    #[inline(always)]
    fn list(&mut self, position: &Position, selection: Selection, score: impl Fn(Move) -> i32) {
        position.for_each_move(selection, |mv| self.moves.push(Ranked::new(mv, 0)));
        for ranked in &mut self.moves[self.next..] {
            *ranked = Ranked::new(ranked.mv(), score(ranked.mv()));
        }
    }

    #[inline(never)]
    fn list_captures(&mut self, position: &Position, history: &History, context: &Context, parameters: &Parameters) {
        self.list(position, Selection::Captures, |mv| capture_score(position, mv, history, context, parameters));
    }

    #[inline(never)]
    fn list_quiets(&mut self, position: &Position, history: &History, context: &Context, parameters: &Parameters) {
        let (checks, past) = (
            checking_squares(position).map(|squares| squares - context.threats.all),
            history.of_quiets(position, context, parameters),
        );
        self.list(position, Selection::Quiets, |mv| {
            let (kind, threats) = (position.moved_kind(mv), &context.threats);
            let flees = i32::from(threats.endanger(kind, mv.from())) - i32::from(threats.endanger(kind, mv.to()));
            let bonus = flees * parameters.threat_bonus
                + i32::from(context.hanging.contains(mv.from())) * parameters.hanging_bonus
                + i32::from(checks[kind.index()].contains(mv.to())) * parameters.check_bonus;
            (past(mv) + bonus) >> 2
        });
    }

    /// The best of the moves left, or simply the next. A node seldom needs more than a few, so nothing is sorted.
    #[inline]
    fn take(&mut self, best: bool) -> Option<Ranked> {
        let (&mut first, rest) = self.moves[self.next..].split_first_mut()?;
        self.next += 1;
        let taken = if best { Ranked(rest.iter().fold(first.0, |best, other| best.max(other.0))) } else { first };
        // Without a branch both loops become vector code.
        for other in rest.iter_mut().filter(|_| best) {
            other.0 = if other.0 == taken.0 { first.0 } else { other.0 };
        }
        Some(taken)
    }

    #[inline]
    fn next_capture(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
        parameters: &Parameters,
    ) -> Option<Move> {
        loop {
            let ranked = self.take(true)?;
            let mv = ranked.mv();
            if mv == self.table_move {
                continue;
            }
            let may_wait = parameters.losing_captures_last != 0 && !self.captures_only;
            if !may_wait || position.exchange_at_least(mv, -history.capture(position, mv, context) / 64) {
                return Some(mv);
            }
            self.moves[self.losing] = ranked;
            self.losing += 1;
        }
    }

    #[inline]
    fn next_killer(&mut self, position: &Position) -> Option<Move> {
        loop {
            let mv = self.killers.pop()?;
            if !self.tried_killers.contains(&mv) && !position.is_capture(mv) && position.is_legal(mv) {
                self.tried_killers[self.killers.len()] = mv;
                return Some(mv);
            }
        }
    }

    #[inline]
    fn next_quiet(&mut self, parameters: &Parameters) -> Option<Move> {
        loop {
            let mv = self.take(self.quiets_sorted < parameters.sorted_quiets)?.mv();
            if mv != self.table_move && !self.tried_killers.contains(&mv) {
                self.quiets_sorted += 1;
                return Some(mv);
            }
        }
    }

    fn start_losing_captures(&mut self) -> Stage {
        self.moves.truncate(self.losing);
        self.next = 0;
        Stage::LosingCaptures
    }
}

#[inline]
fn capture_score(position: &Position, mv: Move, history: &History, context: &Context, parameters: &Parameters) -> i32 {
    let promotion = match mv.promotion() {
        None => 0,
        Some(PieceKind::Queen) => 800,
        Some(_) => -800,
    };
    let gain = victim_value(position, mv) + promotion;
    match parameters.capture_order {
        0 => {
            let hangs = i32::from(context.hanging.contains(mv.to()));
            4 * gain + (history.capture(position, mv, context) + hangs * parameters.hanging_bonus) / 8
        }
        1 => 8 * position.exchange_value(mv) + gain / 100,
        _ => 8 * gain - position.moved_kind(mv).index() as i32,
    }
}

/// By kind: where a piece of the mover's would give check.
#[inline]
fn checking_squares(position: &Position) -> [SquareSet; 6] {
    let enemy = !position.side_to_move();
    let king = position.king(enemy);
    let (diagonal, straight) = (attacks::bishop(king, position.occupied()), attacks::rook(king, position.occupied()));
    [attacks::pawn(enemy, king), attacks::knight(king), diagonal, straight, diagonal | straight, SquareSet::EMPTY]
}
