//! Keeping a match's games, so that it can resume.
//!
//! The games are the checkpoint. Each has a tag with a digest of all that the match was started with, so a match finds
//! its own among any others, and no stop can leave a game counted but not written, or written twice.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gambol_arena::{Fixture, GameRecord, Pair};
use gambol_files::{FileKind, Fingerprint, Job, Output};
use gambol_formats::ErrorKind;
use gambol_formats::pgn::{Extras, Filter, GameView, Reader};

use super::progress::note;
use crate::input::Texts;
use crate::output::{Force, name};
use crate::settings;

pub const MATCH_TAG: &str = "MatchId";
pub const SEED_TAG: &str = "MatchSeed";
/// For how long a stopped match that has no file of the user's can be resumed.
const SHELF_LIFE: Duration = Duration::from_hours(30 * 24);

/// A game's `Round` tag, and the names of White and Black.
type Key = (String, [String; 2]);

enum Store {
    /// The file of `--pgn`. While the match is unfinished, its job is recorded beside it, unless it is a stream.
    Given {
        games: Output,
        record: Option<Output>,
    },
    /// A file in the data folder, which goes when the match is finished.
    Own(Output),
    None,
}

pub struct Journal {
    store: Store,
    job: Job,
    id: String,
    seed: u64,
    is_recorded: bool,
    games: HashMap<Key, GameRecord>,
}

impl Journal {
    /// Finds the games that earlier runs of this job have played.
    pub fn open(pgn: Option<Output>, job: Job, seed: u64, force: Force) -> anyhow::Result<Self> {
        let id = format!("{:08x}", Fingerprint::of_bytes(job.to_string().as_bytes()).checksum);
        let store = match pgn {
            Some(games) => Store::Given { record: claim_record(games.path(), &job, force)?, games },
            None => own_file(&id).map_or_else(
                |error| {
                    note(&format!("this match cannot be resumed without --pgn: {error}"));
                    Store::None
                },
                Store::Own,
            ),
        };
        let mut journal = Self { store, job, id, seed, is_recorded: false, games: HashMap::new() };
        if let Some(path) = journal.path().filter(|path| has_contents(path)).map(Path::to_owned) {
            journal.read(&path)?;
            if journal.games.is_empty() {
                note(&format!("{}: its games are of other matches, and are not counted", name(&path)));
            }
        }
        Ok(journal)
    }

    /// Where the games are kept, if they can be read back.
    pub fn path(&self) -> Option<&Path> {
        match &self.store {
            Store::Given { games, record: Some(_) } | Store::Own(games) => Some(games.path()),
            Store::Given { record: None, .. } | Store::None => None,
        }
    }

    fn read(&mut self, path: &Path) -> anyhow::Result<()> {
        let filter = Filter::new().tag(MATCH_TAG, &self.id);
        let mut reader = Reader::new(Texts::default().open(path)?).with_filter(filter);
        while let Some(game) = reader.next_view() {
            match game {
                Ok(game) if !is_cut_short(&game) => {
                    self.games.extend(GameRecord::of(&game.to_game()).map(|record| (key(&record), record)));
                }
                Err(error) if error.kind() == ErrorKind::Io => anyhow::bail!("{}:{error}", name(path)),
                _ => {}
            }
        }
        Ok(())
    }

    /// The rounds up to the last in which a game has been played.
    pub fn rounds_begun(&self) -> u64 {
        self.games.keys().filter_map(|(round, _)| round.split('.').next()?.parse().ok()).max().unwrap_or(0)
    }

    /// Both games of a fixture, if they have been played.
    pub fn pair(&self, fixture: &Fixture, names: &[String]) -> Option<[GameRecord; 2]> {
        let [first, second] = fixture.engines.map(|engine| &names[engine]);
        let game = |number, white: &String, black: &String| {
            self.games.get(&(format!("{}.{number}", fixture.round + 1), [white.clone(), black.clone()])).cloned()
        };
        Some([game(1, first, second)?, game(2, second, first)?])
    }

    /// Writes a pair, but for a game of it that was written just before a power cut.
    pub fn add(&mut self, pair: &Pair) -> anyhow::Result<()> {
        let mut text = String::new();
        let mut added = Vec::new();
        for game in pair {
            let Some(record) = GameRecord::of(&game.pgn) else { anyhow::bail!("the engines need names: add |name=") };
            if self.games.contains_key(&key(&record)) {
                continue;
            }
            let mut pgn = game.pgn.clone();
            pgn.set_tag(MATCH_TAG, &self.id);
            pgn.set_tag(SEED_TAG, &self.seed.to_string());
            if let Store::Own(_) = self.store {
                pgn.strip(Extras::COMMENTS);
            }
            text.push_str(&pgn.to_string());
            added.push((key(&record), record));
        }
        if let Store::Given { record: Some(record), .. } = &self.store
            && !self.is_recorded
        {
            self.job.record_in(record)?;
            self.is_recorded = true;
        }
        if let Store::Given { games, .. } | Store::Own(games) = &self.store {
            games.append(&text)?;
        }
        self.games.extend(added);
        Ok(())
    }

    /// Removes what only served to resume.
    pub fn finish(self) {
        let spent = match &self.store {
            // The record may be that of a later match, which is still unfinished.
            Store::Given { record: Some(record), .. } if self.job.is_recorded_in(record).unwrap_or(false) => record,
            Store::Own(games) => games,
            Store::Given { .. } | Store::None => return,
        };
        let _ = fs::remove_file(spent.path());
    }
}

/// Whether a match's game lacks moves that it was written with.
pub fn is_cut_short(game: &GameView) -> bool {
    game.tag("PlyCount").and_then(|plies| plies.parse().ok()) != Some(game.plies())
}

fn key(record: &GameRecord) -> Key {
    (record.round.clone(), record.players.clone())
}

fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// It is refused if the games are those of another match that is unfinished, which was most likely meant.
fn claim_record(games: &Path, job: &Job, force: Force) -> anyhow::Result<Option<Output>> {
    if games.starts_with("/dev") || (games.exists() && !games.is_file()) {
        return Ok(None);
    }
    let record = force.claim(&games.with_added_extension("job"), FileKind::Job, [games])?;
    if has_contents(games) {
        job.is_recorded_in(&record)?;
    }
    Ok(Some(record))
}

fn own_file(id: &str) -> anyhow::Result<Output> {
    let folder: PathBuf = settings::files().data_file("stopped-matches")?;
    fs::create_dir_all(&folder)?;
    for file in fs::read_dir(&folder)?.flatten() {
        let age = file.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > SHELF_LIFE) {
            let _ = fs::remove_file(file.path());
        }
    }
    Ok(Output::new(folder.join(format!("{id}.pgn")), FileKind::Games)?.locked()?)
}
