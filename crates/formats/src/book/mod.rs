//! Opening books: Belofte's text books, Polyglot's `.bin` files and PGN databases, behind one probe.
//!
//! ```
//! use gambol_board::Position;
//! use gambol_formats::{book::Builder, pgn};
//!
//! let mut builder = Builder::new();
//! let mut games = pgn::Reader::new(&b"1. e4 e5 1-0  1. d4 d5 0-1"[..]);
//! while let Some(game) = games.next_view() {
//!     builder.add(&game?);
//! }
//! let book = builder.build();
//! let start = Position::start();
//! assert_eq!(book.probe(&start).len(), 2);
//! assert_eq!(book.choose(&start, 7), start.parse_move("e4").ok());
//! # Ok::<(), gambol_formats::Error>(())
//! ```

mod builder;
#[cfg(feature = "compression")]
mod cache;
mod database;
#[cfg(feature = "compression")]
mod file;
mod outline;
mod polyglot;
mod statistics;
mod tally;
mod text;

use std::fmt;
use std::io::{self, Read};

pub use builder::{Builder, Counts, Variations};
use gambol_board::{IllegalMove, Move, PackedMove, Position};
pub use polyglot::looks_like_polyglot;
pub use statistics::Statistics;

use self::database::Database;
use self::polyglot::Polyglot;
use self::statistics::Table;
use crate::{Encoding, Error};

/// How a book knows a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Match {
    /// It was played in this position.
    Direct,
    /// It was played in this position with the colours exchanged.
    Flipped,
    /// It leads to a position of a PGN database.
    Joining,
}

/// A legal move that a book knows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// Its share of the choices; at 0 it is never chosen.
    pub weight: u64,
    /// How it has done, for the colours of the position probed. Polyglot books do not say.
    pub statistics: Option<Statistics>,
    /// How it was found.
    pub found: Match,
    /// In a PGN database, the names of the first few games or openings that have it.
    pub names: Vec<String>,
}

impl BookMove {
    /// Its weight, results and names, in words.
    pub fn details(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            write!(f, "weight {}", self.weight)?;
            if let Some(Statistics { played, white_wins, black_wins, draws, repertoires, .. }) = self.statistics {
                write!(f, ", played {played}")?;
                if played > 0 {
                    write!(f, ", White won {white_wins}, Black won {black_wins}, drawn {draws}")?;
                }
                if repertoires > 0 {
                    write!(f, ", repertoire lines {repertoires}")?;
                }
            }
            match self.found {
                Match::Direct => {}
                Match::Flipped => f.write_str(", with colours exchanged")?,
                Match::Joining => f.write_str(", joining")?,
            }
            if self.names.is_empty() { Ok(()) } else { write!(f, ": {}", self.names.join("; ")) }
        })
    }
}

/// One move of a book, as [`Book::entries`] lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The [key](Position::polyglot_key) of the position.
    pub polyglot_key: u64,
    /// The position. A Polyglot book does not hold it.
    pub position: Option<Position>,
    /// The move.
    pub mv: PackedMove,
    /// Its share of the choices.
    pub weight: u64,
}

#[expect(clippy::large_enum_variant, reason = "there is one for a whole book")]
enum Kind {
    /// With the text, which alone has the positions.
    Text(Table, Vec<u8>),
    Polyglot(Polyglot),
    Database(Database),
}

/// An opening book in memory.
///
/// ```
/// use gambol_board::Position;
/// use gambol_formats::book::Book;
///
/// let mut book = Book::from_polyglot(&[])?;
/// let start = Position::start();
/// book.add(&start, start.parse_move("c4")?, 10)?;
/// assert_eq!(book.entries().map(|entry| entry.mv.to_string()).collect::<Vec<_>>(), ["c2c4"]);
/// assert_eq!(Book::from_polyglot(&book.to_polyglot())?.probe(&start)[0].weight, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book {
    kind: Kind,
    added: Vec<(Position, Move, u16)>,
    faults: Vec<Error>,
}

impl Book {
    const fn new(kind: Kind, faults: Vec<Error>) -> Self {
        Self { kind, added: Vec::new(), faults }
    }

    /// Reads a text book.
    pub fn from_text(mut input: impl Read) -> Self {
        let mut bytes = Vec::new();
        let unread = input.read_to_end(&mut bytes).err();
        let (table, mut faults) = text::read(&bytes[..]);
        faults.extend(
            unread.map(|error| Error::on_line(bytes.split(|&byte| byte == b'\n').count() as u64, error.into())),
        );
        Self::new(Kind::Text(table, bytes), faults)
    }

    /// Reads a Polyglot book.
    ///
    /// # Errors
    /// If it is cut off, or its keys are out of order.
    pub fn from_polyglot(bytes: &[u8]) -> io::Result<Self> {
        Ok(Self::new(Kind::Polyglot(Polyglot::read(bytes.to_vec())?), Vec::new()))
    }

    /// Takes every position in the main lines of a PGN database, and in the variations of its
    /// [repertoires](crate::pgn::GameView::is_repertoire).
    pub fn from_pgn(input: impl Read) -> Self {
        let (database, faults) = Database::read(input);
        Self::new(Kind::Database(database), faults)
    }

    /// Every move that it holds, and then those that have been [added](Self::add).
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let entry = |position: &Position, mv: Move, weight| Entry {
            polyglot_key: position.polyglot_key(),
            position: Some(position.clone()),
            mv: mv.pack(),
            weight,
        };
        let of_position = move |position: Position| {
            let direct = self.stored_moves(&position).into_iter().filter(|known| known.found == Match::Direct);
            direct.map(move |known| entry(&position, known.mv, known.weight))
        };
        let stored: Box<dyn Iterator<Item = Entry>> = match &self.kind {
            Kind::Text(_, text) => Box::new(text::positions(text).flat_map(of_position)),
            Kind::Polyglot(polyglot) => Box::new(polyglot.entries()),
            Kind::Database(database) => Box::new(database.positions().flat_map(of_position)),
        };
        stored.chain(self.added.iter().map(move |(position, mv, weight)| entry(position, *mv, (*weight).into())))
    }

    /// Adds a move, or adds to its weight.
    ///
    /// # Errors
    /// If it is not legal there.
    pub fn add(&mut self, position: &Position, mv: Move, weight: u16) -> Result<(), IllegalMove> {
        if !position.is_legal(mv) {
            return Err(IllegalMove(mv));
        }
        self.added.push((position.clone(), mv, weight));
        Ok(())
    }

    /// All its entries with a weight, in Polyglot's format.
    pub fn to_polyglot(&self) -> Vec<u8> {
        let mut moves: Vec<_> = self.entries().map(|entry| (entry.polyglot_key, (entry.mv, entry.weight))).collect();
        moves.sort_by_key(|&(key, _)| key);
        let of_position =
            |run: &[(u64, _)]| polyglot::entries(run[0].0, &run.iter().map(|&(_, mv)| mv).collect::<Vec<_>>());
        polyglot::write(moves.chunk_by(|a, b| a.0 == b.0).flat_map(of_position).collect())
    }

    /// The lines or games that had to be left out, up to the first thousand.
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    /// The older encoding that was guessed for the names in a PGN database, if they are not in Unicode.
    pub fn guessed_encoding(&self) -> Option<Encoding> {
        if let Kind::Database(database) = &self.kind { database.guessed_encoding.get().copied() } else { None }
    }

    /// Whether it knows no position.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
            && match &self.kind {
                Kind::Text(table, _) => table.entries().is_empty(),
                Kind::Polyglot(polyglot) => polyglot.is_empty(),
                Kind::Database(database) => database.is_empty(),
            }
    }

    /// The legal moves that it knows in a position, the weightiest first.
    ///
    /// A text book weighs a move by two for each win of the mover and one for each draw. A database weighs it by
    /// the mover's wins or, if no move has any, by its games. Both add one for each repertoire that has it. Where the
    /// position itself is unknown, both try it with the colours exchanged. A database then looks for moves that lead to
    /// a position that it has, unless there is a mate or material to be won.
    pub fn probe(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.stored_moves(position);
        for &(_, mv, weight) in self.added.iter().filter(|(own, ..)| own.key() == position.key()) {
            moves.retain(|known| known.found == Match::Direct);
            polyglot::add_weight(&mut moves, mv, weight.into());
        }
        moves.sort_by_cached_key(|known| (std::cmp::Reverse(known.weight), known.mv.to_string()));
        moves
    }

    fn stored_moves(&self, position: &Position) -> Vec<BookMove> {
        match &self.kind {
            Kind::Text(table, _) => either_way(position, |position| table.probe(position)),
            Kind::Polyglot(polyglot) => polyglot.probe(position),
            Kind::Database(database) => database.probe(position),
        }
    }

    /// One of the moves, at random by weight. A seed always gives the same move.
    pub fn choose(&self, position: &Position, seed: u64) -> Option<Move> {
        let moves = self.probe(position);
        let total: u64 = moves.iter().map(|known| known.weight).sum();
        let mut ticket = (total > 0).then(|| fastrand::Rng::with_seed(seed).u64(..total))?;
        let mut is_drawn = |weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none();
        moves.iter().find(|known| is_drawn(known.weight)).map(|known| known.mv)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("faults", &self.faults.len()).finish_non_exhaustive()
    }
}

fn note_fault(faults: &mut Vec<Error>, fault: Error) {
    if faults.len() < 1000 || fault.kind() == crate::ErrorKind::Io {
        faults.push(fault);
    }
}

/// The moves of the position or, failing that, those of its colour-flipped twin.
fn either_way(position: &Position, probe: impl Fn(&Position) -> Vec<BookMove>) -> Vec<BookMove> {
    let direct = probe(position);
    if !direct.is_empty() {
        return direct;
    }
    let flip = |known: BookMove| BookMove {
        mv: known.mv.color_flipped(),
        statistics: known.statistics.map(Statistics::color_flipped),
        found: Match::Flipped,
        ..known
    };
    probe(&position.color_flipped()).into_iter().map(flip).collect()
}
