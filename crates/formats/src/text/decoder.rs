//! From bytes in any common encoding to UTF-8.

use std::fmt;
use std::io::{self, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, WINDOWS_1252};
use memchr::{memchr_iter, memchr3_iter, memrchr2};

use super::offsets::Offsets;
use super::wide::Wide;

const CHUNK: u64 = 64 * 1024;
/// Enough bytes to recognise a change of encoding, or to hold any one character.
const LOOKAHEAD: usize = 8;
/// An older encoding is guessed from so many bytes of the latest words that are not UTF-8.
const EVIDENCE: usize = 1024;

/// Hears of each older encoding that is guessed, the first time.
#[derive(Default)]
pub(crate) struct Listener {
    pub hear: Option<Box<dyn FnMut(super::Encoding) + Send + Sync>>,
    heard: Vec<&'static Encoding>,
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heard.fmt(f)
    }
}

/// Decodes a stream, following changes of encoding where files were joined. A CR alone becomes LF; a CRLF stays.
#[derive(Debug)]
pub(crate) struct Decoder<R> {
    input: R,
    raw: Vec<u8>,
    wide: Option<Wide>,
    evidence: Vec<u8>,
    pub listener: Listener,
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
        Self {
            input,
            raw: Vec::new(),
            wide: None,
            evidence: Vec::new(),
            listener: Listener::default(),
            taken: offset,
            given: 0,
            offsets: Offsets::starting_at(offset),
            is_finished: false,
            error: None,
        }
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
            Err(error) => {
                self.is_finished = true;
                self.error = Some(error);
            }
        }
        let most = if self.is_finished { raw.len() } else { raw.len() - LOOKAHEAD };
        // Whole lines, where there are any, since each has one encoding.
        let end = if self.is_finished { most } else { memrchr2(b'\n', b'\r', &raw[..most]).map_or(most, |at| at + 1) };
        let mut at = 0;
        while at < end {
            at += match self.wide {
                None => self.decode_bytes(&mut raw[at..], end - at, text),
                Some(wide) => self.decode_wide(&raw[at..], end - at, wide, text),
            };
        }
        raw.drain(..at);
        self.raw = raw;
    }

    /// Decodes about `wanted` bytes, or up to a change of encoding, and returns how many.
    fn decode_bytes(&mut self, raw: &mut [u8], wanted: usize, text: &mut String) -> usize {
        let is_start = self.given == 0;
        let change = memchr3_iter(0, 0xfe, 0xff, &raw[..raw.len().min(wanted + 1)])
            .find_map(|at| Wide::starting_near(raw, at, is_start));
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
                match str::from_utf8(word) {
                    Ok(pasted) if encoding == WINDOWS_1252 => self.push(pasted, word.len(), 1, text),
                    _ => self.push(&encoding.decode_without_bom_handling(word).0, word.len(), 1, text),
                }
            }
        }
    }

    fn guess<'a>(&mut self, lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
        self.evidence.extend(lines.flat_map(words).filter(|word| !word.is_ascii()).flatten().take(8 * EVIDENCE));
        let mut detector = EncodingDetector::new();
        detector.feed(&self.evidence, false);
        let old = self.evidence.len().saturating_sub(EVIDENCE);
        if old > 0 {
            let cut_word = words(&self.evidence[old..]).next().map_or(0, <[u8]>::len);
            self.evidence.drain(..old + cut_word);
        }
        // PGN's own encoding is Latin-1, so any other needs better evidence, as on a Western site.
        let encoding = detector.guess(Some(b"fr"), false);
        if let Some(hear) = &mut self.listener.hear
            && !self.listener.heard.contains(&encoding)
        {
            self.listener.heard.push(encoding);
            hear(super::Encoding(Some(encoding)));
        }
        encoding
    }

    /// Decodes a run of at most about `wanted` bytes, or notes a change of encoding, and returns the bytes used.
    fn decode_wide(&mut self, raw: &[u8], wanted: usize, wide: Wide, text: &mut String) -> usize {
        self.wide = wide.going_on(raw);
        if self.wide != Some(wide) {
            return 0;
        }
        let length = wide.run(raw, wanted);
        let mut run = wide.decode(&raw[..length]).into_bytes();
        let end = run.len();
        mend_line_ends(&mut run, end);
        self.push(&String::from_utf8_lossy(&run), length, wide.width, text);
        length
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
        self.taken += bytes as u64;
        self.given += piece.len() as u64;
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
