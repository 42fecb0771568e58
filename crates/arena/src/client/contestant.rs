//! Another program in a match, where it is held to its limit.

use std::collections::BTreeSet;
use std::time::Duration;

use gambol_engine::{Ending, Game, Move};

use super::{Answer, Decision, Limits, Process, Update, Variation};
use crate::{Contestant, Fault, Pace, Reply, Turn};

/// With no limit of time, an engine hangs once it has been silent for this long, and for ten times as long as it had
/// thought before.
const SILENCE: Duration = Duration::from_mins(2);

/// The nodes of the searches in one game.
#[derive(Debug, Default)]
pub(super) struct Spent {
    nodes: u64,
    searches: u64,
}

impl Contestant for Process {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.set_option(name, value)
    }

    fn new_game(&mut self, turn: Turn) -> Result<(), Fault> {
        self.spent = Spent::default();
        self.new_game(turn.game, limits(turn))
    }

    fn reply(&mut self, turn: Turn) -> Result<Reply, Fault> {
        let answer = self.think(turn)?;
        if let (Pace::Nodes(limit), Some(nodes)) = (turn.pace, answer.nodes)
            && !self.launch.is_lenient
        {
            self.spent.add(nodes, limit)?;
        }
        let mv = match answer.decision {
            Decision::Move(mv) => Some(mv),
            Decision::Resignation => None,
            Decision::NoMove => return Err(Fault::IllegalMove("(none)".to_owned())),
            Decision::WinClaim => return Err(Fault::FalseClaim("a win".to_owned())),
            Decision::DrawClaim => Some(drawing_move(turn.game).ok_or(Fault::FalseClaim("a draw".to_owned()))?),
        };
        let best = answer.variations.iter().find(|variation| variation.rank == 1);
        Ok(Reply {
            mv,
            score: best.map(|best| best.score),
            depth: best.and_then(|best| best.depth),
            nodes: answer.nodes,
            time: Some(answer.time),
        })
    }

    fn end_game(&mut self, ending: &Ending) {
        if let Some(commands) = self.dialect.end_game(ending) {
            self.pipes.send(&commands);
        }
    }
}

impl Process {
    /// The answer, which is late if the engine had to be stopped when its time ran out.
    fn think(&mut self, turn: Turn) -> Result<Answer, Fault> {
        let is_lenient = self.launch.is_lenient;
        let mut search = self.go(turn.game, limits(turn))?;
        // Under other limits, the lines show whether the engine is alive and keeps to them.
        if turn.time_allowed().is_some() {
            search.batch_lines();
        }
        let mut depths_beyond = BTreeSet::new();
        loop {
            let last_heard = search.last_heard();
            let deadline = match turn.time_allowed() {
                Some(time) => search.started() + time,
                None => last_heard + SILENCE.max(10 * (last_heard - search.started())),
            };
            match search.wait_until(deadline)? {
                Update::Done(answer) => return Ok(answer),
                Update::Variation(_) if is_lenient => {}
                Update::Variation(variation) => check_limit(turn.pace, &variation, &mut depths_beyond)?,
                Update::Timeout if turn.time_allowed().is_some() => {
                    return search.finish(Duration::ZERO).and(Err(Fault::Time));
                }
                Update::Timeout if search.last_heard() == last_heard => return Err(Fault::Hang),
                Update::Timeout => {}
            }
        }
    }
}

fn limits(turn: Turn) -> Limits {
    match turn.pace {
        Pace::Clock(_) => turn.clocks.map_or(Limits::new(), |clocks| Limits::new().clocks(clocks)),
        Pace::MoveTime(time) => Limits::new().move_time(time),
        Pace::Nodes(nodes) => Limits::new().nodes(nodes),
        Pace::Depth(plies) => Limits::new().depth(plies),
    }
}

/// Catches a search that runs on regardless. One deep line proves nothing: engines report them for forced moves,
/// mates and results from their tables.
fn check_limit(pace: Pace, variation: &Variation, depths_beyond: &mut BTreeSet<u32>) -> Result<(), Fault> {
    match (pace, variation.nodes, variation.depth) {
        (Pace::Nodes(limit), Some(nodes), _) if nodes > limit.saturating_mul(50).saturating_add(1_000_000) => {
            Err(Fault::Setup(format!("it ignores the limit of {limit} nodes: it searched {nodes}")))
        }
        (Pace::Depth(limit), _, Some(depth)) if depth > limit => {
            depths_beyond.insert(depth);
            if depths_beyond.len() < 3 {
                return Ok(());
            }
            Err(Fault::Setup(format!("it ignores the limit of depth {limit}: it went on to {depth}")))
        }
        _ => Ok(()),
    }
}

impl Spent {
    /// Engines look at their count only now and then, and some finish their iteration, so only the mean is judged.
    fn add(&mut self, nodes: u64, limit: u64) -> Result<(), Fault> {
        const FEWEST_SEARCHES: u64 = 4;
        self.nodes = self.nodes.saturating_add(nodes);
        self.searches += 1;
        let mean = self.nodes / self.searches;
        if self.searches >= FEWEST_SEARCHES && mean > limit.saturating_mul(4).saturating_add(5000) {
            return Err(Fault::Setup(format!("it ignores the limit of {limit} nodes: it searches {mean} a move")));
        }
        Ok(())
    }
}

/// A player may claim the draw that its move would bring about.
fn drawing_move(game: &Game) -> Option<Move> {
    game.position().legal_moves().into_iter().find(|&mv| {
        let mut after = game.clone();
        after.play(mv).is_ok()
            && (after.claimable_draw().is_some() || after.outcome().is_some_and(|end| end.winner.is_none()))
    })
}
