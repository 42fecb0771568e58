"""What an engine finds."""

from dataclasses import dataclass

from ._native import Move


@dataclass(frozen=True)
class Line:
    """The best play after one move. `score` and `mate` are as in a SearchResult."""

    move: Move
    score: int
    mate: int | None
    pv: list[Move]
    depth: int


@dataclass(frozen=True)
class SearchResult:
    """The result of a search, or of its iterations so far."""

    move: Move | None
    """The move to play; None if no move is legal."""
    score: int
    """Centipawns for the side to move. A mate is beyond 30,000."""
    mate: int | None
    """The moves to mate, negative if the side to move will be mated, and 0 if it is; None without a mate."""
    pv: list[Move]
    """The expected moves, from `move` on."""
    depth: int
    lines: list[Line]
    """As many as `multipv` asks for, the best first."""
    nodes: int
    time: float
    """In seconds."""
    tbhits: int
    """The positions that endgame tables answered."""


@dataclass(frozen=True)
class MoveReview:
    """The verdict on one move."""

    move: Move
    san: str
    color: bool
    fen: str
    """The position before it."""
    score: int
    """Centipawns for White, after it."""
    mate: int | None
    """The moves to mate after it, negative if Black mates."""
    loss: float
    """The points of winning percentage that it costs its player."""
    mistake: str | None
    """`inaccuracy`, `mistake` or `blunder`."""
    theme: str | None
    """What the mistake is about, such as `fork`."""
    comment: str | None
    """The mistake and its reason, as sentences."""
    better_line: list[Move]
    """What to play in place of a mistake."""
    refutation: list[Move]
    """How to answer a mistake."""


@dataclass(frozen=True)
class Review:
    """A game as the engine sees it. An accuracy is from 0 to 100, or None if the side made no move."""

    moves: list[MoveReview]
    white_accuracy: float | None
    black_accuracy: float | None
    eco: str | None
    opening: str | None
