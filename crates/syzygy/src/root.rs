//! The moves to choose among at the root. The tables know nothing of the game so far, so the fifty-move count and the
//! positions that have stood twice are weighed here.

use gambol_board::{Game, Move, Position};
use gambol_traits::{RootVerdict, Wdl};

use crate::probe::is_zeroing;
use crate::tables::Tables;

/// How many of the winner's moves are followed to see whether the loser can force a third repetition.
const LOOKAHEAD: u32 = 3;
/// A winner that takes a slower move keeps within this many plies, which leaves a margin for the tables' rounding.
const WITH_TIME_TO_SPARE: u32 = 97;

/// What a move leads to, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Loss,
    /// A loss that the fifty-move rule saves.
    BlessedLoss,
    Draw,
    /// A win that comes too late, or that the loser can turn into a repetition.
    CursedWin,
    Win,
}

struct RootMove {
    mv: Move,
    outcome: Outcome,
    /// To the next capture, pawn move or mate.
    plies: u32,
}

impl Tables {
    /// The winner may choose among the moves that leave it time to spare, until a position has come twice. From then
    /// on only the fastest that avoid a third repetition will do.
    pub fn root_verdict(&self, game: &Game) -> Option<RootVerdict> {
        let position = game.position();
        let mut moves =
            position.legal_moves().into_iter().map(|mv| self.judge(position, mv)).collect::<Option<Vec<_>>>()?;
        let has_repeated = has_repeated(game);
        if has_repeated {
            self.weigh_repetitions(&mut game.clone(), &mut moves)?;
        }
        let best = moves.iter().map(|known| known.outcome).max()?;
        moves.retain(|known| known.outcome == best);
        if best > Outcome::Draw {
            let fastest = moves.iter().map(|known| known.plies).min()?;
            let allowed = if has_repeated { 0 } else { WITH_TIME_TO_SPARE.saturating_sub(position.halfmove_clock()) };
            moves.retain(|known| known.plies <= fastest.max(allowed));
        } else if best == Outcome::BlessedLoss {
            let slowest = moves.iter().map(|known| known.plies).max()?;
            moves.retain(|known| known.plies == slowest);
        }
        let wdl = match best {
            Outcome::Win => Wdl::Win,
            Outcome::Loss => Wdl::Loss,
            _ => Wdl::Draw,
        };
        Some(RootVerdict::new(wdl, moves.iter().map(|known| known.mv).collect()))
    }

    fn judge(&self, position: &Position, mv: Move) -> Option<RootMove> {
        let dtz = self.dtz_by(position, mv)?;
        let plies = dtz.unsigned_abs();
        let plies_counted = if is_zeroing(position, mv) { 0 } else { position.halfmove_clock() };
        let is_in_time = plies + plies_counted <= 100;
        let outcome = match (dtz.signum(), is_in_time) {
            (1, true) => Outcome::Win,
            (1, false) => Outcome::CursedWin,
            (-1, true) => Outcome::Loss,
            (-1, false) => Outcome::BlessedLoss,
            _ => Outcome::Draw,
        };
        Some(RootMove { mv, outcome, plies })
    }

    /// A move that repeats for the third time draws, whoever was winning. Of the wins, only those are followed that are
    /// as fast as the first to hold, since no slower one is played.
    fn weigh_repetitions(&self, game: &mut Game, moves: &mut [RootMove]) -> Option<()> {
        moves.sort_by_key(|known| known.plies);
        let mut fastest_safe = None;
        for known in moves {
            if after(game, known.mv, |game| Some(game.occurrences() >= 3))? {
                known.outcome = Outcome::Draw;
            } else if known.outcome == Outcome::Win && fastest_safe.is_none_or(|plies| known.plies == plies) {
                if self.escapes_repetition(game, known.mv, LOOKAHEAD)? {
                    fastest_safe = Some(known.plies);
                } else {
                    known.outcome = Outcome::CursedWin;
                }
            }
        }
        Some(())
    }

    /// Whether the winner can play this move, and so many in all, without any position standing for the third time.
    fn escapes_repetition(&self, game: &mut Game, mv: Move, moves_left: u32) -> Option<bool> {
        if is_zeroing(game.position(), mv) {
            return Some(true);
        }
        after(game, mv, |game| {
            if game.occurrences() >= 3 {
                return Some(false);
            }
            for reply in game.position().legal_moves() {
                let ends_the_danger = is_zeroing(game.position(), reply);
                if !ends_the_danger && !after(game, reply, |game| self.still_wins(game, moves_left - 1))? {
                    return Some(false);
                }
            }
            Some(true)
        })
    }

    /// Whether the winner, to move, has so many more moves that win in time and escape repetition.
    fn still_wins(&self, game: &mut Game, moves_left: u32) -> Option<bool> {
        if game.occurrences() >= 3 {
            return Some(false);
        }
        if moves_left == 0 {
            return Some(true);
        }
        for mv in game.position().legal_moves() {
            if self.judge(game.position(), mv)?.outcome == Outcome::Win
                && self.escapes_repetition(game, mv, moves_left)?
            {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// Asks a question with a legal move played, and takes the move back.
fn after<T>(game: &mut Game, mv: Move, question: impl FnOnce(&mut Game) -> Option<T>) -> Option<T> {
    game.play(mv).ok()?;
    let answer = question(game);
    game.undo();
    answer
}

fn has_repeated(game: &Game) -> bool {
    let mut keys: Vec<_> = game.repeatable_keys().chain([game.position().key()]).collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}
