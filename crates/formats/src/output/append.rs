//! Adding to a file that others may be adding to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use flate2::write::GzEncoder;

use super::{FileKind, Output, refusal};
use crate::compression::Compression;
use crate::decompress;
use crate::pgn::looks_like_pgn;

impl Output {
    /// Adds a paragraph to the end of the file, which is made if need be. In a gzip or Zstandard file of games it is
    /// packed likewise.
    ///
    /// It goes in with one write under a lock, so programs that share a file do not mix their text. If an earlier
    /// writer died in mid-line, it still starts on a line of its own.
    ///
    /// # Errors
    /// If the file holds something else or cannot be written. Whatever part did reach it is removed again.
    pub fn append(&self, text: &str) -> io::Result<()> {
        let is_packed = self.held()? == Some(FileKind::Archive);
        if self.path.exists() && !self.path.is_file() {
            return File::options().append(true).open(&self.path)?.write_all(text.as_bytes());
        }
        // Not in the mode for appending, in which Windows refuses to shorten a file.
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        let _ = file.lock();
        let bytes = if is_packed {
            packed_like(&mut file, &format!("\n\n{text}"))?
        } else {
            [if ends_paragraph(&mut file)? { "" } else { "\n\n" }, text].concat().into_bytes()
        };
        let length = file.seek(SeekFrom::End(0))?;
        file.write_all(&bytes).and_then(|()| file.sync_data()).inspect_err(|_| {
            let _ = file.set_len(length);
        })
    }
}

fn ends_paragraph(file: &mut File) -> io::Result<bool> {
    let mut end = [0; 2];
    let is_empty = file.metadata()?.len() == 0;
    Ok(is_empty || file.seek(SeekFrom::End(-2)).is_ok() && file.read_exact(&mut end).is_ok() && end == *b"\n\n")
}

/// Both formats let one packed part follow another, but only after a whole one.
fn packed_like(file: &mut File, text: &str) -> io::Result<Vec<u8>> {
    let (mut magic, mut start) = (Vec::new(), Vec::new());
    (&*file).take(4).read_to_end(&mut magic)?;
    file.rewind()?;
    let mut contents = decompress(&*file)?;
    contents.by_ref().take(16 << 10).read_to_end(&mut start)?;
    if !start.is_empty() && !looks_like_pgn(&start) {
        return Err(refusal("it holds packed data that are not games"));
    }
    io::copy(&mut contents, &mut io::sink())?;
    if let Some(Compression::Gzip) = Compression::of(&magic) {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(text.as_bytes())?;
        encoder.finish()
    } else {
        zstd::encode_all(text.as_bytes(), 0)
    }
}
