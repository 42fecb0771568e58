//! The game, the clocks and the engine's part in them.

use gambol_board::{Game, IllegalMove, Move, Position};
use gambol_traits::{Evaluator, Score};

use super::{Role, Session};
use crate::{Clock, Ending};

impl Session {
    /// The game so far.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Starts again from the usual position, with full clocks and nothing remembered from earlier searches. The role,
    /// the pace and the options stay; the limits of depth and node rate go.
    pub fn new_game(&mut self) {
        self.set_game(Game::default());
        self.clock = Clock::new(self.clock.pace());
        (self.may_ponder, self.depth_limit, self.node_rate) = (false, None, None);
        self.reseed();
        self.forget();
    }

    /// Forgets all earlier searches, and drops the present one.
    pub fn forget(&mut self) {
        self.cancel();
        self.clear_searcher();
    }

    /// Replaces the game, and keeps the time on the clocks and what earlier searches found.
    pub fn set_game(&mut self, game: Game) {
        self.cancel();
        self.game = game;
        self.clock.restart_period();
        self.has_moved_for = [false; 2];
        self.scores.clear();
        self.position_changed();
    }

    /// Plays somebody else's move, or passes for [`Move::NULL`].
    ///
    /// # Errors
    /// If the move is illegal; nothing has changed then.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mover = self.game.position().side_to_move();
        self.game.play(mv)?;
        self.clock.press(mover);
        self.position_changed();
        (self.may_claim, self.may_ponder) = (true, true);
        if !self.confirm_guess(mv) {
            self.cancel();
        }
        Ok(())
    }

    /// Takes back so many plies. If the game has fewer, it does nothing and returns false.
    #[must_use]
    pub fn undo(&mut self, plies: usize) -> bool {
        if plies > self.game.moves().len() {
            return false;
        }
        self.cancel();
        for _ in 0..plies {
            self.game.undo();
            self.clock.take_back(self.game.position().side_to_move());
        }
        self.scores.clear();
        self.dice.roll();
        self.position_changed();
        true
    }

    fn position_changed(&mut self) {
        (self.ending, self.expected, self.may_claim) = (None, None, false);
        self.excluded.clear();
        self.is_saved = false;
    }

    /// What the engine does of its own accord.
    pub const fn role(&self) -> Role {
        self.role
    }

    /// Gives the engine a role. Told to play, it plays on if the rules allow, even after a claim or a resignation.
    pub fn set_role(&mut self, role: Role) {
        if role != self.role {
            self.cancel();
            self.clock.stop();
        }
        (self.role, self.ending, self.may_claim, self.may_ponder) = (role, None, false, true);
    }

    /// The clocks.
    pub const fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The clocks, to correct or replace. A search for a move keeps the time that it began with.
    pub const fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    /// Limits the depth of the engine's moves for this game, besides the clock and the options.
    pub const fn set_depth_limit(&mut self, plies: Option<u32>) {
        self.depth_limit = plies;
    }

    /// Counts the engine's time in nodes for this game, so many to a second.
    pub const fn set_nodes_per_second(&mut self, nodes_per_second: Option<u64>) {
        self.node_rate = nodes_per_second;
    }

    /// The moves that the engine leaves out in this position.
    pub fn excluded(&self) -> &[Move] {
        &self.excluded
    }

    /// Leaves these moves out until the position changes. With none left, analysis waits and play ignores the list.
    pub fn set_excluded(&mut self, moves: Vec<Move>) {
        self.cancel();
        self.excluded = moves;
    }

    /// The value of the game's position for the side to move, without a search.
    pub fn evaluate(&mut self) -> Score {
        self.evaluate_position(&self.game.position().clone())
    }

    /// The value of any position for its side to move, as a search from the game's position would see it.
    pub fn evaluate_position(&mut self, position: &Position) -> Score {
        self.settle_options();
        self.evaluator.set_root(self.game.position());
        self.evaluator.evaluate(position).score()
    }

    /// How the game ended, if it has.
    pub const fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Ends the game: the engine and the clocks stop, and the game is saved if the options ask for that.
    pub fn end_game(&mut self, ending: Ending) {
        self.cancel();
        self.clock.stop();
        self.ending = Some(ending);
        self.save_game();
    }
}
