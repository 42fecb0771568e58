//! `gambol rate`.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::ensure;
use gambol_arena::{GameRecord, Sprt, Standings};
use gambol_engine::text::printable;
use gambol_formats::pgn::GameView;
use serde_json::{Value, json};

use super::journal::{self, SEED_TAG};
use super::progress::note;
use super::summary::{Test, count, summary, verdict};
use crate::input::{Faults, Games, Writing};
use crate::output::{self, name};

/// The intervals of more would take minutes.
const MOST_PLAYERS: usize = 3000;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    test: Test,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut files = HashSet::new();
        for path in &self.games.files {
            ensure!(files.insert(path.canonicalize().unwrap_or(path.clone())), "{}: it is named twice", name(path));
        }
        let mut faults = Faults::default();
        let mut pile = Pile::default();
        self.games.for_each(Writing::Afterwards, &mut faults, |game| {
            pile.add(game);
            Ok(())
        })?;
        for (games, why) in [(pile.unrated, "with no result, or not two players' names"), (pile.copies, "seen before")]
        {
            if games > 0 {
                note(&format!("left out: {} {why}", count(games, "game")));
            }
        }
        ensure!(!pile.records.is_empty(), "there is no finished game to rate");

        let mut standings = Standings::default();
        standings.add_games(pile.records);
        let players = standings.players();
        ensure!(
            players.len() <= MOST_PLAYERS,
            "{} players are too many to rate; the most is {MOST_PLAYERS}",
            players.len()
        );
        let sprt = self.test.sprt(players.len())?;
        let text = match players {
            _ if self.json => output::json(&to_json(&standings, sprt)),
            [first, second] => {
                format!("{} against {}\n{}", printable(&first.name), printable(&second.name), summary(&standings, sprt))
            }
            _ => summary(&standings, sprt),
        };
        writeln!(io::stdout(), "{text}")?;
        let has_passed = sprt.is_none_or(|sprt| sprt.verdict(&standings.tally(0, 1)) == Some(true));
        Ok(if has_passed { faults.exit_code() } else { ExitCode::FAILURE })
    }
}

/// The games that count, and the number of those that do not.
#[derive(Default)]
struct Pile {
    records: Vec<GameRecord>,
    /// Of the games from `gambol match`: the seed, the round, the players and the moves.
    seen: HashSet<(String, String, [String; 2], u64)>,
    unrated: u64,
    copies: u64,
}

impl Pile {
    fn add(&mut self, game: &GameView) {
        let seed = game.tag(SEED_TAG);
        let is_cut_short = seed.is_some() && journal::is_cut_short(game);
        let (Some(record), false) = (GameRecord::of(&game.to_game()), is_cut_short) else {
            self.unrated += 1;
            return;
        };
        // Files joined twice, or two machines with one seed, would narrow the interval with no new evidence.
        if let Some(seed) = seed
            && !self.seen.insert((seed.into_owned(), record.round.clone(), record.players.clone(), digest(game)))
        {
            self.copies += 1;
            return;
        }
        self.records.push(record);
    }
}

fn digest(game: &GameView) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.start().key().hash(&mut hasher);
    game.moves().for_each(|mv| mv.hash(&mut hasher));
    hasher.finish()
}

fn to_json(standings: &Standings, sprt: Option<Sprt>) -> Value {
    // Adding zero turns a negative zero into a plain one.
    let rounded = |number: f64| (number * 100.0).round() / 100.0 + 0.0;
    let ratings = standings.ratings();
    let mut players = Vec::new();
    for (player, rating) in standings.players().iter().zip(&ratings.players) {
        let [losses, draws, wins] = player.results;
        players.push(json!({
            "name": player.name,
            "games": player.games(),
            "score": player.points(),
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "forfeits": player.forfeits,
            "elo": rounded(rating.elo),
            "interval": rating.interval.map(rounded),
            "group": rating.group,
        }));
    }
    let mut json = json!({ "games": standings.games(), "players": players, "added_draws": ratings.has_added_draws });
    if standings.players().len() == 2 {
        let tally = standings.tally(0, 1);
        json["elo"] = json!(rounded(tally.elo()));
        json["interval"] = json!(tally.interval().map(rounded));
        json["normalized_elo"] = json!(rounded(tally.normalized_elo()));
        json["pentanomial"] = json!(tally.pairs);
        if let Some(sprt) = sprt {
            let ratio = rounded(sprt.log_likelihood_ratio(&tally));
            json["sprt"] =
                json!({ "llr": ratio, "bounds": sprt.bounds().map(rounded), "verdict": verdict(sprt, &tally) });
        }
    }
    json
}
