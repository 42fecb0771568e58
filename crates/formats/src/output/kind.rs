//! Telling what a file holds from its first bytes.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gambol_board::Position;

use crate::compression::Compression;
use crate::pgn::looks_like_pgn;
use crate::read_text;
use crate::text::words;

const BYTES_LOOKED_AT: u64 = 16 << 10;

/// What a file holds, as far as it matters for writing over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// PGN.
    Games,
    /// The one unfinished game that `gambol play` keeps.
    SavedGame,
    /// EPD, or lines of FEN.
    Positions,
    /// An opening book.
    Book,
    /// The weights of the hand-crafted evaluator.
    Weights,
    /// The oracle's rules.
    Rules,
    /// Settings in TOML.
    Configuration,
    /// A network for the neural evaluator.
    Network,
    /// Labelled positions for the trainer.
    TrainingData,
    /// The state of a long job, from which it resumes.
    Checkpoint,
    /// SVG.
    Picture,
    /// HTML.
    Page,
    /// Lines that a program adds to as it runs.
    Log,
    /// A packed file.
    Archive,
    /// Bytes with no mark of their kind, such as a Polyglot book or bullet's data.
    Binary,
}

const MARKS: [(&str, FileKind); 7] = [
    ("gambol-weights", FileKind::Weights),
    ("gambol-rules", FileKind::Rules),
    ("gambol-network", FileKind::Network),
    ("gambol-data", FileKind::TrainingData),
    ("gambol-checkpoint", FileKind::Checkpoint),
    ("<svg", FileKind::Picture),
    ("<!DOCTYPE html", FileKind::Page),
];

impl FileKind {
    /// What a file holds. Nothing is known of a missing or empty file, a device, or other text.
    ///
    /// # Errors
    /// If it is there and cannot be read.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Option<Self>> {
        let (path, mut start) = (path.as_ref(), Vec::new());
        if path.is_file() {
            File::open(path)?.take(BYTES_LOOKED_AT).read_to_end(&mut start)?;
        }
        let text = read_text(&start[..])?;
        let has_extension = |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let marked = |start: &[u8]| MARKS.iter().find(|(mark, _)| start.starts_with(mark.as_bytes()));
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', ';']));
        let Some(first) = lines.next().or((!text.trim().is_empty()).then_some("")) else { return Ok(None) };

        Ok(if Compression::of(&start).is_some() {
            Some(Self::Archive)
        } else if let Some(&(_, kind)) = marked(&start).or_else(|| marked(first.as_bytes())) {
            Some(kind)
        } else if is_saved_game(&text) {
            Some(Self::SavedGame)
        } else if has_extension("pgn") || looks_like_pgn(&start) {
            Some(Self::Games)
        } else if starts_with_position(first) {
            Some(if lines.next().is_some_and(|line| !line.contains('/')) { Self::Book } else { Self::Positions })
        } else if has_extension("toml") {
            Some(Self::Configuration)
        } else {
            text.contains(|c| matches!(c, '\0'..='\u{8}')).then_some(Self::Binary)
        })
    }

    /// Whether contents of this kind may be written to a file that holds `held`.
    pub(super) fn goes_with(self, held: Self) -> bool {
        match (self, held) {
            (Self::Book, Self::Binary) | (Self::Games, Self::Archive) => true,
            _ => self == held,
        }
    }
}

fn is_saved_game(text: &str) -> bool {
    let count = |tag| text.lines().filter(|line| line.starts_with(tag)).count();
    count("[GambolEngine ") == 1 && count("[Event ") == 1
}

fn starts_with_position(line: &str) -> bool {
    words(line).take(2).collect::<Vec<_>>().join(" ").parse::<Position>().is_ok()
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
            Self::Configuration => "settings",
            Self::Network => "a network",
            Self::TrainingData => "training data",
            Self::Checkpoint => "a checkpoint",
            Self::Picture => "a picture",
            Self::Page => "a web page",
            Self::Log => "a log",
            Self::Archive => "packed data",
            Self::Binary => "binary data",
        })
    }
}
