"""Wins, draws and losses, and the curves that estimate them from a score."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

WdlModel = Literal["sf", "sf16.1", "sf16", "sf15.1", "sf15", "sf14", "sf12", "lichess"]

# In each release of Stockfish, wins follow a logistic curve of the centipawns. Its midpoint and its
# width are cubics in hundreds of plies, which were fitted to python-chess's answers.
_CURVES = {
    "sf16.1": (
        (-1.1385124935, 5.0203543841, 0.59467349517, 97.932225023),
        (-5.7126397765, 26.799586111, -38.79332506, 33.878032986),
    ),
    "sf16": (
        (0.44237142656, -2.0991260808, 11.041740353, 93.709659777),
        (-2.6683660019, 9.8824089832, -6.7970126905, 19.345482713),
    ),
    "sf15.1": (
        (-0.61574601995, 1.8159230342, 6.5990218793, 95.428657568),
        (-2.8080246733, 10.797033245, -8.9553360284, 20.390664645),
    ),
    "sf15": (
        (-0.44709190369, 1.4519753516, 17.510241563, 122.606222),
        (-6.8308547592, 27.60642561, -27.244962687, 36.47147479),
    ),
    "sf14": (
        (-14.052936707, 73.414695337, -94.576230047, 149.53378557),
        (-7.6987674713, 38.713013623, -46.616437859, 47.59078827),
    ),
    "sf12": (
        (-31.448528099, 156.83330913, -149.57900722, 153.86478679),
        (-12.861418571, 69.445537061, -88.557152203, 72.05858751),
    ),
}
_LICHESS_SLOPE = 0.00368208


@dataclass
class Wdl:
    """Wins, draws and losses, usually in a thousand."""

    wins: int
    draws: int
    losses: int

    def total(self) -> int:
        """The three together."""
        return sum(self)

    def winning_chance(self) -> float:
        """The share of wins."""
        return self.wins / self.total()

    def drawing_chance(self) -> float:
        """The share of draws."""
        return self.draws / self.total()

    def losing_chance(self) -> float:
        """The share of losses."""
        return self.losses / self.total()

    def expectation(self) -> float:
        """The points to expect, from 0 to 1."""
        return (self.wins + self.draws / 2) / self.total()

    def __iter__(self) -> Iterator[int]:
        return iter((self.wins, self.draws, self.losses))

    def __reversed__(self) -> Iterator[int]:
        return iter(-self)

    def __bool__(self) -> bool:
        return any(self)

    def __pos__(self) -> Wdl:
        return self

    def __neg__(self) -> Wdl:
        return Wdl(self.losses, self.draws, self.wins)


@dataclass(eq=False, repr=False)
class PovWdl:
    """Wins, draws and losses, `relative` to the side whose `turn` it is."""

    relative: Wdl
    turn: bool

    def pov(self, color: bool) -> Wdl:
        """Those of one side."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Wdl:
        """White's."""
        return self.pov(True)

    def black(self) -> Wdl:
        """Black's."""
        return self.pov(False)

    def __iter__(self) -> Iterator[int]:
        return iter(self.relative)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, index: int) -> int:
        return tuple(self.relative)[index]

    def __bool__(self) -> bool:
        return bool(self.relative)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple):
            return tuple(self) == other
        return self.white() == other.white() if isinstance(other, PovWdl) else NotImplemented

    def __repr__(self) -> str:
        return f"PovWdl({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"


def _thousandths(logit: float) -> int:
    return round(500 + 500 * math.tanh(logit / 2))


def of_centipawns(centipawns: int, model: WdlModel, ply: int) -> Wdl:
    """What a model expects."""
    if model == "lichess":
        wins = _thousandths(_LICHESS_SLOPE * max(-1000, min(centipawns, 1000)))
        return Wdl(wins, 0, 1000 - wins)
    name = "sf16.1" if model == "sf" else model
    if name not in _CURVES:
        raise ValueError(f"model must be sf, lichess or one of {', '.join(_CURVES)}, not {model!r}")
    first, last = (14, 238) if name == "sf16.1" else (0, 240)
    x = max(first, min(ply, last)) / 100
    middle, width = (functools.reduce(lambda y, it: y * x + it, cubic) for cubic in _CURVES[name])
    wins, losses = (_thousandths((it - middle) / width) for it in (centipawns, -centipawns))
    return Wdl(wins, 1000 - wins - losses, losses)


def of_mate(moves: int, model: WdlModel) -> Wdl:
    """What a model expects for the side that mates in so many moves."""
    if model != "lichess" or not moves:
        return Wdl(1000, 0, 0)
    wins = _thousandths(_LICHESS_SLOPE * 100 * (21 - min(moves, 10)))
    return Wdl(wins, 0, 1000 - wins)
