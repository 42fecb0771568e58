//! Telling what a file holds. A kind is known by what its files have, never by what they lack.

mod binary;
mod text;

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use gambol_formats::decompress;

use crate::destination::is_stream;
use crate::error::Error;

const BYTES_LOOKED_AT: u64 = 16 << 10;

/// What a file holds, compressed or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// PGN.
    Games,
    /// The one unfinished game that `gambol play` keeps.
    SavedGame,
    /// EPD, or lines of FEN.
    Positions,
    /// An opening book, as text or in Polyglot's format.
    Book,
    /// The weights of the hand-crafted evaluator: `gambol-weights`.
    Weights,
    /// The oracle's rules: `gambol-rules`.
    Rules,
    /// A network for the neural evaluator: `gambol-network`.
    Network,
    /// A network in the plain layout of the bullet trainer.
    BulletNetwork,
    /// A shard of labelled positions: `gambol-data`.
    Shard,
    /// Labelled positions as the bullet trainer's records of 32 bytes.
    BulletData,
    /// The state of a long job, from which it resumes: `gambol-checkpoint`.
    Checkpoint,
    /// What a long job was started with: `gambol-job`.
    Job,
    /// SVG.
    Picture,
    /// HTML.
    Page,
    /// An engine's record of its conversation with an interface.
    Log,
}

/// The words with which Gambol's own files start.
const MARKS: [(&str, FileKind); 6] = [
    ("gambol-weights", FileKind::Weights),
    ("gambol-rules", FileKind::Rules),
    ("gambol-network", FileKind::Network),
    ("gambol-data", FileKind::Shard),
    ("gambol-checkpoint", FileKind::Checkpoint),
    ("gambol-job", FileKind::Job),
];

impl FileKind {
    /// What a file holds. There is no answer for a missing or empty file, a stream, or contents of any other kind.
    ///
    /// # Errors
    /// If it is there and cannot be read.
    pub fn of(path: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        match Contents::of(path.as_ref()).map_err(|error| Error::new(path.as_ref(), error))? {
            Contents::Known(kind) => Ok(Some(kind)),
            Contents::Nothing | Contents::Unknown => Ok(None),
        }
    }

    fn marked(start: &[u8]) -> Option<Self> {
        MARKS.iter().find(|(mark, _)| start.starts_with(mark.as_bytes())).map(|&(_, kind)| kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    /// There is no file, or it has only a byte-order mark, or white space and the zeros that a power cut leaves.
    Nothing,
    Known(FileKind),
    Unknown,
}

impl Contents {
    pub fn of(path: &Path) -> io::Result<Self> {
        if !path.is_file() || is_stream(path) {
            return Ok(Self::Nothing);
        }
        let contents = Self::at_present(path)?;
        if contents != Self::Unknown {
            return Ok(contents);
        }
        // Another program may be in the middle of adding to it, under a lock.
        let file = File::open(path)?;
        if file.lock_shared().is_ok() { Self::at_present(path) } else { Ok(contents) }
    }

    fn at_present(path: &Path) -> io::Result<Self> {
        match Self::read(path) {
            // An archive that cannot be opened may hold anything.
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(Self::Unknown),
            contents => contents,
        }
    }

    fn read(path: &Path) -> io::Result<Self> {
        let mut input = decompress(File::open(path)?)?;
        let mut start = Vec::new();
        let read = input.by_ref().take(BYTES_LOOKED_AT).read_to_end(&mut start);
        if start.is_empty() {
            read?;
        }
        let kind = match FileKind::marked(&start).or_else(|| binary::kind_of(&start, &mut input)) {
            None => text::kind_of(&start, is_named(path, ".pgn"))?,
            kind => kind,
        };
        Ok(match kind {
            Some(kind) => Self::Known(kind),
            None if matches!(&start[..], b"\xef\xbb\xbf" | b"\xff\xfe" | b"\xfe\xff") => Self::Nothing,
            None if is_blank(&start[..])? && is_blank(decompress(File::open(path)?)?)? => Self::Nothing,
            None => Self::Unknown,
        })
    }
}

fn is_blank(input: impl Read) -> io::Result<bool> {
    for byte in BufReader::new(input).bytes() {
        if !matches!(byte?, 0 | b' ' | b'\t' | b'\r' | b'\n') {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the name has this ending, but for that of a compression.
pub(crate) fn is_named(path: &Path, ending: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    ["", ".gz", ".zst", ".zstd"].iter().any(|more| name.strip_suffix(more).is_some_and(|name| name.ends_with(ending)))
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Games => "games",
            Self::SavedGame => "a saved game",
            Self::Positions => "positions",
            Self::Book => "a book",
            Self::Weights => "weights",
            Self::Rules => "rules",
            Self::Network => "a network",
            Self::BulletNetwork => "a network in bullet's layout",
            Self::Shard => "a shard of training data",
            Self::BulletData => "training data for bullet",
            Self::Checkpoint => "a checkpoint",
            Self::Job => "the record of a job",
            Self::Picture => "an SVG picture",
            Self::Page => "a web page",
            Self::Log => "an engine's log",
        })
    }
}
