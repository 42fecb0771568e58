//! What the parser lets pass when it salvages a game.

use super::{Item, Parser, Span, prose};
use crate::error::Cause;
use crate::pgn::GameResult;
use crate::text::is_blank;

impl Parser<'_> {
    /// Whether the rest is too little or too odd to be told from prose, and yet is nothing else.
    pub(super) fn is_scrap_of_movetext(&self) -> bool {
        let scrap = self.rest().trim_start_matches(['(', ' ']).trim_end();
        prose::is_movetext(scrap)
            || GameResult::from_text(scrap).is_some()
            || self.record.position.parse_move_in(scrap, self.notation).is_ok()
    }

    /// Whether a parenthesis has no variation to close, or no move of the main line to replace.
    pub(super) const fn is_stray(&self, parenthesis: char) -> bool {
        self.progress.depth == 0 && (parenthesis == ')' || !self.record.has_move_to_replace())
    }

    /// Plays on if this parenthesis closes the variation that has the bad move.
    pub(super) fn recover(&mut self, parenthesis: char) {
        let is_bad_move =
            |(_, cause): &mut _| matches!(cause, Cause::Move(_) | Cause::ForeignMove(..) | Cause::PassInCheck);
        if parenthesis == ')' && self.fault_depth == self.progress.depth {
            self.lesser_faults.extend(self.fault.take_if(is_bad_move));
        }
    }

    /// Takes the comments that follow the result with no empty line between.
    pub(super) fn comments_below_result(&mut self) {
        while let Some((gap, rest)) = self.rest().split_once('{')
            && gap.chars().all(is_blank)
            && gap.matches('\n').count() < 2
            && let Some(length) = rest.find('}')
        {
            let start = self.at + gap.len() + 1;
            self.note(Item::Comment(Span::new(start..start + length)));
            self.at = start + length + 1;
        }
    }
}
