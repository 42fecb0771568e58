"""Scores as python-chess has them, for the `[%eval]` comments of a game."""

import functools
from dataclasses import dataclass


@functools.total_ordering
class Score:
    """Centipawns or a mate. Better scores compare greater."""

    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate gives None, or `mate_score` less the moves to it."""
        raise NotImplementedError

    def mate(self) -> int | None:
        """The moves to mate, negative for being mated; or None."""
        return None

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self.mate() is not None

    def _rank(self) -> int:
        return self.score(mate_score=1 << 40) or 0

    def __neg__(self) -> "Score":
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return self._rank() == other._rank() if isinstance(other, Score) else NotImplemented

    def __lt__(self, other: "Score") -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rank())


class Cp(Score):
    """A score in centipawns."""

    def __init__(self, cp: int) -> None:
        self.cp = cp

    def score(self, *, mate_score: int | None = None) -> int:
        return self.cp

    def __neg__(self) -> "Cp":
        return Cp(-self.cp)

    def __str__(self) -> str:
        return f"{self.cp:+}" if self.cp else "0"

    def __repr__(self) -> str:
        return f"Cp({self})"


class Mate(Score):
    """A mate in so many moves. `Mate(0)` has been mated, and its negation, MateGiven, has mated."""

    def __init__(self, moves: int) -> None:
        self.moves = moves
        self._wins = moves > 0

    def score(self, *, mate_score: int | None = None) -> int | None:
        return None if mate_score is None else (mate_score if self._wins else -mate_score) - self.moves

    def mate(self) -> int:
        return self.moves

    def __neg__(self) -> "Mate":
        negated = Mate(-self.moves)
        negated._wins = not self._wins
        return negated

    def __str__(self) -> str:
        return f"#{'+' if self._wins else '-'}{abs(self.moves)}"

    def __repr__(self) -> str:
        return "MateGiven" if self == MateGiven else f"Mate({str(self)[1:]})"


MateGiven = -Mate(0)


@dataclass(eq=False, repr=False)
class PovScore:
    """A score, `relative` to the side `turn`."""

    relative: Score
    turn: bool

    def pov(self, color: bool) -> Score:
        """The score for one side."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        """The score for White."""
        return self.pov(True)

    def black(self) -> Score:
        """The score for Black."""
        return self.pov(False)

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self.relative.is_mate()

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovScore) else NotImplemented

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"
