//! `:analyse` and `:review`. They have an engine of their own, at full strength, and leave the opponent alone.

use std::thread;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use gambol_analysis::review::{Review, Verdict};
use gambol_board::Color;
use gambol_engine::text::numbered;
use gambol_engine::{Event, Request, Role, Session, Thought};

use super::game::Table;
use super::options;
use crate::settings;

const SHARED_OPTIONS: [&str; 7] =
    ["Threads", "SyzygyPath", "NetworkFile", "WeightsFile", "RulesFile", "Criteria", "Evaluator"];
const ANALYSIS_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_millis(50);

fn request(time: Duration) -> Request {
    let mut request = Request::default();
    request.move_time = Some(time);
    request
}

impl Table {
    fn second_engine(&self) -> anyhow::Result<Session> {
        let mut session = gambol::session();
        session.set_storage(settings::files().with_encoding(self.texts.0));
        session.set_option("Move Overhead", "0")?;
        for name in SHARED_OPTIONS {
            session.set_option(name, &self.session.options()[name].to_string())?;
        }
        Ok(session)
    }

    pub fn analyse(&mut self, _: &str) -> anyhow::Result<()> {
        if !self.is_live {
            let thought = self.second_engine()?.analyse(self.shown(), &request(ANALYSIS_TIME))?;
            self.say(&self.opinion_of(&thought));
        } else if self.analyst.follower.take().is_none() {
            let mut session = self.second_engine()?;
            session.set_game(self.shown().clone());
            session.set_role(Role::Analyst);
            self.analyst.follower = Some((session, String::new()));
        }
        Ok(())
    }

    fn opinion_of(&self, thought: &Thought) -> String {
        let Some(line) = thought.lines.first() else { return "There is no move to make.".to_owned() };
        let score = if thought.position.side_to_move() == Color::White { line.score() } else { -line.score() };
        let moves = numbered(&thought.position, line.moves().iter().copied(), options::notation(&self.options));
        format!("{score} for White at depth {}: {moves}", line.depth())
    }

    pub fn review(&mut self, _: &str) -> anyhow::Result<()> {
        let game = self.whole().clone();
        let mut session = self.second_engine()?;
        ensure!(game.moves().len() > 0, "there is no move to review");
        ensure!(!self.analyst.is_reviewing(), "a review is under way");
        // The second looks at mistakes take as long again.
        let time = 2 * REVIEW_TIME * game.moves().len() as u32;
        self.say(&format!("Reviewing; it takes about {} s.", time.as_secs() + 1));
        let review = move || Review::of(&game, &mut session, &request(REVIEW_TIME), || {});
        self.analyst.reviewing = Some(thread::Builder::new().name("review".into()).spawn(review)?);
        Ok(())
    }

    /// Takes what the analyst has to say, waiting for a review if `patient`. Tells whether there was anything.
    pub fn hear_analyst(&mut self, patient: bool) -> bool {
        if let Some((mut session, mut opinion)) = self.analyst.follower.take() {
            if session.game().position() != self.shown().position() {
                session.set_game(self.shown().clone());
                opinion.clear();
            }
            while let Some(event) = session.poll() {
                if let Event::Thought(thought) = event {
                    opinion = self.opinion_of(&thought);
                }
            }
            self.analyst.follower = Some((session, opinion));
        }
        let Some(work) = self.analyst.reviewing.take_if(|work| patient || work.is_finished()) else { return false };
        match work.join().map_err(|_| anyhow!("the review failed")).and_then(|review| Ok(review?)) {
            Ok(review) => self.present(review),
            Err(error) => self.say(&error.to_string()),
        }
        true
    }

    fn present(&mut self, review: Review) {
        let notation = options::notation(&self.options);
        let remark = |verdict: &Verdict| {
            let played = numbered(&verdict.position, [verdict.mv], notation);
            let better = numbered(&verdict.position, verdict.better_line.iter().copied().take(1), notation);
            Some(format!("{played}{} {} Better is {better}.", verdict.mistake?.symbol(), verdict.comment()?))
        };
        if let Some(opening) = review.opening() {
            self.say(opening.name());
        }
        for line in review.moves().iter().filter_map(remark) {
            self.say(&line);
        }
        for side in Color::ALL {
            if let Some(summary) = review.summary(side) {
                self.say(&format!("{side}: {summary}"));
            }
        }
        self.analyst.review = Some(review);
    }
}
