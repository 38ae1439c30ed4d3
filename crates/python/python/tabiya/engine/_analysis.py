"""A search that runs in another process."""

from __future__ import annotations

import logging
import threading
import time
from collections import deque
from typing import TYPE_CHECKING, Any, cast

from tabiya._score import Cp, Mate, PovScore
from tabiya._tabiya import Board, EngineError, Move, UciProcess
from tabiya._wdl import PovWdl, Wdl
from tabiya.engine._types import BestMove, Info, InfoDict

if TYPE_CHECKING:
    from typing_extensions import Self

# Programs quieten or watch it under this name.
LOGGER = logging.getLogger("chess.engine")


class AnalysisComplete(Exception):
    """The analysis has ended, and all its reports have been taken."""


class SimpleAnalysisResult:
    """A running analysis. Iterating gives each report as it comes, and leaving `with` stops it.

    Any thread may stop it, and so does the engine's next command.
    """

    def __init__(self, process: UciProcess, board: Board, wanted: Info) -> None:
        self._process, self._board, self._wanted = process, board, wanted
        self._listening, self._ending = threading.Lock(), threading.Lock()
        self._unread: deque[InfoDict] = deque()
        self._lines: list[InfoDict] = [{}]
        self._best: tuple[str | None, str | None] | None = None

    def _listen(self, wait: bool) -> bool:
        """Takes in one line, and says whether there was one."""
        # A thread that is listening takes the lines in for all, and hardly ever lets go.
        if not self._listening.acquire(timeout=0.02 if wait else 0):
            return False
        try:
            if self._best or (fields := self._process.listen(wait)) is None:
                return False
            with self._ending:
                self._best = fields.get("bestmove")
            if not self._best and self._wanted and (info := self._interpret(fields)):
                self._note(info)
            return True
        finally:
            self._listening.release()

    def _note(self, info: InfoDict) -> None:
        # No position has more moves than this, whatever a faulty engine says.
        rank = max(1, min(info.get("multipv", 1), 1024))
        self._lines += [{} for _ in range(rank - len(self._lines))]
        self._lines[rank - 1].update(info)
        self._unread.append(info)

    def _interpret(self, fields: dict[str, Any]) -> InfoDict:
        turn = self._board.turn
        score, line, current = (fields.pop(key, None) for key in ("score", "pv", "currmove"))
        if score and self._wanted & Info.SCORE:
            fields["score"] = PovScore(Cp(score[1]) if score[0] == "cp" else Mate(score[1]), turn)
        if line and self._wanted & Info.PV and (moves := self._legal_line(line)):
            fields["pv"] = moves
        if current and (moves := self._legal_line([current])):
            fields["currmove"] = moves[0]
        if "wdl" in fields:
            fields["wdl"] = PovWdl(Wdl(*fields["wdl"]), turn)
        return cast(InfoDict, fields)

    def _legal_line(self, words: list[str]) -> list[Move]:
        try:
            return list(map(self._board.copy(stack=False).push_uci, words))
        except ValueError as error:
            LOGGER.error("the engine gave a line that cannot be played: %s", error)
            return []

    def _await_end(self, seconds: float | None) -> tuple[str | None, str | None]:
        start = time.monotonic()
        while not self._best:
            if seconds is not None and time.monotonic() - start > seconds:
                raise TimeoutError(f"the engine did not say bestmove within {seconds:g} s")
            self._listen(True)
        return self._best

    @property
    def multipv(self) -> list[InfoDict]:
        """All that has been said so far of each line, the best first."""
        while self._listen(False):
            pass
        return [line.copy() for line in self._lines]

    @property
    def info(self) -> InfoDict:
        """All that has been said so far of the best line."""
        return self.multipv[0]

    def stop(self) -> None:
        """Asks the engine to end the analysis, without waiting for that."""
        # Under the lock, so that a late stop cannot reach the next search.
        with self._ending:
            if not self._best:
                self._process.stop()

    def wait(self) -> BestMove:
        """Waits for the analysis to end. Raises `EngineError` if the engine's move is illegal."""
        best, ponder = self._await_end(None)
        try:
            move = self._board.parse_uci(best) if best else None
        except ValueError as error:
            raise EngineError(f"the engine's move cannot be played: {error}") from None
        reply = self._legal_line([best, ponder])[1:] if best and ponder else []
        return BestMove(move, reply[0] if reply else None)

    def empty(self) -> bool:
        """Whether no report is waiting to be taken."""
        while not self._unread and self._listen(False):
            pass
        return not self._unread

    def would_block(self) -> bool:
        """Whether `get` would have to wait."""
        return self.empty() and not self._best

    def next(self) -> InfoDict | None:
        """Waits for the next report; `None` once there will be no more."""
        while not self._unread and not self._best:
            self._listen(True)
        return self._unread.popleft() if self._unread else None

    def get(self) -> InfoDict:
        """`next`, with `AnalysisComplete` in place of `None`."""
        if (info := self.next()) is None:
            raise AnalysisComplete("the analysis has ended")
        return info

    def __iter__(self) -> SimpleAnalysisResult:
        return self

    def __next__(self) -> InfoDict:
        if (info := self.next()) is None:
            raise StopIteration
        return info

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
