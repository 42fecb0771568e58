//! Reading the interface's lines without ever blocking the engine.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::Sender;
use std::thread;

use gambol_engine::MAX_LINE;

/// What the main thread waits for.
pub(crate) enum Signal {
    Line(String),
    EndOfInput,
    /// The session has something to say.
    Wake,
}

pub(crate) fn read_in_background(sender: Sender<Signal>) -> io::Result<()> {
    let read = move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut input) {
            if sender.send(Signal::Line(line)).is_err() {
                return;
            }
        }
        let _ = sender.send(Signal::EndOfInput);
    };
    thread::Builder::new().name("input".into()).spawn(read).map(drop)
}

/// The next line, in UTF-8 or in Latin-1, which Cute Chess sends. Of one that is longer than [`MAX_LINE`], only enough
/// is kept to show that it is.
///
/// ```
/// assert_eq!(gambol_host::read_line(&mut &b"caf\xe9\r\n"[..])?.as_deref(), Some("café"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If the input cannot be read.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|&mut byte| byte == b'\n').is_some() {
        bytes.pop_if(|&mut byte| byte == b'\r');
    } else if bytes.len() > MAX_LINE {
        input.skip_until(b'\n')?;
    }
    Ok(Some(
        String::from_utf8(bytes).unwrap_or_else(|other| encoding_rs::mem::decode_latin1(other.as_bytes()).into_owned()),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_line_is_cut_and_the_next_is_whole() {
        let text = format!("{}\r\n{}\ngo\r\nlast", "x".repeat(MAX_LINE), "x".repeat(3 * MAX_LINE));
        let mut input = text.as_bytes();
        let lengths: Vec<_> = std::iter::from_fn(|| read_line(&mut input).unwrap()).map(|line| line.len()).collect();
        assert_eq!(lengths, [MAX_LINE, MAX_LINE + 2, 2, 4]);
    }
}
