"""Fast chess, with the names of python-chess, two evaluators and an engine.

>>> import gambol as chess
>>> board = chess.Board()
>>> board.push_san("e4")
Move.from_uci('e2e4')
"""

# ruff: noqa: F403

import importlib
from typing import TYPE_CHECKING

from . import _board, _square_set  # noqa: F401 (they add methods to the classes of _native)
from . import engine as engine
from . import pgn as pgn
from . import polyglot as polyglot
from . import svg as svg
from ._bitboards import *
from ._board import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from ._errors import AmbiguousMoveError as AmbiguousMoveError
from ._errors import IllegalMoveError as IllegalMoveError
from ._errors import InvalidMoveError as InvalidMoveError
from ._explain import explain as explain
from ._names import *
from ._native import VERSION as __version__  # noqa: F401
from ._native import Board as Board
from ._native import LegalMoveGenerator as LegalMoveGenerator
from ._native import Move as Move
from ._native import Piece as Piece
from ._native import SquareSet as SquareSet
from ._native import between as between
from ._native import evaluate as evaluate
from ._native import ray as ray
from ._outcome import Outcome as Outcome
from ._outcome import Termination as Termination
from .engine import Engine as Engine

if TYPE_CHECKING:
    from . import arrays as arrays
else:

    def __getattr__(name: str) -> object:
        # NumPy is optional, and slow to import.
        if name == "arrays":
            return importlib.import_module("gambol.arrays")
        raise AttributeError(f"module 'gambol' has no attribute {name!r}")
