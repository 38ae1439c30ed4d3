"""Clocks, evaluations and arrows, which PGN keeps in comments as commands like `[%clk 0:01:30]`."""

from __future__ import annotations

import abc
import re
from collections.abc import Iterable

from tabiya._arrow import Arrow, as_arrow
from tabiya._names import WHITE
from tabiya._score import Cp, Mate, PovScore, Score

_TIME = r"(\d+):(\d+):(\d+(?:\.\d*)?)"
_MARK = "[RGYB](?:[a-h][1-8]){1,2}"
_CLOCK = re.compile(rf"\[%clk\s{_TIME}\]")
_ELAPSED = re.compile(rf"\[%emt\s{_TIME}\]")
_EVAL = re.compile(r"\[%eval\s(?:#([+-]?\d+)|([+-]?(?:\d*\.\d+|\d+\.?)))(?:,(\d+))?\]")
_ARROWS = re.compile(rf"\[%c[as]l\s({_MARK}(?:,{_MARK})*)\]")


class Commented(abc.ABC):
    """What has a comment about a position."""

    comment: str = ""

    @abc.abstractmethod
    def turn(self) -> bool:
        """The side to move here."""

    def clock(self) -> float | None:
        """The seconds that the mover had left after the move, or `None`."""
        return _seconds(_CLOCK.search(self.comment))

    def set_clock(self, seconds: float | None) -> None:
        """Records the seconds that the mover had left, or with `None` removes them."""
        self._replace(_CLOCK, _time_command("clk", seconds))

    def emt(self) -> float | None:
        """The seconds that the move took, or `None`."""
        return _seconds(_ELAPSED.search(self.comment))

    def set_emt(self, seconds: float | None) -> None:
        """Records the seconds that the move took, or with `None` removes them."""
        self._replace(_ELAPSED, _time_command("emt", seconds))

    def eval(self) -> PovScore | None:
        """The recorded evaluation of this position, or `None`."""
        if not (found := _EVAL.search(self.comment)):
            return None
        turn = self.turn()
        score: Score = Mate(int(found[1])) if found[1] else Cp(round(100 * float(found[2])))
        # Whoever is to move in a mate has lost, whichever side that is.
        return PovScore(score if turn == WHITE or score == Mate(0) else -score, turn)

    def eval_depth(self) -> int | None:
        """The depth of the recorded evaluation, or `None`."""
        found = _EVAL.search(self.comment)
        return int(found[3]) if found and found[3] else None

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """Records an evaluation, or with `None` removes it. A finished mate needs none."""
        command, suffix = "", "" if depth is None else f",{max(depth, 0)}"
        if score is not None and (centipawns := score.white().score()) is not None:
            command = f"[%eval {centipawns / 100:.2f}{suffix}]"
        elif score is not None and (moves := score.white().mate()):
            command = f"[%eval #{moves}{suffix}]"
        self._replace(_EVAL, command)

    def arrows(self) -> list[Arrow]:
        """The arrows and circles of `[%cal]` and `[%csl]`."""
        lists = _ARROWS.findall(self.comment)
        return [Arrow.from_pgn(mark) for marks in lists for mark in marks.split(",")]

    def set_arrows(self, arrows: Iterable[Arrow | tuple[int, int]]) -> None:
        """Replaces the arrows and circles."""
        marks: dict[str, list[str]] = {"csl": [], "cal": []}
        for arrow in map(as_arrow, arrows):
            marks["csl" if arrow.tail == arrow.head else "cal"].append(arrow.pgn())
        while _ARROWS.search(self.comment):
            self._replace(_ARROWS, "")
        commands = "".join(f"[%{name} {','.join(it)}]" for name, it in marks.items() if it)
        self.comment = _joined(commands, self.comment)

    def _replace(self, pattern: re.Pattern[str], command: str) -> None:
        """Puts a command in the place of the first of its kind, or else at the end."""
        if not (found := pattern.search(self.comment)):
            self.comment = _joined(self.comment, command)
            return
        before, after = self.comment[: found.start()], self.comment[found.end() :]
        if not command and (before[-1:].isspace() and (after[:1].isspace() or not after)):
            before = before[:-1]
        elif not command and not before and after[:1].isspace():
            after = after[1:]
        self.comment = before + command + after


def _joined(first: str, second: str) -> str:
    needs_space = first and second and not (first[-1].isspace() or second[0].isspace())
    return f"{first} {second}" if needs_space else first + second


def _seconds(found: re.Match[str] | None) -> float | None:
    return None if found is None else 3600 * int(found[1]) + 60 * int(found[2]) + float(found[3])


def _time_command(name: str, seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, milliseconds = divmod(round(1000 * max(seconds, 0)), 60_000)
    rest = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    return f"[%{name} {minutes // 60}:{minutes % 60:02}:{rest}]"
