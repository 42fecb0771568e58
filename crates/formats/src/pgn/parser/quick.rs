//! The fast ways through movetext that is plainly written, as nearly all is. They stop at anything else.

use gambol_board::Letters;
use gambol_board::internal::{Instructions, Replay};

use super::Parser;
use super::record::Item;

/// The bytes of ordinary moves.
const IS_PLAIN: [bool; 256] = table(b"+#=-");
/// Those that cannot end a game, or begin something that hides its end.
const IS_INERT: [bool; 256] = table(b"+#= .\r");

const fn table(marks: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    let mut index = 0;
    while index < 128 {
        table[index] |= (index as u8).is_ascii_alphanumeric();
        table[marks[index % marks.len()] as usize] = true;
        index += 1;
    }
    table
}

/// Passes spaces and move numbers. Gives where they end, and whether a move may begin there.
#[inline(always)]
fn next_word(bytes: &[u8], mut at: usize, awaits_first_number: bool) -> (usize, bool) {
    while let Some(&first) = bytes.get(at) {
        let mut end = at + 1;
        if first >= b'A' {
            return (at, true);
        } else if matches!(first, b'1'..=b'9') {
            while bytes.get(end).is_some_and(u8::is_ascii_digit) {
                end += 1;
            }
            // A first move's number tells where games start.
            if bytes.get(end) != Some(&b'.') || awaits_first_number || bytes[at..end] == *b"1" {
                break;
            }
            end += 1 + usize::from(bytes.get(end + 1) == Some(&b' '));
        } else if !matches!(first, b' ' | b'\n' | b'\r' | b'.') {
            break;
        }
        at = end;
    }
    (at, false)
}

impl Parser<'_> {
    /// Plays moves and passes their numbers.
    #[inline(never)]
    pub(super) fn plain_moves(&mut self) {
        let bytes = &self.text.as_bytes()[..self.safe_end];
        let is_english = self.wants.letters == Letters::English;
        if self.awaits_first_number && self.record.plies == 0 && bytes[self.at.min(bytes.len())..].starts_with(b"1.") {
            self.at += 2;
            self.awaits_first_number = false;
        }
        loop {
            if is_english && self.record.has_only_moves() && !self.awaits_first_number {
                Instructions::fastest().run(
                    #[inline(always)]
                    || self.replay_moves(bytes),
                );
            }
            let (start, is_move) = next_word(bytes, self.at, self.awaits_first_number);
            self.at = start;
            if !is_move {
                return;
            }
            let rest = &bytes[start..];
            let read = match rest.first_chunk() {
                Some(&word) if is_english => self.record.quick_san.read(&self.record.position, word),
                _ => None,
            };
            let Some((mv, length)) = read.or_else(|| self.read_word(rest)) else { return };
            self.record.play(mv);
            self.at += length + 1;
        }
    }

    /// The quickest way, which keeps nothing for taking a move back: few games that begin without notes have any.
    #[inline(always)]
    fn replay_moves(&mut self, bytes: &[u8]) {
        let record = &mut *self.record;
        let mut at = self.at;
        let mut replay = Replay::new(&mut record.position);
        while let (start, true) = next_word(bytes, at, false)
            && let Some((mv, length)) =
                bytes[start..].first_chunk().and_then(|&word| record.quick_san.play(&mut replay, word))
        {
            record.items.push(Item::MainMove(mv));
            at = start + length + 1;
        }
        drop(replay);
        record.count_replayed();
        self.at = at;
    }

    #[inline(never)]
    fn read_word(&self, bytes: &[u8]) -> Option<(gambol_board::Move, usize)> {
        let length = bytes.iter().position(|&byte| !IS_PLAIN[usize::from(byte)])?;
        let word = matches!(bytes[length], b' ' | b'\n' | b'\r').then(|| &bytes[..length])?;
        Some((self.record.position.parse_move_in(word, self.notation).ok()?, length))
    }

    /// Passes over moves unread, to the two words before whatever may matter.
    pub(super) fn skim(&mut self) {
        let bytes = self.text.as_bytes().get(self.at..self.safe_end).unwrap_or_default();
        // A first move's number may begin a game that has no tags.
        if self.awaits_first_number || !bytes.first().is_some_and(u8::is_ascii_alphabetic) {
            return;
        }
        let matters = |&at: &usize| match bytes[at..] {
            [b'\n', b'\n' | b'\r' | b' ' | b'\t', ..] => true,
            [b'\n', ..] | [b'-', b'O', ..] => false,
            _ => true,
        };
        let odd = (0..bytes.len()).filter(|&at| !IS_INERT[usize::from(bytes[at])]).find(matters).unwrap_or(bytes.len());
        let last_space = |end: usize| bytes[..end].iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
        self.at += last_space(last_space(odd));
    }
}
