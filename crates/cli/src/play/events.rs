//! Telling the player what the engine does.

use gambol_engine::text::numbered;
use gambol_engine::{Choice, Ending, Event, Line, Source, Thought};
use gambol_formats::Opening;

use super::game::Table;
use super::options::{self, Verbosity};
use super::view::View;

impl Table {
    /// Handles the next event, or `waits` for it, and tells whether there was one.
    pub fn step(&mut self, waits: bool) -> bool {
        self.session.call_flag();
        let Some(event) = (if waits { self.session.wait() } else { self.session.poll() }) else {
            return self.hear_analyst(waits);
        };
        match event {
            Event::Thought(thought) if thought.expected.is_none() => {
                for line in self.describe(&thought) {
                    self.tell(Verbosity::Deafening, &line);
                }
                self.last_thought = Some(thought);
            }
            Event::Moved(choice) => self.engine_moved(&choice),
            Event::Hint(mv) => self.say(&format!("Hint: {}", self.write(self.session.game().position(), mv))),
            Event::DrawOffer if self.session.game().claimable_draw().is_none() => {
                self.say("Gambol offers a draw; :draw accepts.");
            }
            Event::Ended(ending) => self.announce(&ending),
            Event::Trouble(cause) => self.say(&cause),
            _ => {}
        }
        true
    }

    fn engine_moved(&mut self, choice: &Choice) {
        let mv = numbered(&choice.position, [choice.mv], options::notation(&self.options));
        self.say(&format!("Gambol plays {mv}"));
        for line in self.explain(choice) {
            self.tell(Verbosity::Verbose, &format!("  {line}"));
        }
        // Whoever is reading another game is not torn from it.
        let loaded = self.view.take().filter(View::is_loaded);
        self.carry_on();
        self.view = loaded;
    }

    /// Why the engine played a move.
    fn explain(&mut self, choice: &Choice) -> Vec<String> {
        let thought = self.last_thought.take();
        let reason = match choice.source {
            Source::Book => {
                let known = self.session.book_moves(&choice.position).into_iter().find(|known| known.mv == choice.mv);
                known.map(|known| format!("from the book: {}", known.details()))
            }
            Source::Opening => Opening::at(&choice.position.after(choice.mv)).map(|opening| opening.to_string()),
            Source::Desire => Some("by desire".to_owned()),
            Source::Study => Some("because you have done badly after it".to_owned()),
            _ => None,
        };
        match reason {
            Some(reason) => vec![reason],
            None => thought.map(|thought| self.describe(&thought)).unwrap_or_default(),
        }
    }

    /// A line of text for each of its lines of play.
    fn describe(&self, thought: &Thought) -> Vec<String> {
        let nodes = thought.report.nodes();
        let seconds = thought.report.elapsed().as_secs_f64();
        let describe = |line: &Line| {
            let moves = numbered(&thought.position, line.moves().iter().copied(), options::notation(&self.options));
            format!("{} at depth {}, {nodes} nodes, {seconds:.2} s: {moves}", line.score(), line.depth())
        };
        thought.lines.iter().map(describe).collect()
    }

    pub fn announce(&mut self, ending: &Ending) {
        self.say(&format!("{ending}. {}", ending.result()));
        self.tell(
            Verbosity::Normal,
            ":review goes through the game, :restart begins a new one, and :rollBack goes back.",
        );
        self.has_lost_a_save |= self.session.has_unsaved_game();
        self.save();
    }
}
