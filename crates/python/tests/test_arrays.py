"""The arrays must say what the boards do."""

import random
import subprocess
import sys

import gambol
import numpy as np
import pytest
from gambol import Board, arrays


def random_boards() -> list[Board]:
    dice = random.Random(1)
    boards = [Board("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQq d6 0 1")]
    for board in Board(), Board(), Board.from_chess960_pos(7):
        while board.ply() < 120 and not board.is_game_over():
            boards.append(board.copy())
            board.push(dice.choice(list(board.legal_moves)))
    return boards


BOARDS = random_boards()


def test_planes_hold_the_pieces_and_rights() -> None:
    for board, planes in zip(BOARDS, arrays.planes(BOARDS), strict=True):
        assert {square: plane for plane, square in np.argwhere(planes[:12].reshape(12, 64))} == {
            square: piece.piece_type - 1 + 6 * (not piece.color) for square, piece in board.piece_map().items()
        }
    planes = arrays.planes(BOARDS[:1])[0]
    assert planes[12:].sum(axis=(1, 2)).tolist() == [64, 64, 64, 0, 64, 1] and planes[17, 5, 3] == 1


def test_masks_and_indices_name_the_legal_moves() -> None:
    assert len(arrays.MOVES) == 1968 and sorted(arrays.MOVES) == list(arrays.MOVES)
    for board, mask in zip(BOARDS, arrays.legal_masks(BOARDS), strict=True):
        moves = list(board.legal_moves)
        indices = arrays.move_indices([board] * len(moves), moves)
        assert sorted(indices) == np.flatnonzero(mask).tolist()
        assert [board.parse_uci(arrays.MOVES[index]) for index in indices] == moves


def test_relative_arrays_are_those_of_the_mirror() -> None:
    seen = [board if board.turn else board.mirror() for board in BOARDS]
    assert np.array_equal(arrays.planes(BOARDS, relative=True), arrays.planes(seen))
    masks = arrays.legal_masks(BOARDS, relative=True)
    assert np.array_equal(masks, arrays.legal_masks(seen))
    indices = arrays.move_indices(BOARDS, [next(iter(board.legal_moves)) for board in BOARDS], relative=True)
    assert masks[np.arange(len(BOARDS)), indices].all()


@pytest.mark.parametrize("evaluator", ["neural", "rebel"])
def test_boards_fens_and_packed_rows_score_alike(evaluator: str) -> None:
    expected = [gambol.evaluate(board, evaluator) for board in BOARDS]
    fens = [board.fen() for board in BOARDS]
    for positions in BOARDS, fens, np.array(fens), arrays.pack(BOARDS):
        assert arrays.scores(positions, evaluator).tolist() == expected
    assert arrays.scores(arrays.pack(BOARDS)[::-3], evaluator).tolist() == expected[::-3]


def test_packed_positions_come_back() -> None:
    assert [arrays.unpack(row) for row in arrays.pack(BOARDS)] == BOARDS
    assert arrays.planes([]).shape == (0, 18, 8, 8)


def test_a_bad_position_is_named() -> None:
    with pytest.raises(ValueError, match="position 1: White has no king"):
        arrays.planes([Board(), Board(None)])
    with pytest.raises(ValueError, match="position 0"):
        arrays.scores(np.full((1, 32), 255, np.uint8))
    with pytest.raises(ValueError, match="shape"):
        arrays.scores(arrays.planes([Board()]))
    with pytest.raises(gambol.IllegalMoveError, match="position 0: e2e5"):
        arrays.move_indices([Board()], [gambol.Move.from_uci("e2e5")])


def test_numpy_is_optional() -> None:
    script = "import sys; sys.modules['numpy'] = None; import gambol; print(gambol.Board().ply()); gambol.arrays"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "0\n" and "pip install numpy" in run.stderr
