//! The course of a terminal game: whose turn it is, what is announced, and what is saved.

use std::time::Duration;

use gambol_board::{Color, Game, Move, Position};
use gambol_engine::internal::{numbered, printable};
use gambol_engine::options::Options;
use gambol_engine::{Cause, Choice, Clock, Ending, Event, NAME, Role, Session, Source, Thought};

use super::board::Board;
use super::options::{self, CLOCK, MAX_PLIES, RESUME, Verbosity};
use super::save::{SaveFile, Saved};
use crate::settings::Choices;

pub struct Table {
    pub session: Session,
    pub options: Options,
    /// The engine's options as they are unless a side has its own.
    pub shared: Options,
    pub by_side: [Choices; 2],
    /// Whether a move or a command has been refused.
    pub has_refused: bool,
    /// Where the game is saved; nowhere if that would overwrite something.
    save_file: Option<SaveFile>,
    last_thought: Option<Box<Thought>>,
    has_color: bool,
    output: String,
}

impl Table {
    pub fn new(session: Session, options: Options, by_side: [Choices; 2]) -> Self {
        let has_color = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        let (shared, output) = (session.options().clone(), String::new());
        Self {
            session,
            options,
            shared,
            by_side,
            has_refused: false,
            save_file: None,
            last_thought: None,
            has_color,
            output,
        }
    }

    /// Resumes the saved game, unless a start is given. `flags` count for more than what that game remembers.
    pub fn open(&mut self, start: Option<Position>, flags: &Choices) -> anyhow::Result<()> {
        options::pace(self.options[CLOCK].text())?;
        self.tell(Verbosity::Normal, &format!("{NAME}. Type a move, or ? for help."));
        let saved = self.find_saved_game().unwrap_or_else(|error| {
            self.save_file = None;
            self.say(&format!("This game will not be saved as it goes: {error:#}"));
            None
        });
        match saved.filter(|_| start.is_none() && self.options[RESUME].is_on()) {
            Some(saved) => self.resume(&saved, flags),
            None => self.restart(start.unwrap_or_default()),
        }
    }

    fn find_saved_game(&mut self) -> anyhow::Result<Option<Saved>> {
        let file = self.save_file.insert(SaveFile::of(&self.options)?);
        match file.read() {
            Ok(saved) => Ok(saved),
            Err(damage) => {
                let name = file.set_aside("damaged")?;
                self.say(&format!("The saved game is damaged ({damage:#}). It is now {name}."));
                Ok(None)
            }
        }
    }

    fn resume(&mut self, saved: &Saved, flags: &Choices) -> anyhow::Result<()> {
        saved.choices.iter().chain(flags).try_for_each(|(name, value)| self.options.set(name, value).map(drop))?;
        self.set_up(saved.game.start().clone())?;
        saved.game.moves().try_for_each(|mv| self.session.play(mv))?;
        let keeps_clock = saved.choices.contains(&(CLOCK.to_owned(), self.options[CLOCK].to_string()));
        for (side, time) in Color::ALL.into_iter().zip(saved.clocks).filter(|_| keeps_clock) {
            if let Some(time) = time {
                self.session.clock_mut().set_remaining(side, time);
            }
        }
        let moves = numbered(saved.game.start(), saved.game.moves(), options::notation(&self.options));
        self.tell(Verbosity::Normal, &format!("Resuming the game (:restart begins a new one): {moves}"));
        self.carry_on();
        Ok(())
    }

    /// Begins a new game. An unfinished one is set aside.
    pub fn restart(&mut self, start: Position) -> anyhow::Result<()> {
        if let Some(file) = self.save_file.as_ref().filter(|file| file.0.exists()) {
            let name = file.set_aside("unfinished")?;
            self.tell(Verbosity::Normal, &format!("The unfinished game is now {name}."));
        }
        self.set_up(start)?;
        self.carry_on();
        Ok(())
    }

    fn set_up(&mut self, start: Position) -> anyhow::Result<()> {
        self.session.set_role(Role::Idle);
        self.session.new_game();
        self.session.set_game(Game::new(start));
        *self.session.clock_mut() = Clock::new(options::pace(self.options[CLOCK].text())?);
        Ok(())
    }

    /// The position has changed: gives the turn to its player, saves the game and shows it.
    pub fn carry_on(&mut self) {
        self.assign_role();
        self.save();
        self.show_board(Verbosity::Normal);
        if self.is_at_cap() {
            self.say("The game has reached its cap on plies; :set max-plies 0 lifts it.");
        }
    }

    pub fn assign_role(&mut self) {
        let (mover, sides) = (self.mover(), options::engine_sides(&self.options));
        let engine = [mover, !mover].into_iter().find(|side| sides[side.index()]);
        let own = engine.map_or(&[][..], |side| &self.by_side[side.index()]);
        for (definition, shared) in self.shared.iter() {
            let own = own.iter().rev().find(|(key, _)| *key == definition.key());
            let value = own.map_or_else(|| shared.to_string(), |(_, value)| value.clone());
            if self.session.options()[definition.name()].to_string() != value {
                // Each value was checked when it was given.
                let _ = self.session.set_option(definition.name(), &value);
            }
        }
        let role = if self.is_at_cap() { Role::Idle } else { engine.map_or(Role::Referee, Role::Player) };
        if role != self.session.role() && self.session.ending().is_none() {
            self.session.set_role(role);
        }
    }

    pub fn is_at_cap(&self) -> bool {
        let (game, cap) = (self.session.game(), self.options[MAX_PLIES].number() as usize);
        cap > 0 && game.moves().len() >= cap && game.outcome().is_none()
    }

    /// Handles the session's next event, waiting for it if `patient`, and tells whether there was one.
    pub fn step(&mut self, patient: bool) -> bool {
        let Some(event) = (if patient { self.session.wait() } else { self.session.poll() }) else { return false };
        match event {
            Event::Thought(thought) if thought.expected.is_none() => {
                self.tell(Verbosity::Deafening, &self.describe(&thought));
                self.last_thought = Some(thought);
            }
            Event::Moved(choice) => self.engine_moved(&choice),
            Event::Hint(mv) => self.say(&format!("Hint: {}", self.write(self.session.game().position(), mv))),
            Event::DrawOffer if self.session.game().claimable_draw().is_none() => {
                self.say("Gambol offers a draw; :draw accepts.");
            }
            Event::Ended(ending) => self.announce(&ending),
            Event::Trouble(cause) => {
                self.say(&cause);
                // The session has gone back to the old value, which must not be overruled again.
                for (definition, value) in
                    self.session.options().iter().filter(|(option, _)| cause.starts_with(option.name()))
                {
                    let _ = self.shared.set(definition.name(), &value.to_string());
                    self.by_side.iter_mut().for_each(|own| own.retain(|(key, _)| *key != definition.key()));
                }
            }
            _ => {}
        }
        true
    }

    fn engine_moved(&mut self, choice: &Choice) {
        self.say(&format!(
            "Gambol plays {}",
            numbered(&choice.position, [choice.mv], options::notation(&self.options))
        ));
        let reason = match (choice.source, self.last_thought.take()) {
            (Source::Book, _) => {
                let known = self.session.book_moves(&choice.position).into_iter().find(|known| known.mv == choice.mv);
                known.map(|known| format!("from the book: {}", known.details()))
            }
            (Source::Desire, _) => Some("by desire".to_owned()),
            (Source::Study, _) => Some("because you have done badly after it".to_owned()),
            (_, thought) => thought.map(|thought| self.describe(&thought)),
        };
        if let Some(reason) = reason {
            self.tell(Verbosity::Verbose, &format!("  {reason}"));
        }
        let claim = Ending::claimable(self.session.game());
        self.carry_on();
        // Handing the other side to the engine has made the session forget its claim.
        if let Some(ending) = claim.filter(|_| options::engine_sides(&self.options) == [true; 2]) {
            self.end(&ending);
        }
    }

    fn describe(&self, thought: &Thought) -> String {
        let Some(line) = thought.lines.first() else { return String::new() };
        let moves = numbered(&thought.position, line.moves().iter().copied(), options::notation(&self.options));
        let (nodes, seconds) = (thought.report.nodes(), thought.report.elapsed().as_secs_f64());
        format!("{} at depth {}, {nodes} nodes, {seconds:.2} s: {moves}", line.score(), line.depth())
    }

    pub fn end(&mut self, ending: &Ending) {
        self.session.end_game(ending.clone());
        self.announce(ending);
    }

    fn announce(&mut self, ending: &Ending) {
        self.say(&format!("{ending}. {}", ending.result()));
        self.tell(Verbosity::Normal, ":restart begins a new game, and :rollBack goes back.");
        self.save();
    }

    /// The time until the flag of the side to move falls.
    pub fn time_to_flag(&self) -> Option<Duration> {
        self.session.clock().remaining(self.mover()).filter(|_| self.session.ending().is_none() && !self.is_at_cap())
    }

    pub fn watch_flag(&mut self) {
        if self.time_to_flag() == Some(Duration::ZERO) {
            let winner = Some(!self.mover()).filter(|&side| self.session.game().position().has_mating_material(side));
            self.end(&Ending::new(winner, Cause::Time));
        }
    }

    /// Keeps the file in step: only an unfinished game with moves has one.
    pub fn save(&mut self) -> Option<String> {
        let file = self.save_file.as_ref()?;
        let game = self.session.game();
        let is_over = self.session.ending().is_some() && (self.session.is_saved() || !self.shared["SaveGames"].is_on());
        let is_wanted = !is_over && (game.moves().len() > 0 || *game.start() != Position::start());
        let (name, done) =
            (file.name(), if is_wanted { file.write(&self.session, &self.options) } else { file.remove() });
        done.map_err(|error| self.say(&format!("The game could not be saved: {error:#}")))
            .ok()
            .filter(|()| is_wanted)
            .map(|()| name)
    }

    pub fn close(&mut self) {
        if self.save().is_some() {
            self.tell(Verbosity::Normal, "The game is saved; `gambol play` resumes it.");
        }
    }

    pub fn mover(&self) -> Color {
        self.session.game().position().side_to_move()
    }

    /// The side of the person at the keyboard: of two, the one to move.
    pub fn person(&self) -> Option<Color> {
        [self.mover(), !self.mover()].into_iter().find(|side| !options::engine_sides(&self.options)[side.index()])
    }

    /// Whether the engine is thinking about a move against a person.
    pub fn is_thinking_alone(&self) -> bool {
        self.session.is_busy() && self.person().is_some()
    }

    pub fn write(&self, position: &Position, mv: Move) -> String {
        position.write_move(mv, options::notation(&self.options))
    }

    pub fn show_board(&mut self, least: Verbosity) {
        if options::verbosity(&self.options) >= least {
            let viewer = self.person().unwrap_or(Color::White);
            self.output +=
                &Board { session: &self.session, options: &self.options, viewer, has_color: self.has_color }.draw();
            self.output.push('\n');
        }
    }

    pub fn say(&mut self, line: &str) {
        self.tell(Verbosity::Silent, line);
    }

    fn tell(&mut self, least: Verbosity, line: &str) {
        if options::verbosity(&self.options) >= least {
            self.output += &(printable(line) + "\n");
        }
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }
}
