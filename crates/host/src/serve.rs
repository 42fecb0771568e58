//! Speaking CECP or UCI on the standard streams.

use std::io::{self, Write};
use std::sync::mpsc;

use gambol_cecp::Cecp;
use gambol_engine::{Protocol, Session};
use gambol_uci::Uci;

use crate::input::{self, Signal};
use crate::log::Log;

/// Whether a first line is one that only UCI has. People at a console skip `uci`.
fn is_uci(line: &str) -> bool {
    let mut words = line.split_whitespace();
    matches!(
        (words.next(), words.next()),
        (Some("uci" | "isready" | "ucinewgame" | "setoption" | "position" | "bench" | "genfens"), _)
            | (Some("go"), Some("perft" | "depth" | "nodes" | "movetime" | "mate" | "infinite"))
    )
}

/// Serves an interface until it quits or its input ends. Any `commands` take the place of the input.
pub(crate) fn serve(mut session: Session, commands: Vec<String>, log: &Log) -> io::Result<()> {
    let (sender, signals) = mpsc::channel();
    let waker = sender.clone();
    session.set_waker(move || drop(waker.send(Signal::Wake)));
    if commands.is_empty() {
        input::read_in_background(sender)?;
    } else {
        commands.into_iter().map(Signal::Line).chain([Signal::EndOfInput]).for_each(|signal| drop(sender.send(signal)));
    }

    let mut signals =
        signals.iter().skip_while(|signal| matches!(signal, Signal::Line(line) if line.trim().is_empty()));
    let Some(Signal::Line(first)) = signals.next() else { return Ok(()) };
    let first = first.trim_start_matches('\u{feff}').to_owned();
    let mut protocol: Box<dyn Protocol> =
        if is_uci(&first) { Box::new(Uci::new(session)) } else { Box::new(Cecp::new(session)) };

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
    Ok(())
}
