//! Reading on several threads. The input is cut between games, and the results are put back in order.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc;

use super::parser::{LOOKAHEAD, last_boundary};
use super::{Entry, GameView, Reader};
use crate::Error;

/// A part stays in a core's cache.
const PART_BYTES: usize = 256 << 10;
/// With no place to cut in this much, one thread reads the rest.
const LONGEST_PART: usize = 4 << 20;
const PARTS_PER_THREAD: usize = 4;

/// What a thread has made of a part. Its games are numbered from the part's start.
struct Mapped<T> {
    entries: Vec<Entry<(u64, T)>>,
    games: u64,
}

impl<R: Read> Reader<R> {
    /// Calls `map` for every sound game on so many threads, and `take` for every result and error on this one, in the
    /// order of the file. `take` is given the game's number, which `map` cannot know yet.
    ///
    /// ```
    /// let reader = gambol_formats::pgn::Reader::new(&b"1. e4 e5 * 1. d4 *"[..]);
    /// let mut plies = Vec::new();
    /// reader.map_games(2, |game| game.plies(), |game| game.map(|numbered| plies.push(numbered)))?;
    /// assert_eq!(plies, [(1, 2), (2, 1)]);
    /// # Ok::<(), gambol_formats::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first that `take` gives.
    pub fn map_games<T: Send, E>(
        self,
        threads: usize,
        map: impl Fn(&GameView) -> T + Sync,
        mut take: impl FnMut(Result<(u64, T), Error>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.map_entries(threads, map, |entry| match entry {
            Entry::Game(numbered) => take(Ok(numbered)),
            Entry::Fault(error) => take(Err(error)),
            Entry::LeftOut(_) | Entry::Remark(_) => Ok(()),
        })
    }

    /// As [`map_games`](Self::map_games), with all that [`next_entry`](Self::next_entry) tells.
    ///
    /// # Errors
    /// The first that `take` gives.
    pub fn map_entries<T: Send, E>(
        mut self,
        threads: usize,
        map: impl Fn(&GameView) -> T + Sync,
        mut take: impl FnMut(Entry<(u64, T)>) -> Result<(), E>,
    ) -> Result<(), E> {
        let map = &|game: GameView| (game.number(), map(&game));
        if threads > 1
            && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
        {
            pool.in_place_scope_fifo(|scope| {
                let mut waiting = VecDeque::new();
                let mut has_more = true;
                loop {
                    while has_more && waiting.len() < PARTS_PER_THREAD * threads {
                        match self.next_part() {
                            Some(part) => {
                                let (sender, receiver) = mpsc::sync_channel(1);
                                scope.spawn_fifo(move |_| drop(sender.send(part.map_all(map))));
                                waiting.push_back(receiver);
                            }
                            None => has_more = false,
                        }
                    }
                    let Some(Ok(part)) = waiting.pop_front().map(|receiver| receiver.recv()) else { return Ok(()) };
                    for entry in part.entries {
                        take(match entry {
                            Entry::Fault(error) => Entry::Fault(error.after_games(self.games)),
                            entry => entry.map(|(number, mapped)| (number + self.games, mapped)),
                        })?;
                    }
                    self.games += part.games;
                }
            })?;
        }
        while let Some(entry) = self.next_entry() {
            take(entry.map(map))?;
        }
        Ok(())
    }

    /// None is made of the end of the input, where an error may be waiting.
    fn next_part(&mut self) -> Option<Reader<io::Empty>> {
        let mut bytes = PART_BYTES;
        while bytes <= LONGEST_PART && !self.window.is_last() {
            self.window.fill(bytes);
            let text = self.window.text();
            if let Some(at) = last_boundary(text, self.window.at()..text.len().saturating_sub(LOOKAHEAD)) {
                let mut part = Reader::of_window(self.window.split_off(at)).with_letters(self.letters);
                part.selection.clone_from(&self.selection);
                return Some(part);
            }
            bytes *= 2;
        }
        None
    }
}

impl Reader<io::Empty> {
    fn map_all<T>(mut self, map: impl Fn(GameView) -> (u64, T)) -> Mapped<T> {
        let mut entries = Vec::new();
        while let Some(entry) = self.next_entry() {
            entries.push(entry.map(&map));
        }
        Mapped { entries, games: self.games }
    }
}
