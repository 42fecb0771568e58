"""NumPy arrays about many positions, in one call.

Each function takes boards, FENs, or the array that `pack` makes of them. With `relative`, a position with Black to move
is mirrored first, so that a network always plays White.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _native
from ._native import Board, Move

try:
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError("gambol.arrays needs NumPy: pip install numpy") from error

Positions: TypeAlias = Iterable[Board | str] | NDArray[np.uint8]

_PACKED_BYTES = 32

MOVES = tuple(_native.move_names())
"""The 1,968 moves that a position can have, in UCI notation and alphabetical order."""


def pack(positions: Positions) -> NDArray[np.uint8]:
    """The positions in 32 bytes each, of shape (n, 32): to store, shuffle and slice. Every later release reads them."""
    if isinstance(positions, Board | str):
        raise TypeError("give a list of positions, even if there is only one")
    if isinstance(positions, np.ndarray) and positions.dtype.kind not in "OUT":
        if positions.dtype != np.uint8 or positions.shape[1:] != (_PACKED_BYTES,):
            raise ValueError(f"packed positions are uint8 of shape (n, 32), not {positions.dtype} of shape {positions.shape}")
        return positions
    return _array(_native.pack(positions), np.uint8, _PACKED_BYTES)


def unpack(row: NDArray[np.uint8]) -> Board:
    """The board for one row of `pack`."""
    return _native.unpack(pack(row[np.newaxis]).tobytes())


def planes(positions: Positions, *, relative: bool = False) -> NDArray[np.uint8]:
    """Zeros and ones of shape (n, 18, 8, 8), by plane, rank and file, with a1 at [0, 0].

    Planes 0 to 5 are White's pawns to king, and 6 to 11 Black's. Plane 12 is full if White is to move. Planes 13 to 16
    are full for the castling rights K, Q, k and q. Plane 17 has the square of a legal capture en passant.
    """
    return _array(_native.planes(pack(positions).tobytes(), relative), np.uint8, 18, 8, 8)


def legal_masks(positions: Positions, *, relative: bool = False) -> NDArray[np.bool_]:
    """Which of MOVES are legal, of shape (n, 1968). Castling from the usual squares is `e1g1`; any other takes its rook."""
    return _array(_native.legal_masks(pack(positions).tobytes(), relative), np.bool_, len(MOVES))


def move_indices(positions: Positions, moves: Iterable[Move], *, relative: bool = False) -> NDArray[np.int64]:
    """The place in MOVES of one legal move for each position, of shape (n,)."""
    return _array(_native.move_indices(pack(positions).tobytes(), list(moves), relative), np.int64)


def scores(positions: Positions, evaluator: str = "neural") -> NDArray[np.int32]:
    """What `gambol.evaluate` gives for each position, of shape (n,)."""
    return _array(_native.scores(pack(positions).tobytes(), evaluator), np.int32)


def _array(data: bytearray, dtype: type[np.generic], *row: int) -> NDArray[Any]:
    return np.frombuffer(data, dtype).reshape(-1, *row)
