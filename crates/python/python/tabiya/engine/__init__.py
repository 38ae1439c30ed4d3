"""Tabiya's `Engine` in this process, and any UCI engine through `SimpleEngine`.

>>> from tabiya import Board
>>> info = Engine().analyse(Board("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), Limit(depth=5))
>>> info["score"].white(), info["pv"]
(Mate(+1), [Move.from_uci('a1a8')])
"""

from typing import TYPE_CHECKING

from tabiya._left_out import left_out
from tabiya._score import Cp as Cp
from tabiya._score import Mate as Mate
from tabiya._score import MateGiven as MateGiven
from tabiya._score import MateGivenType as MateGivenType
from tabiya._score import PovScore as PovScore
from tabiya._score import Score as Score
from tabiya._tabiya import EngineError as EngineError
from tabiya._tabiya import EngineTerminatedError as EngineTerminatedError
from tabiya._wdl import PovWdl as PovWdl
from tabiya._wdl import Wdl as Wdl
from tabiya._wdl import WdlModel as WdlModel
from tabiya.engine._analysis import LOGGER as LOGGER
from tabiya.engine._analysis import AnalysisComplete as AnalysisComplete
from tabiya.engine._analysis import SimpleAnalysisResult as SimpleAnalysisResult
from tabiya.engine._built_in import Engine as Engine
from tabiya.engine._options import MANAGED_OPTIONS as MANAGED_OPTIONS
from tabiya.engine._options import ConfigMapping as ConfigMapping
from tabiya.engine._options import ConfigValue as ConfigValue
from tabiya.engine._options import Option as Option
from tabiya.engine._options import UciOptionMap as UciOptionMap
from tabiya.engine._simple import SimpleEngine as SimpleEngine
from tabiya.engine._types import BestMove as BestMove
from tabiya.engine._types import Info as Info
from tabiya.engine._types import InfoDict as InfoDict
from tabiya.engine._types import Limit as Limit
from tabiya.engine._types import Opponent as Opponent
from tabiya.engine._types import PlayResult as PlayResult

INFO_NONE = Info.NONE
INFO_BASIC = Info.BASIC
INFO_SCORE = Info.SCORE
INFO_PV = Info.PV
INFO_REFUTATION = Info.REFUTATION
INFO_CURRLINE = Info.CURRLINE
INFO_ALL = Info.ALL

_ASYNCIO = {"AnalysisResult", "BaseCommand", "MockTransport", "Protocol", "UciProtocol"}
_ASYNCIO |= {"EventLoopPolicy", "popen_uci", "run_in_background"}

# Type checkers would take any name for a right one.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("XBoardProtocol", "popen_xboard"):
            raise left_out(f"the XBoard protocol, and so {name}", "use SimpleEngine.popen_uci")
        if name in _ASYNCIO:
            instead = "use SimpleEngine, with asyncio.to_thread if need be"
            raise left_out(f"the asyncio protocols, and so {name}", instead)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
