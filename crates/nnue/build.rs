//! Chooses the built-in network: the file that `EVALFILE` names, or the crate's own.

#[allow(dead_code, reason = "only its check is needed here")]
#[path = "src/header.rs"]
mod header;
#[allow(dead_code, reason = "the check needs only the sizes")]
#[path = "src/shape.rs"]
mod shape;

use std::path::{self, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let named = env::var_os("EVALFILE").filter(|name| !name.is_empty());
    let file = path::absolute(named.map_or_else(|| PathBuf::from("gambol.net"), PathBuf::from))?;
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rerun-if-changed={}", file.display());
    println!("cargo::rustc-env=GAMBOL_NETWORK={}", file.display());

    // Checked here, so that the program need not read it all at every start.
    let check = || Ok::<_, Box<dyn std::error::Error>>(header::Header::check(&fs::read(&file)?)?);
    if let Err(error) = check() {
        println!("cargo::error={}: {error}", file.display());
    }
    Ok(())
}
