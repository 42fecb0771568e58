//! Unpacking gzip and Zstandard streams.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// Unpacks the input if it starts as gzip or Zstandard data does, and otherwise passes it on.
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
    let whole = Cursor::new(magic.clone()).chain(input);
    Ok(match Compression::of(&magic) {
        None if is_other_archive(&magic) => {
            return Err(damaged("of compressed files, only gzip and Zstandard can be read: unpack this one first"));
        }
        None => Source::Plain(whole),
        Some(Compression::Gzip) => Source::Gzip(Box::new(Gzip(Some(GzDecoder::new(BufReader::new(whole)))))),
        Some(Compression::Zstandard) => {
            Source::Zstandard(Box::new(Zstandard { input: BufReader::new(whole), frame: None, fault: None }))
        }
    })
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

/// Unlike a boxed reader, it can go to another thread whenever its input can.
enum Source<R> {
    Plain(R),
    Gzip(Box<Gzip<R>>),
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

/// Reads every member.
struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            match member.read(buffer).map_err(|error| cut_or_damaged("gzip", &error))? {
                0 if !buffer.is_empty() => {
                    let has_more = skip_padding(member.get_mut())?;
                    self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
                }
                count => return Ok(count),
            }
        }
        Ok(0)
    }
}

/// Reads every frame: parallel compressors write many, with skippable ones between them.
struct Zstandard<R> {
    input: BufReader<R>,
    frame: Option<FrameDecoder>,
    /// It waits until the blocks before it have been handed out.
    fault: Option<io::Error>,
}

impl<R: Read> Zstandard<R> {
    fn open_frame(&mut self) -> io::Result<()> {
        // A decoder that has been used would refuse a long window.
        let mut frame = FrameDecoder::new();
        match frame.reset(&mut self.input) {
            Ok(()) => self.frame = Some(frame),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink())?;
            }
            Err(error) => return Err(cut_or_damaged("Zstandard", &error)),
        }
        Ok(())
    }
}

impl<R: Read> Read for Zstandard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// An empty last block and a checksum, after which the decoder gives up the window that it holds back.
        const END: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];
        loop {
            let Some(frame) = &mut self.frame else {
                if !skip_padding(&mut self.input)? {
                    return Ok(0);
                }
                self.open_frame()?;
                continue;
            };
            if frame.can_collect() > 0 {
                return frame.read(buffer);
            } else if let Some(fault) = self.fault.take() {
                return Err(fault);
            } else if frame.is_finished() {
                let stored = frame.get_checksum_from_data();
                if stored.is_some() && stored != frame.get_calculated_checksum() {
                    return Err(damaged("the Zstandard data is damaged: its checksum is wrong"));
                }
                self.frame = None;
            } else if let Err(error) = frame.decode_blocks(&mut self.input, BlockDecodingStrategy::UptoBlocks(1)) {
                self.fault = Some(cut_or_damaged("Zstandard", &error));
                let _ = frame.decode_blocks(&END[..], BlockDecodingStrategy::All);
            }
        }
    }
}

fn cut_or_damaged(format: &str, error: &(dyn std::error::Error + 'static)) -> io::Error {
    let mut causes = std::iter::successors(Some(error), |&error| error.source());
    match causes.find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) if cause.raw_os_error().is_some() => io::Error::new(cause.kind(), cause.to_string()),
        _ => damaged(&format!("the {format} data is damaged or cut off")),
    }
}

fn damaged(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}
