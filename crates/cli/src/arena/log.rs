//! `--log`: the talk with the engines' programs.

use std::fs::File;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::Context;
use gambol_arena::Stream;
use gambol_engine::text::printable;
use gambol_files::Output;

use crate::output::name;

/// Each line has the number of the started program, the seconds since the match began, and `>` for what the program
/// is told or `<` for what it says.
#[derive(Debug)]
pub struct Log {
    output: Output,
    file: File,
    start: Instant,
    programs: AtomicU64,
    failure: OnceLock<String>,
}

impl Log {
    pub fn open(output: Output) -> anyhow::Result<Arc<Self>> {
        let file =
            File::options().create(true).append(true).open(output.path()).with_context(|| name(output.path()))?;
        Ok(Arc::new(Self {
            output,
            file,
            start: Instant::now(),
            programs: AtomicU64::new(0),
            failure: OnceLock::new(),
        }))
    }

    /// What records the streams of one more program.
    pub fn recorder(self: &Arc<Self>, engine: &str) -> impl Fn(Stream, &str) + use<> {
        let log = Arc::clone(self);
        let program = self.programs.fetch_add(1, Ordering::Relaxed) + 1;
        log.write(program, "> [start]", engine);
        move |stream, line| {
            let mark = match stream {
                Stream::Input => ">",
                Stream::Output => "<",
                Stream::Error => "< [stderr]",
            };
            log.write(program, mark, line);
        }
    }

    /// A full disk must not cost a game, so it is told only at the end.
    pub fn check(&self) -> anyhow::Result<()> {
        self.failure.get().map_or(Ok(()), |error| anyhow::bail!("{}: {error}", name(self.output.path())))
    }

    fn write(&self, program: u64, mark: &str, line: &str) {
        let line = format!("{program} {:.3} {mark} {}\n", self.start.elapsed().as_secs_f64(), printable(line));
        if let Err(error) = (&self.file).write_all(line.as_bytes()) {
            let _ = self.failure.set(error.to_string());
        }
    }
}
