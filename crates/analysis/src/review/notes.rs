//! Writing a review into a game.

use gambol_board::Color;
use gambol_formats::pgn::{Eval, Game, Glyph, Line, Node};
use gambol_traits::Score;

use super::{Review, Verdict};

impl Review {
    /// Adds the scores, marks, reasons and better lines to the game that was reviewed, with tags for the opening and
    /// the accuracies. All that the game has stays, its scores and marks too.
    pub fn annotate(&self, game: &mut Game) {
        let annotators = match game.tag("Annotator").filter(|name| !matches!(*name, "" | "?")) {
            Some(earlier) if earlier.contains(&self.annotator) => earlier.to_owned(),
            Some(earlier) => format!("{earlier}; {}", self.annotator),
            None => self.annotator.clone(),
        };
        game.set_tag("Annotator", &annotators);
        for (tag, value) in
            self.opening.iter().flat_map(|opening| [("ECO", opening.eco()), ("Opening", opening.name())])
        {
            if game.tag(tag).is_none_or(|old| matches!(old, "" | "?")) {
                game.set_tag(tag, value);
            }
        }
        for side in Color::ALL {
            let Some((accuracy, summary)) = self.accuracy(side).zip(self.summary(side)) else { continue };
            game.set_tag(&format!("{side}Accuracy"), &format!("{accuracy:.1}"));
            add(&mut game.main_line.introduction, format!("{side}: {summary}."));
        }
        for ((node, verdict), &[before, after]) in
            game.main_line.nodes.iter_mut().zip(&self.moves).zip(self.scores.array_windows())
        {
            if after.mate_moves() != Some(0) && node.command("eval").is_none() {
                node.set_eval(to_eval(after));
            }
            verdict.mark(node, before);
        }
    }
}

impl Verdict {
    /// The mistake and its reason, as sentences: `Blunder. It allows Qh4#.`
    pub fn comment(&self) -> Option<String> {
        let word = ["Inaccuracy.", "Mistake.", "Blunder."][self.mistake? as usize];
        Some(self.reason.as_ref().map_or_else(|| word.to_owned(), |reason| format!("{word} {reason}")))
    }

    fn mark(&self, node: &mut Node, better_score: Score) {
        let Some((mistake, comment)) = self.mistake.zip(self.comment()) else { return };
        if node.glyphs.iter().all(|&glyph| !(Glyph::GOOD..=Glyph::DUBIOUS).contains(&glyph)) {
            node.glyphs.insert(0, [Glyph::DUBIOUS, Glyph::MISTAKE, Glyph::BLUNDER][mistake as usize]);
        }
        add(&mut node.comments, comment);
        if node.variations.iter().all(|known| known.moves().next() != self.better_line.first().copied()) {
            let mut line: Line = self.better_line.iter().copied().collect();
            line.nodes.iter_mut().take(1).for_each(|first| first.set_eval(to_eval(better_score)));
            node.variations.push(line);
        }
    }
}

/// A second annotation does not repeat the first.
fn add(comments: &mut Vec<String>, comment: String) {
    if !comments.iter().any(|old| old.contains(&comment)) {
        comments.push(comment);
    }
}

fn to_eval(score: Score) -> Eval {
    score.mate_moves().map_or(Eval::Centipawns(score.centipawns()), Eval::Mate)
}
