//! The lines of a file, in constant memory.

use std::io::Read;

use super::Decoder;
use crate::error::{Cause, Error};

const LONGEST_LINE: usize = 64 << 10;

#[derive(Debug)]
pub(crate) struct Lines<R> {
    decoder: Decoder<R>,
    text: String,
    at: usize,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { decoder: Decoder::new(input), text: String::new(), at: 0, number: 0 }
    }

    /// The next line with its number. One that is too long is an error, and so is the one that reading failed in.
    pub fn next(&mut self) -> Option<Result<(u64, &str), Error>> {
        self.number += 1;
        let mut is_too_long = false;
        let end = loop {
            if let Some(length) = self.text[self.at..].find('\n') {
                break self.at + length;
            }
            if self.decoder.is_finished() {
                if let Some(error) = self.decoder.take_error() {
                    self.at = self.text.len();
                    return Some(Err(Error::on_line(self.number, error.into())));
                } else if self.at == self.text.len() && !is_too_long {
                    return None;
                }
                break self.text.len();
            }
            is_too_long |= self.text.len() - self.at > LONGEST_LINE;
            self.text.drain(..if is_too_long { self.text.len() } else { self.at });
            self.at = 0;
            self.decoder.read_lines_into(&mut self.text);
        };
        let line = &self.text[std::mem::replace(&mut self.at, self.text.len().min(end + 1))..end];
        Some(if is_too_long || line.len() > LONGEST_LINE {
            Err(Error::on_line(self.number, Cause::Limit("the line is longer than 64 KiB")))
        } else {
            Ok((self.number, line))
        })
    }
}
