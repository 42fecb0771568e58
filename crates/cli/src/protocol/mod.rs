//! Speaking CECP or UCI on the standard streams.

mod input;
mod log;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc;

use gambol_cecp::Cecp;
use gambol_engine::{Protocol, Session};
use gambol_uci::Uci;

pub use self::input::read_line;
use self::log::Log;

/// What the main thread waits for.
enum Signal {
    Line(String),
    EndOfInput,
    /// The session has something to say.
    Wake,
}

/// Serves an interface until it quits or its input ends. The first command decides the protocol.
pub fn serve(mut session: Session, log: Option<&Path>) -> anyhow::Result<ExitCode> {
    let log = Log::open(log)?;
    let (sender, signals) = mpsc::channel();
    let waker = sender.clone();
    session.set_waker(move || drop(waker.send(Signal::Wake)));
    input::read_in_background(sender)?;

    let mut signals =
        signals.iter().skip_while(|signal| matches!(signal, Signal::Line(line) if line.trim().is_empty()));
    let Some(Signal::Line(first)) = signals.next() else { return Ok(ExitCode::SUCCESS) };
    let first = first.trim_start_matches('\u{feff}').to_owned();
    let mut protocol: Box<dyn Protocol> =
        if first.trim() == "uci" { Box::new(Uci::new(session)) } else { Box::new(Cecp::new(session)) };

    for signal in std::iter::once(Signal::Line(first)).chain(signals) {
        let mut written = Ok(());
        let output = &mut |line: &str| {
            log.sent(line);
            if written.is_ok() {
                written = io::stdout().write_all(format!("{line}\n").as_bytes());
            }
        };
        let is_over = match signal {
            Signal::Line(line) => {
                log.received(&line);
                protocol.receive(&line, output).is_break()
            }
            Signal::Wake => {
                protocol.poll(output);
                false
            }
            Signal::EndOfInput => {
                protocol.close(output);
                true
            }
        };
        written?;
        if is_over {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}
