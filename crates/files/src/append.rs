//! Adding to a file that others may be adding to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::Ordering::Relaxed;

use gambol_formats::{Compression, decompress};

use crate::destination::is_stream;
use crate::error::{Cause, Error};
use crate::{Output, compression};

impl Output {
    /// Adds a paragraph, such as a game, to the end of the file, which is made if need be. It is compressed as the file
    /// is, and a new file as its name says. The cost does not grow with the file.
    ///
    /// It goes in with one write under a lock, so programs that share a file do not mix their text. If an earlier
    /// writer died in mid-line, it still starts on a line of its own.
    ///
    /// # Errors
    /// If the file holds something else or cannot be written. Whatever part did reach it is removed again.
    pub fn append(&self, text: &str) -> Result<(), Error> {
        self.add(text).map_err(|cause| self.destination.error(cause))
    }

    fn add(&self, text: &str) -> Result<(), Cause> {
        if is_stream(self.path()) {
            return Ok(File::options().append(true).open(self.path())?.write_all(text.as_bytes())?);
        }
        // Before the lock, which on Windows bars every other handle from reading.
        if !self.destination.is_forced() {
            self.check_contents()?;
        }
        let mut file = self.open_to_append()?;
        let start = first_bytes(&mut file)?;
        let compression = if start.is_empty() { compression::named_by(self.path())? } else { Compression::of(&start) };

        file.rewind()?;
        let mut mark = Vec::new();
        decompress(&file)?.take(4).read_to_end(&mut mark)?;
        let has_gap = start.is_empty() || (compression.is_none() && ends_with(&mut file, &encode("\n\n", &mark))?);
        let paragraph = encode(&[if has_gap { "" } else { "\n\n" }, text].concat(), &mark);
        let mut bytes = Vec::new();
        compression::write(compression, &mut bytes, |output| output.write_all(&paragraph))?;

        let length = file.seek(SeekFrom::End(0))?;
        if let Err(error) = file.write_all(&bytes).and_then(|()| file.sync_data()) {
            let _ = file.set_len(length);
            return Err(error.into());
        }
        self.checked_bytes.store(length + bytes.len() as u64, Relaxed);
        Ok(())
    }

    /// The file, locked and fit to be added to. A compressed part can follow another, but only a whole one.
    pub(crate) fn open_to_append(&self) -> Result<File, Cause> {
        // Not in the mode for appending, in which Windows refuses to shorten a file.
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(self.path())?;
        file.lock().map_err(Cause::Lock)?;
        if Compression::of(&first_bytes(&mut file)?).is_some() {
            let length = file.metadata()?.len();
            let checked = self.checked_bytes.load(Relaxed);
            file.seek(SeekFrom::Start(checked))?;
            let has_grown = Compression::of(&next_bytes(&file)?).is_some();
            file.seek(SeekFrom::Start(if checked == length || has_grown { checked } else { 0 }))?;
            io::copy(&mut decompress(&file)?, &mut io::sink())?;
            self.checked_bytes.store(length, Relaxed);
        }
        Ok(file)
    }
}

fn first_bytes(file: &mut File) -> io::Result<Vec<u8>> {
    file.rewind()?;
    next_bytes(file)
}

fn next_bytes(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(8).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn ends_with(file: &mut File, end: &[u8]) -> io::Result<bool> {
    let start = file.metadata()?.len().saturating_sub(end.len() as u64);
    file.seek(SeekFrom::Start(start))?;
    Ok(next_bytes(file)? == end)
}

/// In the encoding that the file's byte-order mark names, and otherwise in UTF-8.
fn encode(text: &str, mark: &[u8]) -> Vec<u8> {
    match mark {
        [0xff, 0xfe, 0, 0] => text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        [0, 0, 0xfe, 0xff] => text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        [0xff, 0xfe, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}
