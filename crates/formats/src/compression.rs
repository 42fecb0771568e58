//! Reading gzip and Zstandard streams.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

/// The longest window that `zstd --long` makes.
const WINDOW_BITS: u32 = if usize::BITS < 64 { 30 } else { 31 };

/// Decompresses the input if it starts as gzip or Zstandard data does, and otherwise passes it on.
///
/// ```no_run
/// let file = std::fs::File::open("games.pgn.zst")?;
/// println!("{} games", gambol_formats::pgn::Reader::new(gambol_formats::decompress(file)?).count());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the first bytes cannot be read. Damaged or cut-off data gives an error later, when the reading reaches it.
pub fn decompress<R: Read>(mut input: R) -> io::Result<impl Read + use<R>> {
    let mut magic = Vec::with_capacity(4);
    input.by_ref().take(4).read_to_end(&mut magic)?;
    if is_other_archive(&magic) {
        return Err(damaged("of compressed files, only gzip and Zstandard can be read: unpack this one first"));
    }
    let compression = Compression::of(&magic);
    let whole = Cursor::new(magic).chain(input);
    match compression {
        None => Ok(Source::Plain(whole)),
        Some(compression) => Source::part(compression, BufReader::with_capacity(64 << 10, whole)),
    }
}

/// A compression that [`decompress`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compression {
    /// `.gz`
    Gzip,
    /// `.zst`
    Zstandard,
}

impl Compression {
    /// How data that starts with these four bytes is compressed.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, 8, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstandard),
            _ => None,
        }
    }
}

/// Zip, 7z, xz, RAR or bzip2.
fn is_other_archive(start: &[u8]) -> bool {
    matches!(start, b"PK\x03\x04" | b"7z\xbc\xaf" | b"\xfd7zX" | b"Rar!" | [b'B', b'Z', b'h', b'1'..=b'9'])
}

/// A compressed file is a row of parts, each with a decoder of its own. Unlike a boxed reader, this can go to another
/// thread whenever its input can.
enum Source<R> {
    Plain(R),
    Gzip(Box<GzDecoder<BufReader<R>>>),
    Zstandard(zstd::Decoder<'static, BufReader<R>>),
    Finished,
}

impl<R: Read> Source<R> {
    fn part(compression: Compression, input: BufReader<R>) -> io::Result<Self> {
        Ok(match compression {
            Compression::Gzip => Self::Gzip(Box::new(GzDecoder::new(input))),
            Compression::Zstandard => {
                let mut decoder = zstd::Decoder::with_buffer(input)?.single_frame();
                decoder.window_log_max(WINDOW_BITS)?;
                Self::Zstandard(decoder)
            }
        })
    }

    fn next_part(self) -> io::Result<Self> {
        let (compression, mut input) = match self {
            Self::Gzip(decoder) => (Compression::Gzip, decoder.into_inner()),
            Self::Zstandard(decoder) => (Compression::Zstandard, decoder.finish()),
            Self::Plain(_) | Self::Finished => return Ok(Self::Finished),
        };
        if skip_padding(&mut input)? { Self::part(compression, input) } else { Ok(Self::Finished) }
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = match self {
                Self::Plain(input) => return input.read(buffer),
                Self::Gzip(decoder) => decoder.read(buffer).map_err(|error| cut_or_damaged("gzip", error))?,
                Self::Zstandard(decoder) => decoder.read(buffer).map_err(|error| cut_or_damaged("Zstandard", error))?,
                Self::Finished => return Ok(0),
            };
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            *self = std::mem::replace(self, Self::Finished).next_part()?;
        }
    }
}

/// Passes the zeros with which tapes and downloads pad a file, and tells whether anything follows.
fn skip_padding(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffer = input.fill_buf()?;
        match buffer.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!buffer.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}

fn cut_or_damaged(format: &str, error: io::Error) -> io::Error {
    let is_of_the_system = error.raw_os_error().is_some();
    if is_of_the_system { error } else { damaged(&format!("the {format} data is damaged or cut off")) }
}

fn damaged(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}
