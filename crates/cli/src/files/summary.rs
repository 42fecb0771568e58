//! Telling the user, on standard error, what a search has kept and what it was unsure of.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};

use gambol_board::Color;
use gambol_board::internal::excerpt;
use gambol_engine::text::printable;
use gambol_formats::ErrorKind;
use gambol_formats::pgn::{Entry, Filter, GameView};

use super::spool::Copies;

const VALUES_COUNTED: usize = 1000;
const VALUES_SHOWN: usize = 8;

/// What there is to say of a game that passed the filter.
pub struct Kept {
    /// Its players that were asked for, each with the index of the filter's name.
    players: Vec<(usize, String)>,
    has_vague_date: bool,
}

impl Kept {
    pub fn of(filter: &Filter, game: &GameView) -> Self {
        let tags = game.header();
        let mut players = Vec::new();
        for (index, name) in filter.names().enumerate() {
            let found = Color::ALL.into_iter().filter_map(|side| tags.player(side)).find(|player| name.matches(player));
            players.extend(found.map(|player| (index, player.into_owned())));
        }
        Self { players, has_vague_date: filter.has_vague_date(&tags) }
    }
}

#[derive(Default)]
pub struct Summary {
    kept: u64,
    left_out: u64,
    broken: u64,
    with_vague_date: u64,
    /// By the index of the filter's name.
    players: BTreeMap<usize, Values>,
    /// By the doubt's words.
    doubts: BTreeMap<String, Values>,
    pub copies: Option<Copies>,
}

/// So many games, and how many of them have each value of a tag.
#[derive(Default)]
struct Values {
    games: u64,
    counts: BTreeMap<String, u64>,
}

impl Summary {
    /// Counts an entry that is no game. Those go to [`keep`](Self::keep).
    pub fn count_other<G>(&mut self, entry: &Entry<G>) {
        match entry {
            Entry::LeftOut(doubt) => {
                self.left_out += 1;
                if let Some(doubt) = doubt {
                    self.doubts.entry(doubt.to_string()).or_default().count(doubt.text());
                }
            }
            Entry::Fault(error) if error.kind() != ErrorKind::Io => self.broken += 1,
            Entry::Game(_) | Entry::Fault(_) | Entry::Remark(_) => {}
        }
    }

    pub fn keep(&mut self, kept: &Kept) {
        self.kept += 1;
        self.with_vague_date += u64::from(kept.has_vague_date);
        for (index, player) in &kept.players {
            self.players.entry(*index).or_default().count(Some(player));
        }
    }

    pub const fn left_out(&self) -> u64 {
        self.left_out
    }

    pub fn tell_total(&self) {
        let dropped = self.copies.map_or(0, |copies| copies.dropped);
        let mut line = format!("kept {} of {}", self.kept - dropped, games(self.kept + self.left_out + self.broken));
        for (count, what) in [(dropped, "dropped as copies"), (self.broken, "broken")] {
            if count > 0 {
                line = format!("{line}, {count} {what}");
            }
        }
        tell(line);
    }

    pub fn tell_details(&self, filter: &Filter) {
        for (index, name) in filter.names().enumerate() {
            match self.players.get(&index) {
                Some(found) if found.counts.keys().any(|player| player != name.as_str()) => {
                    tell(format_args!("`{}` matched{found}", name.as_str()));
                }
                _ => {}
            }
        }
        if self.with_vague_date > 0 {
            tell(format_args!("kept {} with a date too vague to be sure of", games(self.with_vague_date)));
        }
        if let Some(Copies { kept_for_notes: count @ 1.., .. }) = self.copies {
            tell(format_args!("kept {} twice, as each copy has notes of its own", games(count)));
        }
        for (doubt, values) in &self.doubts {
            tell(format_args!("left out {} {doubt}{values}", games(values.games)));
        }
    }
}

impl Values {
    fn count(&mut self, value: Option<&str>) {
        self.games += 1;
        let Some(value) = value else { return };
        if let Some(count) = self.counts.get_mut(value) {
            *count += 1;
        } else if self.counts.len() < VALUES_COUNTED {
            self.counts.insert(value.to_owned(), 1);
        }
    }
}

impl Display for Values {
    /// The commonest values, after a colon.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values: Vec<_> = self.counts.iter().collect();
        values.sort_by_key(|&(_, count)| Reverse(count));
        for (index, (value, count)) in values.iter().take(VALUES_SHOWN).enumerate() {
            write!(f, "{} \"{}\" ({count})", if index == 0 { ":" } else { "," }, excerpt(value))?;
        }
        if values.len() > VALUES_SHOWN { f.write_str(" and others") } else { Ok(()) }
    }
}

/// `1 game`, `2 games`.
pub fn games(count: u64) -> String {
    format!("{count} {}", if count == 1 { "game" } else { "games" })
}

pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}
