//! The bytes of arrays about many positions. `gambol/arrays.py` gives them their shapes, so `NumPy` is not linked.

use std::sync::LazyLock;

use gambol::{Color, PackedMove, PackedPosition, PieceKind, Position, Selection, Square, SquareSet, Wing, attacks};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};

use crate::board::Board;
use crate::errors::{IllegalMoveError, value_error};
use crate::moves::Move;

const PACKED_BYTES: usize = 32;
const PLANES: usize = 18;
/// The positions that are done between two looks for Ctrl-C.
const CHUNK: usize = 16_384;

/// Every move that a position can have, in alphabetical order.
static MOVES: LazyLock<Vec<PackedMove>> = LazyLock::new(|| {
    let mut moves = Vec::new();
    for from in Square::ALL {
        for to in attacks::queen(from, SquareSet::EMPTY) | attacks::knight(from) {
            moves.push(PackedMove::new(from, to, None));
            if matches!((from.rank(), to.rank()), (6, 7) | (1, 0)) && from.distance(to) == 1 {
                moves.extend(PieceKind::ALL[1..5].iter().map(|&kind| PackedMove::new(from, to, Some(kind))));
            }
        }
    }
    moves.sort_by_cached_key(PackedMove::to_string);
    moves
});

/// The place in [`MOVES`], by a packed move's bits.
static INDICES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut indices = vec![0; 5 << 12];
    for (index, mv) in (0..).zip(MOVES.iter()) {
        indices[usize::from(mv.bits())] = index;
    }
    indices
});

/// Castling from the usual squares is `e1g1`; any other goes to its rook.
fn index(mv: gambol::Move) -> u16 {
    let is_orthodox = mv.from().file() == 4 && matches!(mv.to().file(), 0 | 7);
    let to = if is_orthodox { mv.landing() } else { mv.to() };
    INDICES[usize::from(PackedMove::new(mv.from(), to, mv.promotion()).bits())]
}

fn unpack_at(number: usize, bytes: [u8; PACKED_BYTES]) -> PyResult<Position> {
    PackedPosition::from_bytes(bytes).unpack().map_err(|fault| value_error(format!("position {number}: {fault}")))
}

/// A row of `width` bytes for each packed position, which `write` finds zeroed.
fn rows<'py>(
    py: Python<'py>,
    packed: &[u8],
    width: usize,
    relative: bool,
    write: impl Fn(&Position, &mut [u8]) + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    let positions = packed.as_chunks::<PACKED_BYTES>().0;
    PyByteArray::new_with(py, positions.len() * width, |bytes| {
        for (first, rows) in (0..).step_by(CHUNK).zip(bytes.chunks_mut(CHUNK * width)) {
            py.check_signals()?;
            py.detach(|| {
                (first..).zip(rows.chunks_mut(width)).try_for_each(|(number, row)| {
                    let position = unpack_at(number, positions[number])?;
                    let is_flipped = relative && position.side_to_move() == Color::Black;
                    write(&if is_flipped { position.color_flipped() } else { position }, row);
                    PyResult::Ok(())
                })
            })?;
        }
        Ok(())
    })
}

#[pyfunction]
pub fn move_names() -> Vec<String> {
    MOVES.iter().map(PackedMove::to_string).collect()
}

/// Each board or FEN is packed as soon as it comes, so a generator may give one board again and again.
#[pyfunction]
pub fn pack<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
    let mut bytes = Vec::new();
    for (number, item) in positions.try_iter()?.enumerate() {
        let item = item?;
        let packed = if let Ok(board) = item.cast::<Board>() {
            board.try_borrow()?.valid_position().map(Position::pack)
        } else if let Ok(fen) = item.cast::<PyString>() {
            fen.to_str()?.parse().map(|position: Position| position.pack()).map_err(value_error)
        } else {
            return Err(PyTypeError::new_err(format!("position {number} is neither a Board nor a FEN")));
        };
        let packed = packed.map_err(|error| value_error(format!("position {number}: {}", error.value(item.py()))))?;
        bytes.extend(packed.to_bytes());
        if number % CHUNK == 0 {
            item.py().check_signals()?;
        }
    }
    Ok(PyByteArray::new(positions.py(), &bytes))
}

#[pyfunction]
pub fn unpack(packed: [u8; PACKED_BYTES]) -> PyResult<Board> {
    Ok(Board::of(&PackedPosition::from_bytes(packed).unpack().map_err(value_error)?))
}

#[pyfunction]
pub fn planes<'py>(py: Python<'py>, packed: &[u8], relative: bool) -> PyResult<Bound<'py, PyByteArray>> {
    rows(py, packed, PLANES * 64, relative, |position, row| {
        let planes = row.as_chunks_mut::<64>().0;
        for side in Color::ALL {
            for kind in PieceKind::ALL {
                for square in position.pieces(side, kind) {
                    planes[6 * side.index() + kind.index()][square.index()] = 1;
                }
            }
            for (offset, wing) in Wing::ALL.into_iter().enumerate() {
                planes[13 + 2 * side.index() + offset].fill(position.castling_rook(side, wing).is_some().into());
            }
        }
        planes[12].fill((position.side_to_move() == Color::White).into());
        if let Some(square) = position.en_passant() {
            planes[17][square.index()] = 1;
        }
    })
}

#[pyfunction]
pub fn legal_masks<'py>(py: Python<'py>, packed: &[u8], relative: bool) -> PyResult<Bound<'py, PyByteArray>> {
    rows(py, packed, MOVES.len(), relative, |position, row| {
        position.for_each_move(Selection::All, |mv| row[usize::from(index(mv))] = 1);
    })
}

#[pyfunction]
pub fn scores<'py>(py: Python<'py>, packed: &[u8], evaluator: &str) -> PyResult<Bound<'py, PyByteArray>> {
    let score = crate::evaluate::scorer(evaluator)?;
    rows(py, packed, size_of::<i32>(), false, |position, row| row.copy_from_slice(&score(position).to_ne_bytes()))
}

#[pyfunction]
pub fn move_indices<'py>(
    py: Python<'py>,
    packed: &[u8],
    moves: Vec<Bound<Move>>,
    relative: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    let positions = packed.as_chunks::<PACKED_BYTES>().0;
    if positions.len() != moves.len() {
        return Err(value_error(format!("there are {} positions but {} moves", positions.len(), moves.len())));
    }
    let mut bytes = Vec::new();
    for (number, (&packed, mv)) in positions.iter().zip(moves).enumerate() {
        py.check_signals()?;
        let position = unpack_at(number, packed)?;
        let fields = mv.get().fields();
        let illegal = || IllegalMoveError::new_err(format!("position {number}: {fields} is illegal in {position}"));
        let mv = fields.find_in(&position).ok_or_else(illegal)?;
        let is_flipped = relative && position.side_to_move() == Color::Black;
        bytes.extend(i64::from(index(if is_flipped { mv.color_flipped() } else { mv })).to_ne_bytes());
    }
    Ok(PyByteArray::new(py, &bytes))
}
