//! The searches of a review.

use gambol_board::{Color, Game, Move};
use gambol_engine::{MAX_DEPTH, Request, SearchError, Session};
use gambol_traits::Score;

use super::line::Line;
use super::reason::{Case, Finding};
use super::{Mistake, Verdict, winning_percent};

/// A search's line is trusted this far. Its later moves were searched too little, so the search is asked again.
const TRUSTED_PLIES: usize = 4;
/// A move that looks like a mistake is searched again, so much further.
const SECOND_LOOK: Look = Look { times: 3, plies: 2, trusted_plies: TRUSTED_PLIES };
/// And so much further before its reason rests on material, which is often won back a few moves later.
const THIRD_LOOK: Look = Look { times: 16, plies: 5, trusted_plies: 12 };
/// The third look must still have the material after so many plies.
const PLIES_TO_KEEP: usize = 10;
/// A pawn that moves the score by less has been paid for, and mostly comes back.
const LEAST_WORTH: i32 = 90;
/// A pawn that could have been grabbed comes back more often still.
const LEAST_MISSED_WORTH: i32 = 140;

/// A defence that is within this many centipawns of the best, and a fifth of the score, is as good.
const AS_GOOD_CENTIPAWNS: i32 = 60;
/// Other defences are tried for so many plies after material has fallen, since they may win it back.
const PLIES_TO_WIN_BACK: usize = 6;

/// What a further look adds to the limits of the first, for about the same cost in each.
#[derive(Clone, Copy)]
struct Look {
    /// It multiplies the time and the nodes.
    times: u32,
    plies: u32,
    trusted_plies: usize,
}

/// What follows a mistake, and what follows the better move.
#[derive(Clone)]
struct Lines {
    played: Line,
    better: Line,
}

impl Lines {
    /// A mark that only just falls short of its threshold stays, lest it flicker.
    fn show_a_mistake(&self) -> bool {
        winning_percent(self.better.score) - winning_percent(self.played.score) >= Mistake::LEAST_POINTS / 2.0
    }

    /// Whether they win most of the material that a reason claims, if it claims any.
    fn bear_out(&self, finding: &Finding) -> bool {
        let (Some(reason), Some(material)) = (&finding.reason, finding.material) else { return true };
        let Self { played, better } = self;
        let (line, winner) = if reason.is_missed { (better, better.mover(0)) } else { (played, !played.mover(0)) };
        let stop = line.quiet_plies(PLIES_TO_KEEP).next().unwrap_or(line.plies());
        let is_kept = 3 * line.material_kept(winner, stop) >= 2 * material;
        let least_worth = if reason.is_missed { LEAST_MISSED_WORTH } else { LEAST_WORTH };
        let tells = better.score.centipawns() - played.score.centipawns() >= least_worth;
        (is_kept && tells) || line.score.is_mate()
    }
}

/// What the engine makes of one position.
#[derive(Clone, Default)]
struct Opinion {
    /// For the side to move.
    score: Score,
    moves: Vec<Move>,
    trusted_plies: usize,
    is_second_look: bool,
}

impl Opinion {
    /// What it says of the position before this move.
    fn before(mut self, mv: Move) -> Self {
        self.moves.insert(0, mv);
        self.score = match self.score.mate_moves() {
            Some(moves @ 1..) => Score::mated_in_plies(2 * moves.unsigned_abs()),
            Some(moves) => Score::mate_in_plies(2 * moves.unsigned_abs() + 1),
            None => -self.score,
        };
        self
    }
}

pub(super) struct Analyst<'a> {
    game: &'a Game,
    session: &'a mut Session,
    request: &'a Request,
    played: Vec<Move>,
    /// One for each position.
    opinions: Vec<Opinion>,
}

impl<'a> Analyst<'a> {
    pub fn new(game: &'a Game, session: &'a mut Session, request: &'a Request) -> Self {
        let played: Vec<_> = game.moves().collect();
        Self { game, session, request, opinions: vec![Opinion::default(); played.len() + 1], played }
    }

    /// White's score in each position, and the verdict on each move.
    pub fn judge(mut self, mut progress: impl FnMut()) -> Result<(Vec<Score>, Vec<Verdict>), SearchError> {
        let unmarked = |(position, mv)| Verdict {
            position,
            mv,
            mistake: None,
            reason: None,
            better_line: Vec::new(),
            refutation: Vec::new(),
        };
        let mut verdicts: Vec<_> = self.game.replay().map(unmarked).collect();
        self.session.forget();
        // From the end, so that hindsight helps.
        let mut rest = self.game.clone();
        self.opinions[self.played.len()] = search(self.session, &rest, self.request)?;
        while rest.undo().is_some() {
            let first = rest.moves().len();
            self.opinions[first] = search(self.session, &rest, self.request)?;
            // A second look changes the score before the next move too, which may then need one of its own.
            for (ply, verdict) in verdicts.iter_mut().enumerate().skip(first) {
                if verdict.mistake.is_some() || self.mistake(ply).is_none() {
                    break;
                }
                self.look_again(ply + 1)?;
                self.look_again(ply)?;
                self.look_after_better_move(ply)?;
                self.explain(ply, verdict)?;
            }
            progress();
        }
        let mut side = self.game.start().side_to_move();
        let mut scores = Vec::new();
        for opinion in &self.opinions {
            scores.push(if side == Color::White { opinion.score } else { -opinion.score });
            side = !side;
        }
        Ok((scores, verdicts))
    }

    fn mistake(&self, ply: usize) -> Option<Mistake> {
        let before = &self.opinions[ply];
        let played = self.played[ply];
        if played == Move::NULL || played == *before.moves.first()? {
            return None;
        }
        Mistake::between(before.score, self.opinions[ply + 1].score)
    }

    fn look_again(&mut self, ply: usize) -> Result<(), SearchError> {
        if self.opinions[ply].is_second_look {
            return Ok(());
        }
        self.opinions[ply] = self.look(SECOND_LOOK, &self.game_before(ply))?;
        Ok(())
    }

    /// The played move has had a search of its own. The better one gets the same, so that like is compared with like.
    fn look_after_better_move(&mut self, ply: usize) -> Result<(), SearchError> {
        if self.mistake(ply).is_none() || self.opinions[ply].score.is_mate() {
            return Ok(());
        }
        let better = self.opinions[ply].moves[0];
        let mut game = self.game_before(ply);
        if game.play(better).is_err() {
            return Ok(());
        }
        let mut opinion = self.look(SECOND_LOOK, &game)?.before(better);
        let played = self.opinions[ply + 1].clone().before(self.played[ply]);
        if played.score >= opinion.score {
            opinion = played;
        }
        self.opinions[ply] = opinion;
        Ok(())
    }

    fn look(&mut self, look: Look, game: &Game) -> Result<Opinion, SearchError> {
        let mut request = self.request.clone();
        request.depth = request.depth.map(|depth| depth.saturating_add(look.plies).min(MAX_DEPTH));
        request.nodes = request.nodes.map(|nodes| nodes.saturating_mul(look.times.into()));
        request.move_time = request.move_time.map(|time| time.saturating_mul(look.times));
        Ok(Opinion { trusted_plies: look.trusted_plies, is_second_look: true, ..search(self.session, game, &request)? })
    }

    /// Marks the move if it still is a mistake, and finds its lines and its reason.
    fn explain(&mut self, ply: usize, verdict: &mut Verdict) -> Result<(), SearchError> {
        verdict.mistake = self.mistake(ply);
        if verdict.mistake.is_none() {
            return Ok(());
        }
        let previous = ply.checked_sub(1).map(|previous| self.played[previous]);
        let was_capture = |&mv: &Move| mv != Move::NULL && self.game_before(ply - 1).position().is_capture(mv);
        let last_capture = previous.filter(was_capture).map(Move::to);
        let explain = |Lines { played, better }: &Lines, is_material_disputed| {
            Case { played, better, last_capture, is_material_disputed }.explain()
        };

        let mut lines = self.second_look_lines(ply)?;
        self.stiffen_both(&mut lines)?;
        let mut finding = explain(&lines, false);
        if finding.material.is_some() {
            let deep =
                Lines { played: self.third_look_line(&lines.played)?, better: self.third_look_line(&lines.better)? };
            if !deep.show_a_mistake() {
                self.opinions[ply] = self.opinions[ply + 1].clone().before(verdict.mv);
                verdict.mistake = None;
                return Ok(());
            }
            if !deep.bear_out(&finding) {
                // The deeper lines may win less, or show another reason.
                lines = deep.clone();
                self.stiffen_both(&mut lines)?;
                finding = explain(&lines, false);
            }
            if !deep.bear_out(&finding) {
                finding = explain(&lines, true);
            }
        }
        verdict.reason = finding.reason;
        verdict.better_line = lines.better.moves()[..finding.better_plies].to_vec();
        verdict.refutation = lines.played.moves()[1..finding.played_plies].to_vec();
        Ok(())
    }

    fn second_look_lines(&mut self, ply: usize) -> Result<Lines, SearchError> {
        let before = self.opinions[ply].clone();
        let after = self.opinions[ply + 1].clone();
        let mut played = Line::new(self.game_before(ply), -after.score);
        played.extend(&[self.played[ply]]);
        self.follow(&mut played, after)?;
        let mut better = Line::new(self.game_before(ply), before.score);
        self.follow(&mut better, before)?;
        Ok(Lines { played, better })
    }

    /// The line that a third look gives after another's first move.
    fn third_look_line(&mut self, other: &Line) -> Result<Line, SearchError> {
        let mut line = other.beginning(1);
        let opinion = self.look(THIRD_LOOK, line.game())?;
        line.score = -opinion.score;
        self.follow(&mut line, opinion)?;
        Ok(line)
    }

    /// Lengthens a line until it is quiet. `opinion` is of the position at its end.
    fn follow(&mut self, line: &mut Line, mut opinion: Opinion) -> Result<(), SearchError> {
        while !opinion.moves.is_empty() {
            if !opinion.score.is_mate() {
                opinion.moves.truncate(opinion.trusted_plies);
            }
            if !line.extend(&opinion.moves) || line.is_long_enough() {
                break;
            }
            opinion = search(self.session, line.game(), self.request)?;
        }
        Ok(())
    }

    fn stiffen_both(&mut self, Lines { played, better }: &mut Lines) -> Result<(), SearchError> {
        let mover = played.mover(0);
        self.stiffen(played, !mover)?;
        self.stiffen(better, mover)
    }

    /// Material is only won if the defender cannot keep it. So wherever another defence is as good and loses less, the
    /// line takes that one.
    fn stiffen(&mut self, line: &mut Line, winner: Color) -> Result<(), SearchError> {
        if line.score.is_mate() {
            return Ok(());
        }
        let score = if line.mover(0) == winner { -line.score } else { line.score }.centipawns();
        let least_score = score - AS_GOOD_CENTIPAWNS - score.abs() / 5;
        let mut ply = if line.mover(0) == winner { 1 } else { 2 };
        while let Some((gain, by)) = line.lasting_gain(winner)
            && ply < line.plies().min(by + PLIES_TO_WIN_BACK)
        {
            let mut request = self.request.clone();
            request.root_moves = line.position(ply).legal_moves().to_vec();
            request.root_moves.retain(|&mv| mv != line.moves()[ply]);
            if !request.root_moves.is_empty() {
                let mut other = line.beginning(ply);
                let opinion = search(self.session, other.game(), &request)?;
                if !opinion.score.is_mate() && opinion.score.centipawns() >= least_score {
                    self.follow(&mut other, opinion)?;
                    if other.lasting_gain(winner).is_none_or(|(less, _)| less < gain) {
                        *line = other;
                    }
                }
            }
            ply += 2;
        }
        Ok(())
    }

    fn game_before(&self, ply: usize) -> Game {
        let mut game = self.game.clone();
        while game.moves().len() > ply {
            game.undo();
        }
        game
    }
}

fn search(session: &mut Session, game: &Game, request: &Request) -> Result<Opinion, SearchError> {
    let report = session.analyse(game, request)?.report;
    let is_drawn = game.outcome().is_some_and(|outcome| outcome.winner.is_none());
    let moves = report.lines().first().map(|line| line.moves().to_vec()).unwrap_or_default();
    let score = if is_drawn { Score::ZERO } else { report.score() };
    Ok(Opinion { score, moves, trusted_plies: TRUSTED_PLIES, is_second_look: false })
}
