"""Bitboards: ints with a bit for each square, a1 in bit 0."""

from collections.abc import Iterator
from typing import TypeAlias

from ._native import SquareSet as _SquareSet

Bitboard: TypeAlias = int

BB_EMPTY = 0
BB_ALL = (1 << 64) - 1
BB_SQUARES = [1 << number for number in range(64)]
BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]
BB_FILES = [0x0101_0101_0101_0101 << file for file in range(8)]
BB_RANKS = [0xFF << 8 * rank for rank in range(8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS
BB_BACKRANKS = BB_RANK_1 | BB_RANK_8
BB_CORNERS = BB_BACKRANKS & (BB_FILE_A | BB_FILE_H)
BB_CENTER = BB_D4 | BB_E4 | BB_D5 | BB_E5
BB_DARK_SQUARES = 0xAA55_AA55_AA55_AA55
BB_LIGHT_SQUARES = BB_ALL ^ BB_DARK_SQUARES

popcount = int.bit_count


def lsb(bb: Bitboard) -> int:
    """The lowest square."""
    return msb(bb & -bb)


def msb(bb: Bitboard) -> int:
    """The highest square."""
    return bb.bit_length() - 1


def scan_forward(bb: Bitboard) -> Iterator[int]:
    """The squares from a1 up."""
    return iter(_SquareSet(bb))


def scan_reversed(bb: Bitboard) -> Iterator[int]:
    """The squares from h8 down."""
    return reversed(_SquareSet(bb))


def flip_vertical(bb: Bitboard) -> Bitboard:
    """Exchanges the first rank with the eighth, and so on."""
    return int.from_bytes(bb.to_bytes(8, "little"), "big")


def flip_horizontal(bb: Bitboard) -> Bitboard:
    """Exchanges the a-file with the h-file, and so on."""
    return _SquareSet(square ^ 7 for square in _SquareSet(bb)).mask


def flip_diagonal(bb: Bitboard) -> Bitboard:
    """Reflects in the diagonal from a1 to h8."""
    return _SquareSet(square % 8 * 8 + square // 8 for square in _SquareSet(bb)).mask


def flip_anti_diagonal(bb: Bitboard) -> Bitboard:
    """Reflects in the diagonal from a8 to h1."""
    return flip_vertical(flip_horizontal(flip_diagonal(bb)))
