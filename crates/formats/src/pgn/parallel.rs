//! Reading on several threads. The input is cut between games, and the results are put back in order.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc;

use super::parser::{LOOKAHEAD, last_boundary};
use super::{GameView, Reader};
use crate::Error;

/// A part stays in a core's cache.
const PART_BYTES: usize = 256 << 10;
/// With no place to cut in this much, one thread reads the rest.
const LONGEST_PART: usize = 4 << 20;
const PARTS_PER_THREAD: usize = 4;

/// Each result with its game's number within the part, and the number of games in the part.
type Harvest<T> = (Vec<Result<(u64, T), Error>>, u64);

impl<R: Read> Reader<R> {
    /// Calls `map` for every sound game on so many threads, and `take` for every result and error on this one, in the
    /// order of the file. `take` is given the game's number, which `map` cannot know yet.
    ///
    /// ```
    /// let (reader, mut plies) = (gambol_formats::pgn::Reader::new(&b"1. e4 e5 * 1. d4 *"[..]), Vec::new());
    /// reader.map_games(2, |game| game.plies(), |game| game.map(|numbered| plies.push(numbered)))?;
    /// assert_eq!(plies, [(1, 2), (2, 1)]);
    /// # Ok::<(), gambol_formats::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first that `take` gives.
    pub fn map_games<T: Send, E>(
        mut self,
        threads: usize,
        map: impl Fn(&GameView) -> T + Sync,
        mut take: impl FnMut(Result<(u64, T), Error>) -> Result<(), E>,
    ) -> Result<(), E> {
        if threads > 1
            && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
        {
            pool.in_place_scope_fifo(|scope| {
                let (mut waiting, mut has_more, map) = (VecDeque::new(), true, &map);
                loop {
                    while has_more && waiting.len() < PARTS_PER_THREAD * threads {
                        has_more = self.next_part().is_some_and(|part| {
                            let (sender, harvest) = mpsc::sync_channel(1);
                            scope.spawn_fifo(move |_| drop(sender.send(part.harvest(map))));
                            waiting.push_back(harvest);
                            true
                        });
                    }
                    let Some(Ok((results, games))) = waiting.pop_front().map(|harvest| harvest.recv()) else {
                        return Ok(());
                    };
                    for result in results {
                        let result = result.map(|(number, mapped)| (number + self.games, mapped));
                        take(result.map_err(|error| error.after_games(self.games)))?;
                    }
                    self.games += games;
                }
            })?;
        }
        while let Some(game) = self.next_view() {
            take(game.map(|game| (game.number(), map(&game))))?;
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
                part.filter.clone_from(&self.filter);
                return Some(part);
            }
            bytes *= 2;
        }
        None
    }
}

impl Reader<io::Empty> {
    fn harvest<T>(mut self, map: impl Fn(&GameView) -> T) -> Harvest<T> {
        let mut results = Vec::new();
        while let Some(game) = self.next_view() {
            results.push(game.map(|game| (game.number(), map(&game))));
        }
        (results, self.games)
    }
}
