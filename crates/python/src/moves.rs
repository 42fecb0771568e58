//! `Move`.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use gambol::internal::{excerpt, plain_move};
use gambol::{PieceKind, Position, Square, SquareSet};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{KindArg, SquareArg, kind_of_type, piece_type};
use crate::errors::{InvalidMoveError, value_error};
use crate::reference::new_reference;

/// The four fields of a Python move, which need not make sense together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fields(u32);

impl Fields {
    const NULL: Self = Self(0);

    #[inline]
    pub fn new(from: Square, to: Square, promotion: Option<PieceKind>, drop: Option<PieceKind>) -> Self {
        let number = |kind: Option<PieceKind>| kind.map_or(0, piece_type);
        Self((from.index() | to.index() << 6 | number(promotion) << 12 | number(drop) << 15) as u32)
    }

    /// In Chess960 the king castles by taking its rook.
    #[inline]
    pub fn of(mv: gambol::Move, chess960: bool) -> Self {
        Self::new(mv.from(), if chess960 { mv.to() } else { mv.landing() }, mv.promotion(), None)
    }

    pub fn from_uci(text: &str) -> Option<Self> {
        let square = |at: usize| {
            let name = text.get(at..at + 2)?;
            // `Square` would take a capital too, which UCI does not allow.
            if name.starts_with(char::is_uppercase) { None } else { name.parse::<Square>().ok() }
        };
        let kind = |letter: u8| PieceKind::from_letter(char::from(letter));
        match *text.as_bytes() {
            [b'0', b'0', b'0', b'0'] | [b'a', b'1', b'a', b'1'] => Some(Self::NULL),
            [letter, b'@', _, _] => Some(Self::new(square(2)?, square(2)?, None, Some(kind(letter)?))),
            [_, _, _, _] if square(0) != square(2) => Some(Self::new(square(0)?, square(2)?, None, None)),
            [_, _, _, _, letter @ b'a'..=b'z'] => Some(Self::new(square(0)?, square(2)?, Some(kind(letter)?), None)),
            _ => None,
        }
    }

    pub fn parse(text: &str) -> PyResult<Self> {
        let invalid = || format!("invalid uci: `{}` is not written like e2e4, e7e8q or 0000", excerpt(text));
        Self::from_uci(text).ok_or_else(|| InvalidMoveError::new_err(invalid()))
    }

    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    pub const fn from(self) -> Square {
        Square::ALL[self.0 as usize % 64]
    }

    pub const fn to(self) -> Square {
        Square::ALL[(self.0 >> 6) as usize % 64]
    }

    /// The two that it joins; none for the null move.
    pub fn squares(self) -> SquareSet {
        self.from().to_set() ^ self.to()
    }

    pub fn promotion(self) -> Option<PieceKind> {
        kind_of_type((self.0 >> 12) as usize % 8)
    }

    pub fn drop(self) -> Option<PieceKind> {
        kind_of_type((self.0 >> 15) as usize)
    }

    /// The legal move that it names. Castling may be written either way.
    #[inline]
    pub fn find_in(self, position: &Position) -> Option<gambol::Move> {
        if self.drop().is_some() { None } else { position.find_move(self.from(), self.to(), self.promotion()) }
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(kind) = Self::drop(*self) {
            return write!(f, "{}@{}", kind.letter(), self.to());
        }
        if self.is_null() {
            return f.write_str("0000");
        }
        write!(f, "{}{}", Self::from(*self), self.to())?;
        self.promotion().map_or(Ok(()), |kind| write!(f, "{}", kind.letter().to_ascii_lowercase()))
    }
}

/// One object for each move that a board can give, by its fields, so that listing moves allocates none.
static SHARED: OnceLock<Vec<Option<Py<Move>>>> = OnceLock::new();

pub fn share_all(py: Python) -> PyResult<()> {
    let make = |fields: Fields| {
        let could_promote = matches!(fields.to().rank(), 0 | 7) && fields.from().distance(fields.to()) == 1;
        let mv = Move { is_shared: true, ..Move::own(fields) };
        (fields.promotion().is_none() || could_promote).then(|| Py::new(py, mv)).transpose()
    };
    let count = (piece_type(PieceKind::Queen) as u32 + 1) << 12;
    let moves = (0..count).map(Fields).map(make).collect::<PyResult<_>>()?;
    SHARED.get_or_init(|| moves);
    Ok(())
}

/// The object for a legal move or a pass.
#[inline(always)]
pub fn shared(py: Python, fields: Fields) -> Bound<Move> {
    let mv = SHARED.get().and_then(|moves| moves[fields.0 as usize].as_ref());
    new_reference(mv.expect("every legal move is made when the module is imported").bind_borrowed(py))
}

pub fn shared_list(
    py: Python,
    moves: impl IntoIterator<Item = gambol::Move, IntoIter: ExactSizeIterator>,
    chess960: bool,
) -> PyResult<Bound<PyList>> {
    PyList::new(py, moves.into_iter().map(|mv| shared(py, Fields::of(mv, chess960))))
}

/// A move from one square to another, perhaps with a promotion. The null move is false.
#[pyclass(module = "gambol", frozen)]
pub struct Move {
    fields: AtomicU32,
    is_shared: bool,
    /// The key of the last position that listed it as a plain legal move, so that playing it there needs no check.
    listed_in: AtomicU64,
}

impl Move {
    fn own(fields: Fields) -> Self {
        Self { fields: fields.0.into(), is_shared: false, listed_in: 0.into() }
    }

    #[inline]
    pub fn fields(&self) -> Fields {
        Fields(self.fields.load(Relaxed))
    }

    /// It must be shared, and neither castle, capture en passant nor promote there.
    #[inline]
    pub fn note_legal_in(&self, position: &Position) {
        self.listed_in.store(position.key(), Relaxed);
    }

    /// The library's move, if it is already known to be legal.
    #[inline]
    pub fn known_in(&self, position: &Position) -> Option<gambol::Move> {
        let fields = self.fields();
        (self.listed_in.load(Relaxed) == position.key()).then(|| plain_move(fields.from(), fields.to()))
    }

    fn set(&self, shift: u32, width: u32, value: usize) -> PyResult<()> {
        if self.is_shared {
            return Err(PyAttributeError::new_err("a move that came from a board is shared: change copy.copy(move)"));
        }
        self.fields.store(self.fields().0 & !(((1 << width) - 1) << shift) | (value as u32) << shift, Relaxed);
        Ok(())
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None, drop=None))]
    fn new(
        from_square: SquareArg,
        to_square: SquareArg,
        promotion: Option<usize>,
        drop: Option<KindArg>,
    ) -> PyResult<Self> {
        let mv = Self::own(Fields::new(from_square.0, to_square.0, None, drop.map(|kind| kind.0)));
        mv.set_promotion(promotion)?;
        Ok(mv)
    }

    /// Reads `e2e4`, `e7e8q` or `0000`. Anything else raises `InvalidMoveError`.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Self> {
        Fields::parse(uci).map(Self::own)
    }

    /// The move that passes the turn.
    #[staticmethod]
    fn null() -> Self {
        Self::own(Fields::NULL)
    }

    /// The square that it leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.fields().from().index()
    }

    #[setter(from_square)]
    fn set_origin(&self, square: SquareArg) -> PyResult<()> {
        self.set(0, 6, square.0.index())
    }

    /// The square that it goes to.
    #[getter]
    fn to_square(&self) -> usize {
        self.fields().to().index()
    }

    #[setter]
    fn set_to_square(&self, square: SquareArg) -> PyResult<()> {
        self.set(6, 6, square.0.index())
    }

    /// The piece type that a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.fields().promotion().map(piece_type)
    }

    /// Arrays hold 0 for no promotion.
    #[setter]
    fn set_promotion(&self, promotion: Option<usize>) -> PyResult<()> {
        match promotion.unwrap_or(0) {
            number @ 0..=6 => self.set(12, 3, number),
            number => Err(value_error(format!("a promotion is a piece type or None, not {number}"))),
        }
    }

    /// The piece type that a move such as `N@f3` drops. No board here allows one.
    #[getter(drop)]
    fn dropped(&self) -> Option<usize> {
        self.fields().drop().map(piece_type)
    }

    /// As `e2e4`, `e7e8q` or `0000`.
    fn uci(&self) -> String {
        self.fields().to_string()
    }

    /// As `uci`, but the null move is `@@@@`.
    fn xboard(&self) -> String {
        if self.fields().is_null() { "@@@@".to_owned() } else { self.uci() }
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str, &'static str) {
        ("from_square", "to_square", "promotion", "drop")
    }

    fn __bool__(&self) -> bool {
        !self.fields().is_null()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.fields() == other.fields()
    }

    fn __hash__(&self) -> u64 {
        self.fields().0.into()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.fields())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.origin(), self.to_square(), self.promotion(), self.dropped())).into_pyobject(py)
    }
}
