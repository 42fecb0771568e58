//! An encoding that the user has named.

use std::fmt;
use std::io::{self, Cursor, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;
use gambol_board::internal::excerpt;

use super::Decoder;
use crate::error::{Cause, Error};

/// A text's encoding, for when the readers' guess is wrong. It parses from the names that browsers know, such as
/// `utf-8`, `latin1`, `windows-1251` and `koi8-r`. The default leaves it to the guess.
///
/// ```
/// use gambol_formats::{Encoding, read_text};
///
/// let greek: Encoding = "windows-1253".parse()?;
/// assert_eq!(read_text(greek.decode(&b"\xe1"[..]))?, "α");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(pub(super) Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// Turns the input into UTF-8 for any reader. A byte-order mark still has the last word.
    pub fn decode<R: Read>(self, input: R) -> impl Read + use<R> {
        DecodeReaderBytesBuilder::new().encoding(self.0).bom_sniffing(self.0.is_some()).bom_override(true).build(input)
    }
}

/// Turns the input into UTF-8 as every reader does, and tells `hear` of each older encoding that it has to guess.
///
/// ```
/// let text = gambol_formats::decode_guessing(&b"R\xe9ti"[..], |guess| eprintln!("read as {guess}"));
/// assert_eq!(std::io::read_to_string(text)?, "Réti");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode_guessing(input: impl Read, hear: impl FnMut(Encoding) + Send + Sync + 'static) -> impl Read {
    let mut decoder = Decoder::new(input);
    decoder.listener.hear = Some(Box::new(hear));
    Decoded { decoder, chunk: Cursor::default() }
}

struct Decoded<R> {
    decoder: Decoder<R>,
    chunk: Cursor<String>,
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.chunk.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if self.decoder.is_finished() {
                return self.decoder.take_error().map_or(Ok(0), Err);
            }
            self.chunk = Cursor::default();
            self.decoder.read_lines_into(self.chunk.get_mut());
        }
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let find = |name: &str| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        match find(name).or_else(|| find(&name.replace(['-', '_'], ""))) {
            // UTF-32 cannot be mistaken.
            None if name == "auto" || name.to_lowercase().starts_with("utf-32") => Ok(Self(None)),
            None => Err(Error::on_line(1, Cause::syntax(format!("there is no encoding `{}`", excerpt(name))))),
            known => Ok(Self(known)),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.map_or("auto", encoding_rs::Encoding::name))
    }
}
