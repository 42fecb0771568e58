"""Colours, piece types and squares, which are plain bools and ints."""

from typing import TypeAlias

from ._errors import RangeError as _RangeError
from ._native import Board as _Board
from ._native import Piece as _Piece

Color: TypeAlias = bool
PieceType: TypeAlias = int
Square: TypeAlias = int

WHITE = True
BLACK = False
COLORS = [WHITE, BLACK]
COLOR_NAMES = ["black", "white"]

PIECE_TYPES = [1, 2, 3, 4, 5, 6]
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES
PIECE_SYMBOLS = [None, *"pnbrqk"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]
UNICODE_PIECE_SYMBOLS = {letter: _Piece.from_symbol(letter).unicode_symbol() for letter in "RrNnBbQqKkPp"}

STARTING_FEN = _Board.starting_fen
STARTING_BOARD_FEN = STARTING_FEN.split()[0]

FILES = list(range(8))
RANKS = list(range(8))
FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H = FILES
RANK_1, RANK_2, RANK_3, RANK_4, RANK_5, RANK_6, RANK_7, RANK_8 = RANKS
FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")

SQUARES = list(range(64))
SQUARES_180 = SQUARES_MIRRORED = [number ^ 56 for number in SQUARES]
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]
A1, B1, C1, D1, E1, F1, G1, H1 = SQUARES[0:8]
A2, B2, C2, D2, E2, F2, G2, H2 = SQUARES[8:16]
A3, B3, C3, D3, E3, F3, G3, H3 = SQUARES[16:24]
A4, B4, C4, D4, E4, F4, G4, H4 = SQUARES[24:32]
A5, B5, C5, D5, E5, F5, G5, H5 = SQUARES[32:40]
A6, B6, C6, D6, E6, F6, G6, H6 = SQUARES[40:48]
A7, B7, C7, D7, E7, F7, G7, H7 = SQUARES[48:56]
A8, B8, C8, D8, E8, F8, G8, H8 = SQUARES[56:64]


def piece_symbol(piece_type: PieceType) -> str:
    """The letter of a piece type, in lower case."""
    return _Piece(piece_type, BLACK).symbol()


def piece_name(piece_type: PieceType) -> str:
    """The name of a piece type, such as `pawn`."""
    return str(PIECE_NAMES[_Piece(piece_type, BLACK).piece_type])


def square(file_index: int, rank_index: int) -> Square:
    """The square on a file and a rank, both counted from 0."""
    return 8 * rank_index + file_index


def square_file(square: Square) -> int:
    """0 for the a-file to 7 for the h-file."""
    return square % 8


def square_rank(square: Square) -> int:
    """0 for the first rank to 7 for the eighth."""
    return square // 8


def square_name(square: Square) -> str:
    """The name of a square, such as `e4`."""
    if not 0 <= square < 64:
        raise _RangeError(f"a square is from 0 to 63, not {square}")
    return SQUARE_NAMES[square]


def parse_square(name: str) -> Square:
    """The square with a name such as `e4`. Any other text raises ValueError."""
    try:
        return SQUARE_NAMES.index(name)
    except ValueError:
        raise ValueError(f"{name!r} is not a square from 'a1' to 'h8'") from None


def square_mirror(square: Square) -> Square:
    """The square as the other side sees it: a1 for a8."""
    return square ^ 56


def square_distance(a: Square, b: Square) -> int:
    """The moves that a king needs from one square to the other."""
    return max(abs(a % 8 - b % 8), abs(a // 8 - b // 8))


def square_manhattan_distance(a: Square, b: Square) -> int:
    """The files and the ranks between two squares, added up."""
    return abs(a % 8 - b % 8) + abs(a // 8 - b // 8)
