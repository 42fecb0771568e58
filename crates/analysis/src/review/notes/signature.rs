//! Which remarks, marks and variations a review wrote.
//!
//! A remark ends in a command such as `[%gambol 1f3a 9c2e]`, which lists a checksum for itself and for each mark and
//! variation that came with it. What somebody has edited no longer matches, and is theirs from then on.

use std::fmt::Write;

use gambol_formats::pgn::{Glyph, Line};

const OPENING: &str = "[%gambol ";

#[derive(Default)]
pub(super) struct Signature(Vec<String>);

impl Signature {
    pub fn add_glyph(&mut self, glyph: Glyph) {
        self.0.push(checksum(&glyph.to_string()));
    }

    pub fn has_glyph(&self, glyph: Glyph) -> bool {
        self.0.contains(&checksum(&glyph.to_string()))
    }

    pub fn add_line(&mut self, line: &Line) {
        self.0.push(checksum(&contents(line)));
    }

    pub fn has_line(&self, line: &Line) -> bool {
        self.0.contains(&checksum(&contents(line)))
    }

    /// The remark with the command at its end.
    pub fn sign(mut self, remark: &str) -> String {
        self.0.insert(0, checksum(remark));
        format!("{remark} {OPENING}{}]", self.0.join(" "))
    }

    /// Takes the command and its remark out of some comments, which another program may have joined.
    pub fn take_from(comments: &mut Vec<String>) -> Self {
        let mut signature = Self::default();
        for comment in comments.iter_mut() {
            while let Some((before, rest)) = comment.split_once(OPENING)
                && let Some((list, after)) = rest.split_once(']')
            {
                let checksums: Vec<_> = list.split_whitespace().map(str::to_owned).collect();
                let before = before.trim_end();
                let mut starts = before.match_indices(|c: char| c.is_ascii_uppercase()).map(|(start, _)| start);
                // From the end, as the comment may be long and the remark is short.
                let start = starts
                    .by_ref()
                    .rev()
                    .take(100)
                    .find(|&start| checksums.first() == Some(&checksum(&before[start..])));
                let kept = before[..start.unwrap_or(before.len())].trim_end();
                format!("{kept} {}", after.trim_start()).trim().clone_into(comment);
                signature.0.extend(checksums.into_iter().skip(1));
            }
        }
        comments.retain(|comment| !comment.is_empty());
        signature
    }
}

fn contents(line: &Line) -> String {
    let mut text = line.introduction.join(" ");
    for node in &line.nodes {
        let _ =
            write!(text, " {} {} {} {}", node.mv, node.glyphs.len(), node.comments.join(" "), node.variations.len());
    }
    text
}

fn checksum(text: &str) -> String {
    format!("{:04x}", crc32fast::hash(text.as_bytes()) & 0xffff)
}
