//! The game, the clocks and the engine's part in them.

use gambol_board::{Game, IllegalMove, Move, Position};
use gambol_traits::Score;

use super::Session;
use crate::options::SEED;
use crate::{Clock, Pace, Role};

impl Session {
    /// The game so far.
    pub const fn game(&self) -> &Game {
        self.referee.game()
    }

    /// Starts again from the usual position, with full clocks and nothing remembered from earlier searches. The role,
    /// the pace and the options stay; the limits of depth and node rate go.
    pub fn new_game(&mut self) {
        self.set_game(Game::default());
        self.set_pace(self.clock().pace());
        self.player.may_ponder = false;
        self.player.depth_limit = None;
        self.player.node_rate = None;
        self.policy.reseed(self.settings.current().get(SEED));
        self.forget();
    }

    /// Forgets all earlier searches, and drops the present one.
    pub fn forget(&mut self) {
        self.cancel();
        self.thinker.clear();
    }

    /// Replaces the game, and keeps the time on the clocks and what earlier searches found.
    pub fn set_game(&mut self, game: Game) {
        self.cancel();
        self.referee.set_game(game);
        self.player.has_moved_for = [false; 2];
        self.player.scores.clear();
        self.position_changed();
    }

    /// Plays somebody else's move, or passes for [`Move::NULL`].
    ///
    /// # Errors
    /// If the move is illegal; nothing has changed then.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.referee.play(mv)?;
        self.position_changed();
        self.player.may_claim = true;
        self.player.may_ponder = true;
        if !self.confirm_guess(mv) {
            self.cancel();
        }
        Ok(())
    }

    /// Takes back so many plies. If the game has fewer, it does nothing and returns false. A side whose flag has fallen
    /// gets the time of its last turn back.
    #[must_use]
    pub fn undo(&mut self, plies: usize) -> bool {
        if plies > self.game().moves().len() {
            return false;
        }
        self.cancel();
        self.referee.undo(plies);
        self.player.scores.clear();
        self.policy.shake_dice();
        self.position_changed();
        true
    }

    fn position_changed(&mut self) {
        self.player.leave_position();
        self.is_saved = false;
    }

    /// What the engine does of its own accord.
    pub const fn role(&self) -> Role {
        self.player.role
    }

    /// Gives the engine a role. Told to play, it plays on if the rules allow, even after a claim or a resignation.
    pub fn set_role(&mut self, role: Role) {
        if role != self.role() {
            self.cancel();
            self.referee.clock.stop();
        }
        self.referee.reopen();
        self.player.role = role;
        self.player.may_claim = false;
        self.player.may_ponder = true;
    }

    /// The clocks.
    pub const fn clock(&self) -> &Clock {
        &self.referee.clock
    }

    /// The clocks, to correct or replace. A search for a move keeps the time that it began with.
    pub const fn clock_mut(&mut self) -> &mut Clock {
        &mut self.referee.clock
    }

    /// Replaces the clocks with full ones, and counts the period's moves from here.
    pub fn set_pace(&mut self, pace: Pace) {
        self.referee.set_pace(pace);
    }

    /// Limits the depth of the engine's moves for this game, besides the clock and the options.
    pub const fn set_depth_limit(&mut self, plies: Option<u32>) {
        self.player.depth_limit = plies;
    }

    /// Counts the engine's time in nodes for this game, so many to a second.
    pub const fn set_nodes_per_second(&mut self, nodes_per_second: Option<u64>) {
        self.player.node_rate = nodes_per_second;
    }

    /// The moves that the engine leaves out in this position.
    pub fn excluded(&self) -> &[Move] {
        &self.player.excluded
    }

    /// Leaves these moves out until the position changes. With none left, analysis waits and play ignores the list.
    pub fn set_excluded(&mut self, moves: Vec<Move>) {
        self.cancel();
        self.player.excluded = moves;
    }

    /// The value of a position for its side to move, without a search. The evaluator's root is the game's position.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        self.settle_options();
        self.thinker.evaluator.set_root(self.referee.game().position());
        self.thinker.evaluator.evaluate(position).score()
    }
}
