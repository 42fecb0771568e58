//! Writing the engine's lines.

use gambol_engine::board::{Notation, Wing};
use gambol_engine::options::PONDER;
use gambol_engine::search::Bound;
use gambol_engine::text::shown_centipawns;
use gambol_engine::{Cause, Event, MAX_DEPTH, Move, Output, Position, Role, Score, Thought};

use crate::Cecp;
use crate::refusal::harmless;

const MATE: i32 = 100_000;

impl Cecp {
    pub(crate) fn send(&self, event: &Event, output: Output<'_>) {
        let position = self.session.game().position();
        match event {
            Event::Thought(thought) if self.shows_thinking || self.session.role() == Role::Analyst => {
                send_thought(thought, position, output);
            }
            Event::Moved(choice) => {
                output(&format!("move {}", self.write_move(&choice.position, choice.mv)));
                if self.session.options().get(PONDER)
                    && let Some(reply) = choice.expected
                {
                    output(&format!("Hint: {}", self.write_move(position, reply)));
                }
            }
            Event::Hint(mv) => output(&format!("Hint: {}", self.write_move(position, *mv))),
            Event::DrawOffer => output("offer draw"),
            Event::Ended(ending) if ending.cause == Cause::Resignation => output("resign"),
            Event::Ended(ending) => output(&format!("{} {{{ending}}}", ending.result())),
            Event::Trouble(cause) => output(&harmless(&format!("tellusererror {cause}"))),
            _ => {}
        }
    }

    /// The answer to `.` during analysis.
    pub(crate) fn send_status(&self, output: Output<'_>) {
        if self.session.role() != Role::Analyst {
            return;
        }
        let Some(progress) = self.session.progress() else { return };
        let current = progress.current_move.map(|mv| self.write_move(self.session.game().position(), mv));
        let status = format!(
            "stat01: {} {} {} {} {} {}",
            progress.elapsed.as_millis() / 10,
            progress.nodes,
            progress.depth,
            progress.moves_left,
            progress.move_count,
            current.unwrap_or_default(),
        );
        output(status.trim_end());
    }

    fn write_move(&self, position: &Position, mv: Move) -> String {
        let is_chess960 = self.is_chess960 || position.has_chess960_castling();
        match mv.castling_wing() {
            Some(Wing::King) if is_chess960 => "O-O".to_owned(),
            Some(Wing::Queen) if is_chess960 => "O-O-O".to_owned(),
            _ => position.write_move(mv, Notation::Coordinate),
        }
    }
}

/// Sends the best line last, because that is the one that interfaces keep. `now` is the game's position.
fn send_thought(thought: &Thought, now: &Position, output: Output<'_>) {
    let report = &thought.report;
    if thought.lines.is_empty() {
        // No depth would change the verdict, and a client may be waiting for one to be reached.
        output(&format!("{MAX_DEPTH} {} 0 0", if thought.position.is_check() { -MATE } else { 0 }));
    }
    let speed = u128::from(report.nodes()) * 1_000_000 / report.elapsed().as_micros().max(1);
    for line in thought.lines.iter().rev() {
        let mut moves: Vec<_> = thought.expected.map(|mv| format!("({})", now.san(mv))).into_iter().collect();
        let mut position = thought.position.clone();
        for &mv in line.moves() {
            moves.push(position.san(mv));
            position.play_unchecked(mv);
        }
        // The mark stands apart, since some clients drop a move that has one attached.
        match line.bound() {
            Bound::Exact => {}
            Bound::Lower => moves.push("!".to_owned()),
            Bound::Upper => moves.push("?".to_owned()),
        }
        output(&format!(
            "{} {} {} {} {} {speed} {}\t{}",
            line.depth(),
            score(line.score()),
            report.elapsed().as_millis() / 10,
            report.nodes(),
            line.selective_depth(),
            report.tablebase_hits(),
            moves.join(" "),
        ));
    }
}

fn score(score: Score) -> i32 {
    match score.mate_moves() {
        Some(moves @ 1..) => MATE + moves,
        Some(moves) => -MATE + moves,
        None => shown_centipawns(score),
    }
}
