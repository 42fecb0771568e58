//! `gambol perft --suite`.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Context;
use gambol_board::Position;

use super::perft::{Counter, MAX_DEPTH};

pub fn check(path: &Path, max_nodes: u64, counter: &Counter) -> anyhow::Result<ExitCode> {
    let (started, mut nodes, mut checked, mut faults) = (Instant::now(), 0, 0, 0);
    for (number, line) in (1..).zip(BufReader::new(crate::input::open(path)?).split(b'\n')) {
        let mut complain = |message: String| {
            faults += 1;
            writeln!(io::stderr(), "{}:{number}: {message}", path.display())
        };
        match read(&String::from_utf8_lossy(&line?)) {
            Err(error) => complain(format!("{error:#}"))?,
            Ok(None) => {}
            Ok(Some((position, counts))) => {
                for (depth, expected) in counts.into_iter().filter(|&(_, count)| count <= max_nodes) {
                    let found = counter.count(&position, depth);
                    (checked, nodes) = (checked + 1, nodes + found);
                    if found != expected {
                        complain(format!("depth {depth} has {found} nodes, not {expected}"))?;
                    }
                }
            }
        }
    }
    anyhow::ensure!(checked + faults > 0, "{}: there is no count to check", path.display());
    writeln!(io::stdout(), "{checked} counts checked, {faults} faults")?;
    super::print_speed(nodes, started)?;
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

type Record = (Position, Vec<(u32, u64)>);

fn read(line: &str) -> anyhow::Result<Option<Record>> {
    let mut fields = line.split(';').map(str::trim);
    let Some(fen) = fields.next().filter(|fen| !fen.is_empty() && !fen.starts_with('#')) else { return Ok(None) };
    let count = |field: &str| {
        let (depth, count) = field.strip_prefix('D')?.split_once(' ')?;
        Some((depth.parse().ok().filter(|&depth| depth <= MAX_DEPTH)?, count.trim().parse().ok()?))
    };
    let counts =
        fields.filter(|field| field.starts_with('D')).map(|field| count(field).context("a count is not like `D1 20`"));
    Ok(Some((fen.parse()?, counts.collect::<anyhow::Result<_>>()?)))
}
