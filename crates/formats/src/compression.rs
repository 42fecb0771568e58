//! Unpacking gzip and Zstandard streams.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// Unpacks the input if it starts as gzip or Zstandard data does, and otherwise passes it on.
///
/// # Errors
/// If the first bytes cannot be read. Damaged or cut-off data gives an error later, when the reading reaches it.
pub fn decompress<R: Read>(mut input: R) -> io::Result<impl Read + use<R>> {
    let mut magic = Vec::with_capacity(4);
    input.by_ref().take(4).read_to_end(&mut magic)?;
    let whole = Cursor::new(magic.clone()).chain(input);
    Ok(match Packing::of(&magic) {
        None => Source::Plain(whole),
        Some(Packing::Gzip) => Source::Gzip(Box::new(MultiGzDecoder::new(whole))),
        Some(Packing::Zstandard) => {
            let input = BufReader::new(whole);
            Source::Zstandard(Box::new(Zstandard { input, frame: FrameDecoder::new(), in_frame: false }))
        }
        Some(Packing::Other) => {
            return Err(damaged("of packed files, only gzip and Zstandard can be read: unpack this one first"));
        }
    })
}

pub(crate) enum Packing {
    Gzip,
    Zstandard,
    Other,
}

impl Packing {
    /// How a file that starts with these bytes is packed.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstandard),
            [b'P', b'K', 3, 4, ..]
            | [b'7', b'z', 0xbc, 0xaf, ..]
            | [0xfd, b'7', b'z', b'X', ..]
            | [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Other),
            _ => None,
        }
    }
}

/// Unlike a boxed reader, it can go to another thread whenever its input can.
enum Source<R> {
    Plain(R),
    Gzip(Box<MultiGzDecoder<R>>),
    Zstandard(Box<Zstandard<R>>),
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Gzip(input) => input.read(buffer),
            Self::Zstandard(input) => input.read(buffer),
        }
    }
}

/// Reads every frame: parallel compressors write many, with skippable ones between them.
struct Zstandard<R> {
    input: BufReader<R>,
    frame: FrameDecoder,
    in_frame: bool,
}

impl<R: Read> Zstandard<R> {
    fn open_frame(&mut self) -> io::Result<()> {
        match self.frame.reset(&mut self.input) {
            Ok(()) => self.in_frame = true,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink())?;
            }
            Err(error) => return Err(damaged_frame(&error)),
        }
        Ok(())
    }

    fn close_frame(&mut self) -> io::Result<()> {
        self.in_frame = false;
        match self.frame.get_checksum_from_data() {
            stored @ Some(_) if stored != self.frame.get_calculated_checksum() => {
                Err(damaged("the Zstandard data is damaged: its checksum is wrong"))
            }
            _ => Ok(()),
        }
    }
}

impl<R: Read> Read for Zstandard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.in_frame {
                if self.input.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                self.open_frame()?;
            } else if self.frame.can_collect() > 0 {
                return self.frame.read(buffer);
            } else if self.frame.is_finished() {
                self.close_frame()?;
            } else {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.input, one_block).map_err(|error| damaged_frame(&error))?;
            }
        }
    }
}

fn damaged_frame(error: &FrameDecoderError) -> io::Error {
    damaged(&format!("the Zstandard data is damaged or cut off ({error})"))
}

fn damaged(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}
