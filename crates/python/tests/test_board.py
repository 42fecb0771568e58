"""Where boards and moves go beyond python-chess, or differ from it."""

import copy
import pickle
import random
import sys
import threading
from collections.abc import Callable
from xml.etree import ElementTree

import gambol
import pytest
from gambol import Board, Move


class Counting(Board):
    def __init__(self, fen: str | None = gambol.STARTING_FEN, *, label: str = "") -> None:
        super().__init__(fen)
        self.label = label
        self.pushes = 0

    def push(self, move: Move) -> None:
        self.pushes += 1
        super().push(move)


def after(moves: str, board: Board | None = None) -> Board:
    board = board or Board()
    for san in moves.split():
        board.push_san(san)
    return board


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/8 w - - 0 1", "White has no king"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("k7/8/8/8/8/8/K7 w - - 0 1", "7 ranks"),
        ("k7/44/8/8/8/8/8/K7 w - - 0 1", "empty squares"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "counter"),
        ("", "empty"),
    ],
)
def test_a_refused_fen_says_why_and_changes_nothing(fen: str, cause: str) -> None:
    board = after("e4")
    with pytest.raises(ValueError, match=cause):
        board.set_fen(fen)
    assert board == after("e4") and len(board.move_stack) == 1


def test_a_board_may_be_impossible_while_it_is_set_up() -> None:
    board = Board.empty()
    board.set_piece_at(gambol.A1, gambol.Piece.from_symbol("K"))
    assert board.fen() == "8/8/8/8/8/8/8/K7 w - - 0 1" and not board.is_valid()
    assert pickle.loads(pickle.dumps(board)) == board
    for ask in list, len:
        with pytest.raises(ValueError, match="Black has no king"):
            ask(board.legal_moves)
    board.set_piece_at(gambol.A3, gambol.Piece.from_symbol("k"))
    assert list(board.legal_moves) == [Move.from_uci("a1b1")]


@pytest.mark.parametrize(("uci", "cause"), [("a2a3", "would be in check"), ("e4e5", "no piece on e4"), ("0000", "cannot pass")])
def test_an_illegal_push_says_why(uci: str, cause: str) -> None:
    board = Board("4k3/8/8/8/8/8/P3r3/4K3 w - - 0 1")
    with pytest.raises(gambol.IllegalMoveError, match=cause):
        board.push(Move.from_uci(uci))
    assert not board.move_stack


def test_push_and_pop_check_their_arguments_and_leak_nothing() -> None:
    board = Board()
    move = board.parse_san("e4")
    references = sys.getrefcount(move), sys.getrefcount(board)
    for _ in range(100):
        board.push(move)
        board.pop()
        board.push(move=move)
        assert board.pop() == move
    assert (sys.getrefcount(move), sys.getrefcount(board)) == references
    for arguments, keywords in [((), {}), (("e2e4",), {}), ((move, move), {}), ((move,), {"move": move}), ((), {"mv": move})]:
        with pytest.raises(TypeError):
            board.push(*arguments, **keywords)
    with pytest.raises(IndexError, match="empty"):
        board.pop()


def test_a_listed_move_is_checked_in_another_position() -> None:
    plain = Board("3k4/8/8/8/8/8/8/K3R3 w - - 0 1")
    [move] = plain.generate_legal_moves(gambol.BB_E1, gambol.BB_G1)
    with pytest.raises(gambol.IllegalMoveError):
        Board().push(move)
    for fen, uci, expected in [
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "4k3/8/8/8/8/8/8/5RK1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", "4k3/8/3P4/8/8/8/8/4K3"),
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8n", "N3k3/8/8/8/8/8/8/4K3"),
    ]:
        board = Board(fen)
        board.push(next(move for move in board.legal_moves if move.uci() == uci))
        assert board.board_fen() == expected


def test_only_a_move_of_ones_own_can_be_changed() -> None:
    shared = Board().parse_san("e4")
    with pytest.raises(AttributeError, match="copy"):
        shared.to_square = gambol.E3
    own = copy.copy(shared)
    own.to_square, own.promotion = gambol.E8, gambol.QUEEN
    assert (own.uci(), shared.uci()) == ("e2e8q", "e2e4")


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_copies_are_equal_and_apart(duplicate: Callable) -> None:
    board = after("O-O --", Board("1r2k3/p7/8/8/8/8/8/5KR1 w Gb - 3 9", chess960=True))
    board.turn = gambol.BLACK
    board.push_san("a5")
    twin = duplicate(board)
    assert (twin, twin.move_stack, twin.chess960, twin.ep_square) == (board, board.move_stack, True, gambol.A6)
    assert [twin.pop().uci() for _ in range(3)] == ["a7a5", "0000", "f1g1"]
    assert twin.fen() == "1r2k3/p7/8/8/8/8/8/5KR1 w Kq - 3 9" and len(board.move_stack) == 3
    for value in Move.from_uci("a7a8q"), Move.null(), board.piece_at(gambol.E8), board.pieces(gambol.ROOK, False), board.outcome():
        assert duplicate(value) == value


def test_a_subclass_keeps_its_class_and_sees_every_move() -> None:
    board = after("e4 e5", Counting(label="mine"))
    assert board.pushes == 2
    assert type(board.copy()) is Counting and board.copy().move_stack == board.move_stack
    assert vars(pickle.loads(pickle.dumps(board))) == {"label": "mine", "pushes": 2}


def test_a_board_draws_itself_and_colours_stay_text() -> None:
    picture = ElementTree.fromstring(after("e4 d5 exd5")._repr_svg_())
    assert len(picture.findall("{*}use")) == 31
    odd = '"/><script>'
    picture = ElementTree.fromstring(gambol.svg.board(fill={0: odd}, arrows=[gambol.svg.Arrow(0, 9, color=odd)], colors={"margin": odd}))
    assert [element.get("fill") for element in picture].count(odd) == 3


def test_any_call_on_any_board_gives_an_answer_or_an_ordinary_error() -> None:
    dice = random.Random(1)
    names = [name for name in dir(Board) if not name.startswith("_") and callable(getattr(Board, name))]
    answered = set()
    for _ in range(150):
        board = Board(chess960=dice.random() < 0.5)
        for _ in range(dice.choice([0, 1, 3, 60])):
            board.set_piece_at(dice.randrange(64), dice.choice([None, *map(gambol.Piece.from_symbol, "KkPpRrQn")]))
        board.ep_square, board.castling_rights, board.turn = dice.randrange(64), dice.getrandbits(64), dice.random() < 0.5
        move = Move(dice.randrange(64), dice.randrange(64), dice.choice([None, None, 1, 5, 6]))
        choices = [(), (move,), ([move],), (dice.randrange(-1, 65),), (True, dice.randrange(64)), (move.uci(),), ("é4",), (2**70,)]
        for name in names:
            for arguments in choices:
                try:
                    getattr(board.copy(), name)(*arguments)
                    answered.add(name)
                except (ValueError, TypeError, OverflowError, AttributeError):
                    pass
        assert pickle.loads(pickle.dumps(board)).board_fen() == board.board_fen()
    assert len(answered) > 70


def test_threads_that_share_a_board_leave_it_whole() -> None:
    board = Board()
    surprises = []

    def meddle(seed: int) -> None:
        dice = random.Random(seed)
        for _ in range(5000):
            try:
                board.push(dice.choice(list(board.legal_moves))) if dice.random() < 0.55 else board.pop()
            except (ValueError, IndexError, RuntimeError):
                pass
            except BaseException as error:
                surprises.append(error)

    threads = [threading.Thread(target=meddle, args=(seed,)) for seed in range(4)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    sys.setswitchinterval(interval)
    assert not surprises
    assert after(" ".join(move.uci() for move in board.move_stack)) == board
