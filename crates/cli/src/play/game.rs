//! The state of a terminal game: whose turn it is, and what is shown.

use std::collections::HashSet;
use std::io;

use gambol_board::{Color, Move, Position};
use gambol_engine::options::Options;
use gambol_engine::text::printable;
use gambol_engine::{Role, Session, Thought};

use super::analyst::Analyst;
use super::board::{self, Board};
use super::options::{self, ENGINE, MAX_PLIES, Sides, VERBOSITY, Verbosity};
use super::record::Scribe;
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
    pub save_file: Option<SaveFile>,
    pub scribe: Scribe,
    pub last_thought: Option<Box<Thought>>,
    pub remarks_made: HashSet<&'static str>,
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
            remarks_made: HashSet::new(),
            has_color: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            output: String::new(),
        }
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

    pub fn engine_sides(&self) -> Sides {
        self.options.get(ENGINE)
    }

    pub fn is_at_cap(&self) -> bool {
        let game = self.session.game();
        let cap = self.options.get(MAX_PLIES);
        cap > 0 && game.moves().len() >= cap && game.outcome().is_none()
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

    pub fn tell(&mut self, least: Verbosity, line: &str) {
        if self.options.get(VERBOSITY) >= least {
            self.output += &(printable(line) + "\n");
        }
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }
}
