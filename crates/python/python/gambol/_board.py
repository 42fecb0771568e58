"""The methods of a Board that are seldom in a loop."""

import copyreg
import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from . import _epd, svg
from ._bitboards import BB_ALL, BB_DARK_SQUARES, BB_LIGHT_SQUARES, popcount
from ._extend import method_of
from ._names import BISHOP, COLORS, KING, KNIGHT, PAWN, PIECE_TYPES, QUEEN, ROOK, STARTING_BOARD_FEN
from ._native import Board, Move, Piece, SquareSet, between, ray

method = method_of(Board)

# With these, python-chess's own `chess.engine` can play on such a board.
Board.uci_variant = "chess"
Board.xboard_variant = "normal"


@method_of(Board, classmethod)
def empty(cls: type[Board], *, chess960: bool = False) -> Board:
    """A board without pieces."""
    return cls(None, chess960=chess960)


@method_of(Board, classmethod)
def from_chess960_pos(cls: type[Board], scharnagl: int) -> Board:
    """The Chess960 start with this number, from 0 to 959."""
    board = cls.empty(chess960=True)
    board.set_chess960_pos(scharnagl)
    return board


@method_of(Board, classmethod)
def from_epd(cls: type[Board], epd: str, *, chess960: bool = False) -> tuple[Board, dict[str, Any]]:
    """The board of an EPD line, and its operations."""
    board = cls.empty(chess960=chess960)
    return board, board.set_epd(epd)


@method
def set_epd(self: Board, epd: str) -> dict[str, Any]:
    """Sets the position from an EPD line, and returns its operations. `hmvc` and `fmvn` set the counters."""
    *fields, rest = [*epd.strip().rstrip(";").split(maxsplit=4), "", "", "", "", ""][:5]
    fen = " ".join(fields)
    operations = _epd.read_operations(Board(fen, chess960=self.chess960), rest)
    self.set_fen(f"{fen} {operations.get('hmvc', 0)} {operations.get('fmvn', 1)}" if rest else fen)
    return operations


@functools.cache
def _chess960_numbers() -> dict[str, int]:
    return {Board.from_chess960_pos(number).board_fen(): number for number in range(960)}


@method
def chess960_pos(self: Board, *, ignore_turn: bool = False, ignore_castling: bool = False, ignore_counters: bool = True) -> int | None:
    """The number of this Chess960 start, or None if it is none."""
    is_start = (
        (ignore_turn or self.turn)
        and (ignore_castling or self.clean_castling_rights() == self.rooks)
        and (ignore_counters or (self.halfmove_clock, self.fullmove_number) == (0, 1))
    )
    return _chess960_numbers().get(self.board_fen()) if is_start else None


@method
def shredder_fen(self: Board, *, en_passant: Literal["legal", "fen", "xfen"] = "legal", promoted: bool | None = None) -> str:
    """The FEN with each castling right as its rook's file."""
    return self.fen(shredder=True, en_passant=en_passant, promoted=promoted)


@method
def castling_xfen(self: Board) -> str:
    """The castling field of the FEN."""
    return self.fen().split()[2]


@method
def castling_shredder_fen(self: Board) -> str:
    """The castling field of `shredder_fen`."""
    return self.shredder_fen().split()[2]


@method
def clear_board(self: Board) -> None:
    """Takes off all pieces, and clears the move stack."""
    self.set_piece_map({})


@method
def reset_board(self: Board) -> None:
    """Puts the pieces on their starting squares, and clears the move stack."""
    self.set_board_fen(STARTING_BOARD_FEN)


@method
def set_piece_map(self: Board, pieces: Mapping[int, Piece]) -> None:
    """Replaces all pieces, and clears the move stack."""
    self.set_board_fen("8/8/8/8/8/8/8/8")
    for square, piece in pieces.items():
        self.set_piece_at(square, piece)


@method
def mirror(self: Board) -> Board:
    """A new board, upside down and with the colours exchanged."""
    board = self.copy(stack=False)
    board.apply_mirror()
    return board


@method
def apply_transform(self: Board, f: Callable[[int], int]) -> None:
    """Moves the pieces and rights by a function of bitboards, such as `flip_horizontal`, and clears the move stack."""
    passed = SquareSet(0 if self.ep_square is None else f(1 << self.ep_square))
    pieces = [Piece(piece_type, color) for piece_type in PIECE_TYPES for color in COLORS]
    self.castling_rights = f(self.castling_rights)
    self.ep_square = max(passed, default=None)
    self.set_piece_map({to: piece for piece in pieces for to in SquareSet(f(self.pieces_mask(piece.piece_type, piece.color)))})


@method
def transform(self: Board, f: Callable[[int], int]) -> Board:
    """A new board, changed by `apply_transform`."""
    board = self.copy(stack=False)
    board.apply_transform(f)
    return board


@method
def piece_count(self: Board) -> int:
    """How many pieces there are, kings and pawns included."""
    return popcount(self.occupied)


@method
def attacks_mask(self: Board, square: int) -> int:
    """`attacks` as a bitboard."""
    return self.attacks(square).mask


@method
def attackers_mask(self: Board, color: bool, square: int, occupied: int | None = None) -> int:
    """`attackers` as a bitboard."""
    return self.attackers(color, square, occupied).mask


@method
def checkers_mask(self: Board) -> int:
    """`checkers` as a bitboard."""
    return self.checkers().mask


@method
def pin_mask(self: Board, color: bool, square: int) -> int:
    """`pin` as a bitboard."""
    king = self.king(color)
    return ray(king, square) if king is not None and self.is_pinned(color, square) else BB_ALL


@method
def pin(self: Board, color: bool, square: int) -> SquareSet:
    """The whole line along which a square is pinned to a side's king, or all squares if it is not."""
    return SquareSet(self.pin_mask(color, square))


@method
def san_and_push(self: Board, move: Move) -> str:
    """Plays a move, and returns its SAN."""
    san = self.san(move)
    self.push(move)
    return san


@method
def xboard(self: Board, move: Move, *, chess960: bool | None = None) -> str:
    """A move as the XBoard protocol has it: as in UCI, but Chess960 castles by `O-O`, and the null move is `@@@@`."""
    if (self.chess960 if chess960 is None else chess960) and self.is_castling(move):
        return "O-O" if self.is_kingside_castling(move) else "O-O-O"
    return self.uci(move, chess960=False) if move else "@@@@"


Board.parse_xboard = Board.parse_san  # type: ignore[method-assign]
Board.push_xboard = Board.push_san  # type: ignore[method-assign]


@method
def generate_castling_moves(self: Board, from_mask: int = BB_ALL, to_mask: int = BB_ALL) -> Iterator[Move]:
    """The castling moves among `generate_legal_moves`."""
    return filter(self.is_castling, self.generate_legal_moves(from_mask, to_mask))


@method
def generate_legal_ep(self: Board, from_mask: int = BB_ALL, to_mask: int = BB_ALL) -> Iterator[Move]:
    """The captures en passant among `generate_legal_moves`."""
    return filter(self.is_en_passant, self.generate_legal_moves(from_mask, to_mask))


@method
def is_kingside_castling(self: Board, move: Move) -> bool:
    """Whether a move castles towards the h-file."""
    return self.is_castling(move) and move.to_square % 8 > move.from_square % 8


@method
def is_queenside_castling(self: Board, move: Move) -> bool:
    """Whether a move castles towards the a-file."""
    return self.is_castling(move) and move.to_square % 8 < move.from_square % 8


@method
def is_irreversible(self: Board, move: Move) -> bool:
    """Whether the present position cannot come again after a legal move."""
    after = Board(self.fen(), chess960=self.chess960)
    after.push(move)
    return self.is_zeroing(move) or self.has_legal_en_passant() or after.castling_rights != self.clean_castling_rights()


@method
def is_pseudo_legal(self: Board, move: Move) -> bool:
    """Whether a move is legal, or would be if the king did not mind check."""
    return self.is_legal(move) or move in self._pseudo_legal_moves()


@method
def is_into_check(self: Board, move: Move) -> bool:
    """Whether a pseudo-legal move leaves the king in check."""
    return not self.is_legal(move) and self.is_pseudo_legal(move)


class PseudoLegalMoveGenerator:
    """The moves that are legal, or would be if the king did not mind check. Only the legal ones can be pushed."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def count(self) -> int:
        """How many there are."""
        return len(self.board._pseudo_legal_moves())

    def __bool__(self) -> bool:
        return self.count() > 0

    def __iter__(self) -> Iterator[Move]:
        return iter(self.board._pseudo_legal_moves())

    def __contains__(self, move: Move) -> bool:
        return self.board.is_pseudo_legal(move)

    def __repr__(self) -> str:
        moves = (self.board.san(move) if self.board.is_legal(move) else move.uci() for move in self)
        return f"<PseudoLegalMoveGenerator at {id(self):#x} ({', '.join(moves)})>"


@method_of(Board, property)
def pseudo_legal_moves(self: Board) -> PseudoLegalMoveGenerator:
    """The moves that are legal, or would be if the king did not mind check."""
    return PseudoLegalMoveGenerator(self)


@method
def is_valid(self: Board) -> bool:
    """Whether the kings, pawns, material, checks and rights are such as a game could have."""
    return (
        self._is_playable()
        and self.castling_rights == self.clean_castling_rights()
        and all(_promotions(self, color) + len(self.pieces(PAWN, color)) <= 8 for color in COLORS)
        and _is_check_possible(self)
        and _is_en_passant_possible(self)
    )


def _promotions(board: Board, color: bool) -> int:
    bishops = board.pieces(BISHOP, color)
    at_start = [(board.pieces(KNIGHT, color), 2), (board.pieces(ROOK, color), 2), (board.pieces(QUEEN, color), 1)]
    at_start += [(bishops & BB_DARK_SQUARES, 1), (bishops & BB_LIGHT_SQUARES, 1)]
    return sum(max(len(squares) - count, 0) for squares, count in at_start)


def _is_check_possible(board: Board) -> bool:
    """A double check is always discovered, so one checker is a slider, and the two are not on one line with the king."""
    checkers = board.checkers()
    if len(checkers) != 2:
        return len(checkers) < 2
    is_aligned = board.pieces_mask(KING, board.turn) & ray(*checkers)
    return not is_aligned and bool(checkers & (board.bishops | board.rooks | board.queens))


def _is_en_passant_possible(board: Board) -> bool:
    passed = board.ep_square
    if passed is None:
        return True
    if passed // 8 != (5 if board.turn else 2):
        return False
    origin, pawn = (passed + 8, passed - 8) if board.turn else (passed - 8, passed + 8)
    king = min(board.pieces(KING, board.turn))
    # The pawn's move must have made any check that there is.
    is_check_new = all(checker == pawn or between(king, checker) >> origin & 1 for checker in board.checkers())
    return is_check_new and pawn in board.pieces(PAWN, not board.turn) and not SquareSet([origin, passed]) & board.occupied


@method
def unicode(self: Board, *, invert_color: bool = False, borders: bool = False, empty_square: str = "⭘", orientation: bool = True) -> str:
    """The board in figurines, from the side of `orientation`."""
    files = range(8) if orientation else range(7, -1, -1)
    lines = []
    for rank in reversed(files):
        pieces = [self.piece_at(8 * rank + file) for file in files]
        symbols = [piece.unicode_symbol(invert_color=invert_color) if piece else empty_square for piece in pieces]
        lines.append(f"{rank + 1} |{'|'.join(symbols)}|" if borders else " ".join(symbols))
    if not borders:
        return "\n".join(lines)
    legend = "   " + " ".join("abcdefgh"[file] for file in files)
    return "\n".join(f"  {'-' * 17}\n{line}" for line in [*lines, legend])


@method
def __str__(self: Board) -> str:
    return "\n".join(" ".join(str(self.piece_at(8 * rank + file) or ".") for file in range(8)) for rank in reversed(range(8)))


@method
def __repr__(self: Board) -> str:
    return f"{type(self).__name__}({self.fen()!r}{', chess960=True' if self.chess960 else ''})"


@method
def _repr_svg_(self: Board) -> str:
    moves = self.move_stack
    return svg.board(self, lastmove=moves[-1] if moves else None, check=self.king(self.turn) if self.is_check() else None)


@method
def __copy__(self: Board) -> Board:
    return self.copy()


@method
def __reduce__(self: Board) -> tuple[Any, ...]:
    return copyreg.__newobj__, (type(self),), (self._save(), getattr(self, "__dict__", None))  # type: ignore[attr-defined]


@method
def __setstate__(self: Board, state: tuple[Any, dict[str, Any] | None]) -> None:
    saved, attributes = state
    self._load(*saved)
    if attributes:
        vars(self).update(attributes)
