//! Where games wait under `--unique`, since a copy with more notes may still come.

use std::collections::BTreeSet;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::ops::Range;

use anyhow::Context;
use gambol_formats::pgn::{Identity, Unique};
use tempfile::SpooledTempFile;

/// Beyond this the games wait in a temporary file.
const BYTES_IN_MEMORY: usize = 16 << 20;
const FAILURE: &str = "--unique cannot keep the games in the folder for temporary files (TMPDIR)";

pub struct Spool {
    texts: BufWriter<SpooledTempFile>,
    length: u64,
    games: u64,
    unique: Unique<Range<u64>>,
    /// The remarks before any copy of a game, with the game's place.
    remarks: BTreeSet<(usize, String)>,
}

/// What became of the copies.
#[derive(Clone, Copy, Debug)]
pub struct Copies {
    pub dropped: u64,
    pub kept_for_notes: u64,
}

impl Spool {
    pub fn new() -> Self {
        let texts = BufWriter::with_capacity(1 << 16, SpooledTempFile::new(BYTES_IN_MEMORY));
        Self { texts, length: 0, games: 0, unique: Unique::new(), remarks: BTreeSet::new() }
    }

    pub fn add(&mut self, identity: Identity, remarks: &str, text: &str) -> anyhow::Result<()> {
        self.texts.write_all(text.as_bytes()).context(FAILURE)?;
        let start = self.length;
        self.length += text.len() as u64;
        self.games += 1;
        let place = self.unique.add(identity, start..self.length);
        if !remarks.is_empty() {
            self.remarks.insert((place, remarks.to_owned()));
        }
        Ok(())
    }

    pub fn write_to(self, out: &mut dyn Write) -> anyhow::Result<Copies> {
        let mut texts = self.texts.into_inner().map_err(io::IntoInnerError::into_error).context(FAILURE)?;
        texts.rewind().context(FAILURE)?;
        let mut texts = BufReader::new(texts);
        let mut remarks = self.remarks.into_iter().peekable();
        let mut text = Vec::new();
        let mut at = 0;
        let mut written = 0;
        for (place, bytes) in self.unique.kept() {
            while let Some((_, remark)) = remarks.next_if(|&(before, _)| before <= place) {
                out.write_all(remark.as_bytes())?;
            }
            text.resize((bytes.end - bytes.start) as usize, 0);
            texts.seek_relative(bytes.start as i64 - at as i64).context(FAILURE)?;
            texts.read_exact(&mut text).context(FAILURE)?;
            out.write_all(&text)?;
            at = bytes.end;
            written += 1;
        }
        remarks.try_for_each(|(_, remark)| out.write_all(remark.as_bytes()))?;
        Ok(Copies { dropped: self.games - written, kept_for_notes: self.unique.kept_for_notes() as u64 })
    }
}
