//! Opening the files that commands read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;

/// Opens a file, or standard input for `-`. Data compressed by gzip or Zstandard is unpacked, whatever its name.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    let raw: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| path.display().to_string())?)
    };
    gambol_formats::decompress(raw).with_context(|| path.display().to_string())
}
