//! The course of a terminal game: whose turn it is, what is announced, and what is saved.

use std::io::{self, Write};

use gambol::NAME;
use gambol_board::{Color, Game, Move, Position};
use gambol_engine::options::{GAMES_FILE, Options, SAVE_GAMES};
use gambol_engine::text::{numbered, printable};
use gambol_engine::{Choice, Ending, Event, Line, Role, Session, Source, Thought};
use gambol_formats::Opening;

use super::analyst::Analyst;
use super::board::{self, Board};
use super::options::{self, CLOCK, ENGINE, MAX_PLIES, RESUME, SAVE_FILE, Sides, VERBOSITY, Verbosity};
use super::record::{Saved, Scribe};
use super::save::SaveFile;
use super::setup::Setup;
use super::view::View;
use crate::input::Texts;

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Table {
    pub session: Session,
    pub options: Options,
    pub texts: Texts,
    pub analyst: Analyst,
    /// What the board shows, if not the game's present position.
    pub view: Option<View>,
    pub is_flipped: bool,
    /// Whether the board is always in sight, and so is never printed.
    pub is_live: bool,
    /// Whether a move or a command has been refused.
    pub has_refused: bool,
    pub has_lost_a_save: bool,
    /// Where the game is saved; nowhere if the user has no folder for it.
    save_file: Option<SaveFile>,
    scribe: Scribe,
    last_thought: Option<Box<Thought>>,
    has_color: bool,
    output: String,
}

impl Table {
    pub fn new(session: Session, options: Options, texts: Texts) -> Self {
        Self {
            session,
            options,
            texts,
            analyst: Analyst::default(),
            view: None,
            is_flipped: false,
            is_live: false,
            has_refused: false,
            has_lost_a_save: false,
            save_file: None,
            scribe: Scribe::default(),
            last_thought: None,
            has_color: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            output: String::new(),
        }
    }

    /// Resumes the saved game, unless a start is given. `flags` count for more than what that game remembers.
    pub fn open(&mut self, start: Option<Position>, flags: &Setup) -> anyhow::Result<()> {
        self.tell(Verbosity::Normal, &format!("{NAME}. Type a move, or ? for help."));
        self.take_save_file()?;
        let may_resume = start.is_none() && self.options.get(RESUME);
        match self.find_saved_game()? {
            Some(saved) if may_resume => self.resume(&saved, flags)?,
            _ => self.restart(&Game::new(start.unwrap_or_default()))?,
        }
        self.tell_ratings();
        self.tell_remarks();
        for side in Color::ALL {
            if !flags.by_side[side.index()].is_empty() {
                self.remark_on_side(side);
            }
        }
        Ok(())
    }

    fn take_save_file(&mut self) -> anyhow::Result<()> {
        let path = self.options.get(SAVE_FILE);
        if !path.is_empty() {
            self.save_file = Some(SaveFile::named(path.as_ref(), self.session.options().get(GAMES_FILE).as_ref())?);
            return Ok(());
        }
        match SaveFile::usual() {
            Ok(file) => self.save_file = Some(file),
            Err(error) => self.say(&format!("This game will not be saved as it goes: {error:#}")),
        }
        Ok(())
    }

    fn find_saved_game(&mut self) -> anyhow::Result<Option<Saved>> {
        let Some(file) = &mut self.save_file else { return Ok(None) };
        match file.read() {
            Some(Ok(saved)) if saved.has_notes => {
                let annotated = file.name();
                file.move_on()?;
                let name = file.name();
                self.say(&format!("{annotated} has notes, and stays as it is. The game is saved in {name}."));
                Ok(Some(saved))
            }
            Some(Err(damage)) => {
                let name = file.set_aside("damaged")?.unwrap_or_default();
                self.say(&format!("The saved game is damaged ({damage:#}). It is now {name}."));
                Ok(None)
            }
            saved => saved.transpose(),
        }
    }

    fn resume(&mut self, saved: &Saved, flags: &Setup) -> anyhow::Result<()> {
        // The save's `games-file` would turn this on.
        let saves_games = self.session.options().get(SAVE_GAMES);
        saved.setup.apply(&mut self.session, &mut self.options)?;
        self.session.set(SAVE_GAMES, saves_games)?;

        let saved_terms = self.terms();
        let saved_clock = self.options.get(CLOCK);
        flags.apply(&mut self.session, &mut self.options)?;
        if self.terms() != saved_terms
            && let Some(name) = self.set_aside()?
        {
            self.say(&format!("The flags change this game's settings. As it was, it is kept in {name}."));
        }
        self.set_up(&saved.game)?;
        for (side, time) in Color::ALL.into_iter().zip(saved.clocks) {
            if self.options.get(CLOCK) == saved_clock
                && let Some(time) = time
            {
                self.session.clock_mut().set_remaining(side, time);
            }
        }
        let moves = numbered(saved.game.start(), saved.game.moves(), options::notation(&self.options));
        self.tell(Verbosity::Normal, &format!("Resuming the game (:restart begins a new one): {moves}"));
        self.carry_on();
        Ok(())
    }

    /// The settings that bear on how the game goes, and not on how it is shown.
    fn terms(&self) -> impl PartialEq + use<> {
        let setup = Setup::of(&self.session, &self.options);
        (setup.engine, setup.by_side, self.engine_sides(), self.options.get(CLOCK))
    }

    /// Begins another game. An unfinished one is set aside.
    pub fn restart(&mut self, game: &Game) -> anyhow::Result<()> {
        if let Some(name) = self.set_aside()? {
            self.tell(Verbosity::Normal, &format!("The unfinished game is now {name}."));
        }
        self.set_up(game)?;
        self.carry_on();
        Ok(())
    }

    fn set_aside(&mut self) -> anyhow::Result<Option<String>> {
        self.save_file.as_mut().map_or(Ok(None), |file| file.set_aside("unfinished"))
    }

    fn set_up(&mut self, game: &Game) -> anyhow::Result<()> {
        self.session.set_role(Role::Idle);
        self.session.new_game();
        self.session.set_game(Game::new(game.start().clone()));
        self.session.set_pace(options::pace(&self.options.get(CLOCK))?);
        // Playing the moves counts them towards the clock's period.
        Ok(game.moves().try_for_each(|mv| self.session.play(mv))?)
    }

    /// The position has changed: gives the turn to its player, saves the game and shows it.
    pub fn carry_on(&mut self) {
        self.view = None;
        self.assign_role();
        self.save();
        self.show_board(Verbosity::Normal);
        if self.is_at_cap() {
            self.say("The game has reached its cap on plies; :set max-plies 0 lifts it.");
        }
    }

    pub fn assign_role(&mut self) {
        let role = match self.engine_sides() {
            _ if self.is_at_cap() => Role::Idle,
            Sides::Both => Role::BothSides,
            Sides::White => Role::Player(Color::White),
            Sides::Black => Role::Player(Color::Black),
            Sides::Neither => Role::Referee,
        };
        if role != self.session.role() && self.session.ending().is_none() {
            self.session.set_role(role);
        }
    }

    pub fn tell_ratings(&mut self) {
        for side in Color::ALL {
            if self.engine_sides().contains(side)
                && let Some(rating) = self.session.rating(side)
            {
                self.tell(Verbosity::Normal, &format!("Gambol has {side}, at a rating of about {rating}."));
            }
        }
    }

    /// Tells of the options that are set in vain.
    pub fn tell_remarks(&mut self) {
        for remark in self.session.take_remarks() {
            self.remark(&remark);
        }
    }

    /// An option has been set for this side alone.
    pub fn remark_on_side(&mut self, side: Color) {
        if !self.engine_sides().contains(side) {
            self.remark(&format!("The options for {side} have no effect while Gambol does not play that side."));
        }
    }

    /// A script that has asked for silence reads the standard output, so its user is told beside that.
    fn remark(&mut self, line: &str) {
        if self.options.get(VERBOSITY) == Verbosity::Silent && !self.is_live {
            let _ = writeln!(io::stderr(), "gambol: {}", printable(line));
        } else {
            self.say(line);
        }
    }

    pub fn engine_sides(&self) -> Sides {
        self.options.get(ENGINE)
    }

    pub fn is_at_cap(&self) -> bool {
        let game = self.session.game();
        let cap = self.options.get(MAX_PLIES);
        cap > 0 && game.moves().len() >= cap && game.outcome().is_none()
    }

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

    /// Keeps the file in step: only an unfinished game with moves has one. Gives its name.
    pub fn save(&mut self) -> Option<String> {
        let file = self.save_file.as_mut()?;
        let game = self.session.game();
        let is_over = self.session.ending().is_some() && !self.session.has_unsaved_game();
        let is_wanted = !is_over && (game.moves().len() > 0 || *game.start() != Position::start());
        let old_name = file.name();
        let done = if is_wanted { file.write(self.scribe.text(&self.session, &self.options)) } else { file.remove() };
        let name = file.name();
        if let Err(error) = done {
            self.has_lost_a_save = true;
            self.say(&format!("The game could not be saved: {error:#}"));
            return None;
        }
        if name != old_name {
            self.say(&format!("{old_name} now holds something else, so this game is saved in {name}."));
        }
        is_wanted.then_some(name)
    }

    pub fn close(&mut self) {
        self.has_lost_a_save |= self.session.has_unsaved_game();
        if self.save().is_some() {
            self.tell(Verbosity::Normal, "The game is saved; `gambol play` resumes it.");
        }
    }

    pub fn mover(&self) -> Color {
        self.session.game().position().side_to_move()
    }

    /// The side of the person at the keyboard: of two, the one to move.
    pub fn person(&self) -> Option<Color> {
        [self.mover(), !self.mover()].into_iter().find(|&side| !self.engine_sides().contains(side))
    }

    /// Whether the engine is thinking about a move against a person.
    pub fn is_thinking_alone(&self) -> bool {
        self.session.is_busy() && self.person().is_some()
    }

    pub fn write(&self, position: &Position, mv: Move) -> String {
        position.write_move(mv, options::notation(&self.options))
    }

    pub fn board(&self) -> Board<'_> {
        let is_loaded = self.view.as_ref().is_some_and(View::is_loaded);
        let person = if is_loaded { Color::White } else { self.person().unwrap_or(Color::White) };
        let viewer = if self.is_flipped { !person } else { person };
        let session = self.view.is_none().then_some(&self.session);
        Board { game: self.shown(), session, options: &self.options, viewer, has_color: self.has_color }
    }

    /// While the board shows another position, the clocks of the game in play, which go on running.
    pub fn hidden_clocks(&self) -> Option<String> {
        if self.view.is_none() || self.session.time_to_flag().is_none() {
            return None;
        }
        let clock = |side| Some(format!("{side} {}", board::reading(self.session.clock().remaining(side)?)));
        Some(format!(
            "The clock runs for {} in your game: {}, {}.",
            self.mover(),
            clock(Color::White)?,
            clock(Color::Black)?
        ))
    }

    pub fn show_board(&mut self, least: Verbosity) {
        if self.is_live {
            return;
        }
        if self.options.get(VERBOSITY) >= least {
            self.output += &(self.board().draw() + "\n");
        }
        if let Some(clocks) = self.hidden_clocks() {
            self.say(&clocks);
        }
    }

    pub fn say(&mut self, line: &str) {
        self.tell(Verbosity::Silent, line);
    }

    fn tell(&mut self, least: Verbosity, line: &str) {
        if self.options.get(VERBOSITY) >= least {
            self.output += &(printable(line) + "\n");
        }
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }
}
