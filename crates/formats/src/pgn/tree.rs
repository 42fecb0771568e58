//! Lines of moves with their annotations.

use gambol_board::Move;

use super::Glyph;

/// A game's main line, or a variation. Collect moves to make one.
///
/// Comments hold their words with single spaces between them: line breaks belong to the file's layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub introduction: Vec<String>,
    /// The moves.
    pub nodes: Vec<Node>,
    /// The comments after a variation's closing parenthesis.
    pub afterword: Vec<String>,
}

/// A move with what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The move, which must be legal where it stands, or [`Move::NULL`] for a pass.
    pub mv: Move,
    /// Its glyphs, whether written `$1` or `!`.
    pub glyphs: Vec<Glyph>,
    /// The comments after it, commands such as `[%clk 0:05:00]` included.
    pub comments: Vec<String>,
    /// The lines that could be played in its place.
    pub variations: Vec<Line>,
}

impl Line {
    /// The moves alone.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.nodes.iter().map(|node| node.mv)
    }
}

impl FromIterator<Move> for Line {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self { nodes: moves.into_iter().map(Node::from).collect(), ..Self::default() }
    }
}

impl Node {
    /// Where a comment belongs that follows all that the node has so far.
    pub(super) fn last_comments(&mut self) -> &mut Vec<String> {
        self.variations.last_mut().map_or(&mut self.comments, |variation| &mut variation.afterword)
    }
}

impl From<Move> for Node {
    fn from(mv: Move) -> Self {
        Self { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}
