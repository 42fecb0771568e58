"""Polyglot opening books."""

import bisect
import itertools
import mmap
import os
import random as _random
import struct
from collections.abc import Container, Iterator
from typing import NamedTuple

from ._errors import IllegalMoveError, InvalidMoveError, RangeError
from ._native import Board, Move
from ._native import zobrist_hash as zobrist_hash

_ENTRY = struct.Struct(">QHHI")


class Entry(NamedTuple):
    """A move of a book. In `raw_move`, castling goes to the rook's square."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


class MemoryMappedReader:
    """A book as a sequence of entries, in the order of their keys. A `with` block closes it."""

    def __init__(self, filename: str | bytes | os.PathLike[str]) -> None:
        self._bytes: mmap.mmap | bytes = b""
        with open(filename, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size % _ENTRY.size:
                raise OSError(f"{os.fsdecode(filename)}: not a Polyglot book, or cut off: {size} bytes is no multiple of 16")
            if size:
                self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        keys = [self._key(index) for index in range(0, len(self), len(self) // 256 + 1)]
        if keys != sorted(keys):
            self.close()
            raise OSError(f"{os.fsdecode(filename)}: not a Polyglot book: its keys are out of order")

    def close(self) -> None:
        """Lets go of the file."""
        if isinstance(self._bytes, mmap.mmap):
            self._bytes.close()

    def __enter__(self) -> "MemoryMappedReader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._bytes) // _ENTRY.size

    def __getitem__(self, index: int) -> Entry:
        key, raw, weight, learn = _ENTRY.unpack_from(self._bytes, range(len(self))[index] * _ENTRY.size)
        promotion = raw >> 12 & 7
        return Entry(key, raw, weight, learn, Move(raw >> 6 & 63, raw & 63, promotion + 1 if 0 < promotion < 6 else None))

    def __iter__(self) -> Iterator[Entry]:
        return (self[index] for index in range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.find_all(entry.key, minimum_weight=0)

    def _key(self, index: int) -> int:
        return int(_ENTRY.unpack_from(self._bytes, index * _ENTRY.size)[0])

    def find_all(self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()) -> Iterator[Entry]:
        """The entries with a legal move for a board, or all that have a key, in the book's order."""
        key = zobrist_hash(board) if isinstance(board, Board) else board
        for index in range(bisect.bisect_left(range(len(self)), key, key=self._key), len(self)):
            entry = self[index]
            if entry.key != key:
                return
            if isinstance(board, Board):
                try:
                    entry = entry._replace(move=board.parse_uci(entry.move.uci()))
                except (IllegalMoveError, InvalidMoveError):
                    continue
            if entry.move and entry.weight >= minimum_weight and entry.move not in exclude_moves:
                yield entry

    def get(
        self, board: Board | int, default: Entry | None = None, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Entry | None:
        """The first of the weightiest entries, or the default."""
        entries = self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        return max(entries, key=lambda entry: entry.weight, default=default)

    def find(self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()) -> Entry:
        """The first of the weightiest entries, or IndexError."""
        return max(self._some(board, minimum_weight, exclude_moves), key=lambda entry: entry.weight)

    def choice(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = (), random: _random.Random | None = None
    ) -> Entry:
        """An entry at random, or IndexError."""
        entries = self._some(board, minimum_weight, exclude_moves)
        return entries[(random or _random).randint(0, len(entries) - 1)]

    def weighted_choice(self, board: Board | int, *, exclude_moves: Container[Move] = (), random: _random.Random | None = None) -> Entry:
        """An entry at random by weight, or IndexError."""
        entries = self._some(board, 1, exclude_moves)
        totals = list(itertools.accumulate(entry.weight for entry in entries))
        return entries[bisect.bisect_right(totals, (random or _random).randint(0, totals[-1] - 1))]

    def _some(self, board: Board | int, minimum_weight: int, exclude_moves: Container[Move]) -> list[Entry]:
        entries = list(self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves))
        if not entries:
            raise RangeError("the book has no move here")
        return entries


def open_reader(path: str | bytes | os.PathLike[str]) -> MemoryMappedReader:
    """Opens a book. A file that is none raises OSError."""
    return MemoryMappedReader(path)
