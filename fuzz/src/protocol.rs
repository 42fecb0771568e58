//! Command streams.

use gambol_engine::{Protocol, Session};

/// Clearing the usual table would take longer than most runs.
pub fn session() -> Session {
    let mut session = gambol::session();
    session.set_option("Hash", "1").expect("a size in range");
    session
}

/// Sends the lines of `stream` and then `last`, whose answer must be `answer`, whatever came before.
pub fn check(mut protocol: impl Protocol, stream: &[u8], last: &[&str], answer: &str) {
    let mut said = Vec::new();
    let mut output = |line: &str| {
        assert!(!line.contains(|c: char| c.is_control() && c != '\t'), "{line:?}");
        said.push(line.to_owned());
    };
    for line in String::from_utf8_lossy(stream).split('\n').filter(|line| is_affordable(line)) {
        if protocol.receive(line, &mut output).is_break() {
            return;
        }
    }
    for line in last {
        assert!(protocol.receive(line, &mut output).is_continue());
    }
    protocol.wait(&mut output);
    assert!(said.iter().rev().take(2).any(|line| line == answer), "{said:#?}");
}

/// The engine would rightly take all the memory and threads that it is told to.
fn is_affordable(line: &str) -> bool {
    let letters = line.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    !["hash", "memory", "threads", "cores"].iter().any(|word| letters.contains(word))
        || line.matches(|c: char| c.is_ascii_digit()).count() < 2
}
