"""A game's tags."""

import re
from collections.abc import Iterable, Iterator, Mapping, MutableMapping

from .._native import Board, is_chess960_variant

_UNKNOWN = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
TAG_ROSTER = list(_UNKNOWN)

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+#=:-]*")


class Headers(MutableMapping[str, str]):
    """The tags by name, with those of TAG_ROSTER first. Without `data`, it has those seven as unknown."""

    def __init__(self, data: Mapping[str, str] | Iterable[tuple[str, str]] | None = None, **kwargs: str) -> None:
        self._tags = dict(_UNKNOWN) if data is None else {}
        self.update(data or (), **kwargs)

    @classmethod
    def _of(cls, tags: dict[str, str]) -> "Headers":
        headers = cls.__new__(cls)
        headers._tags = tags
        return headers

    def is_chess960(self) -> bool:
        """Whether the `Variant` tag says Chess960."""
        try:
            return is_chess960_variant(self._tags.get("Variant", ""))
        except ValueError:
            return False

    def board(self) -> Board:
        """The starting position. A bad `FEN` tag, or a `Variant` that is not supported, raises ValueError."""
        chess960 = "Variant" in self._tags and is_chess960_variant(self._tags["Variant"])
        fen = self._tags.get("FEN", "").strip()
        if fen in ("", "?"):
            return Board(chess960=chess960)
        board = Board(fen, chess960=chess960)
        board.chess960 = chess960 or board.has_chess960_castling_rights()
        return board

    def copy(self) -> "Headers":
        """New headers with the same tags."""
        return self._of(dict(self._tags))

    __copy__ = copy

    def __getitem__(self, name: str) -> str:
        return self._tags[name]

    def __setitem__(self, name: str, value: str) -> None:
        if not _NAME.fullmatch(name):
            raise ValueError(f"{name!r} cannot be the name of a PGN tag")
        if name in _UNKNOWN and not isinstance(value, str):
            # Scripts give a round as a number, and a date as a date.
            value = str(value)
        if not isinstance(value, str):
            raise TypeError(f"the value of the tag {name} must be a str, not {type(value).__name__}")
        if "\n" in value or "\r" in value:
            raise ValueError(f"the value of the tag {name} has a line break: {value!r}")
        self._tags[name] = value

    def __delitem__(self, name: str) -> None:
        del self._tags[name]

    def __contains__(self, name: object) -> bool:
        return name in self._tags

    def __iter__(self) -> Iterator[str]:
        return iter([name for name in _UNKNOWN if name in self._tags] + [name for name in self._tags if name not in _UNKNOWN])

    def __len__(self) -> int:
        return len(self._tags)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.items())})"
