"""The operations of an EPD line, as Python values."""

import math
import re
from collections.abc import Mapping
from typing import Any

from ._native import Board, Move

# The operand is a quoted text, or else runs to the semicolon.
_OPERATION = re.compile(r'[\s;]*([^\s;]+)\s*(?:"((?:[^"\\]|\\.)*)"?|([^;]*))', re.DOTALL)
_ESCAPES = {"\\": "\\", '"': '"', "\n": "n", "\r": "r", "\t": "t"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}


def _check(opcode: str) -> None:
    if not re.fullmatch(r'[^\W\d_][^\s;"]*', opcode):
        raise ValueError(f"an EPD opcode is one word that starts with a letter, not {opcode!r}")


def read_operations(board: Board, text: str) -> dict[str, Any]:
    operations: dict[str, Any] = {}
    for match in _OPERATION.finditer(text):
        opcode, quoted, plain = match.groups()
        _check(opcode)
        if quoted is not None:
            operations[opcode] = re.sub(r"\\(.)", lambda escape: _UNESCAPES.get(escape[1], escape[1]), quoted)
        else:
            operations[opcode] = _read_operand(board, opcode, plain.strip())
    return operations


def _read_operand(board: Board, opcode: str, text: str) -> object:
    if opcode == "pv":
        line = board.copy(stack=False)
        return [line.push_san(word) for word in text.split()]
    if opcode in ("bm", "am"):
        return [board.parse_san(word) for word in text.split()]
    if not text:
        return None
    if text[0] not in "+-.0123456789" or text.startswith("0-0"):
        return board.parse_san(text)
    try:
        return float(text) if re.search("[.eE]", text) else int(text)
    except ValueError:
        raise ValueError(f"the operand of {opcode} is not a number: {text!r}") from None


def write_operations(board: Board, operations: Mapping[str, Any]) -> str:
    """The operations, each after a space."""
    for opcode in operations:
        _check(opcode)
    return "".join(f" {' '.join([opcode, *_words(board, opcode, operand)])};" for opcode, operand in operations.items())


def _words(board: Board, opcode: str, operand: Any) -> list[str]:  # noqa: ANN401
    if operand is None:
        return []
    if isinstance(operand, Move):
        return [board.san(operand)]
    if isinstance(operand, int | float):
        if not math.isfinite(operand):
            raise ValueError(f"the operand of {opcode} cannot be {operand}")
        return [str(operand)]
    if opcode == "pv" and not isinstance(operand, str):
        line = board.copy(stack=False)
        return [line.san_and_push(move) for move in operand]
    if opcode in ("bm", "am") and not isinstance(operand, str):
        return sorted(map(board.san, operand))
    escaped = "".join(f"\\{_ESCAPES[character]}" if character in _ESCAPES else character for character in str(operand))
    return [f'"{escaped}"']
