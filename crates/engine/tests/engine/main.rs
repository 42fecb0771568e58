//! The session as an embedder uses it.

mod backends;
mod endings;
mod limits;
mod needs;
mod openings;
mod personality;
mod pondering;
mod puppet;
mod records;
mod settings;
mod text;
mod verdicts;

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::sync::{Arc, Mutex};

use gambol_engine::formats::book::Book;
use gambol_engine::formats::pgn;
use gambol_engine::{Session, Storage, StorageError};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Files in memory, with a count of the times that one was opened.
#[derive(Clone, Default)]
struct Disk(Arc<Mutex<(HashMap<String, String>, u32)>>);

impl Disk {
    fn write(&self, path: &str, text: &str) -> &Self {
        self.0.lock().unwrap().0.insert(path.to_owned(), text.to_owned());
        self
    }

    fn read(&self, path: &str) -> Option<String> {
        self.0.lock().unwrap().0.get(path).cloned()
    }

    fn wipe(&self) {
        self.0.lock().unwrap().0.clear();
    }

    fn reads(&self) -> u32 {
        self.0.lock().unwrap().1
    }

    fn session(&self) -> Session {
        let mut session = gambol::session();
        session.set_storage(self.clone());
        session
    }
}

impl Storage for Disk {
    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>, StorageError> {
        let (files, reads) = &mut *self.0.lock().unwrap();
        *reads += 1;
        Ok(Box::new(Cursor::new(files.get(path).ok_or("there is no such file")?.clone())))
    }

    fn book(&self, path: &str) -> Result<Book, StorageError> {
        let file = self.open(path)?;
        Ok(Book::from_pgn(file))
    }

    fn save_game(&self, path: Option<&str>, game: &pgn::Game) -> Result<(), StorageError> {
        let path = path.ok_or("there is no usual file")?;
        self.write(path, &format!("{}{game}", self.read(path).unwrap_or_default()));
        Ok(())
    }
}
