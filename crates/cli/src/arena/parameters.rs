//! Which of the search's parameters act under given settings. Tuning any other would give a random walk.

use gambol_arena::{Contestant, Fault, Pace, Turn};
use gambol_board::Game;
use gambol_engine::Session;
use gambol_search::{Parameter, Parameters};

use super::Entrant;
use super::entrant::own_session;

/// A short game from here meets captures, checks and threats.
const TRIAL_POSITION: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp2B1/2PP4/2N1PN2/PP3PPP/R2QKB1R w KQ - 0 8";
const TRIAL_PLIES: usize = 4;
const TRIAL_PACE: Pace = Pace::Depth(7);
/// These act only with an evaluator that allows guesses or sees hanging pieces, and then in every search. Others may
/// act too seldom for a short game to show it, so they are not tried.
const FOR_SOME_EVALUATORS: [&str; 3] = ["lazy_margin", "lazy_turn", "hanging_bonus"];
const FOR_THREADS: [&str; 2] = ["deferral_depth", "shared_results"];
const FOR_CLOCKS: &str = "time_";

/// Gambol's own engine with an entrant's options, on which parameters are tried.
pub struct Trial {
    session: Session,
    parameters: Parameters,
    has_clock: bool,
    has_threads: bool,
}

impl Trial {
    pub fn new(entrant: &Entrant, pace: Pace) -> anyhow::Result<Self> {
        let mut session = own_session();
        for (name, value) in entrant.settings() {
            let outcome = Contestant::set_option(&mut session, name, value);
            // Another build may have options that this one lacks.
            if entrant.is_self() {
                outcome?;
            }
        }
        let preset = session.options()["Preset"].to_string();
        let own = if preset == "default" { session.parameters().cloned() } else { Parameters::preset(&preset) };
        let has_threads = session.options()["Threads"].number() > 1;
        for (name, value) in [("Threads", "1"), ("Hash", "1"), ("OwnBook", "false")] {
            session.apply_option(name, value)?;
        }
        let has_clock = matches!(pace, Pace::Clock(_));
        Ok(Self { session, parameters: own.unwrap_or_default(), has_clock, has_threads })
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        self.parameters.iter().collect()
    }

    pub fn acts(&mut self, parameter: Parameter) -> anyhow::Result<bool> {
        let Parameter { name, value, min, max, .. } = parameter;
        if name.starts_with(FOR_CLOCKS) {
            Ok(self.has_clock)
        } else if FOR_THREADS.contains(&name) {
            Ok(self.has_threads)
        } else if FOR_SOME_EVALUATORS.contains(&name) {
            let acts = self.nodes_with(name, min + 1)? != self.nodes_with(name, max)?;
            Contestant::set_option(&mut self.session, name, &value.to_string())?;
            Ok(acts)
        } else {
            Ok(true)
        }
    }

    /// The nodes of each search in the short game.
    fn nodes_with(&mut self, name: &str, value: i32) -> anyhow::Result<Vec<Option<u64>>> {
        Contestant::set_option(&mut self.session, name, &value.to_string())?;
        self.session.forget();
        let mut game = Game::new(TRIAL_POSITION.parse()?);
        let mut nodes = Vec::new();
        for _ in 0..TRIAL_PLIES {
            let reply = self.session.reply(Turn::new(&game, TRIAL_PACE))?;
            game.play(reply.mv.ok_or(Fault::Crash)?)?;
            nodes.push(reply.nodes);
        }
        Ok(nodes)
    }
}

#[test]
fn the_parameters_named_here_exist() {
    let names: Vec<_> = Parameters::default().iter().map(|parameter| parameter.name).collect();
    assert!(FOR_SOME_EVALUATORS.iter().chain(&FOR_THREADS).all(|name| names.contains(name)));
    assert!(names.iter().any(|name| name.starts_with(FOR_CLOCKS)));
}
