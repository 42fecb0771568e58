//! Looking at other positions while the game in play stays as it is.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use gambol_board::{Game, Move};
use gambol_engine::text::{excerpt, numbered};
use gambol_formats::pgn::Reader;

use super::game::Table;
use super::options::{self, Verbosity};
use super::view::View;
use super::words;

#[expect(clippy::unnecessary_wraps, reason = "they are actions")]
impl Table {
    /// The game up to the position on the board.
    pub fn shown(&self) -> &Game {
        self.view.as_ref().map_or(self.session.game(), |view| &view.past)
    }

    /// The game on the board, with its later moves.
    pub fn whole(&self) -> &Game {
        self.view.as_ref().map_or(self.session.game(), |view| &view.whole)
    }

    pub fn flip(&mut self, _: &str) -> anyhow::Result<()> {
        self.is_flipped ^= true;
        self.show_board(Verbosity::Normal);
        Ok(())
    }

    pub fn load(&mut self, arguments: &str) -> anyhow::Result<()> {
        ensure!(!arguments.is_empty() && arguments != "-", ":load takes the name of a PGN file");
        let (path, number) = path_and_number(arguments);
        let mut games = Reader::new(self.texts.open(path.as_ref())?);
        let game = number.checked_sub(1).and_then(|index| games.nth(index));
        let game = game.with_context(|| format!("{} has no game {number}", excerpt(path)))?;
        let game = game.map_err(|error| anyhow!("{}:{error}", excerpt(path)))?;
        let [white, black] = ["White", "Black"].map(|side| game.tag(side).unwrap_or("?"));
        let title = format!("{white} - {black}, {}", game.result());
        let whole = game.replay()?;
        self.say(&format!(
            "{title}. :forward and :back step through its {} plies; :game returns.",
            whole.moves().len()
        ));
        self.view = Some(View { past: Game::new(whole.start().clone()), whole, title: Some(title) });
        self.show_board(Verbosity::Normal);
        Ok(())
    }

    pub fn back(&mut self, plies: &str) -> anyhow::Result<()> {
        let ply = self.shown().moves().len();
        self.look_at(ply.saturating_sub(words::plies("back", plies, 1)?))
    }

    pub fn forward(&mut self, plies: &str) -> anyhow::Result<()> {
        let ply = self.shown().moves().len();
        self.look_at(ply.saturating_add(words::plies("forward", plies, 1)?))
    }

    pub fn return_to_game(&mut self, _: &str) -> anyhow::Result<()> {
        self.view = None;
        self.show_board(Verbosity::Normal);
        Ok(())
    }

    fn look_at(&mut self, ply: usize) -> anyhow::Result<()> {
        let own = || View { past: Game::default(), whole: self.session.game().clone(), title: None };
        let mut view = self.view.take().unwrap_or_else(own);
        view.go_to(ply)?;
        self.view = (view.is_loaded() || ply < view.whole.moves().len()).then_some(view);
        self.show_board(Verbosity::Normal);
        if !self.is_live {
            self.say(&self.caption());
        }
        Ok(())
    }

    /// The move that led to the position on the board, with what a review said of it.
    pub fn caption(&self) -> String {
        let mut before = self.shown().clone();
        let Some(mv): Option<Move> = before.undo() else { return "The start.".to_owned() };
        let text = numbered(before.position(), [mv], options::notation(&self.options));
        let verdict = self.analyst.verdicts(self.whole()).get(before.moves().len());
        let remark = verdict.and_then(|verdict| Some(format!("{} {}", verdict.mistake?.symbol(), verdict.comment()?)));
        text + &remark.unwrap_or_default()
    }
}

/// A number at the end counts the file's games, unless it is part of the file's name.
fn path_and_number(arguments: &str) -> (&str, usize) {
    if !Path::new(arguments).exists()
        && let Some((path, number)) = arguments.rsplit_once(' ')
        && let Ok(number) = number.parse()
    {
        return (path.trim(), number);
    }
    (arguments, 1)
}
