"""Reading games from an open text file, one a call."""

import contextlib
import io
import weakref
from collections.abc import Callable
from typing import Any, TextIO, TypeVar, overload

from .. import _native
from ._game import Game
from ._headers import Headers
from ._visitors import LOGGER, BaseVisitor

T = TypeVar("T")

# For files that cannot be rewound: the text that was read beyond a game, and where the file then stood.
_unread: weakref.WeakKeyDictionary[TextIO, tuple[str, int | None]] = weakref.WeakKeyDictionary()


@overload
def read_game(handle: TextIO) -> Game | None: ...
@overload
def read_game(handle: TextIO, *, Visitor: Callable[[], BaseVisitor[T]]) -> T | None: ...
def read_game(handle: TextIO, *, Visitor: Callable[[], BaseVisitor[Any]] | None = None) -> Any:
    """The next game of a text file, or None at its end. With a `Visitor`, what a new one makes of that game.

    A line with a bad move ends there. The fault is logged, and is in the game's `errors`.
    """
    found = _read(handle, True)
    if found is None:
        return None
    game = Game._of(*found)
    if Visitor is not None:
        visitor = Visitor()
        game._visit(visitor, game.errors)
        return visitor.result()
    for error in game.errors:
        LOGGER.error("%s, in %r", error, game)
    return game


def read_headers(handle: TextIO) -> Headers | None:
    """The tags that the next game has, or None at the end. Its moves are passed over."""
    found = _read(handle, False)
    return None if found is None else Headers._of(found[0])


def skip_game(handle: TextIO) -> bool:
    """Passes over the next game, and tells whether there was one."""
    return _read(handle, False) is not None


def _read(handle: TextIO, plays: bool) -> tuple[dict[str, str], _native.Movetext, list[Exception]] | None:
    if not hasattr(handle, "readline"):
        raise TypeError("give an open file, or io.StringIO(text); read_games takes a path")
    text = ""
    if _unread and handle in _unread:
        unread, place = _unread.pop(handle)
        text = unread if place == _place(handle) else ""
    found = _native.read_game(handle.readline, text, plays)
    if found is None:
        return None
    tags, movetext, errors, rest = found
    # Without a result and an empty line, only the start of the next game shows where this one ends.
    if rest and not _rewind(handle, rest):
        _unread[handle] = rest, _place(handle)
    return tags, movetext, errors


def _place(handle: TextIO) -> int | None:
    try:
        return handle.tell()
    except (AttributeError, OSError):
        return None


def _rewind(handle: TextIO, text: str) -> bool:
    """Moves back to the start of the text that was just read, if that is cheap and can be done."""
    end = _place(handle)
    buffer = getattr(handle, "buffer", None)
    if end is None or not (isinstance(handle, io.StringIO) or isinstance(getattr(buffer, "raw", buffer), io.FileIO | io.BytesIO)):
        return False
    # A place in a text file is opaque, but is nearly always a count of bytes. Reading the text again proves it.
    for stored in text, text.replace("\n", "\r\n"):
        size = len(stored.encode(handle.encoding, "replace")) - len("".encode(handle.encoding)) if buffer else len(stored)
        start = end - size
        with contextlib.suppress(OSError, ValueError):
            handle.seek(start)
            if handle.read(len(text)) == text and handle.tell() == end:
                handle.seek(start)
                return True
    handle.seek(end)
    return False
