//! The course of a terminal game: whose turn it is, what is announced, and what is saved.

use gambol_board::{Color, Game, Move, Position};
use gambol_engine::options::Options;
use gambol_engine::text::{numbered, printable};
use gambol_engine::{Choice, Ending, Event, NAME, Role, Session, Source, Thought};

use super::analyst::Analyst;
use super::board::Board;
use super::options::{self, CLOCK, ENGINE, MAX_PLIES, RESUME, SAVE_FILE, Verbosity};
use super::record::{Saved, Scribe, Setup};
use super::save::SaveFile;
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
            has_color: anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never,
            output: String::new(),
        }
    }

    /// Resumes the saved game, unless a start is given. `flags` count for more than what that game remembers.
    pub fn open(&mut self, start: Option<Position>, flags: &Setup) -> anyhow::Result<()> {
        self.tell(Verbosity::Normal, &format!("{NAME}. Type a move, or ? for help."));
        self.save_file = match self.options[SAVE_FILE].text() {
            "" => SaveFile::usual()
                .map_err(|error| self.say(&format!("This game will not be saved as it goes: {error:#}")))
                .ok(),
            path => Some(SaveFile::named(path.as_ref(), self.session.options()["GamesFile"].text().as_ref())?),
        };
        match self.find_saved_game()?.filter(|_| start.is_none() && self.options[RESUME].is_on()) {
            Some(saved) => self.resume(&saved, flags)?,
            None => self.restart(Game::new(start.unwrap_or_default()))?,
        }
        self.tell_ratings();
        Ok(())
    }

    fn find_saved_game(&mut self) -> anyhow::Result<Option<Saved>> {
        let Some(file) = &mut self.save_file else { return Ok(None) };
        let (saved, remark) = match file.read() {
            Some(Ok(saved)) if saved.has_notes => {
                let annotated = file.name();
                file.move_on();
                (
                    Some(saved),
                    format!("{annotated} has notes, and stays as it is. The game is saved in {}.", file.name()),
                )
            }
            Some(Err(damage)) => {
                let name = file.set_aside("damaged")?.unwrap_or_default();
                (None, format!("The saved game is damaged ({damage:#}). It is now {name}."))
            }
            saved => return saved.transpose(),
        };
        self.say(&remark);
        Ok(saved)
    }

    fn resume(&mut self, saved: &Saved, flags: &Setup) -> anyhow::Result<()> {
        let course = |table: &Self| {
            let setup = Setup::of(&table.session, &table.options);
            (setup.engine, setup.by_side, [ENGINE, CLOCK].map(|name| table.options[name].clone()))
        };
        saved.setup.apply(&mut self.session, &mut self.options)?;
        let (as_saved, clock) = (course(self), self.options[CLOCK].clone());
        saved.setup.clone().followed_by(flags).apply(&mut self.session, &mut self.options)?;
        if course(self) != as_saved
            && let Some(name) = self.set_aside()?
        {
            self.say(&format!("The flags change this game's settings. As it was, it is kept in {name}."));
        }
        self.set_up(saved.game.clone())?;
        for (side, time) in Color::ALL.into_iter().zip(saved.clocks) {
            if let Some(time) = time.filter(|_| self.options[CLOCK] == clock) {
                self.session.clock_mut().set_remaining(side, time);
            }
        }
        let moves = numbered(saved.game.start(), saved.game.moves(), options::notation(&self.options));
        self.tell(Verbosity::Normal, &format!("Resuming the game (:restart begins a new one): {moves}"));
        self.carry_on();
        Ok(())
    }

    /// Begins another game. An unfinished one is set aside.
    pub fn restart(&mut self, game: Game) -> anyhow::Result<()> {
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

    #[expect(clippy::needless_pass_by_value, reason = "the game becomes the session's")]
    fn set_up(&mut self, game: Game) -> anyhow::Result<()> {
        self.session.set_role(Role::Idle);
        self.session.new_game();
        self.session.set_game(Game::new(game.start().clone()));
        self.session.set_pace(options::pace(self.options[CLOCK].text())?);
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
        let role = match options::engine_sides(&self.options) {
            _ if self.is_at_cap() => Role::Idle,
            [true, true] => Role::BothSides,
            [true, false] => Role::Player(Color::White),
            [false, true] => Role::Player(Color::Black),
            [false, false] => Role::Referee,
        };
        if role != self.session.role() && self.session.ending().is_none() {
            self.session.set_role(role);
        }
    }

    pub fn tell_ratings(&mut self) {
        for (side, is_engine) in Color::ALL.into_iter().zip(options::engine_sides(&self.options)) {
            if let Some(rating) = self.session.rating(side).filter(|_| is_engine) {
                self.tell(Verbosity::Normal, &format!("Gambol has {side}, at a rating of about {rating}."));
            }
        }
    }

    pub fn is_at_cap(&self) -> bool {
        let (game, cap) = (self.session.game(), self.options[MAX_PLIES].number() as usize);
        cap > 0 && game.moves().len() >= cap && game.outcome().is_none()
    }

    /// Handles the next event, waiting for it if `patient`, and tells whether there was one.
    pub fn step(&mut self, patient: bool) -> bool {
        self.session.call_flag();
        let Some(event) = (if patient { self.session.wait() } else { self.session.poll() }) else {
            return self.hear_analyst(patient);
        };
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
            Event::Trouble(cause) => self.say(&cause),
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
        // Whoever is reading another game is not torn from it.
        let loaded = self.view.take().filter(View::is_loaded);
        self.carry_on();
        self.view = loaded;
    }

    fn describe(&self, thought: &Thought) -> String {
        let Some(line) = thought.lines.first() else { return String::new() };
        let moves = numbered(&thought.position, line.moves().iter().copied(), options::notation(&self.options));
        let (nodes, seconds) = (thought.report.nodes(), thought.report.elapsed().as_secs_f64());
        format!("{} at depth {}, {nodes} nodes, {seconds:.2} s: {moves}", line.score(), line.depth())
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
        let (file, game) = (self.save_file.as_mut()?, self.session.game());
        let is_over = self.session.ending().is_some() && !self.session.has_unsaved_game();
        let is_wanted = !is_over && (game.moves().len() > 0 || *game.start() != Position::start());
        let old_name = file.name();
        let done = if is_wanted { file.write(self.scribe.text(&self.session, &self.options)) } else { file.remove() };
        let name = file.name();
        if let Err(error) = done {
            self.has_lost_a_save = true;
            self.say(&format!("The game could not be saved: {error:#}"));
            return None;
        } else if name != old_name {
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
        [self.mover(), !self.mover()].into_iter().find(|side| !options::engine_sides(&self.options)[side.index()])
    }

    /// Whether the engine is thinking about a move against a person.
    pub fn is_thinking_alone(&self) -> bool {
        self.session.is_busy() && self.person().is_some()
    }

    pub fn write(&self, position: &Position, mv: Move) -> String {
        position.write_move(mv, options::notation(&self.options))
    }

    pub fn board(&self) -> Board<'_> {
        let person = self.person().filter(|_| !self.view.as_ref().is_some_and(View::is_loaded)).unwrap_or(Color::White);
        let viewer = if self.is_flipped { !person } else { person };
        let session = self.view.is_none().then_some(&self.session);
        Board { game: self.shown(), session, options: &self.options, viewer, has_color: self.has_color }
    }

    pub fn show_board(&mut self, least: Verbosity) {
        if !self.is_live && options::verbosity(&self.options) >= least {
            self.output += &(self.board().draw() + "\n");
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
