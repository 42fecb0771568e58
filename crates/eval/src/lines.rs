//! The lines of a weights or rules text.

pub(crate) const LONGEST_LINE: usize = 64 << 10;

pub(crate) struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// Without its comment.
    pub text: &'a str,
    /// In bytes, with its comment.
    pub length: usize,
}

/// The lines that are more than white space and a `#` comment, or too long to tell. LF, CRLF and CR all end one.
pub(crate) fn meaningful(text: &str) -> impl Iterator<Item = Line<'_>> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let numbered = (1..).zip(lines).map(|(number, line)| Line {
        number,
        text: line.split('#').next().unwrap_or(line),
        length: line.len(),
    });
    numbered.filter(|line| !line.text.trim().is_empty() || line.length > LONGEST_LINE)
}
