//! From places in decoded text back to places in the file.

/// A place from which each byte of text stands for `width` bytes of the file, up to the next mark.
#[derive(Clone, Copy, Debug)]
struct Mark {
    text: u64,
    file: u64,
    width: u64,
}

/// UTF-8 needs only one mark; other encodings get one after each run of letters that are not ASCII.
#[derive(Clone, Debug)]
pub(crate) struct Offsets(Vec<Mark>);

impl Offsets {
    pub fn starting_at(file: u64) -> Self {
        Self(vec![Mark { text: 0, file, width: 1 }])
    }

    pub fn mark(&mut self, text: u64, file: u64, width: usize) {
        if self.0.last().is_none_or(|last| last.width != width as u64) || self.in_file(text) != file {
            self.0.push(Mark { text, file, width: width as u64 });
        }
    }

    pub fn in_file(&self, text: u64) -> u64 {
        let mark = self.0[self.holding(text)];
        mark.file + text.saturating_sub(mark.text) * mark.width
    }

    pub fn forget_before(&mut self, text: u64) {
        self.0.drain(..self.holding(text));
    }

    fn holding(&self, text: u64) -> usize {
        self.0.partition_point(|mark| mark.text <= text).saturating_sub(1)
    }
}
