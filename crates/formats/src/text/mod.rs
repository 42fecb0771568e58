//! Text as people save it: any common encoding, any line ends.

mod decoder;
mod encoding;
mod lines;
mod offsets;

use std::io::{self, Read};

pub(crate) use decoder::Decoder;
pub use encoding::Encoding;
pub(crate) use lines::Lines;
pub(crate) use offsets::Offsets;

const LONGEST_TEXT: usize = 16 << 20;

/// Reads a small text, such as a file of settings, from any encoding that the readers take, with `\n` line ends.
///
/// ```
/// assert_eq!(gambol_formats::read_text(&b"\xff\xfeT\0a\0l\0"[..])?, "Tal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the input cannot be read, or is longer than 16 MiB.
pub fn read_text(input: impl Read) -> io::Result<String> {
    let (mut decoder, mut text) = (Decoder::new(input), String::new());
    while !decoder.is_finished() {
        decoder.read_lines_into(&mut text);
        if text.len() > LONGEST_TEXT {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "the text is longer than 16 MiB"));
        }
    }
    decoder.take_error().map_or(Ok(text), Err)
}

/// The lines of a text of any length, each with its number.
#[doc(hidden)]
pub fn read_lines(input: impl Read) -> impl Iterator<Item = Result<(u64, String), crate::Error>> {
    let mut lines = Lines::new(input);
    std::iter::from_fn(move || Some(lines.next()?.map(|(number, line)| (number, line.to_owned()))))
}

/// White space, and the invisible marks that editors and old systems leave behind.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// The hyphen, and what word processors make of it.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// The straight double quote, and what word processors make of it.
pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

/// The runs of text between blanks.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// The length of the promotion at the start of the text, if it has spaces in it as in `e8 = Q`.
pub(crate) fn spaced_promotion(text: &str) -> Option<usize> {
    let text = head(text, 24);
    let (square, rest) = text.split_at(text.find([' ', '='])?);
    let after = rest.trim_start_matches([' ', '=']).strip_prefix(char::is_uppercase)?.trim_start_matches(['+', '#']);
    let is_pawn_move = square.starts_with(char::is_lowercase) && square.ends_with(['1', '8']);
    (is_pawn_move && !after.starts_with(char::is_alphanumeric) && !after.starts_with('-'))
        .then(|| text.len() - after.len())
}

/// At most the first `bytes` of the text.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The text with a space for each line break or other control character.
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
