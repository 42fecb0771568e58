//! One position with its operations.

use std::fmt;

use gambol_board::{Move, Position};

use super::operation::{Operation, mate_distance, move_words, number, perft_depth, variation};
use crate::error::{Cause, Error};
use crate::text::{is_blank, is_quote, on_one_line};

/// A position with its operations, unknown ones included. It parses from and displays as one line of EPD.
#[derive(Clone, Debug)]
pub struct Record {
    position: Position,
    operations: Vec<Operation>,
    pub(super) line: u64,
}

impl Record {
    /// A record with no operations.
    pub const fn new(position: Position) -> Self {
        Self { position, operations: Vec::new(), line: 1 }
    }

    /// Checks what can be checked of an operation, and keeps its moves as SAN.
    pub(super) fn add(&mut self, mut operation: Operation) -> Result<(), Cause> {
        let position = &self.position;
        match operation.opcode.as_str() {
            "bm" | "am" => {
                let normalised = move_words(&operation).map(|word| match mate_distance(word) {
                    Some(moves) if operation.opcode == "bm" => Ok(format!("#{moves}")),
                    _ => position.parse_move(word).map(|mv| position.san(mv)),
                });
                operation.operands = normalised.collect::<Result<_, _>>()?;
                if operation.operands.is_empty() {
                    return Err(Cause::syntax(format!("`{}` names no move", operation.opcode)));
                }
            }
            "pv" => {
                let mut after = position.clone();
                let write = |mv| (after.san(mv), after.play_unchecked(mv)).0;
                operation.operands = variation(position, &operation)?.into_iter().map(write).collect();
            }
            "dm" => drop(number::<i32>(&operation)?),
            opcode if perft_depth(opcode).is_some() => drop(number::<u128>(&operation)?),
            _ => {}
        }
        self.operations.push(operation);
        Ok(())
    }

    /// Adds an operation in place of any with that opcode. Control characters become spaces.
    ///
    /// # Errors
    /// If the opcode is not a name, or a move or a number that it calls for is wrong. Nothing changes then.
    pub fn set(&mut self, opcode: &str, operands: &[&str]) -> Result<(), Error> {
        let is_name = opcode.starts_with(|c: char| c.is_ascii_alphabetic())
            && opcode.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_name || matches!(opcode, "hmvc" | "fmvn") {
            return Err(Error::on_line(self.line, Cause::syntax("the opcode is not a name, or is the position's own")));
        }
        let mut operation = Operation::new(opcode);
        operation.operands.extend(operands.iter().map(|operand| on_one_line(operand)));
        operation.join_text();
        let mut changed = self.clone();
        changed.operations.retain(|old| old.opcode != operation.opcode);
        changed.add(operation).map_err(|cause| Error::on_line(self.line, cause))?;
        *self = changed;
        Ok(())
    }

    /// The position, with the counters of a full FEN or of `hmvc` and `fmvn`.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The line of the file that it was read from.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// Every opcode with its operands, in order.
    pub fn operations(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.operations.iter().map(|operation| (operation.opcode.as_str(), &operation.operands[..]))
    }

    fn operands<'a>(&'a self, opcode: &str) -> impl Iterator<Item = &'a str> {
        let operands = self.operations().filter(move |&(own, _)| own == opcode).flat_map(|(_, operands)| operands);
        operands.map(String::as_str)
    }

    /// The first operand of an opcode.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operands(opcode).next()
    }

    /// The name in `id`.
    pub fn id(&self) -> Option<&str> {
        self.operand("id")
    }

    fn moves(&self, opcode: &str) -> Vec<Move> {
        self.operands(opcode).filter_map(|san| self.position.parse_move(san).ok()).collect()
    }

    /// The moves in `bm`, any of which solves the position.
    pub fn best_moves(&self) -> Vec<Move> {
        self.moves("bm")
    }

    /// The moves in `am`, none of which may be played.
    pub fn avoid_moves(&self) -> Vec<Move> {
        self.moves("am")
    }

    /// The line of play in `pv`.
    pub fn variation(&self) -> Vec<Move> {
        let operation = self.operations.iter().find(|operation| operation.opcode == "pv");
        operation.and_then(|operation| variation(&self.position, operation).ok()).unwrap_or_default()
    }

    /// The moves to mate, from `dm N`, `bm #N` or `ce +MN`. It is negative if the side to move is mated.
    pub fn mate_moves(&self) -> Option<i32> {
        let by_score = || self.operand("ce").filter(|score| score.contains('M'))?.replace('M', "").parse().ok();
        let by_move = || self.operands("bm").find_map(mate_distance);
        self.operand("dm").and_then(|moves| moves.parse().ok()).or_else(by_move).or_else(by_score)
    }

    /// The points for each move, if `c0` lists them as the Strategic Test Suite does: `f5=10, Be5+=2`.
    pub fn points(&self) -> Vec<(Move, u32)> {
        let entry = |entry: &str| {
            let (mv, points) = entry.rsplit_once('=')?;
            Some((self.position.parse_move(mv.trim()).ok()?, points.trim().parse().ok()?))
        };
        self.operand("c0").into_iter().flat_map(|list| list.split(',')).filter_map(entry).collect()
    }

    /// The depths and counts of operations such as `D1 20`. A count beyond 64 bits reads as the greatest number.
    pub fn perft_counts(&self) -> Vec<(u32, u64)> {
        let count = |(opcode, operands): (&str, &[String])| {
            Some((perft_depth(opcode)?, operands.first()?.parse().unwrap_or(u64::MAX)))
        };
        self.operations().filter_map(count).collect()
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && self.operations == other.operations
    }
}

impl Eq for Record {}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.fen_without_counters())?;
        let clock = self.position.halfmove_clock();
        let number = self.position.move_number();
        if (clock, number) != (0, 1) {
            write!(f, " hmvc {clock}; fmvn {number};")?;
        }
        for operation in &self.operations {
            write_word(f, &operation.opcode, !operation.opcode.starts_with(char::is_alphabetic))?;
            for (index, operand) in operation.operands.iter().enumerate() {
                let could_be_opcode = index > 0 && !operation.takes_moves() && operand.starts_with(char::is_alphabetic);
                write_word(f, operand, operation.takes_text() || could_be_opcode)?;
            }
            f.write_str(";")?;
        }
        Ok(())
    }
}

fn write_word(f: &mut fmt::Formatter<'_>, text: &str, quote: bool) -> fmt::Result {
    let text = on_one_line(text);
    let is_special = |c| is_blank(c) || is_quote(c) || matches!(c, ';' | '\'' | '‘');
    if quote || text.is_empty() || text.contains(is_special) {
        write!(f, " \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        write!(f, " {text}")
    }
}
