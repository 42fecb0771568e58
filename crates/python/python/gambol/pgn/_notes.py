"""What is said about a move: comments, glyphs, and the commands in comments, such as `[%clk 0:05:00]`."""

import re
from collections.abc import Collection, Iterable, Sequence

from .._names import parse_square, square_name
from .._score import Cp, Mate, PovScore, Score
from ..svg import Arrow

_TIME = r"\s+(\d+):(\d+):(\d+(?:\.\d*)?)\]"
_CLOCK = re.compile(r"\[%clk" + _TIME)
_ELAPSED = re.compile(r"\[%emt" + _TIME)
_EVAL = re.compile(r"\[%eval\s+(?:#([+-]?\d+)|([+-]?(?:\d{1,10}\.?\d*|\.\d+)))(?:,(\d+))?\]")
_ARROWS = re.compile(r"\[%c[as]l\s+([^\]]*)\]")
_COLORS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}


def as_comments(comment: str | Iterable[str]) -> list[str]:
    return [text for text in ([comment] if isinstance(comment, str) else comment) if text]


class Notes:
    """Most moves have no notes, so a list or a set is made only when it is asked for."""

    _comments: Sequence[str] = ()
    _starting_comments: Sequence[str] = ()
    _nags: Collection[int] = ()
    _starting_nags: Collection[int] = ()

    def turn(self) -> bool:
        raise NotImplementedError

    @property
    def comments(self) -> list[str]:
        """The comments after the move or, for a game, before its first."""
        if not isinstance(self._comments, list):
            self._comments = []
        return self._comments

    @comments.setter
    def comments(self, comments: Iterable[str]) -> None:
        self._comments = as_comments(comments)

    @property
    def comment(self) -> str:
        """`comments` as one text."""
        return " ".join(self._comments)

    @comment.setter
    def comment(self, comment: str) -> None:
        self.comments = comment

    @property
    def starting_comments(self) -> list[str]:
        """The comments before the first move of a variation."""
        if not isinstance(self._starting_comments, list):
            self._starting_comments = []
        return self._starting_comments

    @starting_comments.setter
    def starting_comments(self, comments: Iterable[str]) -> None:
        self._starting_comments = as_comments(comments)

    @property
    def starting_comment(self) -> str:
        """`starting_comments` as one text."""
        return " ".join(self._starting_comments)

    @starting_comment.setter
    def starting_comment(self, comment: str) -> None:
        self.starting_comments = comment

    @property
    def nags(self) -> set[int]:
        """The numbers of the glyphs after the move."""
        if not isinstance(self._nags, set):
            self._nags = set()
        return self._nags

    @nags.setter
    def nags(self, nags: Iterable[int]) -> None:
        self._nags = set(nags)

    @property
    def starting_nags(self) -> set[int]:
        """The numbers of the glyphs before the first move of a variation."""
        if not isinstance(self._starting_nags, set):
            self._starting_nags = set()
        return self._starting_nags

    @starting_nags.setter
    def starting_nags(self, nags: Iterable[int]) -> None:
        self._starting_nags = set(nags)

    def clock(self) -> float | None:
        """The seconds that the mover has left, from `[%clk]`."""
        return _seconds(_CLOCK.search(self.comment))

    def set_clock(self, seconds: float | None) -> None:
        """Writes `[%clk]`, or takes it out."""
        self._set_command(_CLOCK, "" if seconds is None else f"[%clk {_time(seconds)}]")

    def emt(self) -> float | None:
        """The seconds that the move took, from `[%emt]`."""
        return _seconds(_ELAPSED.search(self.comment))

    def set_emt(self, seconds: float | None) -> None:
        """Writes `[%emt]`, or takes it out."""
        self._set_command(_ELAPSED, "" if seconds is None else f"[%emt {_time(seconds)}]")

    def eval(self) -> PovScore | None:
        """The score after the move, from `[%eval]`."""
        match = _EVAL.search(self.comment)
        if not match:
            return None
        mate, pawns, _ = match.groups()
        for_white: Score = Mate(int(mate)) if mate else Cp(round(float(pawns) * 100))
        turn = self.turn()
        # Whoever is to move at `#0` is mated.
        return PovScore(for_white if turn or for_white.mate() == 0 else -for_white, turn)

    def eval_depth(self) -> int | None:
        """The depth of that score."""
        match = _EVAL.search(self.comment)
        return int(match[3]) if match and match[3] else None

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """Writes `[%eval]`, or takes it out."""
        command = ""
        if score is not None and score.white().mate() != 0:
            centipawns = score.white().score()
            value = f"#{score.white().mate()}" if centipawns is None else f"{centipawns / 100:.2f}"
            command = f"[%eval {value}{'' if depth is None else f',{depth}'}]"
        self._set_command(_EVAL, command)

    def arrows(self) -> list[Arrow]:
        """The arrows and rings of `[%cal]` and `[%csl]`."""
        marks = re.findall(r"([GRYB])([a-h][1-8])([a-h][1-8])?", ",".join(_ARROWS.findall(self.comment)))
        return [Arrow(parse_square(tail), parse_square(head or tail), color=_COLORS[color]) for color, tail, head in marks]

    def set_arrows(self, arrows: Iterable[Arrow | tuple[int, int]]) -> None:
        """Replaces the arrows and rings."""
        marks: dict[str, list[str]] = {"csl": [], "cal": []}
        for given in arrows:
            arrow = given if isinstance(given, Arrow) else Arrow(*given)
            mark = (arrow.color[0].upper() if arrow.color in _COLORS.values() else "G") + square_name(arrow.tail)
            if arrow.tail == arrow.head:
                marks["csl"].append(mark)
            else:
                marks["cal"].append(mark + square_name(arrow.head))
        self._set_command(_ARROWS, "".join(f"[%{name} {','.join(words)}]" for name, words in marks.items() if words))

    def _set_command(self, pattern: re.Pattern[str], command: str) -> None:
        """The command takes the place of the first of its kind, and the others go."""
        comments = []
        for comment in self._comments:
            before, *rest = pattern.split(comment)[:: pattern.groups + 1]
            if rest:
                comment = " ".join(part.strip() for part in [before, command, *rest] if part.strip())
                command = ""
            comments.append(comment)
        self.comments = [*comments, command]


def _seconds(match: re.Match[str] | None) -> float | None:
    return 3600 * int(match[1]) + 60 * int(match[2]) + float(match[3]) if match else None


def _time(seconds: float) -> str:
    minutes, milliseconds = divmod(round(max(seconds, 0) * 1000), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
