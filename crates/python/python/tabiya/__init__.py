"""Fast chess, with python-chess's names for the everyday calls.

>>> board = Board()
>>> for san in "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7".split():
...     move = board.push_san(san)
>>> board.outcome()
Outcome(termination=<Termination.CHECKMATE: 1>, winner=True)

The submodules are `pgn`, `engine`, `arrays`, `tables`, `svg` and `cluster`.
"""

from tabiya import _tabiya
from tabiya._names import *
from tabiya._outcome import Outcome as Outcome
from tabiya._outcome import Termination as Termination
from tabiya._serve import serve as serve
from tabiya._tabiya import AmbiguousMoveError as AmbiguousMoveError
from tabiya._tabiya import Board as Board
from tabiya._tabiya import IllegalMoveError as IllegalMoveError
from tabiya._tabiya import InputWarning as InputWarning
from tabiya._tabiya import InvalidFenError as InvalidFenError
from tabiya._tabiya import InvalidMoveError as InvalidMoveError
from tabiya._tabiya import LegalMoves as LegalMoves
from tabiya._tabiya import Move as Move
from tabiya._tabiya import Opening as Opening
from tabiya._tabiya import PgnError as PgnError
from tabiya._tabiya import Piece as Piece
from tabiya._tabiya import SquareSet as SquareSet

__version__ = _tabiya.VERSION
