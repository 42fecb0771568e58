"""Visitors that make something of a game."""

from typing import Any

from .._native import Board, Move
from ._game import Game
from ._headers import Headers
from ._notes import Notes
from ._visitors import LOGGER, SKIP, BaseVisitor, SkipType


class GameBuilder(BaseVisitor[Game]):
    """Makes the tree of a game. Subclass it to change what `read_game` keeps, or what it does about errors."""

    def __init__(self, *, Game: type[Game] = Game) -> None:
        self.Game = Game

    def begin_game(self) -> None:
        self.game = self.Game()
        # The last node of each open line.
        self.variation_stack: list[Any] = [self.game]
        self._early: Notes | None = None

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.game.headers._tags[tagname] = tagvalue

    def visit_move(self, board: Board, move: Move) -> None:
        node = self.variation_stack[-1] = self.variation_stack[-1].add_variation(move)
        if self._early:
            node.starting_comments = self._early.comments
            node.starting_nags = self._early.nags
        self._early = None

    def visit_comment(self, comment: str) -> None:
        (self._early or self.variation_stack[-1]).comments.append(comment)

    def visit_nag(self, nag: int) -> None:
        (self._early or self.variation_stack[-1]).nags.add(nag)

    def begin_variation(self) -> SkipType | None:
        self.variation_stack.append(self.variation_stack[-1].parent)
        self._early = Notes()
        return None

    def end_variation(self) -> None:
        # A subclass that skips variations has opened none.
        if len(self.variation_stack) > 1:
            self.variation_stack.pop()
        self._early = None

    def handle_error(self, error: Exception) -> None:
        """Logs the error, and adds it to the game's `errors`."""
        LOGGER.error("%s, in %r", error, self.game)
        self.game.errors.append(error)

    def result(self) -> Game:
        return self.game


class HeadersBuilder(BaseVisitor[Headers]):
    """Keeps only the tags."""

    def begin_headers(self) -> None:
        self.headers = Headers({})

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.headers._tags[tagname] = tagvalue

    def end_headers(self) -> SkipType:
        return SKIP

    def result(self) -> Headers:
        return self.headers


class BoardBuilder(BaseVisitor[Board]):
    """Keeps only the board at the end of the main line."""

    def visit_board(self, board: Board) -> None:
        self.board = board

    def begin_variation(self) -> SkipType:
        return SKIP

    def result(self) -> Board:
        return self.board
