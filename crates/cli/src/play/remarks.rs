//! Telling the player what the settings come to.

use std::io::{self, Write};

use gambol_board::Color;
use gambol_engine::text::printable;

use super::game::Table;
use super::options::{self, Sides, VERBOSITY, Verbosity};

impl Table {
    pub fn tell_ratings(&mut self) {
        for side in Color::ALL {
            if self.engine_sides().contains(side)
                && let Some(rating) = self.session.rating(side)
            {
                self.tell(Verbosity::Normal, &format!("Gambol has {side}, at a rating of about {rating}."));
            }
        }
    }

    /// Tells of the options that are set in vain.
    pub fn tell_remarks(&mut self) {
        for remark in self.session.take_remarks() {
            self.remark(&remark);
        }
        let is_rated = Color::ALL.into_iter().all(|side| self.session.rating(side).is_some());
        if is_rated && self.engine_sides() == Sides::Neither {
            self.remark_once("A rating or level has no effect while Gambol plays neither side.");
        }
        if options::has_idle_language(&self.options) {
            self.remark_once("`language` has no effect while `notation` is not san or long");
        }
    }

    fn remark_once(&mut self, line: &'static str) {
        if self.remarks_made.insert(line) {
            self.remark(line);
        }
    }

    /// An option has been set for this side alone.
    pub fn remark_on_side(&mut self, side: Color) {
        if !self.engine_sides().contains(side) {
            self.remark(&format!("The options for {side} have no effect while Gambol does not play that side."));
        }
    }

    /// A script that has asked for silence reads the standard output, so its user is told beside that.
    fn remark(&mut self, line: &str) {
        if self.options.get(VERBOSITY) == Verbosity::Silent && !self.is_live {
            let _ = writeln!(io::stderr(), "gambol: {}", printable(line));
        } else {
            self.say(line);
        }
    }
}
