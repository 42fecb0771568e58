//! A game that is being looked through.

use gambol_board::Game;

/// A game, stopped at one of its positions.
pub struct View {
    /// The moves so far.
    pub past: Game,
    pub whole: Game,
    /// Who played it, if it is from a file.
    pub title: Option<String>,
}

impl View {
    pub const fn is_loaded(&self) -> bool {
        self.title.is_some()
    }

    pub fn go_to(&mut self, ply: usize) -> anyhow::Result<()> {
        self.past = Game::new(self.whole.start().clone());
        Ok(self.whole.moves().take(ply).try_for_each(|mv| self.past.play(mv))?)
    }
}
