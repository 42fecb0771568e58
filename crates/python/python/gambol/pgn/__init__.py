"""Games in PGN: reading, editing and writing."""

# ruff: noqa: F403

from ._builders import BoardBuilder as BoardBuilder
from ._builders import GameBuilder as GameBuilder
from ._builders import HeadersBuilder as HeadersBuilder
from ._file import Games as Games
from ._file import read_games as read_games
from ._game import Game as Game
from ._handle import read_game as read_game
from ._handle import read_headers as read_headers
from ._handle import skip_game as skip_game
from ._headers import TAG_ROSTER as TAG_ROSTER
from ._headers import Headers as Headers
from ._nags import *
from ._nodes import ChildNode as ChildNode
from ._nodes import GameNode as GameNode
from ._nodes import Mainline as Mainline
from ._visitors import LOGGER as LOGGER
from ._visitors import SKIP as SKIP
from ._visitors import BaseVisitor as BaseVisitor
from ._visitors import FileExporter as FileExporter
from ._visitors import SkipType as SkipType
from ._visitors import StringExporter as StringExporter
