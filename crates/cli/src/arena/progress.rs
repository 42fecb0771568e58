//! What is shown while games are played.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use gambol_arena::Pair;
use gambol_board::Color;
use gambol_engine::text::printable;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// How often the figures are written where there is no terminal to redraw them on.
const LINE_TIME: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    start: Instant,
    last_line: Instant,
    /// The games that an earlier run played, which took none of this run's time.
    games_before: u64,
}

impl Progress {
    pub fn new(games_before: u64) -> Self {
        let style = ProgressStyle::with_template("{msg}\n{wide_bar} {prefix}");
        let bar = ProgressBar::new(1).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let bar = bar.with_message("playing").with_finish(ProgressFinish::AndClear);
        bar.tick();
        Self { bar, start: Instant::now(), last_line: Instant::now(), games_before }
    }

    /// `games_left` is none while it cannot be guessed.
    pub fn show(&mut self, figures: &str, games: u64, games_left: Option<u64>) {
        let seconds_a_game = self.start.elapsed().as_secs_f64() / (games - self.games_before) as f64;
        let time_left = games_left.and_then(|left| Duration::try_from_secs_f64(seconds_a_game * left as f64).ok());
        let time_left =
            time_left.map_or("time left unknown".to_owned(), |time| format!("{} left", HumanDuration(time)));
        if !self.bar.is_hidden() {
            self.bar.set_length(games + games_left.unwrap_or(games));
            self.bar.set_position(games);
            self.bar.set_prefix(time_left);
            self.bar.set_message(figures.to_owned());
            self.bar.force_draw();
        } else if self.last_line.elapsed() >= LINE_TIME {
            self.last_line = Instant::now();
            self.say(&format!("{figures}; {time_left}"));
        }
    }

    pub fn report_forfeits(&self, pair: &Pair) {
        for game in pair {
            let Some((culprit, fault)) = &game.fault else { continue };
            let side: Color = if *culprit == 0 { game.first_side } else { !game.first_side };
            let [name, round] = [&side.to_string(), "Round"].map(|tag| game.pgn.tag(tag).unwrap_or_default());
            self.say(&printable(&format!("round {round}: {name} forfeits: {fault}")));
        }
    }

    pub fn say(&self, text: &str) {
        self.bar.suspend(|| note(text));
    }
}

/// Says something on standard error. The games matter more than that it is heard.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}
