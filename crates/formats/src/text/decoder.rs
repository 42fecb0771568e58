//! From bytes in any common encoding to UTF-8 with `\n` line ends.

use std::io::{self, Read};

use memchr::{memchr_iter, memchr3_iter};

const CHUNK: u64 = 64 * 1024;
/// Enough bytes to recognise a change of encoding, or to hold any one character.
const LOOKAHEAD: usize = 8;

/// Windows-1252 from 0x80 to 0x9f. Elsewhere it agrees with Latin-1, and so with Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Clone, Copy, Debug)]
enum Encoding {
    /// UTF-8, with Windows-1252 for the bytes that are not.
    Bytes,
    /// UTF-16 or UTF-32.
    Wide { width: usize, big_endian: bool },
}

/// Decodes a stream, following changes of encoding where files were joined.
#[derive(Debug)]
pub(crate) struct Decoder<R> {
    input: R,
    raw: Vec<u8>,
    encoding: Encoding,
    at_start: bool,
    after_carriage_return: bool,
    is_finished: bool,
    error: Option<io::Error>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        let (raw, encoding) = (Vec::new(), Encoding::Bytes);
        Self { input, raw, encoding, at_start: true, after_carriage_return: false, is_finished: false, error: None }
    }

    /// Whether all the text has been handed out.
    pub const fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The error that ended the input early, once.
    pub const fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    /// Appends the next chunk of text.
    pub fn read_into(&mut self, text: &mut String) {
        let mut raw = std::mem::take(&mut self.raw);
        match self.input.by_ref().take(CHUNK).read_to_end(&mut raw) {
            Ok(count) => self.is_finished = (count as u64) < CHUNK,
            Err(error) => (self.is_finished, self.error) = (true, Some(error)),
        }
        let end = if self.is_finished { raw.len() } else { raw.len() - LOOKAHEAD };
        let mut at = 0;
        while at < end {
            at += match self.encoding {
                Encoding::Bytes => self.decode_bytes(&raw[at..], end - at, text),
                Encoding::Wide { width, big_endian } => self.decode_wide(&raw[at..], width, big_endian, text),
            };
        }
        raw.drain(..at);
        self.raw = raw;
    }

    /// Decodes about `wanted` bytes, or up to a change of encoding, and returns how many.
    fn decode_bytes(&mut self, raw: &[u8], wanted: usize, text: &mut String) -> usize {
        let mut marks = memchr3_iter(0, 0xfe, 0xff, &raw[..raw.len().min(wanted + 1)]);
        let change = marks.find_map(|at| wide_text_at(raw, at));
        let is_boundary = |&at: &usize| raw.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
        let end = change.map_or_else(|| (wanted..wanted + 4).find(is_boundary).unwrap_or(wanted), |(at, _)| at);
        if let Ok(valid) = str::from_utf8(&raw[..end]) {
            self.push(valid, text);
        } else {
            for chunk in raw[..end].utf8_chunks() {
                self.push(chunk.valid(), text);
                for &byte in chunk.invalid() {
                    let special = WINDOWS_1252.chars().nth(usize::from(byte - 0x80));
                    self.push(special.unwrap_or(char::from(byte)).encode_utf8(&mut [0; 4]), text);
                }
            }
        }
        self.encoding = change.map_or(Encoding::Bytes, |(_, encoding)| encoding);
        end
    }

    /// Decodes one character, or notes a change of encoding, and returns the bytes used.
    fn decode_wide(&mut self, raw: &[u8], width: usize, big_endian: bool, text: &mut String) -> usize {
        if raw.starts_with(b"[Event") || raw.starts_with("\u{feff}".as_bytes()) || raw.len() < width {
            self.encoding = Encoding::Bytes;
            return 0;
        }
        let unit = |index: usize| {
            let bytes = raw.get(index * width..(index + 1) * width).unwrap_or_default().iter();
            let append = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
            if big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) }
        };
        let (code, units) = match (unit(0), unit(1)) {
            (0xfffe, _) => {
                self.encoding = Encoding::Wide { width, big_endian: !big_endian };
                return 0;
            }
            (high @ 0xd800..0xdc00, low @ 0xdc00..0xe000) => (0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00), 2),
            (code, _) => (code, 1),
        };
        self.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]), text);
        units * width
    }

    /// Appends decoded text with `\n` for each CRLF and CR, and without the file's byte-order mark.
    fn push(&mut self, mut piece: &str, text: &mut String) {
        if piece.is_empty() {
            return;
        }
        if std::mem::take(&mut self.at_start) {
            piece = piece.trim_start_matches('\u{feff}');
        }
        let mut from = usize::from(self.after_carriage_return && piece.starts_with('\n'));
        for at in memchr_iter(b'\r', piece.as_bytes()) {
            text.push_str(&piece[from..at]);
            if piece.as_bytes().get(at + 1) != Some(&b'\n') {
                text.push('\n');
            }
            from = at + 1;
        }
        text.push_str(&piece[from..]);
        self.after_carriage_return = piece.ends_with('\r');
    }
}

/// Where wide text starts, if the byte at `at` is its byte-order mark or the first of its regular zeros.
fn wide_text_at(raw: &[u8], at: usize) -> Option<(usize, Encoding)> {
    let (start, width, big_endian) = match raw[at..] {
        [0xff, 0xfe, 0, 0, ..] => (at, 4, false),
        [0, 0, 0xfe, 0xff, ..] => (at, 4, true),
        [0xff, 0xfe, ..] => (at, 2, false),
        [0xfe, 0xff, ..] => (at, 2, true),
        [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] if at == 0 => (0, 2, true),
        [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => (at - 1, 2, false),
        _ => return None,
    };
    Some((start, Encoding::Wide { width, big_endian }))
}
