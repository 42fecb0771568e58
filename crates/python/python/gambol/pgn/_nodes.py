"""The tree of a game's moves."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._native import Board, Move
from ._notes import Notes, as_comments
from ._visitors import SKIP, BaseVisitor, StringExporter

if TYPE_CHECKING:
    from ._game import Game

T = TypeVar("T")


class GameNode(Notes):
    """A position in a game: the Game itself, or a ChildNode. The first of its `variations` is the main one."""

    parent: GameNode | None
    move: Move | None
    variations: list[ChildNode]

    def board(self) -> Board:
        """A new board with the moves up to here."""
        raise NotImplementedError

    def ply(self) -> int:
        """The plies since the start of the game, as `board().ply()`."""
        return self.game().ply() + len(self._path())

    def turn(self) -> bool:
        """The side to move here."""
        return self.ply() % 2 == 0

    def _path(self) -> list[ChildNode]:
        """The nodes from the first move to this one."""
        nodes = []
        node = self
        while isinstance(node, ChildNode):
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def game(self) -> Game:
        """The root of the tree."""
        node: Any = self
        while node.parent is not None:
            node = node.parent
        return node  # type: ignore[no-any-return]

    def root(self) -> GameNode:
        """The same as `game`."""
        return self.game()

    def end(self) -> GameNode:
        """The last node of the main line from here."""
        node = self
        while node.variations:
            node = node.variations[0]
        return node

    def next(self) -> ChildNode | None:
        """The next node of the main line, or None."""
        return self.variations[0] if self.variations else None

    def is_end(self) -> bool:
        """Whether no move follows."""
        return not self.variations

    def is_main_variation(self) -> bool:
        """Whether it is its parent's first variation, or the root."""
        return self.parent is None or self.parent.next() is self

    def starts_variation(self) -> bool:
        """Whether it is the first move of a side line."""
        return not self.is_main_variation()

    def is_mainline(self) -> bool:
        """Whether it is in the game's main line."""
        return all(node.is_main_variation() for node in self._path())

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the main line after this one."""
        return Mainline(self, self._main_nodes)

    def mainline_moves(self) -> Mainline[Move]:
        """The moves of the main line after this node."""
        return Mainline(self, self._main_moves)

    def _main_nodes(self) -> Iterator[ChildNode]:
        variations = self.variations
        while variations:
            node = variations[0]
            yield node
            variations = node.variations

    def _main_moves(self) -> Iterator[Move]:
        return (node.move for node in self._main_nodes())

    def __getitem__(self, move: int | Move | GameNode) -> ChildNode:
        if not isinstance(move, Move | GameNode):
            return self.variations[move]
        for node in self.variations:
            if node is move or node.move == move:
                return node
        raise KeyError(move)

    def __contains__(self, move: int | Move | GameNode) -> bool:
        try:
            self[move]
        except LookupError:
            return False
        return True

    def variation(self, move: int | Move | GameNode) -> ChildNode:
        """The child with this index or move. It raises IndexError or KeyError."""
        return self[move]

    def has_variation(self, move: int | Move | GameNode) -> bool:
        """Whether there is such a child."""
        return move in self

    def _reorder(self, move: int | Move | GameNode, place: Callable[[int], int]) -> None:
        index = self.variations.index(self[move])
        self.variations.insert(max(place(index), 0), self.variations.pop(index))

    def promote_to_main(self, move: int | Move | GameNode) -> None:
        """Makes a variation the first."""
        self._reorder(move, lambda _: 0)

    def promote(self, move: int | Move | GameNode) -> None:
        """Moves a variation up by one."""
        self._reorder(move, lambda index: index - 1)

    def demote(self, move: int | Move | GameNode) -> None:
        """Moves a variation down by one."""
        self._reorder(move, lambda index: index + 1)

    def remove_variation(self, move: int | Move | GameNode) -> None:
        """Takes a variation out."""
        self.variations.remove(self[move])

    def add_variation(
        self,
        move: Move,
        *,
        comment: str | Iterable[str] = "",
        starting_comment: str | Iterable[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> ChildNode:
        """Adds a move as the last variation, and returns its node."""
        return ChildNode(self, move, comment=comment, starting_comment=starting_comment, nags=nags, starting_nags=starting_nags)

    def add_main_variation(self, move: Move, *, comment: str | Iterable[str] = "", nags: Iterable[int] = ()) -> ChildNode:
        """Adds a move as the first variation, and returns its node."""
        node = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(node)
        return node

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: str | Iterable[str] = "",
        starting_comment: str | Iterable[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds moves as a new variation, and returns the last node, which gets `comment` and `nags`."""
        node = self
        for move in moves:
            node = node.add_variation(move, starting_comment=starting_comment, starting_nags=starting_nags)
            starting_comment = starting_nags = ()
        node.comments.extend(as_comments(comment))
        node.nags.update(nags)
        return node

    def accept(self, visitor: BaseVisitor[T]) -> T:
        """Shows a visitor this node and all that follows it, and returns the visitor's result."""
        raise NotImplementedError

    def accept_subgame(self, visitor: BaseVisitor[T]) -> T:
        """Shows a visitor what follows this node, as a game that starts here."""
        game = type(self.game())(self.game().headers)
        game.setup(self.board())
        game.variations = self.variations
        return game.accept(visitor)

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))


class ChildNode(GameNode):
    """A move in a game, and the position after it."""

    move: Move
    # Set on the last node of a game whose tree has not been built.
    _folded_game: Game | None = None

    def __init__(
        self,
        parent: GameNode,
        move: Move,
        *,
        comment: str | Iterable[str] = "",
        starting_comment: str | Iterable[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> None:
        if not isinstance(move, Move):
            raise TypeError(f"a node needs a Move, not {type(move).__name__}")
        self.parent = parent
        self.move = move
        self.variations = []
        parent.variations.append(self)
        if comment or starting_comment or nags or starting_nags:
            self.comments = comment
            self.starting_comments = starting_comment
            self.nags = nags
            self.starting_nags = starting_nags

    @functools.cached_property
    def parent(self) -> GameNode:  # type: ignore[override]
        """The node before it."""
        if game := self._folded_game:
            game._unfold()
        return vars(self)["parent"]  # type: ignore[no-any-return]

    def board(self) -> Board:
        if (game := self._folded_game) and (movetext := game._movetext):
            board = game.board()
            movetext.play(board)
            board.pop()
            board.push(self.move)
            return board
        path = self._path()
        board = path[0].parent.board()
        for node in path:
            board.push(node.move)
        return board

    def san(self) -> str:
        """Its move in standard algebraic notation."""
        return self.parent.board().san(self.move)

    def uci(self, *, chess960: bool | None = None) -> str:
        """Its move in UCI notation."""
        return self.parent.board().uci(self.move, chess960=chess960)

    def accept(self, visitor: BaseVisitor[T]) -> T:
        visit_line([self], self.parent.board(), visitor)
        return visitor.result()

    def __reduce__(self) -> tuple[Any, ...]:
        return _node_at, (self.game(), [node.parent.variations.index(node) for node in self._path()])

    def __repr__(self) -> str:
        try:
            board = self.parent.board()
            move = f"{board.fullmove_number}{'.' if board.turn else '...'} {board.san(self.move)}"
        except ValueError:
            move = self.move.uci()
        return f"<{type(self).__name__} at {id(self):#x} ({move} ...)>"


def _node_at(node: GameNode, indices: list[int]) -> GameNode:
    for index in indices:
        node = node.variations[index]
    return node


def visit_notes(comments: Sequence[str], nags: Iterable[int], visitor: BaseVisitor[Any]) -> None:
    for nag in sorted(nags):
        visitor.visit_nag(nag)
    for comment in comments:
        visitor.visit_comment(comment)


def visit_line(variations: Sequence[ChildNode], board: Board, visitor: BaseVisitor[Any], *, sidelines: bool = True) -> None:
    """Visits the first of these nodes and all that follows it, with the others as side lines."""
    while variations:
        node = variations[0]
        for comment in node._starting_comments:
            visitor.visit_comment(comment)
        if node._starting_nags:
            visit_notes((), node._starting_nags, visitor)
        visitor.visit_move(board, node.move)
        board.push(node.move)
        visitor.visit_board(board)
        if node._comments or node._nags:
            visit_notes(node._comments, node._nags, visitor)
        if sidelines and len(variations) > 1:
            for side in variations[1:]:
                if visitor.begin_variation() is not SKIP:
                    before = board.copy()
                    before.pop()
                    visit_line([side], before, visitor)
                visitor.end_variation()
        variations = node.variations


class Mainline(Generic[T]):
    """The nodes or the moves of a main line. It can be gone through many times, and backwards."""

    def __init__(self, start: GameNode, items: Callable[[], Iterator[T]]) -> None:
        self.start = start
        self._items = items

    def accept(self, visitor: BaseVisitor[Any]) -> Any:  # noqa: ANN401
        """Shows a visitor the line without its variations."""
        visit_line(self.start.variations, self.start.board(), visitor, sidelines=False)
        return visitor.result()

    def __iter__(self) -> Iterator[T]:
        return self._items()

    def __reversed__(self) -> Iterator[T]:
        return reversed(list(self))

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __str__(self) -> str:
        return str(self.accept(StringExporter(columns=None)))

    def __repr__(self) -> str:
        return f"<Mainline at {id(self):#x} ({self.accept(StringExporter(columns=None, comments=False))})>"
