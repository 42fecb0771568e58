//! `gambol perft --suite`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use gambol_formats::epd;

use super::perft::{Counter, MAX_DEPTH};
use crate::input::{Faults, Texts};
use crate::output;

pub fn check(path: &Path, texts: Texts, max_nodes: u64, counter: &Counter) -> anyhow::Result<ExitCode> {
    let started = Instant::now();
    let mut nodes = 0;
    let mut checked = 0;
    let mut faults = Faults::default();
    for record in epd::Reader::new(texts.open(path)?) {
        let Some(record) = faults.keep(path, record) else { continue };
        for (depth, expected) in record.perft_counts().into_iter().filter(|&(_, count)| count <= max_nodes) {
            if depth > MAX_DEPTH {
                faults.report(path, format!("{}: depth {depth} is over {MAX_DEPTH}", record.line()));
                continue;
            }
            let found = counter.count(record.position(), depth);
            checked += 1;
            nodes += found;
            if found != expected {
                faults.report(path, format!("{}: depth {depth} has {found} nodes, not {expected}", record.line()));
            }
        }
    }
    anyhow::ensure!(checked + faults.0 > 0, "{}: there is no count to check", output::name(path));
    writeln!(io::stdout(), "{checked} counts checked, {} faults", faults.0)?;
    super::print_speed(nodes, started)?;
    Ok(faults.exit_code())
}
