"""The methods of a SquareSet that are seldom in a loop."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from . import _native, svg
from ._bitboards import flip_vertical, lsb
from ._extend import method_of
from ._native import SquareSet

Squares: TypeAlias = int | SquareSet | Iterable[int]

method = method_of(SquareSet)


@method_of(SquareSet, classmethod)
def from_square(cls: type[SquareSet], square: int) -> SquareSet:
    """The set of one square."""
    return cls([square])


@method_of(SquareSet, classmethod)
def between(cls: type[SquareSet], a: int, b: int) -> SquareSet:
    """The squares strictly between two that share a rank, a file or a diagonal."""
    return cls(_native.between(a, b))


@method_of(SquareSet, classmethod)
def ray(cls: type[SquareSet], a: int, b: int) -> SquareSet:
    """The whole rank, file or diagonal that two squares share."""
    return cls(_native.ray(a, b))


@method
def add(self: SquareSet, square: int) -> None:
    """Adds a square."""
    self |= [square]


@method
def discard(self: SquareSet, square: int) -> None:
    """Takes a square out, if it is there."""
    self -= [square]


@method
def remove(self: SquareSet, square: int) -> None:
    """Takes a square out, or raises KeyError."""
    if square not in self:
        raise KeyError(square)
    self.discard(square)


@method
def pop(self: SquareSet) -> int:
    """Takes out the lowest square and returns it, or raises KeyError."""
    if not self:
        raise KeyError("the SquareSet is empty")
    square = lsb(self.mask)
    self.discard(square)
    return square


@method
def clear(self: SquareSet) -> None:
    """Takes all squares out."""
    self.mask = 0


@method
def copy(self: SquareSet) -> SquareSet:
    """A new set of the same squares."""
    return SquareSet(self)


@method
def isdisjoint(self: SquareSet, other: Squares) -> bool:
    """Whether no square is in both."""
    return not self & other


@method
def issubset(self: SquareSet, other: Squares) -> bool:
    """Whether the other has all of these squares."""
    return not self - other


@method
def issuperset(self: SquareSet, other: Squares) -> bool:
    """Whether this has all of the other's squares."""
    return not ~self & other


@method
def union(self: SquareSet, other: Squares) -> SquareSet:
    """`self | other`."""
    return self | other


@method
def intersection(self: SquareSet, other: Squares) -> SquareSet:
    """`self & other`."""
    return self & other


@method
def difference(self: SquareSet, other: Squares) -> SquareSet:
    """`self - other`."""
    return self - other


@method
def symmetric_difference(self: SquareSet, other: Squares) -> SquareSet:
    """`self ^ other`."""
    return self ^ other


@method
def update(self: SquareSet, *others: Squares) -> None:
    """`self |= other`, for each."""
    for other in others:
        self |= other


@method
def intersection_update(self: SquareSet, *others: Squares) -> None:
    """`self &= other`, for each."""
    for other in others:
        self &= other


@method
def difference_update(self: SquareSet, other: Squares) -> None:
    """`self -= other`."""
    self -= other


@method
def symmetric_difference_update(self: SquareSet, other: Squares) -> None:
    """`self ^= other`."""
    self ^= other


@method
def mirror(self: SquareSet) -> SquareSet:
    """The squares as the other side sees them."""
    return SquareSet(flip_vertical(self.mask))


@method
def tolist(self: SquareSet) -> list[bool]:
    """For each of the 64 squares, whether it is in the set."""
    return [square in self for square in range(64)]


@method
def __lshift__(self: SquareSet, shift: int) -> SquareSet:
    return SquareSet(self.mask << shift)


@method
def __rshift__(self: SquareSet, shift: int) -> SquareSet:
    return SquareSet(self.mask >> shift)


@method
def __reversed__(self: SquareSet) -> Iterator[int]:
    return reversed(list(self))


@method
def __str__(self: SquareSet) -> str:
    return "\n".join(" ".join(".1"[8 * rank + file in self] for file in range(8)) for rank in reversed(range(8)))


@method
def __repr__(self: SquareSet) -> str:
    return f"SquareSet(0x{self.mask:019_X})"


@method
def __reduce__(self: SquareSet) -> tuple[type[SquareSet], tuple[int]]:
    return SquareSet, (self.mask,)


@method
def _repr_svg_(self: SquareSet) -> str:
    return svg.board(squares=self)
