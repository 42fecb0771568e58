//! From bytes in any common encoding to UTF-8.

use std::io::{self, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, WINDOWS_1252};
use memchr::{memchr_iter, memchr3_iter, memrchr2};

use super::offsets::Offsets;

const CHUNK: u64 = 64 * 1024;
/// Enough bytes to recognise a change of encoding, or to hold any one character.
const LOOKAHEAD: usize = 8;
/// An older encoding is guessed from so many bytes of the latest words that are not UTF-8.
const EVIDENCE: usize = 1024;

/// UTF-16 or UTF-32.
#[derive(Clone, Copy, Debug)]
struct Wide {
    width: usize,
    big_endian: bool,
}

/// Decodes a stream, following changes of encoding where files were joined. A CR alone becomes LF; a CRLF stays.
#[derive(Debug)]
pub(crate) struct Decoder<R> {
    input: R,
    raw: Vec<u8>,
    wide: Option<Wide>,
    evidence: Vec<u8>,
    /// The bytes that have been taken from the file, and given as text.
    taken: u64,
    given: u64,
    pub offsets: Offsets,
    is_finished: bool,
    error: Option<io::Error>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self::starting_at(input, 0)
    }

    pub fn starting_at(input: R, offset: u64) -> Self {
        let (raw, evidence, offsets) = (Vec::new(), Vec::new(), Offsets::starting_at(offset));
        Self { input, raw, wide: None, evidence, taken: offset, given: 0, offsets, is_finished: false, error: None }
    }

    /// Whether all the text has been handed out.
    pub const fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The error that ended the input early, once.
    pub const fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    /// Appends the next chunk with `\n` for every line end, for a reader that needs no offsets.
    pub fn read_lines_into(&mut self, text: &mut String) {
        let mut chunk = String::new();
        self.read_into(&mut chunk);
        self.offsets.forget_before(self.given);
        text.extend(chunk.split('\r'));
    }

    /// Appends the next chunk of text.
    pub fn read_into(&mut self, text: &mut String) {
        let mut raw = std::mem::take(&mut self.raw);
        match self.input.by_ref().take(CHUNK).read_to_end(&mut raw) {
            Ok(count) => self.is_finished = (count as u64) < CHUNK,
            Err(error) => (self.is_finished, self.error) = (true, Some(error)),
        }
        let most = if self.is_finished { raw.len() } else { raw.len() - LOOKAHEAD };
        // Whole lines, where there are any, since each has one encoding.
        let end = memrchr2(b'\n', b'\r', &raw[..most]).filter(|_| !self.is_finished).map_or(most, |at| at + 1);
        let mut at = 0;
        while at < end {
            at += match self.wide {
                None => self.decode_bytes(&mut raw[at..], end - at, text),
                Some(wide) => self.decode_wide(&raw[at..], wide, text),
            };
        }
        raw.drain(..at);
        self.raw = raw;
    }

    /// Decodes about `wanted` bytes, or up to a change of encoding, and returns how many.
    fn decode_bytes(&mut self, raw: &mut [u8], wanted: usize, text: &mut String) -> usize {
        let is_start = self.given == 0;
        let change = memchr3_iter(0, 0xfe, 0xff, &raw[..raw.len().min(wanted + 1)])
            .find_map(|at| wide_text_at(raw, at, is_start));
        let is_boundary = |&at: &usize| raw.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
        let end = change.map_or_else(|| (wanted..wanted + 4).find(is_boundary).unwrap_or(wanted), |(at, _)| at);
        mend_line_ends(raw, end);
        match str::from_utf8(&raw[..end]) {
            Ok(valid) => self.push(valid, end, 1, text),
            Err(_) => self.decode_mixed(&raw[..end], text),
        }
        self.wide = change.map(|(_, wide)| wide);
        end
    }

    /// Each line is UTF-8 if it can be, and otherwise in the older encoding that such lines suggest.
    #[cold]
    fn decode_mixed(&mut self, raw: &[u8], text: &mut String) {
        let lines = || raw.split_inclusive(|&byte| byte == b'\n');
        let encoding = self.guess(lines().filter(|line| str::from_utf8(line).is_err()));
        for line in lines() {
            if let Ok(valid) = str::from_utf8(line) {
                self.push(valid, line.len(), 1, text);
                continue;
            }
            for word in words(line) {
                // Western text is hardly ever valid UTF-8 by chance, so such a word was pasted in.
                let pasted = str::from_utf8(word).ok().filter(|_| encoding == WINDOWS_1252).map(Into::into);
                self.push(&pasted.unwrap_or_else(|| encoding.decode_without_bom_handling(word).0), word.len(), 1, text);
            }
        }
    }

    fn guess<'a>(&mut self, lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
        self.evidence.extend(lines.flat_map(words).filter(|word| !word.is_ascii()).flatten().take(8 * EVIDENCE));
        let mut detector = EncodingDetector::new();
        detector.feed(&self.evidence, false);
        let old = self.evidence.len().saturating_sub(EVIDENCE);
        let cut_word = words(&self.evidence[old..]).next().filter(|_| old > 0).map_or(0, <[u8]>::len);
        self.evidence.drain(..old + cut_word);
        // PGN's own encoding is Latin-1, so any other needs better evidence, as on a Western site.
        detector.guess(Some(b"fr"), false)
    }

    /// Decodes one character, or notes a change of encoding, and returns the bytes used.
    fn decode_wide(&mut self, raw: &[u8], Wide { width, big_endian }: Wide, text: &mut String) -> usize {
        if raw.starts_with(b"[Event") || raw.starts_with("\u{feff}".as_bytes()) || raw.len() < width {
            self.wide = None;
            if raw.len() < width {
                self.push("\u{fffd}", raw.len(), 1, text);
                return raw.len();
            }
            return 0;
        }
        let unit = |index: usize| {
            let bytes = raw.get(index * width..(index + 1) * width).unwrap_or_default().iter();
            let append = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
            if big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) }
        };
        let (code, units) = match (unit(0), unit(1)) {
            (0xfffe, _) => {
                self.wide = Some(Wide { width, big_endian: !big_endian });
                return 0;
            }
            (high @ 0xd800..0xdc00, low @ 0xdc00..0xe000) => (0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00), 2),
            (0x0d, next) if next != 0x0a => (0x0a, 1),
            (code, _) => (code, 1),
        };
        let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        self.push(character.encode_utf8(&mut [0; 4]), units * width, width, text);
        units * width
    }

    /// Appends the text for so many bytes, in an encoding whose ASCII has this width, without the file's byte-order mark.
    fn push(&mut self, mut piece: &str, bytes: usize, width: usize, text: &mut String) {
        if self.given == 0 {
            piece = piece.trim_start_matches('\u{feff}');
        }
        if piece.as_bytes().first().is_some_and(u8::is_ascii) {
            let skipped = if self.given == 0 && width == 1 { bytes.saturating_sub(piece.len()) } else { 0 };
            self.offsets.mark(self.given, self.taken + skipped as u64, width);
        }
        text.push_str(piece);
        (self.taken, self.given) = (self.taken + bytes as u64, self.given + piece.len() as u64);
    }
}

/// No encoding has these bytes inside a character.
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split_inclusive(|&byte| byte < b'0')
}

/// Turns each CR before `end` into LF, unless one follows it.
fn mend_line_ends(raw: &mut [u8], end: usize) {
    let is_lone = |at: &usize| raw.get(at + 1) != Some(&b'\n');
    for at in memchr_iter(b'\r', &raw[..end]).filter(is_lone).collect::<Vec<_>>() {
        raw[at] = b'\n';
    }
}

/// Where wide text starts, if the byte at `at` is its byte-order mark or the first of its regular zeros. Within a file
/// a mark needs a wide character after it, because in Windows-1251 its bytes are letters.
fn wide_text_at(raw: &[u8], at: usize, is_start: bool) -> Option<(usize, Wide)> {
    let (start, width, big_endian) = match raw[at..] {
        [0xff, 0xfe, 0, 0, ..] => (at, 4, false),
        [0, 0, 0xfe, 0xff, ..] => (at, 4, true),
        [0xff, 0xfe, _, 0, ..] => (at, 2, false),
        [0xfe, 0xff, 0, ..] => (at, 2, true),
        [first @ 0xff, 0xfe, ..] | [first @ 0xfe, 0xff, ..] if is_start && at == 0 => (0, 2, first == 0xfe),
        [0, 0, 0, 1..0x80, 0, 0, 0, 1..0x80, ..] if is_start && at <= 1 => (0, 4, at == 0),
        [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] if at == 0 => (0, 2, true),
        [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => (at - 1, 2, false),
        _ => return None,
    };
    Some((start, Wide { width, big_endian }))
}
