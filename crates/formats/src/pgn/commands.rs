//! The commands that programs embed in comments, such as `[%clk 0:05:00]`.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use super::Node;

/// An engine's score for White. It displays as in `[%eval]`: `0.35`, `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Eval {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// White mates in so many moves, or Black if it is negative.
    Mate(i32),
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

impl Node {
    /// The argument of the first `[%name argument]` in the move's comments.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.comments.iter().find_map(|comment| Some(comment[find_argument(comment, name)?].trim()))
    }

    /// Changes a command's argument, or adds the command at the start of the comments.
    pub fn set_command(&mut self, name: &str, argument: &str) {
        let argument = argument.replace(']', ")");
        if let Some((old, comment)) = self.comments.iter_mut().find_map(|text| Some((find_argument(text, name)?, text)))
        {
            comment.replace_range(old, &argument);
        } else if let Some(first) = self.comments.first_mut() {
            *first = format!("[%{name} {argument}] {first}");
        } else {
            self.comments.push(format!("[%{name} {argument}]"));
        }
    }

    /// The time left on the mover's clock, from `[%clk]`.
    pub fn clock(&self) -> Option<Duration> {
        let mut fields = self.command("clk")?.split(':');
        let seconds = fields.try_fold(0.0, |sum, field| Some(sum * 60.0 + field.parse::<f64>().ok()?))?;
        Duration::try_from_secs_f64(seconds).ok().map(|_| Duration::from_millis((seconds * 1000.0).round() as u64))
    }

    /// Records the time left on the mover's clock, to a tenth of a second.
    pub fn set_clock(&mut self, left: Duration) {
        let seconds = left.as_secs();
        let tenths = left.subsec_millis() / 100;
        let fraction = if tenths == 0 { String::new() } else { format!(".{tenths}") };
        self.set_command("clk", &format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60));
    }

    /// The score after the move, from `[%eval]`.
    pub fn eval(&self) -> Option<Eval> {
        let score = self.command("eval")?.split(',').next()?.trim();
        if let Some(moves) = score.strip_prefix('#') {
            return moves.parse().ok().map(Eval::Mate);
        }
        let pawns = score.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
        Some(Eval::Centipawns((pawns * 100.0).round() as i32))
    }

    /// Records the score after the move.
    pub fn set_eval(&mut self, eval: Eval) {
        self.set_command("eval", &eval.to_string());
    }
}

fn find_argument(comment: &str, name: &str) -> Option<Range<usize>> {
    let opening = format!("[%{name} ");
    let start = comment.find(&opening)? + opening.len();
    Some(start..start + comment[start..].find(']')?)
}
