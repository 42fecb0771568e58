//! A conversation with a protocol.

use std::time::{Duration, Instant};

use gambol_engine::Protocol;

pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Only an engine that will never answer takes this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Talk<P>(pub P);

/// The engine's lines, each with its line break.
pub struct Said(pub String);

impl<P: Protocol> Talk<P> {
    /// Sends lines, and gives what comes back at once.
    pub fn tell(&mut self, lines: &str) -> Said {
        let mut said = Said(String::new());
        for line in lines.lines() {
            assert!(self.0.receive(line, &mut |line| said.add(line)).is_continue());
        }
        said
    }

    /// Sends lines, and listens until one comes back that starts with `until`.
    #[track_caller]
    pub fn ask(&mut self, lines: &str, until: &str) -> Said {
        self.ask_until(lines, |said| said.has_line(until))
    }

    /// Sends lines, and listens until enough has been said.
    #[track_caller]
    pub fn ask_until(&mut self, lines: &str, is_enough: impl Fn(&Said) -> bool) -> Said {
        let mut said = self.tell(lines);
        let start = Instant::now();
        while !is_enough(&said) {
            assert!(start.elapsed() < PATIENCE, "the answer never came after:\n{}", said.0);
            std::thread::sleep(Duration::from_millis(1));
            self.0.poll(&mut |line| said.add(line));
        }
        said
    }

    /// Sends commands drawn at random.
    pub fn babble(&mut self, commands: &str) {
        let (mut random, commands) =
            (fastrand::Rng::with_seed(1), commands.split(',').map(str::trim).collect::<Vec<_>>());
        for _ in 0..3000 {
            self.tell(commands[random.usize(..commands.len())]);
        }
    }
}

impl Said {
    fn add(&mut self, line: &str) {
        self.0.extend([line, "\n"]);
    }

    pub fn has_line(&self, start: &str) -> bool {
        self.0.lines().any(|line| line.starts_with(start))
    }

    /// Asserts that the parts come in this order.
    #[track_caller]
    pub fn shows(&self, parts: &[&str]) -> &Self {
        parts.iter().fold(&self.0[..], |rest, part| match rest.split_once(part) {
            Some((_, rest)) => rest,
            None => panic!("no {part:?} in:\n{}", self.0),
        });
        self
    }
}
