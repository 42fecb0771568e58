//! An opcode with its operands, and what they mean.

use gambol_board::internal::excerpt;
use gambol_board::{Move, Position};

use crate::error::Cause;
use crate::text::{is_blank, is_dash};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    pub opcode: String,
    pub operands: Vec<String>,
}

impl Operation {
    pub fn new(opcode: &str) -> Self {
        let is_known = ["bm", "am", "id", "dm", "pv"].iter().any(|known| known.eq_ignore_ascii_case(opcode));
        Self { opcode: if is_known { opcode.to_ascii_lowercase() } else { opcode.to_owned() }, operands: Vec::new() }
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.opcode.as_bytes(), [b'c' | b'v', b'0'..=b'9'])
    }

    pub fn takes_text(&self) -> bool {
        self.is_comment() || self.opcode == "id"
    }

    pub fn takes_moves(&self) -> bool {
        matches!(self.opcode.as_str(), "bm" | "am" | "pv")
    }

    /// Makes one operand of a text that lacked its quotes.
    pub fn join_text(&mut self) {
        if self.takes_text() && self.operands.len() > 1 {
            self.operands = vec![self.operands.join(" ")];
        }
    }
}

/// The depth in an opcode such as `D4`.
pub fn perft_depth(opcode: &str) -> Option<u32> {
    opcode.strip_prefix('D').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

pub fn number<T: std::str::FromStr>(operation: &Operation) -> Result<T, Cause> {
    let text = operation.operands.join(" ");
    text.parse()
        .map_err(|_| Cause::syntax(format!("`{}` takes a whole number, not `{}`", operation.opcode, excerpt(&text))))
}

/// The words of a list of moves, without move numbers and the marks that have come off their moves.
pub fn move_words(operation: &Operation) -> impl Iterator<Item = &str> {
    let words = operation.operands.iter().flat_map(|operand| operand.split(|c| is_blank(c) || c == ','));
    let is_mark = |word: &str| word.chars().all(|c| "+#!?".contains(c)) || matches!(word, "e.p." | "ep");
    words.map(without_move_number).filter(move |word| !is_mark(word))
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// The N of `#N`, which is negative if the side to move is mated.
pub fn mate_distance(word: &str) -> Option<i32> {
    word.strip_prefix('#')?.replace(is_dash, "-").parse().ok()
}

pub fn variation(position: &Position, operation: &Operation) -> Result<Vec<Move>, Cause> {
    let mut position = position.clone();
    move_words(operation)
        .map(|word| Ok(position.parse_move(word).inspect(|&mv| position.play_unchecked(mv))?))
        .collect()
}
