"""Scores that tell mate from centipawns, and know whose they are."""

from __future__ import annotations

import abc
import functools
from dataclasses import dataclass
from typing import overload

from tabiya import _wdl
from tabiya._wdl import PovWdl, Wdl, WdlModel


@functools.total_ordering
class Score(abc.ABC):
    """`Cp` or `Mate`. Scores are ordered: being mated soon is worst, and mating soon is best."""

    @abc.abstractmethod
    def _rank(self) -> tuple[int, int]:
        """-1, 0 or 1 for being mated, an estimate or mating; then the order among those."""

    @abc.abstractmethod
    def __neg__(self) -> Score:
        """The same score from the other side."""

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """Centipawns. A mate is `None` or, if given, `mate_score` less the moves until it."""
        sign, order = self._rank()
        if sign and mate_score is None:
            return None
        return sign * (mate_score or 0) + order

    def mate(self) -> int | None:
        """The moves until mate, negative when being mated; `None` for centipawns."""
        sign, order = self._rank()
        return -order if sign else None

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self.mate() is not None

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30) -> Wdl:
        """The results in a thousand games that a model expects, so many plies into the game."""
        sign, order = self._rank()
        if not sign:
            return _wdl.of_centipawns(order, model, ply)
        for_winner = _wdl.of_mate(abs(order), model)
        return for_winner if sign > 0 else -for_winner

    def __pos__(self) -> Score:
        return self

    def __abs__(self) -> Score:
        return max(self, -self)

    def __lt__(self, other: Score) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented


@dataclass(frozen=True, repr=False)
class Cp(Score):
    """An estimate, in hundredths of a pawn."""

    cp: int

    def _rank(self) -> tuple[int, int]:
        return 0, self.cp

    def __neg__(self) -> Cp:
        return Cp(-self.cp)

    def __str__(self) -> str:
        return f"{self.cp:+}" if self.cp else "0"

    def __repr__(self) -> str:
        return f"Cp({self})"


@dataclass(frozen=True, repr=False)
class Mate(Score):
    """Mate in so many moves. Below zero is being mated, and zero is having been."""

    moves: int

    def _rank(self) -> tuple[int, int]:
        return 1 if self.moves > 0 else -1, -self.moves

    def __neg__(self) -> Score:
        return Mate(-self.moves) if self.moves else MateGiven

    def __str__(self) -> str:
        return f"#{self.moves:+}" if self.moves else "#-0"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})"


@dataclass(frozen=True, repr=False)
class _MateGiven(Score):
    def _rank(self) -> tuple[int, int]:
        return 1, 0

    def __neg__(self) -> Score:
        return Mate(0)

    def __str__(self) -> str:
        return "#+0"

    def __repr__(self) -> str:
        return "MateGiven"


MateGivenType = _MateGiven
MateGiven: Score = _MateGiven()
"""The winner's score in a position that is mate."""


# No dataclass, which pandas would take apart in a table of `ReviewedMove`s.
class PovScore:
    """A score, `relative` to the side whose `turn` it is."""

    relative: Score
    turn: bool
    __match_args__ = ("relative", "turn")

    def __init__(self, relative: Score, turn: bool) -> None:
        vars(self).update(relative=relative, turn=turn)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a score cannot be changed; make a new one")

    def pov(self, color: bool) -> Score:
        """The score for one side."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        """The score for White."""
        return self.pov(True)

    def black(self) -> Score:
        """The score for Black."""
        return self.pov(False)

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self.relative.is_mate()

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30) -> PovWdl:
        """The results that `Score.wdl` expects."""
        return PovWdl(self.relative.wdl(model=model, ply=ply), self.turn)

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovScore) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"
