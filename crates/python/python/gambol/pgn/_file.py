"""Streaming the games of a file by its path."""

import datetime
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator, Mapping

from .._native import Board, GameFile
from ._game import Game
from ._visitors import LOGGER

_KEPT_ERRORS = 1000
_LOGGED_ERRORS = 20


class Games(Iterator[Game]):
    """The games of a file, and an account of those that were left out."""

    def __init__(self, name: str, file: GameFile) -> None:
        self.broken = 0
        """How many broken games have been skipped so far."""
        self.errors: list[str] = []
        """The place and the cause for the first 1,000 of them."""
        self.doubts: Counter[str] = Counter()
        """The games that failed a condition and yet may be wanted, by the cause, such as `without a date`."""
        self._lock = threading.RLock()
        self._name = name
        self._file: GameFile | None = file
        self._batch: Iterator[Game] = iter(())

    def __next__(self) -> Game:
        with self._lock:
            while (game := next(self._batch, None)) is None:
                self._read_batch()
        return game

    def _read_batch(self) -> None:
        file = self._file
        batch = file.read() if file else None
        if batch is None:
            if file:
                self._give_account(file)
            self.close()
            raise StopIteration
        games, errors, doubts = batch
        self._batch = iter([Game._of(tags, movetext, []) for tags, movetext in games])
        for error in errors[: max(_LOGGED_ERRORS - self.broken, 0)]:
            LOGGER.error("%s; the game is skipped", error)
        self.broken += len(errors)
        self.errors += errors[: _KEPT_ERRORS - len(self.errors)]
        self.doubts.update(doubts)

    def _give_account(self, file: GameFile) -> None:
        if self.broken > _LOGGED_ERRORS:
            LOGGER.error("%s: %d broken games were skipped", self._name, self.broken)
        for doubt, count in self.doubts.items():
            LOGGER.warning("%s: left out %d %s %s", self._name, count, "game" if count == 1 else "games", doubt)
        if file.guessed_encoding:
            LOGGER.warning("%s: not UTF-8, so read as %s; `encoding` names another", self._name, file.guessed_encoding)

    def close(self) -> None:
        """Closes the file. That also happens at its end, and at the end of a `with` block."""
        self._file = None
        self._batch = iter(())

    def __enter__(self) -> "Games":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def read_games(
    path: str | os.PathLike[str],
    *,
    encoding: str = "auto",
    letters: str = "english",
    player: str | tuple[str, str] | None = None,
    color: bool | None = None,
    white: str | None = None,
    black: str | None = None,
    least_rating: int = 0,
    result: str | None = None,
    since: str | int | datetime.date | None = None,
    until: str | int | datetime.date | None = None,
    eco: str | None = None,
    tags: Mapping[str, str] | None = None,
    least_plies: int = 0,
    most_plies: int | None = None,
    material: str | None = None,
    position: Board | None = None,
) -> Games:
    """Streams the games of a PGN file, plain or compressed by gzip or Zstandard, that meet all the conditions.

    The encoding is recognised unless it is named. `letters` is the language of the piece letters. A broken game is
    logged and skipped. A file that cannot be read to its end raises OSError there.

    `player` takes part, as `color` if that is given; two names give their games against each other. Both players are
    rated `least_rating` or more. `eco` is a code, its beginning, or a range such as `B20-B99`. Each of `tags` holds its
    text. The main line reaches `material`, such as `KRPvKR`, and `position`.
    """
    players = [] if player is None else [player] if isinstance(player, str) else list(player)
    plies = least_plies, sys.maxsize if most_plies is None else most_plies
    if len(players) > 2:
        raise ValueError("a game has only two players")
    if any(name is not None and not name.strip() for name in [*players, white, black]):
        raise ValueError("a player's name is empty")
    if color is not None and not players:
        raise ValueError("color needs a player")
    if not 0 <= plies[0] <= plies[1] or least_rating < 0:
        raise ValueError("least_rating and least_plies cannot be negative, nor most_plies less than least_plies")
    conditions = {
        "players": players,
        "color": color,
        "white": white,
        "black": black,
        "least_rating": least_rating,
        "result": result,
        "since": _date(since),
        "until": _date(until),
        "eco": None if eco is None else _codes(eco),
        "tags": list((tags or {}).items()),
        "plies": plies,
        "material": material,
        "position": position,
    }
    return Games(os.fspath(path), GameFile(path, encoding, letters, conditions))


def _date(date: str | int | datetime.date | None) -> str | None:
    return f"{date:%Y.%m.%d}" if isinstance(date, datetime.date) else None if date is None else str(date)


def _codes(eco: str) -> tuple[str, str]:
    match = re.fullmatch(r"([A-E]\d{0,2})(?:-([A-E]\d{0,2}))?", eco.upper().replace(" ", ""))
    if not match or match[1].ljust(3, "0") > (match[2] or match[1]).ljust(3, "9"):
        raise ValueError(f"eco is a code such as B20, its beginning, or a range such as B20-B99, not {eco!r}")
    return match[1], match[2] or match[1]
