//! From what the tables store to the truth. They know nothing of en passant, and where a capture or a pawn move is best
//! they hold whatever packs well, so those moves are searched.

use gambol_board::{Move, PieceKind, Position};

use crate::table::Metric;
use crate::tables::Tables;

const WIN: i32 = 2;

/// The distance of a position of this value whose best move resets the fifty-move count.
const fn zeroing_now(wdl: i32) -> i32 {
    wdl.signum() * if wdl.abs() == WIN { 1 } else { 101 }
}

/// Whether a move resets the fifty-move count.
pub fn is_zeroing(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || position.moved_kind(mv) == PieceKind::Pawn
}

impl Tables {
    pub fn wdl(&self, position: &Position) -> Option<i32> {
        Some(self.search(position, Position::is_capture)?.0)
    }

    /// The value, and whether one of the moves that are `tried` achieves it, so that no stored distance applies.
    fn search(&self, position: &Position, tried: fn(&Position, Move) -> bool) -> Option<(i32, bool)> {
        if position.occupied().len() == 2 {
            return Some((0, false));
        }
        let mut moves = position.legal_moves();
        let mut best = None;
        let all = moves.len();
        moves.retain(|mv| tried(position, mv));
        for &mv in &moves {
            best = best.max(Some(-self.wdl(&position.after(mv))?));
            if best == Some(WIN) {
                return Some((WIN, true));
            }
        }
        if let Some(best) = best
            && moves.len() == all
        {
            return Some((best, true));
        }
        let stored = self.ask(position, Metric::Wdl, |table, file| table.wdl(file, position))?;
        match best {
            Some(best) if best >= stored => Some((best, best > 0)),
            _ => Some((stored, false)),
        }
    }

    /// A table that lacks one side to move has the other, so this looks at most one move ahead.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        let (wdl, zeroes_now) = self.search(position, is_zeroing)?;
        if wdl == 0 || zeroes_now {
            return Some(zeroing_now(wdl));
        }
        if self.has_distance(position)? {
            let distance = self.ask(position, Metric::Dtz, |table, file| table.distance(file, position, wdl))?;
            return Some(zeroing_now(wdl) + wdl.signum() * (distance - 1));
        }
        // A damaged table could lack both, and this would never end.
        let quiet = position.legal_moves().into_iter().filter(|&mv| !is_zeroing(position, mv));
        for mv in quiet {
            if !self.has_distance(&position.after(mv))? {
                return None;
            }
        }
        let distances = position.legal_moves().into_iter().map(|mv| self.dtz_by(position, mv));
        let keeping = distances.collect::<Option<Vec<_>>>()?.into_iter().filter(|dtz| dtz.signum() == wdl.signum());
        Some(keeping.min().unwrap_or(-1))
    }

    fn has_distance(&self, position: &Position) -> Option<bool> {
        self.ask(position, Metric::Dtz, |table, _| Ok(table.has_distance(position)))
    }

    /// The distance if the mover chooses this move.
    pub fn dtz_by(&self, position: &Position, mv: Move) -> Option<i32> {
        let next = position.after(mv);
        if next.is_checkmate() {
            Some(1)
        } else if is_zeroing(position, mv) {
            Some(zeroing_now(-self.wdl(&next)?))
        } else {
            self.dtz(&next).map(|dtz| -dtz - dtz.signum())
        }
    }
}
