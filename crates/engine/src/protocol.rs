//! What the text protocols have in common.

use std::ops::ControlFlow;

/// The most bytes in one line of a protocol.
pub const MAX_LINE: usize = 1 << 20;

/// Takes the lines that a [`Protocol`] sends, one at a time and without line breaks.
pub type Output<'a> = &'a mut dyn FnMut(&str);

/// A [`Session`](crate::Session) behind a text protocol: lines in, lines out.
pub trait Protocol {
    /// Acts on one line, and breaks if it says to quit. It does not wait for a search that has a thread.
    /// A line over [`MAX_LINE`] is refused, so a reader need keep only one byte more than that.
    fn receive(&mut self, line: &str, output: Output<'_>) -> ControlFlow<()>;

    /// Sends what the session has to say. Call it whenever the session's waker has been called.
    fn poll(&mut self, output: Output<'_>);

    /// Waits for a search that ends by itself, and sends what comes of it.
    fn wait(&mut self, output: Output<'_>);

    /// No more lines will come: finishes a search that ends by itself, and stops any other.
    fn close(&mut self, output: Output<'_>) {
        self.wait(output);
    }
}
