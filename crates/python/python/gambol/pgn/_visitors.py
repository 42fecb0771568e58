"""Visitors: what hears of each part of a game in turn, and the two that write it."""

import abc
import enum
import logging
from collections.abc import Iterable
from typing import Generic, TextIO, TypeVar

from .._native import Board, Move

LOGGER = logging.getLogger("gambol.pgn")

Result = TypeVar("Result", covariant=True)


class SkipType(enum.Enum):
    """The type of SKIP."""

    SKIP = None


SKIP = SkipType.SKIP


class BaseVisitor(abc.ABC, Generic[Result]):
    """Give one to `game.accept`, or its class to `read_game`. The methods are called in the order of the PGN."""

    def begin_game(self) -> SkipType | None:
        """A game begins. SKIP passes over all of it."""
        return None

    def begin_headers(self) -> object:
        """The tags begin."""
        return None

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """One tag."""

    def end_headers(self) -> SkipType | None:
        """The tags end. SKIP passes over the moves."""
        return None

    def visit_board(self, board: Board) -> None:
        """The starting position, and the one after each move. Leave the board as it was."""

    def visit_move(self, board: Board, move: Move) -> None:
        """A move, with the board before it. Leave the board as it was."""

    def visit_comment(self, comment: str) -> None:
        """One comment."""

    def visit_nag(self, nag: int) -> None:
        """One glyph."""

    def begin_variation(self) -> SkipType | None:
        """A variation begins. SKIP passes over it."""
        return None

    def end_variation(self) -> None:
        """A variation ends, even one that was passed over."""

    def visit_result(self, result: str) -> None:
        """The result after the moves."""

    def end_game(self) -> None:
        """The game ends."""

    def handle_error(self, error: Exception) -> None:
        """`read_game` has met a fault in the game."""
        raise error

    @abc.abstractmethod
    def result(self) -> Result:
        """What `accept` or `read_game` returns."""


class _Exporter(BaseVisitor[Result]):
    def __init__(self, *, columns: int | None = 80, headers: bool = True, comments: bool = True, variations: bool = True) -> None:
        self.columns = columns
        self.headers = headers
        self.comments = comments
        self.variations = variations
        self._line = ""
        self._has_tags = False
        self._needs_number = True

    @abc.abstractmethod
    def _put(self, line: str) -> None: ...

    def flush_current_line(self) -> None:
        """Ends the line that is being filled."""
        if self._line:
            self._put(self._line.rstrip())
            self._line = ""

    def write_token(self, token: str) -> None:
        """Adds a word, with the space after it, to the line or else to a new one."""
        if self.columns is not None and len(self._line) + len(token) > self.columns:
            self.flush_current_line()
        self._line += token

    def write_line(self, line: str = "") -> None:
        """Writes a line of its own."""
        self.flush_current_line()
        self._put(line.rstrip())

    def begin_game(self) -> None:
        self._has_tags = False
        self._needs_number = True

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if self.headers:
            self._has_tags = True
            escaped = tagvalue.replace("\\", "\\\\").replace('"', '\\"')
            self.write_line(f'[{tagname} "{escaped}"]')

    def end_headers(self) -> None:
        if self._has_tags:
            self.write_line()

    def visit_move(self, board: Board, move: Move) -> None:
        if board.turn:
            self.write_token(f"{board.fullmove_number}. ")
        elif self._needs_number:
            self.write_token(f"{board.fullmove_number}... ")
        self.write_token(board.san(move) + " ")
        self._needs_number = False

    def visit_comment(self, comment: str | Iterable[str]) -> None:
        if self.comments:
            for text in [comment] if isinstance(comment, str) else comment:
                # PGN has no way to write a brace inside a comment.
                self.write_token("{ " + text.replace("{", "").replace("}", "") + " } ")
                self._needs_number = True

    def visit_nag(self, nag: int) -> None:
        if self.comments:
            self.write_token(f"${nag} ")

    def begin_variation(self) -> SkipType | None:
        if not self.variations:
            return SKIP
        self.write_token("( ")
        self._needs_number = True
        return None

    def end_variation(self) -> None:
        if self.variations:
            self.write_token(") ")
            self._needs_number = True

    def visit_result(self, result: str) -> None:
        self.write_token(result + " ")

    def end_game(self) -> None:
        self.write_line()


class StringExporter(_Exporter[str]):
    """Writes PGN to a str, in lines of at most `columns` characters, or in one line for None."""

    def __init__(self, *, columns: int | None = 80, headers: bool = True, comments: bool = True, variations: bool = True) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self._lines: list[str] = []

    def _put(self, line: str) -> None:
        self._lines.append(line)

    def result(self) -> str:
        """All that it has been given so far."""
        return "\n".join([*self._lines, self._line]).rstrip()

    __str__ = result


class FileExporter(_Exporter[int]):
    """Writes PGN to a text file, as StringExporter does, with an empty line after each game."""

    def __init__(
        self, handle: TextIO, *, columns: int | None = 80, headers: bool = True, comments: bool = True, variations: bool = True
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle = handle
        self._written = 0

    def _put(self, line: str) -> None:
        self._written += self.handle.write(line + "\n")

    def begin_game(self) -> None:
        super().begin_game()
        self._written = 0

    def result(self) -> int:
        """The characters that the last game took."""
        self.flush_current_line()
        return self._written
