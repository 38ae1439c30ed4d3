"""Fast chess, with python-chess's names and answers: `import tabiya as chess`.

>>> board = Board()
>>> for san in "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7".split():
...     move = board.push_san(san)
>>> board.outcome()
Outcome(termination=<Termination.CHECKMATE: 1>, winner=True)

The submodules are `pgn`, `engine`, `svg`, `polyglot`, `syzygy`, `variant`, `arrays`, `tables` and
`cluster`.
"""

import importlib as _importlib
import sys as _sys
import typing as _typing

from tabiya import _alias, _tabiya
from tabiya._alias import install_as_chess as install_as_chess
from tabiya._bitboards import *
from tabiya._names import *
from tabiya._outcome import Outcome as Outcome
from tabiya._outcome import Termination as Termination
from tabiya._review import Review as Review
from tabiya._review import ReviewedMove as ReviewedMove
from tabiya._review import predict as predict
from tabiya._review import review as review
from tabiya._serve import serve as serve
from tabiya._status import *
from tabiya._tabiya import AmbiguousMoveError as AmbiguousMoveError
from tabiya._tabiya import BaseBoard as BaseBoard
from tabiya._tabiya import Board as Board
from tabiya._tabiya import IllegalMoveError as IllegalMoveError
from tabiya._tabiya import InputWarning as InputWarning
from tabiya._tabiya import InvalidFenError as InvalidFenError
from tabiya._tabiya import InvalidMoveError as InvalidMoveError
from tabiya._tabiya import LegalMoveGenerator as LegalMoveGenerator
from tabiya._tabiya import Move as Move
from tabiya._tabiya import Opening as Opening
from tabiya._tabiya import PgnError as PgnError
from tabiya._tabiya import Piece as Piece
from tabiya._tabiya import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from tabiya._tabiya import SquareSet as SquareSet

# Only the GIL guards a board. Importing the native half turns it on, unless that is forbidden.
if not getattr(_sys, "_is_gil_enabled", lambda: True)():
    raise ImportError("Tabiya needs the GIL; run Python without PYTHON_GIL=0 or -X gil=0")

__version__ = _tabiya.VERSION

LegalMoves = LegalMoveGenerator
IntoSquareSet = _typing.SupportsInt | _typing.Iterable[int]

if _typing.TYPE_CHECKING:
    from tabiya import engine as engine
    from tabiya import pgn as pgn
    from tabiya import polyglot as polyglot
    from tabiya import svg as svg
    from tabiya import syzygy as syzygy
    from tabiya import variant as variant
else:

    def __getattr__(name: str) -> object:
        """After `import tabiya as chess`, `chess.pgn` needs no import of its own."""
        if name not in _alias.SHARED_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _importlib.import_module(f"tabiya.{name}")
