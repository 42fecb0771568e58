"""The examples, and the programs of the manual."""

import io
import random
import re
import runpy
import sys
from pathlib import Path

import gambol
import numpy as np
import pytest

CRATE = Path(__file__).parent.parent
GAMES = '[White "Tal"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n1. f3 e5 2. g4 d5 1/2-1/2\n\n1. e4 e5 *\n'


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "games.pgn").write_text(GAMES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [])


def run(example: str, *arguments: str) -> None:
    sys.argv[:] = [example, *arguments]
    runpy.run_path(str(CRATE / "examples" / example), run_name="__main__")


def test_the_bot_plays_a_whole_game(capsys: pytest.CaptureFixture[str]) -> None:
    random.seed(1)
    run("bot.py", "--clock", "0.5", "--increment", "0.01")
    game = gambol.pgn.read_game(io.StringIO(capsys.readouterr().out))
    assert game.headers["Result"] == game.end().board().result() != "*"


def test_the_statistics(capsys: pytest.CaptureFixture[str]) -> None:
    run("opening_statistics.py", "games.pgn", "--plies", "2")
    assert capsys.readouterr().out.splitlines()[2].split() == "2 0% 50% 50% 1. f3 e5".split()


def test_the_training_set() -> None:
    run("training_set.py", "games.pgn", "set.npz")
    with np.load("set.npz") as saved:
        assert [gambol.arrays.MOVES[index] for index in saved["policy"][:4]] == ["f2f3", "e2e4", "g2g4", "d1h5"]
        assert saved["result"].tolist() == [-1, 1, -1, 1, 0, 0, 0, 0]
    with pytest.raises(SystemExit):
        run("training_set.py", "games.pgn", "set.npz")


@pytest.mark.parametrize("page", [CRATE / "README.md", CRATE.parent.parent / "docs" / "python.md"], ids=lambda page: page.name)
def test_the_manual(page: Path) -> None:
    programs = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    assert programs
    exec("\n".join(programs), {})
