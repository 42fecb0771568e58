//! From a line's tokens to a record.

use std::str::FromStr;

use gambol_board::{Position, Setup};

use super::Record;
use super::operation::{Operation, number, perft_depth};
use super::tokens::{self, Token};
use crate::error::{Cause, Error};
use crate::text::spaced_promotion;

/// The standard's opcodes, but for the comments `c0` to `c9`, most of which are also moves.
const OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn hmvc id nic \
                       noop pm pv rc resign sm sv tcgs tcri tcsi";

pub fn parse(line: &str, number: u64) -> Result<Record, Error> {
    let tokens = tokens::split(line);
    let fen_length = (0..tokens.len().min(6)).take_while(|&field| is_fen_field(field, &tokens[field..])).count();
    let (fen, rest) = tokens.split_at(fen_length);
    interpret(fen, operations(rest), number).map_err(|cause| Error::on_line(number, cause))
}

fn is_fen_field(field: usize, tokens: &[Token]) -> bool {
    match (field, &tokens[0]) {
        (0 | 1, Token::Word(_)) => true,
        (2 | 3, Token::Word(_)) => !starts_operation(tokens),
        (_, Token::Word(word)) => {
            word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) && !is_result(word)
        }
        _ => false,
    }
}

/// Lists of labelled positions put a bare result after the FEN.
fn is_result(word: &str) -> bool {
    crate::pgn::GameResult::from_text(word).is_some()
}

fn starts_operation(tokens: &[Token]) -> bool {
    let [Token::Word(word), rest @ ..] = tokens else { return false };
    match word.as_bytes() {
        [b'c' | b'v', b'0' | b'9'] => true,
        [b'c' | b'v', b'1'..=b'8'] => matches!(rest.first(), Some(Token::Quoted(_))),
        _ => perft_depth(word).is_some() || OPCODES.split(' ').any(|opcode| opcode.eq_ignore_ascii_case(word)),
    }
}

fn operations(tokens: &[Token]) -> Vec<Operation> {
    let mut operations: Vec<Operation> = Vec::new();
    let mut is_open = false;
    for (index, token) in tokens.iter().enumerate() {
        let text = match token {
            Token::Semicolon => {
                is_open = false;
                continue;
            }
            Token::Word(word) => word,
            Token::Quoted(text) => &**text,
        };
        let open = if is_open { operations.last_mut() } else { None };
        match open {
            // Words such as `am` are prose in a comment without quotes.
            Some(last)
                if last.operands.is_empty() || last.is_comment() && matches!(tokens[index - 1], Token::Word(_)) =>
            {
                if last.takes_moves() && starts_operation(&tokens[index..]) {
                    operations.push(Operation::new(text));
                } else {
                    last.operands.push(text.to_owned());
                }
            }
            Some(last) if !starts_operation(&tokens[index..]) => last.operands.push(text.to_owned()),
            _ => operations.push(Operation::new(text)),
        }
        is_open = true;
    }
    operations.iter_mut().for_each(Operation::join_text);
    operations.iter_mut().filter(|operation| operation.takes_moves()).for_each(join_promotions);
    operations
}

/// Makes one operand of `f8 = R`.
fn join_promotions(operation: &mut Operation) {
    let text = operation.operands.join(" ");
    let mut rest = text.as_str();
    let mut operands = Vec::new();
    let mut has_joined = false;
    while !rest.is_empty() {
        let (word, after) = rest.split_at(spaced_promotion(rest).or(rest.find(' ')).unwrap_or(rest.len()));
        has_joined |= word.contains(' ');
        operands.push(word.replace(' ', ""));
        rest = after.trim_start_matches(' ');
    }
    if has_joined {
        operation.operands = operands;
    }
}

fn interpret(fen: &[Token], operations: Vec<Operation>, line: u64) -> Result<Record, Cause> {
    let words = fen.iter().filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None });
    let mut setup: Setup = words.collect::<Vec<_>>().join(" ").parse()?;
    for operation in &operations {
        match operation.opcode.as_str() {
            "hmvc" => setup.halfmove_clock = number(operation)?,
            "fmvn" => setup.move_number = number(operation)?,
            _ => {}
        }
    }
    let mut record = Record::new(Position::try_from(&setup).map_err(|error| Cause::Position(error.into()))?);
    record.line = line;
    for operation in operations.into_iter().filter(|operation| !matches!(operation.opcode.as_str(), "hmvc" | "fmvn")) {
        record.add(operation)?;
    }
    Ok(record)
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        parse(line, 1)
    }
}
