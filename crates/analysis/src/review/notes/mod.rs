//! Writing a review into a game, in place of an earlier one and beside everybody else's notes.

mod ledger;
mod signature;
mod unsigned;

use gambol_board::{Color, Move};
use gambol_formats::pgn::{Eval, Game, Glyph, Line, Node};
use gambol_traits::Score;

use self::ledger::Ledger;
use self::signature::Signature;
use super::{Review, Verdict};

impl Review {
    /// Adds the scores, marks, reasons and lines to the game that was reviewed, with tags for the opening and the
    /// accuracies. They replace those of an earlier review. All else stays, and so does whatever of the earlier review
    /// has been edited since.
    pub fn annotate(&self, game: &mut Game) {
        let earlier = Ledger::of(game);
        let mut ledger = Ledger::default();
        *game = without_own_notes(game);

        if is_unknown(game.tag("Annotator")) || game.tag("Annotator").is_some_and(|name| self.is_by(name)) {
            game.set_tag("Annotator", &self.annotator);
        }
        if let Some(opening) = self.opening {
            for (tag, value) in [("ECO", opening.eco()), ("Opening", opening.name())] {
                if is_unknown(game.tag(tag)) {
                    game.set_tag(tag, value);
                }
            }
        }
        let mut summaries = Vec::new();
        for side in Color::ALL {
            let Some((accuracy, summary)) = self.accuracy(side).zip(self.summary(side)) else { continue };
            summaries.push(format!("{side}: {summary}."));
            let tag = format!("{side}Accuracy");
            if is_unknown(game.tag(&tag)) || game.tag(&tag).is_some_and(|old| earlier.has_accuracy(side, old)) {
                let accuracy = format!("{accuracy:.1}");
                game.set_tag(&tag, &accuracy);
                ledger.add_accuracy(side, &accuracy);
            }
        }
        if !summaries.is_empty() {
            game.main_line.introduction.push(Signature::default().sign(&summaries.join(" ")));
        }

        let played: Vec<_> = game.main_line.moves().collect();
        for (ply, (node, verdict)) in game.main_line.nodes.iter_mut().zip(&self.moves).enumerate() {
            verdict.mark(node, self.scores[ply], &played[ply + 1..]);
            let score = self.scores[ply + 1];
            // A mate on the board has no score.
            let is_ours = score.mate_moves() != Some(0) && node.command("eval").is_none();
            if is_ours {
                node.set_eval(to_eval(score));
            }
            ledger.add_score(is_ours.then(|| to_eval(score)));
        }
        ledger.write(game);
    }

    /// Whether this is the name of the reviewing engine, in any version.
    fn is_by(&self, name: &str) -> bool {
        let bare = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned();
        bare(name) == bare(&self.annotator)
    }
}

/// The game as it was before any review, but for its tags.
pub(crate) fn without_own_notes(game: &Game) -> Game {
    let mut bare = game.clone();
    if unsigned::is_in(game) {
        unsigned::remove(&mut bare.main_line);
    }
    Signature::take_from(&mut bare.main_line.introduction);
    let own_scores = Ledger::of(game).own_scores(&game.main_line);
    for (ply, node) in bare.main_line.nodes.iter_mut().enumerate() {
        if own_scores.contains(&ply) {
            remove_score(node);
        }
        let signature = Signature::take_from(&mut node.comments);
        node.glyphs.retain(|&glyph| !signature.has_glyph(glyph));
        remove_variations(node, |line| signature.has_line(line));
    }
    bare
}

impl Verdict {
    /// `sequel` is how the game went on.
    fn mark(&self, node: &mut Node, better_score: Score, sequel: &[Move]) {
        let Some((mistake, comment)) = self.mistake.zip(self.comment()) else { return };
        let mut signature = Signature::default();
        if !node.glyphs.iter().any(|glyph| (Glyph::GOOD..=Glyph::DUBIOUS).contains(glyph)) {
            node.glyphs.insert(0, mistake.glyph());
            signature.add_glyph(mistake.glyph());
        }

        let mut better = labelled("Better:", self.better_line.iter().copied());
        if let Some(first) = better.nodes.first_mut() {
            first.set_eval(to_eval(better_score));
        }
        let mut lines = vec![better];
        let is_needed = self.reason.as_ref().is_none_or(|reason| !reason.is_missed);
        if is_needed && !sequel.starts_with(&self.refutation) {
            lines.push(labelled("Refutation:", [self.mv].into_iter().chain(self.refutation.iter().copied())));
        }
        for line in lines {
            let is_known = |known: &Line| known.moves().take(line.nodes.len()).eq(line.moves());
            if !node.variations.iter().any(is_known) {
                signature.add_line(&line);
                node.variations.push(line);
            }
        }
        node.comments.push(signature.sign(&comment));
    }
}

fn labelled(label: &str, moves: impl Iterator<Item = Move>) -> Line {
    let mut line: Line = moves.collect();
    line.introduction.push(label.to_owned());
    line
}

fn is_unknown(tag: Option<&str>) -> bool {
    matches!(tag, None | Some("" | "?"))
}

fn to_eval(score: Score) -> Eval {
    score.mate_moves().map_or(Eval::Centipawns(score.centipawns()), Eval::Mate)
}

fn remove_score(node: &mut Node) {
    let Some(command) = node.command("eval").map(|score| format!("[%eval {score}]")) else { return };
    if let Some(comment) = node.comments.iter_mut().find(|comment| comment.contains(&command)) {
        *comment = comment.replacen(&command, "", 1).split_whitespace().collect::<Vec<_>>().join(" ");
    }
    node.comments.retain(|comment| !comment.is_empty());
}

/// A comment that somebody has put after one of them stays.
fn remove_variations(node: &mut Node, is_ours: impl Fn(&Line) -> bool) {
    for line in std::mem::take(&mut node.variations) {
        if !is_ours(&line) {
            node.variations.push(line);
        } else if let Some(previous) = node.variations.last_mut() {
            previous.afterword.extend(line.afterword);
        } else {
            node.comments.extend(line.afterword);
        }
    }
}
