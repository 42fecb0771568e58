//! Reviews in games that an earlier release annotated. They have no signatures, and are known by their form.

use gambol_formats::pgn::{Game, Line, Node};

use super::{ledger, remove_score, remove_variations};
use crate::review::Mistake;

pub(super) fn is_in(game: &Game) -> bool {
    game.tag(ledger::TAG).is_none()
        && game.tag("Annotator").is_some_and(|name| name.contains("Gambol"))
        && game.main_line.introduction.iter().any(|comment| is_summary(comment))
}

pub(super) fn remove(line: &mut Line) {
    line.introduction.retain(|comment| !is_summary(comment));
    // Each better line began with the review's score before the move. Where the game has those, its scores are ours.
    let mut agreements = Vec::new();
    let mut score_before = None;
    for node in &mut line.nodes {
        if let Some(mistake) = take_remark(node) {
            node.glyphs.retain(|&glyph| glyph != mistake.glyph());
            if let Some(better) = node.variations.last().filter(|better| is_better_line(better)).cloned() {
                agreements.extend(score_before.map(|score| better.nodes[0].eval() == Some(score)));
                remove_variations(node, |line| *line == better);
            }
        }
        score_before = node.eval();
    }
    if !agreements.is_empty() && !agreements.contains(&false) {
        line.nodes.iter_mut().for_each(remove_score);
    }
}

fn is_summary(comment: &str) -> bool {
    let rest = comment.strip_prefix("White: accuracy ").or_else(|| comment.strip_prefix("Black: accuracy "));
    rest.is_some_and(|rest| rest.ends_with(" blunder.") || rest.ends_with(" blunders."))
}

/// A remark was a comment of its own, after the one with the score: the verdict, and at most one sentence.
fn take_remark(node: &mut Node) -> Option<Mistake> {
    let is_remark = |comment: &str, mistake: Mistake| {
        comment.strip_prefix(mistake.sentence()).is_some_and(|reason| reason.is_empty() || reason.starts_with(" It "))
    };
    Mistake::ALL.into_iter().find(|&mistake| {
        let index = node.comments.iter().rposition(|comment| is_remark(comment, mistake));
        index.filter(|&index| index > 0).map(|index| node.comments.remove(index)).is_some()
    })
}

/// It had a score after its first move, and nothing else.
fn is_better_line(line: &Line) -> bool {
    let mut plain: Line = line.moves().collect();
    let Some(score) = line.nodes.first().and_then(Node::eval) else { return false };
    plain.nodes[0].set_eval(score);
    plain.nodes == line.nodes && line.introduction.is_empty()
}
