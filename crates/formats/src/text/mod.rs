//! Text as people save it: any common encoding, any line ends.

mod decoder;
mod encoding;
mod lines;
mod offsets;
mod wide;

use std::borrow::Cow;
use std::io::{self, Read};

pub(crate) use decoder::Decoder;
pub use encoding::{Encoding, decode_guessing};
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
    let mut decoder = Decoder::new(input);
    let mut text = String::new();
    while !decoder.is_finished() {
        decoder.read_lines_into(&mut text);
        if text.len() > LONGEST_TEXT {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "the text is longer than 16 MiB"));
        }
    }
    decoder.take_error().map_or(Ok(text), Err)
}

/// The lines of a text of any length, each with its number. One of over 64 KiB is an error.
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

/// The text in small ASCII letters, for comparing whatever the case and the accents.
#[cfg(feature = "pgn")]
pub(crate) fn folded(text: &str) -> String {
    deunicode::deunicode_with_tofu_cow(text, "?").to_ascii_lowercase()
}

/// Whether the start of a file has control characters that no text has.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    let text = read_text(start).unwrap_or_default();
    100 * text.matches(|c| matches!(c, '\u{1}'..='\u{8}' | '\u{10}'..='\u{19}')).count() > text.len()
}

/// Undoes `\"` and `\\`, and the wrapping of a line. Any other backslash is itself.
pub(crate) fn unescape(value: &str) -> Cow<'_, str> {
    if let Some((first, second)) = value.split_once('\n') {
        return Cow::Owned(
            format!("{} {}", unescape(first.trim_end()), unescape(second.trim_start())).trim().to_owned(),
        );
    }
    if !value.contains('\\') {
        return Cow::Borrowed(value);
    }
    let mut chars = value.chars().peekable();
    let unescaped = std::iter::from_fn(|| {
        let c = chars.next()?;
        Some(chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c))
    });
    Cow::Owned(unescaped.collect())
}
