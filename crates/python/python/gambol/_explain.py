"""Why a position has its score."""

import json
from typing import Any

from . import _native


def explain(board: _native.Board) -> dict[str, Any]:
    """Rebel's score term by term, with the hanging pieces, the plans, and the network's worth of each piece.

    The keys are those of `gambol eval --json`. `centipawns` is for the side to move, and each term's `balance` for White.
    """
    findings: dict[str, Any] = json.loads(_native.explain(board))
    return findings
