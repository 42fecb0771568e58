//! Results in words, and the flags of the sequential test.

use std::fmt::Write;

use anyhow::{Context, ensure};
use gambol_arena::{EloScale, Player, Ratings, Sprt, Standings, Tally};
use gambol_engine::text::printable;

#[derive(Debug, clap::Args)]
pub struct Test {
    /// Tests which of two Elo leads is the likelier, as in 0,5; the command fails unless that is the higher
    #[arg(long, value_name = "LOW,HIGH", value_parser = leads, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// Those leads are in normalised Elo, as fastchess and OpenBench take them
    #[arg(long, alias = "normalised", requires = "sprt")]
    #[allow(clippy::doc_markdown, reason = "the comment is the help text")]
    normalized: bool,
    /// The test's chance of passing at the lower lead
    #[arg(long, value_name = "CHANCE", default_value_t = 0.05, requires = "sprt", value_parser = chance)]
    alpha: f64,
    /// Its chance of failing at the higher
    #[arg(long, value_name = "CHANCE", default_value_t = 0.05, requires = "sprt", value_parser = chance)]
    beta: f64,
}

impl Test {
    pub fn sprt(&self, players: usize) -> anyhow::Result<Option<Sprt>> {
        let Some((low, high)) = self.sprt else { return Ok(None) };
        ensure!(players == 2, "--sprt compares two engines, not {players}");
        let scale = if self.normalized { EloScale::Normalized } else { EloScale::Logistic };
        Ok(Some(Sprt { low, high, scale, alpha: self.alpha, beta: self.beta }))
    }
}

fn leads(text: &str) -> anyhow::Result<(f64, f64)> {
    let leads =
        text.split_once(',').and_then(|(low, high)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?)));
    let is_sane = |&(low, high): &(f64, f64)| -2000.0 < low && low < high && high < 2000.0;
    leads.filter(is_sane).context("it must be a lower and a higher Elo, as in 0,5")
}

fn chance(text: &str) -> anyhow::Result<f64> {
    text.parse().ok().filter(|&chance| 0.0 < chance && chance < 0.5).context("it must be above 0 and below 0.5")
}

/// A line for two players and a table for more, and then a line for the test.
pub fn summary(standings: &Standings, sprt: Option<Sprt>) -> String {
    let mut text = match standings.players() {
        players @ [_, _] => match_line(&standings.tally(0, 1), players),
        _ if standings.games() == 0 => "0 games".to_owned(),
        players => {
            let total = format!("{}, {}", count(standings.games(), "game"), count(forfeits(players), "forfeit"));
            table(players, &standings.ratings()) + &total
        }
    };
    if let Some(sprt) = sprt {
        let tally = standings.tally(0, 1);
        let [lower, upper] = sprt.bounds();
        let ratio = sprt.log_likelihood_ratio(&tally);
        let _ = write!(text, "\nSPRT {}: LLR {ratio:.2} ({lower:.2}, {upper:.2})", verdict(sprt, &tally));
        if sprt.scale == EloScale::Normalized {
            let _ = write!(text, ", nElo {:+.1}", tally.normalized_elo());
        }
    }
    text
}

pub fn verdict(sprt: Sprt, tally: &Tally) -> &'static str {
    sprt.verdict(tally).map_or("undecided", |has_passed| if has_passed { "passed" } else { "failed" })
}

pub fn forfeits(players: &[Player]) -> u64 {
    players.iter().map(|player| player.forfeits).sum()
}

pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn match_line(tally: &Tally, players: &[Player]) -> String {
    let mut line = format!("{tally}, pairs {:?}, {}", tally.pairs, count(forfeits(players), "forfeit"));
    let culprits = players.iter().filter(|player| player.forfeits > 0);
    let shares: Vec<_> = culprits.map(|player| format!("{} by {}", player.forfeits, printable(&player.name))).collect();
    if !shares.is_empty() {
        let _ = write!(line, " ({})", shares.join(", "));
    }
    line
}

fn table(players: &[Player], ratings: &Ratings) -> String {
    let mut rows: Vec<_> = players.iter().zip(&ratings.players).filter(|(player, _)| player.games() > 0).collect();
    rows.sort_by(|(_, first), (_, second)| first.group.cmp(&second.group).then(second.elo.total_cmp(&first.elo)));
    let mut text = "  Elo    95% interval   games   score  forfeits  name\n".to_owned();
    for (place, group) in rows.chunk_by(|(_, first), (_, second)| first.group == second.group).enumerate() {
        if place > 0 {
            text.push_str("These met none of those above, so their ratings cannot be compared:\n");
        }
        for (player, rating) in group {
            let [elo, low, high] = [rating.elo, rating.interval[0], rating.interval[1]].map(|elo| elo.round() as i32);
            let interval = format!("[{low:+}, {high:+}]");
            let games = player.games();
            let percent = 100.0 * player.points() / games as f64;
            let name = printable(&player.name);
            let _ = writeln!(
                text,
                "{elo:>+5}  {interval:>14}  {games:>6}  {percent:>5.1}%  {:>8}  {name}",
                player.forfeits
            );
        }
    }
    if ratings.has_added_draws {
        text.push_str("Some took no point from the rest, so each is rated as if it had one more draw.\n");
    }
    text
}
