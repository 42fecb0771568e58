"""Gambol's engine, in this process."""

import functools
import os
import threading
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from ._native import Board, Move, Session
from ._results import Line as Line
from ._results import MoveReview as MoveReview
from ._results import Review as Review
from ._results import SearchResult as SearchResult
from ._score import Cp as Cp
from ._score import Mate as Mate
from ._score import MateGiven as MateGiven
from ._score import PovScore as PovScore
from ._score import Score as Score
from .pgn import GameNode

_NO_LIMITS = {"depth": None, "nodes": None, "time": None, "mate": None, "clock": None, "increment": 0, "moves_to_go": None}
_REVIEW_DEPTH = 12


class Engine:
    """An engine that remembers its searches from move to move.

    The options are those of the program `gambol`, with `_` for `-`: `threads`, `hash` in megabytes, `evaluator`,
    `syzygy_path`, `book_file`, `level`, `uci_elo` and more.

    It releases the interpreter's lock while it searches. Threads that share one take turns.
    """

    def __init__(self, **options: object) -> None:
        self._options: dict[str, str] = {}
        self._open()
        self.configure(**options)

    def _open(self) -> None:
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._session = Session()
        self._session.configure(list(self._options.items()))

    def _turn(self) -> threading.RLock:
        # A forked process has none of the search's threads.
        if self._process != os.getpid():
            self._open()
        return self._lock

    def configure(self, **options: object) -> None:
        """Sets options. An unknown name or a wrong value raises ValueError, and a file that cannot be read OSError."""
        texts = {name: _text(value) for name, value in options.items()}
        with self._turn():
            try:
                _warn(self._session.configure(list(texts.items())))
            finally:
                self._options = {name.replace("-", "_"): value for name, value in self._session.options()}

    def search(
        self,
        board: Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        moves_to_go: int | None = None,
        multipv: int | None = None,
        root_moves: Iterable[Move] | None = None,
        callback: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult:
        """Finds the best move, within the first limit that it meets. It knows the board's moves, and so repetitions.

        `time` is the most seconds for this move. With `clock`, the seconds that the mover has left, it chooses how many
        to spend. `mate` ends it on finding a mate in so many moves; add another limit, as there may be none.

        `multipv` asks for the lines of several moves, and `root_moves` names the only ones to consider. `callback` is
        called with each iteration's result, on the calling thread.
        """
        limits = dict(depth=depth, nodes=nodes, time=time, mate=mate, clock=clock, increment=increment, moves_to_go=moves_to_go)
        moves = None if root_moves is None else list(root_moves)
        hear = None if callback is None else lambda report: callback(_result(*report))
        with self._turn():
            report, troubles = self._session.search(board, limits, multipv, moves, hear)
        _warn(troubles)
        return _result(*report)

    def stop(self) -> None:
        """Has a running search return its best move so far, and a review raise RuntimeError. Any thread may call it."""
        self._session.stop()

    def review(self, game: GameNode | Board, *, depth: int | None = None, nodes: int | None = None, time: float | None = None) -> Review:
        """Judges each move of a game's main line, or of a board's stack.

        The limits hold for each position; without one, the depth is 12.
        """
        board = game.end().board() if isinstance(game, GameNode) else game
        if depth is None and nodes is None and time is None:
            depth = _REVIEW_DEPTH
        with self._turn():
            review = self._session.review(board, _NO_LIMITS | {"depth": depth, "nodes": nodes, "time": time})
        return Review(moves=[MoveReview(**move) for move in review.pop("moves")], **review)

    def evaluate(self, board: Board) -> int:
        """Centipawns for the side to move, by this engine's evaluator and without a search."""
        with self._turn():
            return self._session.evaluate(board)

    def new_game(self) -> None:
        """Forgets all earlier searches. With one thread, the same limits of depth or nodes then give the same result."""
        with self._turn():
            self._session.new_game()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        """Gives back its memory and threads, until it is used again."""
        with self._turn():
            self._session = Session()
            self._process = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._options), ()

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return os.pathsep.join(map(_text, value))
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, RuntimeWarning, stacklevel=3)


def _result(raw_lines: list[Any], score: int, mate: int | None, nodes: int, time: float, tbhits: int) -> SearchResult:
    lines = [Line(pv[0], line_score, line_mate, pv, depth) for pv, line_score, line_mate, depth in raw_lines]
    if not lines:
        return SearchResult(None, score, mate, [], 0, lines, nodes, time, tbhits)
    return SearchResult(lines[0].move, score, mate, lines[0].pv, lines[0].depth, lines, nodes, time, tbhits)
