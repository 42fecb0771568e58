//! A finished game, and its PGN in the form that Cute Chess and fastchess write.

use std::fmt::Write;

use gambol_engine::formats::pgn;
use gambol_engine::{Cause, Color, Ending, Score};
use time::OffsetDateTime;

use crate::referee::Scoresheet;
use crate::{Fault, Pace, Reply};

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The side that the first engine of the pair had.
    pub first_side: Color,
    /// How it ended.
    pub ending: Ending,
    /// The engine of the pair, 0 or 1, whose fault ended it.
    pub fault: Option<(usize, Fault)>,
    /// The game, with the mover's score, depth and time after each move, as in `{+0.35/12 0.123s}`.
    pub pgn: pgn::Game,
}

/// The two games of one opening, the first engine having White and then Black.
pub type Pair = [PlayedGame; 2];

impl PlayedGame {
    /// `players` are the names and paces of White and Black. `round` counts from 0.
    pub(crate) fn new(sheet: Scoresheet, first_side: Color, players: [(&str, Pace); 2], round: u64) -> Self {
        let mut pgn = pgn::Game::from(&sheet.game);
        let today = OffsetDateTime::now_utc();
        pgn.set_tag("Date", &format!("{}.{:02}.{:02}", today.year(), u8::from(today.month()), today.day()));
        pgn.set_tag("Round", &format!("{}.{}", round + 1, first_side.index() + 1));
        pgn.set_tag("White", players[0].0);
        pgn.set_tag("Black", players[1].0);
        pgn.set_result(sheet.ending.result());
        let [white, black] = players.map(|(_, pace)| time_control(pace));
        if white == black {
            pgn.set_tag("TimeControl", &white);
        } else {
            pgn.set_tag("WhiteTimeControl", &white);
            pgn.set_tag("BlackTimeControl", &black);
        }
        pgn.set_tag("Termination", termination(&sheet));
        pgn.set_tag("PlyCount", &sheet.replies.len().to_string());

        for (node, reply) in pgn.main_line.nodes.iter_mut().zip(&sheet.replies) {
            node.comments.push(comment(reply));
        }
        // An engine's words may be quoted, and a brace would end the comment.
        let ending = sheet.ending.to_string().replace(['{', '}'], "");
        match pgn.main_line.nodes.last_mut().and_then(|node| node.comments.last_mut()) {
            Some(comment) => *comment = format!("{comment}, {ending}"),
            None => pgn.main_line.introduction.push(ending),
        }
        let fault = sheet.fault.map(|(side, fault)| (usize::from(side != first_side), fault));
        Self { first_side, ending: sheet.ending, fault, pgn }
    }

    /// The first engine's half points.
    pub fn half_points(&self) -> usize {
        self.ending.winner.map_or(1, |winner| 2 * usize::from(winner == self.first_side))
    }
}

fn time_control(pace: Pace) -> String {
    match pace {
        Pace::Clock(control) => control.to_string(),
        Pace::MoveTime(time) => format!("{}/move", time.as_secs_f64()),
        Pace::Nodes(_) | Pace::Depth(_) => "-".to_owned(),
    }
}

const fn termination(sheet: &Scoresheet) -> &'static str {
    match &sheet.fault {
        None if matches!(sheet.ending.cause, Cause::Other(_)) => "adjudication",
        None => "normal",
        Some((_, Fault::Time)) => "time forfeit",
        Some((_, Fault::Hang)) => "stalled connection",
        Some((_, Fault::Crash | Fault::Setup(_))) => "abandoned",
        Some((_, Fault::IllegalMove(_))) => "illegal move",
        Some((_, Fault::RefusedMove(_) | Fault::FalseClaim(_))) => "rules infraction",
    }
}

fn comment(reply: &Reply) -> String {
    let mut text = String::new();
    if let Some(score) = reply.score {
        let _ = write!(text, "{}/{} ", score_text(score), reply.depth.unwrap_or(0));
    }
    let _ = write!(text, "{:.3}s", reply.time.unwrap_or_default().as_secs_f64());
    text
}

/// In pawns, or the plies to mate.
fn score_text(score: Score) -> String {
    match score.mate_moves() {
        Some(moves @ 1..) => format!("+M{}", 2 * moves - 1),
        Some(moves) => format!("-M{}", -2 * moves),
        None => format!("{:+.2}", f64::from(score.centipawns()) / 100.0),
    }
}

#[test]
fn a_comment_has_the_score_the_depth_and_the_time() {
    let time = Some(std::time::Duration::from_millis(123));
    let with = |score| comment(&Reply { score, depth: Some(12), time, ..Reply::default() });
    assert_eq!(with(Some(Score::from_centipawns(35))), "+0.35/12 0.123s");
    assert_eq!(with(Some(Score::mate_in_plies(5))), "+M5/12 0.123s");
    assert_eq!(with(Some(Score::mated_in_plies(4))), "-M4/12 0.123s");
    assert_eq!(with(None), "0.123s");
}
