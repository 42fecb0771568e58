"""Reading games as people save them, from handles and paths."""

import copy
import datetime
import gzip
import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gambol
import pytest
from gambol import Move, pgn

GAMES = [
    '[White "Réti, Richard"]\n[Black "Tal, Mikhail"]\n[Date "1960.05.01"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1',
    '[White "Tal, Mikhail"]\n[Black "Müller, Jörg"]\n[Date "1970.01.01"]\n[Result "1-0"]\n\n1. e4 c5 {Süß} 2. Nf3 1-0',
    '[White "Tal, Mikhail"]\n[Black "Réti, Richard"]\n[Result "*"]\n\n1. d4 *',
]
TEXT = "\n\n".join(GAMES) + "\n"


def read(text: str) -> pgn.Game:
    return pgn.read_game(io.StringIO(text))


def read_all(handle: io.TextIOBase) -> list[pgn.Game]:
    return list(iter(lambda: pgn.read_game(handle), None))


EXPECTED = [read(game) for game in GAMES]
LAYOUTS = {
    "usual": TEXT,
    "no empty lines": TEXT.replace("\n\n", "\n"),
    "one line": TEXT.replace("\n", " "),
    "double spaced": TEXT.replace("\n", "\n\n"),
    "titles": "My games\n\n" + TEXT.replace("0-1\n\n", "0-1\n\nRound two\n"),
    "no results": TEXT.replace("# 0-1", "#").replace("3 1-0", "3"),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_games(tmp_path: Path, layout: str, encoding: str, newline: str) -> None:
    path = tmp_path / "games.pgn"
    path.write_text(LAYOUTS[layout], encoding, newline=newline)
    packed = tmp_path / "games.pgn.gz"
    packed.write_bytes(gzip.compress(path.read_bytes()))
    assert list(pgn.read_games(path)) == list(pgn.read_games(packed)) == EXPECTED
    with gzip.open(packed, "rt", encoding=encoding) as handle:
        assert read_all(handle) == EXPECTED
    with path.open(encoding=encoding) as handle:
        assert read_all(handle) == EXPECTED
        handle.seek(0)
        places = [handle.tell()] + [handle.tell() for _ in range(2) if pgn.skip_game(handle)]
        for place, game in reversed(list(zip(places, EXPECTED, strict=True))):
            handle.seek(place)
            assert pgn.read_game(handle) == game


def test_a_seek_drops_what_was_read_ahead() -> None:
    handle = gzip.open(io.BytesIO(gzip.compress(LAYOUTS["no empty lines"].encode())), "rt", encoding="utf-8")
    pgn.read_game(handle)
    handle.seek(0)
    assert read_all(handle) == EXPECTED


def test_a_fault_has_its_kind_and_place(caplog: pytest.LogCaptureFixture) -> None:
    game = read('[White "A"]\n\n1. Nf3 d5 (1... foo) 2. d3 e6 3. Nd2 *')
    assert [type(error) for error in game.errors] == [gambol.InvalidMoveError, gambol.AmbiguousMoveError]
    assert "line 3 of the game, column 34" in str(game.errors[1]) and "`Nd2` is ambiguous" in caplog.text
    assert game.end().ply() == 4
    game = read('[PlyCount "2]\n[White "A"]\n\n1. e4 e5 *')
    assert (game.end().ply(), game.headers["White"], len(game.errors)) == (2, "A", 1)
    game = read("1. e4 f5 2. Qh5+ -- *")
    assert (len(game.end().board().move_stack), type(game.errors[0])) == (3, gambol.IllegalMoveError)
    with pytest.raises(ValueError, match="Atomic"):
        read('[Variant "Atomic"]\n\n1. e4 *').board()


def test_the_last_node_is_part_of_the_tree_before_that_is_built() -> None:
    game = read("1. e4 e5 2. Nf3 *")
    last = game.end()
    assert last.board().fen() == "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
    last.comment = "here"
    added = last.add_variation(Move.from_uci("b8c6"))
    assert game.end() is added and len(added.board().move_stack) == 4
    assert len(list(game.mainline_moves())) == 4 and list(game.mainline())[2] is last and last.parent.parent.parent is game
    assert str(game.mainline()) == "1. e4 e5 2. Nf3 { here } 2... Nc6"
    only = read("1. e4 *").end()
    assert only.parent.variations == [only]


def test_games_of_any_length_compare_copy_and_pickle() -> None:
    game = read("{Start} 1. e4 $1 ({Or} 1. d4) e5 " + "Nf3 Nf6 Ng1 Ng8 " * 600 + "*")
    game.end().mine = 7
    for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), pickle.loads(pickle.dumps(game.end())).game():
        assert twin == game and str(twin) == str(game) and twin.end().mine == 7
        twin.next().nags.add(2)
        assert twin != game
    assert pickle.loads(pickle.dumps(read(GAMES[0]))) == EXPECTED[0]


def test_users_text_stays_text() -> None:
    game = pgn.Game()
    game.headers["White"] = 'a"] [Black "b\\'
    game.add_variation(Move.from_uci("e2e4")).comment = '} 1... e5 {\n\n[Event "x"]\n\n1. d4'
    [again] = read_all(io.StringIO(str(game)))
    assert again.headers == game.headers and len(list(again.mainline())) == 1 and not again.errors
    with pytest.raises(ValueError, match="line break"):
        game.headers["Site"] = "a\nb"


def test_visitors_can_rebuild_a_game() -> None:
    class Quiet(pgn.GameBuilder):
        def handle_error(self, error: Exception) -> None:
            self.game.comment = type(error).__name__

    text = "1. e4 $1 ({Or} 1. d4 {too}) e5 2. Ke3 *"
    game = pgn.read_game(io.StringIO(text), Visitor=Quiet)
    assert game.comment == "IllegalMoveError" and str(game.next()) == str(read(text).next()) and game[1].starting_comment == "Or"
    assert pgn.read_game(io.StringIO(GAMES[1]), Visitor=pgn.BoardBuilder) == EXPECTED[1].end().board()
    assert pgn.read_game(io.StringIO(GAMES[1]), Visitor=pgn.HeadersBuilder) == EXPECTED[1].headers


@pytest.fixture
def path(tmp_path: Path) -> Path:
    (tmp_path / "games.pgn").write_text(TEXT, "utf-8")
    return tmp_path / "games.pgn"


@pytest.mark.parametrize(
    ("conditions", "wanted"),
    [
        ({"player": "reti"}, [0, 2]),
        ({"player": "Tal", "color": gambol.BLACK}, [0]),
        ({"player": ("Tal", "Réti")}, [0, 2]),
        ({"white": "Tal", "black": "Muller"}, [1]),
        ({"result": "1-0"}, [1]),
        ({"since": 1965}, [1]),
        ({"until": datetime.date(1960, 5, 1)}, [0]),
        ({"eco": "B20-B99"}, [1]),
        ({"tags": {"Black": "jorg"}}, [1]),
        ({"least_plies": 2, "most_plies": 3}, [1]),
        ({"least_rating": 1000}, []),
        ({"material": "KQvK"}, []),
        ({"position": EXPECTED[2].end().board()}, [2]),
    ],
)
def test_conditions_choose_games(path: Path, conditions: dict, wanted: list[int]) -> None:
    assert list(pgn.read_games(path, **conditions)) == [EXPECTED[index] for index in wanted]


@pytest.mark.parametrize(
    "wrong", [{"since": "soon"}, {"since": 2000, "until": 1990}, {"eco": "Z"}, {"color": True}, {"encoding": "x"}, {"result": "won"}]
)
def test_a_wrong_condition_is_named_at_once(path: Path, wrong: dict) -> None:
    with pytest.raises(ValueError, match=next(iter(wrong))):
        pgn.read_games(path, **wrong)


def test_what_is_left_out_is_accounted_for(path: Path, caplog: pytest.LogCaptureFixture) -> None:
    path.write_text(TEXT.replace("Nf3", "Nf6"), "utf-8")
    games = pgn.read_games(path, since=1900)
    assert list(games) == EXPECTED[:1]
    assert (games.broken, games.doubts) == (1, {"without a date": 1})
    assert games.errors[0].startswith(f"{path}:13:19: game 2: `Nf6` is illegal") and games.errors[0] in caplog.text


def test_a_file_that_cannot_be_read_raises(path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="missing"):
        pgn.read_games(path.with_name("missing.pgn"))
    with pytest.raises(TypeError, match="as text"), path.open("rb") as handle:
        pgn.read_game(handle)
    path.write_bytes(gzip.compress(TEXT.encode() * 2000)[:-20])
    with pytest.raises(OSError, match="games.pgn"):
        list(pgn.read_games(path))
    path.write_text("name,rating\nTal,2700\n")
    with pytest.raises(ValueError, match="no game"):
        list(pgn.read_games(path))


def test_named_encodings_and_letters(path: Path) -> None:
    path.write_bytes('[White "α"]\n\n1. Sf3 *'.encode("cp1253"))
    [game] = pgn.read_games(path, encoding="windows-1253", letters="german")
    assert (game.headers["White"], game.next().san()) == ("α", "Nf3")


def test_threads_that_share_a_file_get_each_game_once(path: Path) -> None:
    path.write_text("".join(f'[Round "{number}"]\n\n1. e4 *\n\n' for number in range(3000)))
    games = pgn.read_games(path)
    with ThreadPoolExecutor(4) as pool:
        shares = pool.map(lambda _: [int(game.headers["Round"]) for game in games], range(4))
    assert sorted(number for share in shares for number in share) == list(range(3000))
