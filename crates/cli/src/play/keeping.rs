//! Beginning, resuming and saving the game.

use gambol::NAME;
use gambol_board::{Color, Game, Position};
use gambol_engine::Role;
use gambol_engine::options::{GAMES_FILE, SAVE_GAMES};
use gambol_engine::text::numbered;

use super::game::Table;
use super::options::{self, CLOCK, RESUME, SAVE_FILE, Verbosity};
use super::record::Saved;
use super::save::SaveFile;
use super::setup::Setup;

impl Table {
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
}
