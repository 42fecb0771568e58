"""Evaluation, search and review."""

import _thread
import io
import multiprocessing
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gambol
import pytest
from gambol import Board, Engine, Move

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
FOOLS_MATE = gambol.pgn.read_game(io.StringIO("1. f3 e5 2. g4 Qh4# 0-1"))


@pytest.mark.parametrize("evaluator", ["neural", "rebel"])
def test_a_score_is_for_the_side_to_move(evaluator: str) -> None:
    board = Board("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    score = gambol.evaluate(board, evaluator)
    assert score == gambol.evaluate(board.mirror(), evaluator) == Engine(evaluator=evaluator).evaluate(board) > 400
    board.turn = gambol.BLACK
    assert gambol.evaluate(board, evaluator) < -400


def test_the_explanation_is_of_rebels_score() -> None:
    board = Board("4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1")
    findings = gambol.explain(board)
    assert findings["centipawns"] == gambol.evaluate(board, "rebel")
    assert max(term["balance"] for term in findings["terms"]) > 300


def test_a_search_finds_the_mate_and_leaves_the_board() -> None:
    board = Board(MATE_IN_ONE)
    result = Engine(threads=2).search(board, depth=4)
    assert (result.move, result.pv, result.mate) == (Move.from_uci("a1a8"), [Move.from_uci("a1a8")], 1)
    assert result.score > 30_000 and board.fen() == MATE_IN_ONE
    board.push(result.move)
    result = Engine().search(board, depth=4)
    assert (result.move, result.pv, result.mate) == (None, [], 0)


def test_lines_root_moves_and_iterations() -> None:
    engine = Engine()
    depths = []
    result = engine.search(Board(), depth=5, multipv=3, callback=lambda found: depths.append(found.depth))
    assert depths == [1, 2, 3, 4, 5] and len({line.move for line in result.lines}) == 3
    result = engine.search(Board(), nodes=500, root_moves=[Move.from_uci("a2a3")])
    assert [line.move.uci() for line in result.lines] == ["a2a3"]
    assert engine.search(Board(), clock=0.2, increment=0.01).move in Board().legal_moves


def test_it_knows_of_repetitions_even_after_the_turn_was_flipped() -> None:
    board = Board("1q4k1/8/8/8/8/8/8/6NK w - - 0 1")
    for san in "Nf3 Kh8 Ng1 Kg8 Nf3 Kh8 Ng1".split():
        board.push_san(san)
    board.turn = not board.turn
    board.turn = not board.turn
    assert abs(Engine().search(board, depth=4, root_moves=[Move.from_uci("h8g8")]).score) < 10


def test_castling_is_written_as_the_board_has_it() -> None:
    for chess960, uci in (False, "e1g1"), (True, "e1h1"):
        board = Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1", chess960=chess960)
        assert Engine().search(board, depth=2, root_moves=[board.parse_san("O-O")]).move.uci() == uci


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({}, "give a limit"),
        ({"depth": 0}, "depth"),
        ({"time": float("nan")}, "time"),
        ({"depth": 1, "increment": 1}, "need a clock"),
        ({"depth": 1, "multipv": 0}, "multi"),
        ({"depth": 1, "root_moves": [Move.from_uci("e2e5")]}, "e2e5"),
    ],
)
def test_a_wrong_limit_is_named(limits: dict, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Engine().search(Board(), **limits)


def test_a_wrong_option_is_named_and_the_rest_are_pickled(tmp_path: Path) -> None:
    engine = Engine(evaluator="rebel", hash=2)
    with pytest.raises(ValueError, match="nearest is `threads`"):
        engine.configure(thread=2)
    with pytest.raises((OSError, ValueError), match="missing"):
        engine.configure(syzygy_path=tmp_path / "missing")
    assert repr(pickle.loads(pickle.dumps(engine))) == repr(engine) == "Engine(hash='2', evaluator='rebel')"


def test_another_thread_runs_meanwhile_and_can_stop_it() -> None:
    engine = Engine()
    begun = threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(engine.search, Board(), depth=100, callback=lambda _: begun.set())
        begun.wait()
        engine.stop()
        assert search.result().move in Board().legal_moves
    assert engine.search(Board(), depth=3).depth == 3


@pytest.mark.parametrize("work", [lambda engine: engine.search(Board(), depth=100), lambda engine: engine.review(FOOLS_MATE, depth=100)])
def test_ctrl_c_stops_it(work: Callable) -> None:
    # A shell's background job starts with the signal ignored, and the search would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = Engine()
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        work(engine)
    assert engine.search(Board(MATE_IN_ONE), depth=3).mate == 1
    assert engine.review(FOOLS_MATE, depth=2).moves


def test_a_callback_that_fails_ends_the_search() -> None:
    engine = Engine()
    with pytest.raises(RuntimeError, match="callback"):
        engine.search(Board(), depth=100, multipv=2, callback=lambda _: engine.new_game())
    assert len(engine.search(Board(), depth=2).lines) == 1


def test_threads_take_turns() -> None:
    engine = Engine()
    boards = [Board.from_chess960_pos(number) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda board: engine.search(board, depth=4), boards)
    assert all(result.move in board.legal_moves for result, board in zip(results, boards, strict=True))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_works_in_a_forked_process() -> None:
    engine = Engine(threads=2)
    engine.search(Board(), depth=3)
    context = multiprocessing.get_context("fork")
    depths = context.SimpleQueue()
    child = context.Process(target=lambda: depths.put(engine.search(Board(), depth=8).depth))
    child.start()
    child.join()
    assert child.exitcode == 0 and depths.get() == 8


def test_a_review_names_the_blunder() -> None:
    review = Engine().review(FOOLS_MATE, depth=5)
    blunder = review.moves[2]
    assert (blunder.san, blunder.color, blunder.mistake, blunder.theme, blunder.mate) == ("g4", gambol.WHITE, "blunder", "mate", -1)
    assert blunder.refutation == [Move.from_uci("d8h4")] and blunder.better_line[0] in Board(blunder.fen).legal_moves
    assert review.white_accuracy < review.black_accuracy and review.eco == "A00"
