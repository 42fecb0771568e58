"""The same calls on both packages, with seeded random input, must give the same answers."""

import io
import random
import struct
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import chess
import chess.pgn
import chess.polyglot
import gambol
import pytest

QUESTIONS = """fen shredder_fen epd board_fen ply is_check is_checkmate is_stalemate is_insufficient_material is_repetition
    is_fivefold_repetition is_fifty_moves is_seventyfive_moves can_claim_draw can_claim_fifty_moves is_game_over outcome result
    checkers piece_map has_legal_en_passant has_pseudo_legal_en_passant has_chess960_castling_rights clean_castling_rights
    chess960_pos is_valid mirror root unicode __str__""".split()
STATE = "turn fullmove_number halfmove_clock ep_square move_stack occupied occupied_co pawns kings".split()
OF_MOVE = """san lan uci xboard is_capture is_castling is_kingside_castling is_en_passant is_zeroing is_irreversible gives_check
    gives_checkmate""".split()
OF_SIDE = "king has_insufficient_material has_castling_rights has_kingside_castling_rights has_queenside_castling_rights".split()
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "7k/8/8/8/8/8/8/KR6 w - - 90 80",
    "6bk/7p/8/8/8/8/P7/KN6 b - - 140 80",
    "k7/p1p1p3/P1P1P3/8/8/3p1p1p/3P1P1P/7K w - - 0 1",
]


def both(call: Callable[[Any], object], theirs: object = chess, ours: object = gambol) -> None:
    def answer(subject: object) -> str:
        try:
            return repr(call(subject))
        except ValueError as error:
            return type(error).__name__

    assert answer(ours) == answer(theirs)


def module_of(board: object) -> ModuleType:
    return chess if isinstance(board, chess.Board) else gambol


def facts(board: chess.Board, seed: int) -> list[object]:
    dice = random.Random(seed)
    module = module_of(board)
    moves = list(board.legal_moves)
    square = dice.randrange(64)
    stray = module.Move(dice.choice(list(board.piece_map())), square)
    return [
        [(name, getattr(board, name)()) for name in QUESTIONS],
        [(name, getattr(board, name)) for name in STATE],
        [(name, getattr(board, name)(move)) for move in dice.sample(moves, min(len(moves), 4)) for name in OF_MOVE],
        [(name, getattr(board, name)(side)) for side in module.COLORS for name in OF_SIDE],
        [(board.attackers(side, square), board.pin(side, stray.from_square)) for side in module.COLORS],
        [board.fen(en_passant="fen"), board.fen(en_passant="xfen"), board.outcome(claim_draw=True), board.attacks(stray.from_square)],
        [moves, board.legal_moves.count(), list(board.generate_legal_captures()), sorted(map(str, board.pseudo_legal_moves))],
        [stray in board.legal_moves, board.is_capture(stray), board.is_castling(stray), board.is_en_passant(stray)],
        [board.copy(stack=2).root(), board.copy(stack=2).move_stack, module.polyglot.zobrist_hash(board)],
    ]


@pytest.mark.parametrize("seed", range(28))
def test_random_games(seed: int) -> None:
    dice = random.Random(seed)
    start = dice.randrange(960)
    boards = [m.Board(STARTS[seed % 7]) if seed < 21 else m.Board.from_chess960_pos(start) for m in (chess, gambol)]
    for step in range(90):
        moves = list(boards[0].legal_moves)
        castling = list(boards[0].generate_castling_moves())
        luck = dice.random()
        if not moves or luck < 0.08 and boards[0].move_stack:
            both(lambda board: board.pop(), *boards)
        else:
            uci = "0000" if luck < 0.11 and not boards[0].is_check() else dice.choice(moves + 5 * castling).uci()
            both(lambda board, uci=uci: board.push_uci(uci), *boards)
        both(lambda board, step=step: facts(board, step), *boards)


@pytest.mark.parametrize("fen", STARTS[:4] + ["N3k2N/6P1/8/3NpP2/N4N1N/2R5/1R6/R3K2R w KQ e6 0 1"])
def test_spellings_of_moves(fen: str) -> None:
    dice = random.Random(1)
    boards = chess.Board(fen), gambol.Board(fen)
    for move in boards[0].pseudo_legal_moves:
        origin, target = move.uci()[:2], move.uci()[2:4]
        letter = boards[0].piece_at(move.from_square).symbol().upper().strip("P")
        for _ in range(25):
            parts = [letter, letter, "", "n"], ["", "", origin, origin[0]], ["", "", "x", "-"], [target], ["", "", "", "=Q", "n", "+", "!"]
            text = "".join(map(dice.choice, parts))
            if text.startswith("Ke1"):
                continue  # We also take `Ke1g1` for castling.
            both(lambda board, text=text: (text, board.parse_san(text)), *boards)


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize("rights", ["KQkq", "HAha", "GBgb", "K", "Qk", "-", "kK", "KQRkq", "X"])
@pytest.mark.parametrize("rank", ["r3k2r", "1r2k1r1", "rr2k1rr", "r2k3r", "4k3"])
def test_castling_rights(rank: str, rights: str, chess960: bool) -> None:
    def read(module: ModuleType) -> object:
        board = module.Board(f"{rank}/pppppppp/8/8/8/8/PPPPPPPP/{rank.upper()} w {rights} - 0 1", chess960=chess960)
        return board, board.castling_rights, board.shredder_fen(), board.is_valid(), list(board.generate_castling_moves())

    both(read)


def test_edits_between_moves() -> None:
    def script(module: ModuleType) -> list[object]:
        board = module.Board()
        seen = []
        for san in "Nf3 Nf6 Ng1 Ng8 e4".split():
            board.push_san(san)
            board.turn = not board.turn
            seen.append(board.legal_moves.count())
            board.turn = not board.turn
            seen += [board.ep_square, board.is_repetition(2)]
        board.castling_rights &= ~module.BB_H1
        board.halfmove_clock = 7
        board.push_san("Nc6")
        seen += [board.fen(), board.move_stack[:], board.copy(stack=1).root()]
        return seen + [(board.pop(), board.fen()) for _ in range(6)]

    both(script)


def test_epd_operations() -> None:
    line = r'r3k2r/8/8/8/8/8/8/R3K2R w KQkq - bm O-O Rb1; id "a \"b\"; c"; pv Rb1 Kd8; ce -5; x 1.5; y; sm Kd1; hmvc 3; fmvn 7;'
    both(lambda module: module.Board.from_epd(line))
    both(lambda module: module.Board.epd(*module.Board.from_epd(line)))


@pytest.mark.parametrize("name", "union intersection difference symmetric_difference issubset issuperset isdisjoint __ixor__".split())
def test_square_sets(name: str) -> None:
    for a, b in [(0, 0), (6, 3), (7, 3), (1 << 63, -1), (5, [0, 2, 9])]:
        both(lambda module, a=a, b=b: getattr(module.SquareSet(a), name)(b))
        both(lambda module, a=a: [(s.mirror(), s << 9, ~s, s.tolist(), str(s), [*reversed(s)]) for s in [module.SquareSet(a)]])


def test_constants_and_functions() -> None:
    shared = [name for name in dir(gambol) if name.isupper() and hasattr(chess, name)]
    assert len(shared) > 190
    both(lambda module: {name: getattr(module, name) for name in shared})
    for name in "between", "ray", "square_distance", "square_manhattan_distance":
        both(lambda module, name=name: [getattr(module, name)(a, b) for a in range(64) for b in range(64)])
    for name in "flip_vertical", "flip_horizontal", "flip_diagonal", "flip_anti_diagonal":
        both(lambda module, name=name: module.Board(STARTS[2]).transform(getattr(module, name)))


def random_game(seed: int) -> chess.pgn.Game:
    dice = random.Random(seed)
    game = chess.pgn.Game({"White": 'A "B" \\', "Zeta": "z", "Result": "1-0"})
    game.setup(chess.Board.from_chess960_pos(seed) if seed % 3 == 0 else chess.Board(STARTS[seed % 4]))
    nodes: list[chess.pgn.GameNode] = [game]
    for _ in range(60):
        parent = dice.choice(nodes[-3:])
        if moves := list(parent.board().legal_moves):
            comment = dice.choice(["", "", "", "short", "two\n\nparagraphs", "[%clk 0:01:02.5] [%eval -0.35,9]", "long " * 9 + "ö"])
            start = dice.choice(["", "first"]) if parent.variations else ""
            nags = dice.sample(range(1, 20), dice.choice([0, 0, 0, 2]))
            nodes.append(parent.add_variation(dice.choice(moves), comment=comment, starting_comment=start, nags=nags))
    return game


@pytest.mark.parametrize("seed", range(12))
def test_reading_and_writing_games(seed: int) -> None:
    text = f"{random_game(seed)}\n\n{random_game(seed + 100)}\n"

    def script(module: ModuleType) -> list[object]:
        handle = io.StringIO(text)
        game = module.pgn.read_game(handle)
        nodes = [(node.ply(), node.san(), node.move, sorted(node.nags), node.clock(), node.eval()) for node in game.mainline()]
        options = [{}, {"columns": 30, "comments": False}, {"headers": False, "variations": False}]
        written = [game.accept(module.pgn.StringExporter(**option)) for option in options]
        after = handle.tell(), module.pgn.read_headers(handle), module.pgn.read_game(handle)
        return [str(game), game.headers, game.end().board(), str(game.mainline()), str(game.next()), nodes, written, after]

    both(script)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "*",
        "e4",
        "{Only a comment}",
        "{Before} 1. e4 ({Other} 1. d4 (1. c4)) {After} 1... e5!? 1-0 {Time}\n{More}",
        "1. e4 (1. d4))) !? *",
        "((( 1. c4 *",
        "1. e4 ({a}) e5 -- Z0 *",
        "1. e4 e5 (1... Ke3 2. d4 (2. c4)) 2. Nf3 (2. d4) Nf6 3. Ke3 d6 1-0",
        "1. e4 Qa1 e5 2. Qxf8\n\n1. a3",
        '[Event "A"]\n\n\n[Event "B"]\n',
        '\ufeff[Result "1-0"]\n% escape\n\n1. e2e4 0-1\n\n; remark\n[Result "*"]\n\n1. d4 0-1',
        '[Variant "fischerandom"]\n[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n\n1. O-O *',
        '[FEN "4k3/8/8/8/8/8/8/1R2K3 w Q - 0 1"]\n\n1. O-O-O *',
    ],
)
def test_odd_games(text: str) -> None:
    def script(module: ModuleType) -> list[object]:
        handle = io.StringIO(text)
        games = iter(lambda: module.pgn.read_game(handle), None)
        return [(str(game), list(game.mainline_moves()), [type(error).__name__ for error in game.errors]) for game in games]

    both(script)


def test_editing_a_tree() -> None:
    def script(module: ModuleType) -> list[str]:
        game = module.pgn.read_game(io.StringIO("1. e4 (1. d4) (1. c4) e5 *"))
        c4 = module.Move.from_uci("c2c4")
        seen = []
        for edit in game.promote, game.promote, game.promote, game.demote, game.promote_to_main, game.remove_variation:
            edit(c4)
            seen.append(str(game))
        node = game.end().add_line([module.Move.from_uci("g1f3"), module.Move.null()], comment="c", nags=[1])
        node.set_clock(3723.5)
        node.set_eval(module.engine.PovScore(module.engine.Mate(-2), module.BLACK), 7)
        game.add_main_variation(c4, comment="back")
        return [*seen, str(game), game[1].accept_subgame(module.pgn.StringExporter()), str(module.pgn.Game.from_board(node.board()))]

    both(script)


def test_polyglot_books(tmp_path: Path) -> None:
    key = chess.polyglot.zobrist_hash(chess.Board(STARTS[1]))
    # Castling as the king taking its rook, two plain moves, one without weight, and an illegal one.
    moves = [(4, 7, 5), (36, 53, 9), (8, 16, 3), (8, 24, 0), (0, 63, 50)]
    path = tmp_path / "book.bin"
    path.write_bytes(b"".join(struct.pack(">QHHI", key, start << 6 | to, weight, 7) for start, to, weight in moves))

    def script(module: ModuleType) -> list[object]:
        board = module.Board(STARTS[1])
        with module.polyglot.open_reader(path) as book:
            drawn = [book.weighted_choice(board, random=random.Random(seed)) for seed in range(20)]
            found = list(book.find_all(board)), list(book.find_all(key, minimum_weight=0))
            return [found, book.find(board), book.get(module.Board()), len(book), book[-1], drawn]

    both(script)
