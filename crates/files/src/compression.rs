//! Writing gzip and Zstandard.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::write::GzEncoder;
use gambol_formats::Compression;

use crate::error::Cause;

/// The compression that a file's name asks for.
pub(crate) fn named_by(path: &Path) -> Result<Option<Compression>, Cause> {
    match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
        "gz" => Ok(Some(Compression::Gzip)),
        "zst" | "zstd" => Ok(Some(Compression::Zstandard)),
        "zip" | "7z" | "xz" | "bz2" | "rar" => Err(Cause::Misnamed("an archive, and only .gz and .zst are written")),
        _ => Ok(None),
    }
}

/// Passes on what `fill` writes, compressed, and tells how many bytes that was before.
pub(crate) fn write(
    compression: Option<Compression>,
    output: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<u64> {
    match compression {
        None => counted(output, fill),
        Some(Compression::Gzip) => {
            let mut encoder = GzEncoder::new(output, flate2::Compression::default());
            let count = counted(&mut encoder, fill)?;
            encoder.finish()?;
            Ok(count)
        }
        Some(Compression::Zstandard) => {
            let mut encoder = zstd::Encoder::new(output, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            let count = counted(&mut encoder, fill)?;
            encoder.finish()?;
            Ok(count)
        }
    }
}

fn counted(output: &mut dyn Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<u64> {
    let mut counter = BufWriter::with_capacity(64 << 10, Counter { output, count: 0 });
    fill(&mut counter)?;
    counter.flush()?;
    Ok(counter.get_ref().count)
}

struct Counter<'a> {
    output: &'a mut dyn Write,
    count: u64,
}

impl Write for Counter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.output.write(bytes)?;
        self.count += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
