//! Speaking CECP or UCI on the standard streams.

use std::io::{self, Write};
use std::ops::ControlFlow;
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
        for signal in commands.into_iter().map(Signal::Line).chain([Signal::EndOfInput]) {
            let _ = sender.send(signal);
        }
    }

    let is_blank = |signal: &Signal| matches!(signal, Signal::Line(line) if line.trim().is_empty());
    let mut signals = signals.iter().skip_while(is_blank);
    let Some(Signal::Line(first)) = signals.next() else { return Ok(()) };
    let first = first.trim_start_matches('\u{feff}').to_owned();
    let mut protocol: Box<dyn Protocol> =
        if is_uci(&first) { Box::new(Uci::new(session)) } else { Box::new(Cecp::new(session)) };

    for signal in std::iter::once(Signal::Line(first)).chain(signals) {
        match pass_on(signal, &mut *protocol, log) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            // An interface that has gone has as good as said `quit`.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Gives the protocol a signal, and the interface the answer.
fn pass_on(signal: Signal, protocol: &mut dyn Protocol, log: &Log) -> io::Result<ControlFlow<()>> {
    let mut written = Ok(());
    let output = &mut |line: &str| {
        log.sent(line);
        if written.is_ok() {
            written = io::stdout().write_all(format!("{line}\n").as_bytes());
        }
    };
    let flow = match signal {
        Signal::Line(line) => {
            log.received(&line);
            protocol.receive(&line, output)
        }
        Signal::Wake => {
            protocol.poll(output);
            ControlFlow::Continue(())
        }
        Signal::EndOfInput => {
            protocol.close(output);
            ControlFlow::Break(())
        }
    };
    written.map(|()| flow)
}
