"""The root of a game's tree."""

from __future__ import annotations

import copy
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from .._native import OPEN, Board, Move, Movetext
from ._headers import Headers
from ._nodes import ChildNode, GameNode, visit_line, visit_notes
from ._visitors import SKIP, BaseVisitor

T = TypeVar("T")
GameT = TypeVar("GameT", bound="Game")

_UNFOLDING = threading.RLock()
# The attributes that link a tree, and so are not pickled as they are.
_LINKS = ("parent", "variations", "_variations", "_movetext", "_last", "_folded_game")


class Game(GameNode):
    """A game: its `headers`, its moves, and the `errors` that were met in reading it.

    Games are equal if their tags, moves and notes are. In a set or a dict, each is a key of its own, as any node is.
    """

    parent = None
    move = None
    # Most scripts want only the moves or the last position. So a game that is read stays folded, with its moves here
    # and at most its last node made, until something asks for the tree.
    _movetext: Movetext | None = None
    _last: ChildNode | None = None

    def __init__(self, headers: Mapping[str, str] | Iterable[tuple[str, str]] | None = None) -> None:
        self.headers = Headers(headers)
        self.errors: list[Exception] = []
        self._variations: list[ChildNode] = []

    @classmethod
    def _of(cls, tags: dict[str, str], movetext: Movetext, errors: list[Exception]) -> Game:
        game = cls.__new__(cls)
        game.headers = Headers._of(tags)
        game.errors = errors
        game._movetext = movetext
        if movetext.has_preface:
            game._unfold()
        return game

    @classmethod
    def from_board(cls: type[GameT], board: Board) -> GameT:
        """The game of a board's move stack, with the result if the rules have ended it."""
        game = cls()
        game.setup(board.root())
        node: GameNode = game
        for move in board.move_stack:
            node = node.add_variation(move)
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def without_tag_roster(cls: type[GameT]) -> GameT:
        """A game with no tags at all."""
        return cls({})

    def setup(self, board: Board | str) -> None:
        """Sets the tags `FEN`, `SetUp` and `Variant` for a starting position."""
        if isinstance(board, str):
            board = Board(board)
            board.chess960 = board.has_chess960_castling_rights()
        for name in "FEN", "SetUp", "Variant":
            self.headers.pop(name, None)
        if board.fen() != Board.starting_fen:
            self.headers.update(FEN=board.fen(), SetUp="1")
        if board.chess960:
            self.headers["Variant"] = "Chess960"

    def board(self) -> Board:
        """A new board with the starting position."""
        return self.headers.board()

    def ply(self) -> int:
        return self.board().ply() if "FEN" in self.headers else 0

    @property
    def variations(self) -> list[ChildNode]:
        """The first moves."""
        if self._movetext:
            self._unfold()
        return self._variations

    @variations.setter
    def variations(self, variations: list[ChildNode]) -> None:
        self._unfold()
        self._variations = variations

    def end(self) -> GameNode:
        with _UNFOLDING:
            if self._movetext and self._movetext.is_plain and not self._last and (move := self._movetext.last_move()):
                last = self._last = ChildNode.__new__(ChildNode)
                last.move = move
                last.variations = []
                last._folded_game = self
            last_node = self._last
        return last_node.end() if last_node else super().end()

    def _main_moves(self) -> Iterator[Move]:
        movetext = self._movetext
        return iter(movetext.main_line()) if movetext and not self._last else super()._main_moves()

    def _unfold(self) -> None:
        with _UNFOLDING:
            if not self._movetext:
                return
            self._variations = []
            end = _build(self, self._variations, self._movetext.tokens())
            if self._last and isinstance(end, ChildNode):
                siblings = self._variations if end.parent is self else end.parent.variations
                siblings[0] = self._last
                self._last.parent = end.parent
                self._last._folded_game = None
            self._movetext = self._last = None

    def accept(self, visitor: BaseVisitor[T]) -> T:
        self._visit(visitor)
        return visitor.result()

    def _visit(self, visitor: BaseVisitor[Any], errors: Iterable[Exception] = ()) -> None:
        if visitor.begin_game() is not SKIP:
            visitor.begin_headers()
            for name, value in self.headers.items():
                visitor.visit_header(name, value)
            if visitor.end_headers() is not SKIP:
                self._visit_movetext(visitor, list(errors))
        visitor.end_game()

    def _visit_movetext(self, visitor: BaseVisitor[Any], errors: list[Exception]) -> None:
        try:
            board = self.board()
        except ValueError:
            # The errors then tell of the bad FEN or variant.
            if not errors:
                raise
        else:
            visitor.visit_board(board)
            visit_notes(self._comments, self._nags, visitor)
            visit_line(self.variations, board, visitor)
        for error in errors:
            visitor.handle_error(error)
        visitor.visit_result(self.headers.get("Result", "*"))

    def _flat(self) -> list[tuple[int, GameNode]]:
        """Every node after its parent's index. A long game is too deep for recursion."""
        nodes: list[tuple[int, GameNode]] = [(0, self)]
        for index, (_, node) in enumerate(nodes):
            nodes.extend((index, child) for child in node.variations)
        return nodes

    def __eq__(self, other: object) -> bool:
        def content(game: Game) -> list[object]:
            return [
                (parent, node.move, [*node._comments], [*node._starting_comments], {*node._nags}, {*node._starting_nags})
                for parent, node in game._flat()
            ]

        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self.headers == other.headers and content(self) == content(other)

    __hash__ = GameNode.__hash__

    def __getstate__(self) -> list[tuple[int, dict[str, Any]]]:
        return [(parent, {name: value for name, value in vars(node).items() if name not in _LINKS}) for parent, node in self._flat()]

    def __setstate__(self, state: list[tuple[int, dict[str, Any]]]) -> None:
        self._variations = []
        vars(self).update(state[0][1])
        nodes: list[GameNode] = [self]
        for parent, attributes in state[1:]:
            nodes.append(ChildNode(nodes[parent], attributes["move"]))
            vars(nodes[-1]).update(attributes)

    def __copy__(self) -> Game:
        """A tree cannot share nodes with another, so every copy is deep."""
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        white, black, site = (self.headers.get(name, "?") for name in ("White", "Black", "Site"))
        errors = f", {len(self.errors)} errors" if self.errors else ""
        return f"<Game at {id(self):#x} ({white!r} vs. {black!r}, {self.headers.get('Date', '????.??.??')!r} at {site!r}{errors})>"


def _build(game: Game, first_moves: list[ChildNode], tokens: list[Move | str | int]) -> GameNode:
    """Makes the nodes for the tokens of a Movetext, and returns the last."""
    new = ChildNode.__new__
    node: Any = game
    children = first_moves
    outer: list[tuple[Any, list[ChildNode]]] = []
    # The notes between an opening parenthesis and its first move.
    early: list[Any] | None = None
    for token in tokens:
        if type(token) is Move:
            child = new(ChildNode)
            child.parent = node
            child.move = token
            children.append(child)
            children = child.variations = []
            node = child
            if early:
                node.starting_comments = [note for note in early if isinstance(note, str)]
                node.starting_nags = [note for note in early if isinstance(note, int)]
            early = None
        elif isinstance(token, int) and token < 0:
            if token == OPEN:
                outer.append((node, children))
                node = node.parent
                children = first_moves if node is game else node.variations
                early = []
            else:
                node, children = outer.pop()
                for note in early or ():
                    _add_note(node, note)
                early = None
        elif early is None:
            _add_note(node, token)
        else:
            early.append(token)
    return node  # type: ignore[no-any-return]


def _add_note(node: GameNode, note: object) -> None:
    if isinstance(note, int):
        node.nags.add(note)
    elif note:
        node._comments = [*node._comments, str(note)]
