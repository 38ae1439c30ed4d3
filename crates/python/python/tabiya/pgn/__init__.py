"""Games with their variations and comments, read from PGN and written to it.

>>> import io
>>> game = next(read(io.StringIO('[White "Bird"] 1. f4 d5 (1... e5!?) 2. Nf3 *')))
>>> game.headers["White"], [node.san() for node in game.mainline()]
('Bird', ['f4', 'd5', 'Nf3'])
"""

from tabiya._selection import Between as Between
from tabiya._selection import Containing as Containing
from tabiya.pgn._builder import LOGGER as LOGGER
from tabiya.pgn._builder import GameBuilder as GameBuilder
from tabiya.pgn._export import FileExporter as FileExporter
from tabiya.pgn._export import StringExporter as StringExporter
from tabiya.pgn._export import StringExporterMixin as StringExporterMixin
from tabiya.pgn._game import Game as Game
from tabiya.pgn._headers import TAG_ROSTER as TAG_ROSTER
from tabiya.pgn._headers import Headers as Headers
from tabiya.pgn._nags import *
from tabiya.pgn._nodes import ChildNode as ChildNode
from tabiya.pgn._nodes import GameNode as GameNode
from tabiya.pgn._nodes import Mainline as Mainline
from tabiya.pgn._one_game import read_game as read_game
from tabiya.pgn._one_game import read_headers as read_headers
from tabiya.pgn._one_game import skip_game as skip_game
from tabiya.pgn._stream import read as read
from tabiya.pgn._time_control import TimeControl as TimeControl
from tabiya.pgn._time_control import TimeControlPart as TimeControlPart
from tabiya.pgn._time_control import TimeControlType as TimeControlType
from tabiya.pgn._time_control import parse_time_control as parse_time_control
from tabiya.pgn._visitors import SKIP as SKIP
from tabiya.pgn._visitors import BaseVisitor as BaseVisitor
from tabiya.pgn._visitors import BoardBuilder as BoardBuilder
from tabiya.pgn._visitors import HeadersBuilder as HeadersBuilder
from tabiya.pgn._visitors import SkipType as SkipType
from tabiya.pgn._visitors import SkipVisitor as SkipVisitor
