//! Taking turns at `pyrrhic-rs`, which can have only one set of tables open.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Move, Position, Square, SquareSet, attacks};
use pyrrhic_rs::{DtzProbeValue, DtzResult, EngineAdapter, Piece, TableBases, WdlProbeResult};

/// The open tables, with the number of the prober that they belong to.
type Open = Option<(u64, TableBases<Attacks>)>;

/// This mirrors the state that `pyrrhic-rs` keeps in globals. Root probes, which are not thread-safe, take it for
/// writing.
static OPEN: RwLock<Open> = RwLock::new(None);
static PROBERS: AtomicU64 = AtomicU64::new(0);

#[derive(Debug)]
pub struct Prober {
    number: u64,
    /// It must lead to a table: opening a path without one would block every later opening.
    search_path: String,
}

pub struct Root {
    pub distance: i32,
    pub moves: Vec<RootMove>,
}

pub struct RootMove {
    pub mv: Move,
    /// From -2 to 2, given the moves already counted towards the fifty.
    pub value: i32,
    pub plies: u32,
}

impl Prober {
    pub fn new(search_path: String) -> Self {
        Self { number: PROBERS.fetch_add(1, Relaxed), search_path }
    }

    pub fn value(&self, position: &Position) -> Option<i32> {
        let probe = |tables: &TableBases<Attacks>| {
            let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) = describe(position);
            tables.probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, passed, turn).ok().map(value)
        };
        if let Some((_, tables)) = OPEN.read().ok()?.as_ref().filter(|(owner, _)| *owner == self.number) {
            return probe(tables);
        }
        self.alone(probe)
    }

    pub fn root(&self, position: &Position) -> Option<Root> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) = describe(position);
        let clock = position.halfmove_clock().min(100);
        let found = self.alone(|tables| {
            tables.probe_root(white, black, kings, queens, rooks, bishops, knights, pawns, clock, passed, turn).ok()
        })?;
        let distance = match found.root {
            DtzProbeValue::DtzResult(root) => value(root.wdl).signum() * i32::from(root.dtz),
            _ => 0,
        };
        let root_move = |found: &DtzProbeValue| {
            let DtzProbeValue::DtzResult(found) = *found else { return None };
            Some(RootMove { mv: to_move(position, found)?, value: value(found.wdl), plies: found.dtz.into() })
        };
        Some(Root { distance, moves: found.moves[..found.num_moves].iter().map(root_move).collect::<Option<_>>()? })
    }

    fn alone<T>(&self, probe: impl FnOnce(&TableBases<Attacks>) -> Option<T>) -> Option<T> {
        let mut open = OPEN.write().ok()?;
        if open.as_ref().is_none_or(|(owner, _)| *owner != self.number) {
            *open = None;
            crate::folders::has_a_table(&self.search_path).then_some(())?;
            *open = Some((self.number, TableBases::new(&self.search_path).ok()?));
        }
        probe(&open.as_ref()?.1)
    }
}

impl Drop for Prober {
    fn drop(&mut self) {
        OPEN.write().unwrap_or_else(PoisonError::into_inner).take_if(|(owner, _)| *owner == self.number);
    }
}

/// The sets, the en-passant square or 0, and whether White is to move.
fn describe(position: &Position) -> ([u64; 8], u32, bool) {
    let [white, black] = Color::ALL.map(|side| position.by_color(side));
    let [kings, queens, rooks, bishops, knights, pawns] =
        [King, Queen, Rook, Bishop, Knight, Pawn].map(|kind| position.by_kind(kind));
    let sets = [white, black, kings, queens, rooks, bishops, knights, pawns].map(SquareSet::bits);
    (sets, position.en_passant().map_or(0, |square| square.index() as u32), position.side_to_move() == Color::White)
}

const fn value(result: WdlProbeResult) -> i32 {
    match result {
        WdlProbeResult::Loss => -2,
        WdlProbeResult::BlessedLoss => -1,
        WdlProbeResult::Draw => 0,
        WdlProbeResult::CursedWin => 1,
        WdlProbeResult::Win => 2,
    }
}

fn to_move(position: &Position, found: DtzResult) -> Option<Move> {
    let promotion = match found.promotion {
        Piece::Knight => Some(Knight),
        Piece::Bishop => Some(Bishop),
        Piece::Rook => Some(Rook),
        Piece::Queen => Some(Queen),
        Piece::Pawn | Piece::King => None,
    };
    position.find_move(square(found.from_square.into()), square(found.to_square.into()), promotion)
}

#[derive(Clone)]
struct Attacks;

const fn square(index: u64) -> Square {
    Square::ALL[index as usize % 64]
}

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: pyrrhic_rs::Color, from: u64) -> u64 {
        attacks::pawn(if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black }, square(from)).bits()
    }

    fn knight_attacks(from: u64) -> u64 {
        attacks::knight(square(from)).bits()
    }

    fn bishop_attacks(from: u64, occupied: u64) -> u64 {
        attacks::bishop(square(from), SquareSet::from_bits(occupied)).bits()
    }

    fn rook_attacks(from: u64, occupied: u64) -> u64 {
        attacks::rook(square(from), SquareSet::from_bits(occupied)).bits()
    }

    fn queen_attacks(from: u64, occupied: u64) -> u64 {
        attacks::queen(square(from), SquareSet::from_bits(occupied)).bits()
    }

    fn king_attacks(from: u64) -> u64 {
        attacks::king(square(from)).bits()
    }
}
