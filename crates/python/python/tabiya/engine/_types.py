"""What a search is told, and what it gives."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import TypedDict

from tabiya._score import PovScore
from tabiya._tabiya import Move
from tabiya._wdl import PovWdl


@dataclass(unsafe_hash=True)
class Limit:
    """When a search ends: at the first limit that it meets. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    """Look for a mate in at most so many moves."""
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None
    """The moves until more time is added."""
    clock_id: object = None
    """UCI has no use for it."""

    def _given(self) -> dict[str, float]:
        return {
            name: it for name, it in vars(self).items() if it is not None and name != "clock_id"
        }

    def __repr__(self) -> str:
        return f"Limit({', '.join(f'{name}={value}' for name, value in self._given().items())})"


class Info(enum.IntFlag):
    """Which of `score` and `pv` an `InfoDict` gets. Any flag gives the counts."""

    NONE = 0
    BASIC = 1
    SCORE = 2
    PV = 4
    REFUTATION = 8
    CURRLINE = 16
    ALL = 31


class InfoDict(TypedDict, total=False):
    """What an engine says of one line. `Engine` always gives the keys up to `tbhits`."""

    score: PovScore
    pv: list[Move]
    multipv: int
    depth: int
    seldepth: int
    nodes: int
    nps: int
    time: float
    hashfull: int
    tbhits: int
    lowerbound: bool
    upperbound: bool
    currmove: Move
    currmovenumber: int
    wdl: PovWdl
    string: str


@dataclass
class PlayResult:
    """The move, which is `None` if there is no legal one, and the reply that is expected."""

    move: Move | None
    ponder: Move | None
    info: InfoDict = field(default_factory=InfoDict)
    draw_offered: bool = field(default=False, kw_only=True)
    resigned: bool = field(default=False, kw_only=True)


@dataclass
class BestMove:
    """How an analysis ended."""

    move: Move | None
    ponder: Move | None


@dataclass
class Opponent:
    """Whom an engine plays, for its option `UCI_Opponent`."""

    name: str | None
    title: str | None
    rating: int | None
    is_engine: bool | None
