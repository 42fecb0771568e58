//! The flags that say how games are played.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gambol_arena::{Adjudication, DrawRule, Match, Pace, TimeControl, WinRule};
use gambol_board::{Game, Position};
use gambol_engine::Storage;
use gambol_files::{Fingerprint, Job};

use crate::input::{Faults, Texts};
use crate::output::name;
use crate::settings::{self, seconds};

#[derive(Debug, clap::Args)]
pub struct Conditions {
    /// The games that two engines play, in pairs that share an opening [default: 100; with --sprt, until it is decided]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    pub games: Option<u64>,
    /// The clock in seconds, as in 8+0.08, 0+0.2, 40/60 or 2:30+1
    #[arg(long, value_name = "CLOCK", default_value = "5+0.05")]
    tc: TimeControl,
    /// The seconds for each move, in place of a clock
    #[arg(long, value_name = "SECONDS", conflicts_with_all = ["tc", "nodes", "depth"], value_parser = move_time)]
    movetime: Option<Duration>,
    /// The nodes for each move, in place of a clock
    #[arg(long, value_name = "N", conflicts_with_all = ["tc", "depth"], value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The plies for each move, in place of a clock
    #[arg(long, value_name = "N", conflicts_with = "tc", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The seconds by which an engine may overstep its time
    #[arg(long, value_name = "SECONDS", default_value = "0.025", value_parser = margin)]
    time_margin: Duration,
    /// EPD or PGN to open from, in place of random moves
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// For the order of the openings; give each machine its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
    /// Appends all that is said to and by the engines' programs, their standard error too
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// The seconds that an engine may take to start
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub start_time: Duration,
    /// Plays on when an engine seems to complain of an option, or overruns its nodes or depth
    #[arg(long)]
    pub lenient: bool,
    #[command(flatten)]
    pub texts: Texts,
    #[command(flatten)]
    endings: Endings,
}

/// When a game ends early.
#[derive(Debug, clap::Args)]
struct Endings {
    /// Ends no game by the engines' scores
    #[arg(long, help_heading = ENDINGS, conflicts_with_all = ["win_score", "win_moves", "draw_score", "draw_moves", "draw_after"])]
    play_out: bool,
    /// A game is won when both engines see a lead of so many centipawns
    #[arg(long, help_heading = ENDINGS, value_name = "CP", default_value_t = WinRule::USUAL.score, value_parser = clap::value_parser!(i32).range(1..))]
    win_score: i32,
    /// ... for so many moves each; 0 turns the rule off
    #[arg(long, help_heading = ENDINGS, value_name = "N", default_value_t = WinRule::USUAL.moves)]
    win_moves: u32,
    /// A game is drawn when neither engine sees a lead of more centipawns than this
    #[arg(long, help_heading = ENDINGS, value_name = "CP", default_value_t = DrawRule::USUAL.score, value_parser = clap::value_parser!(i32).range(0..))]
    draw_score: i32,
    /// ... for so many moves each; 0 turns the rule off
    #[arg(long, help_heading = ENDINGS, value_name = "N", default_value_t = DrawRule::USUAL.moves)]
    draw_moves: u32,
    /// ... and each has made so many moves since the opening
    #[arg(long, help_heading = ENDINGS, value_name = "N", default_value_t = DrawRule::USUAL.after)]
    draw_after: u32,
    /// A game is drawn after so many moves
    #[arg(long, help_heading = ENDINGS, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    /// A game is decided when it enters the Syzygy tables in these folders; the engines are not given them
    #[arg(long, help_heading = ENDINGS, value_name = "FOLDERS", visible_alias = "tables")]
    syzygy_path: Option<String>,
}

const ENDINGS: &str = "Adjudication";

impl Conditions {
    pub fn pairs(&self) -> u64 {
        self.games.unwrap_or(100).div_ceil(2)
    }

    pub fn pace(&self) -> Pace {
        let fixed = self.nodes.map(Pace::Nodes).or(self.depth.map(Pace::Depth)).or(self.movetime.map(Pace::MoveTime));
        fixed.unwrap_or(Pace::Clock(self.tc))
    }

    /// The openings in which there is a game to play; none if no file is named.
    pub fn book(&self, faults: &mut Faults) -> anyhow::Result<Vec<Position>> {
        let Some(path) = &self.openings else { return Ok(Vec::new()) };
        let mut book = self.texts.openings(Some(path), faults)?;
        ensure!(!book.is_empty(), "{}: it holds no position", name(path));
        book.retain(|position| {
            let game = Game::new(position.clone());
            game.outcome().is_none() && game.claimable_draw().is_none()
        });
        ensure!(!book.is_empty(), "{}: the game is over in every one of its positions", name(path));
        Ok(book)
    }

    /// Adds all that bears on the results.
    pub fn describe(&self, job: Job, book: &[Position]) -> Job {
        let mut job = job.setting("the limit", self.pace()).setting("--seed", self.seed);
        job = job.setting("--time-margin", self.time_margin.as_secs_f64());
        if !book.is_empty() {
            let keys: Vec<u8> = book.iter().flat_map(|position| position.polyglot_key().to_le_bytes()).collect();
            job = job.input("--openings", "the book", Fingerprint::of_bytes(&keys));
        }
        self.endings.describe(job)
    }

    pub fn to_match(&self, book: Vec<Position>) -> anyhow::Result<Match> {
        let contest = Match::new(self.pace()).openings(book).seed(self.seed).jobs(self.jobs.into());
        Ok(contest.time_margin(self.time_margin).adjudication(self.endings.adjudication()?))
    }
}

impl Endings {
    fn adjudication(&self) -> anyhow::Result<Adjudication> {
        let mut rules = Adjudication::NONE;
        if !self.play_out && self.win_moves > 0 {
            rules.win = Some(WinRule { score: self.win_score, moves: self.win_moves });
        }
        if !self.play_out && self.draw_moves > 0 {
            rules.draw = Some(DrawRule { score: self.draw_score, moves: self.draw_moves, after: self.draw_after });
        }
        rules.max_moves = self.max_moves;
        if let Some(folders) = &self.syzygy_path {
            let mut damage = None;
            let tables = settings::files().tablebase(folders, &mut |fault| damage = Some(fault));
            let tables = tables.map_err(|error| anyhow::anyhow!("--syzygy-path: {error}"))?;
            if let Some(fault) = damage {
                bail!("--syzygy-path: {}", fault.split("; ").next().unwrap_or_default());
            }
            rules.tables = Some(tables);
        }
        Ok(rules)
    }

    fn describe(&self, job: Job) -> Job {
        let mut job = job
            .setting("--play-out", self.play_out)
            .setting("--win-score", self.win_score)
            .setting("--win-moves", self.win_moves)
            .setting("--draw-score", self.draw_score)
            .setting("--draw-moves", self.draw_moves)
            .setting("--draw-after", self.draw_after);
        if let Some(moves) = self.max_moves {
            job = job.setting("--max-moves", moves);
        }
        if let Some(folders) = &self.syzygy_path {
            job = job.setting("--syzygy-path", folders);
        }
        job
    }
}

pub fn move_time(text: &str) -> anyhow::Result<Duration> {
    let is_sane = |time: &Duration| time.as_millis() > 0 && time.as_secs() < 1 << 24;
    seconds(text).ok().filter(is_sane).context("it must be seconds, from 0.001 up")
}

/// Other runners take milliseconds here, and 250 seconds would quietly do away with the clock.
fn margin(text: &str) -> anyhow::Result<Duration> {
    seconds(text).ok().filter(|margin| margin.as_secs() < 10).context("it must be seconds, under 10, as in 0.25")
}
