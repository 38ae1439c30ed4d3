"""Tabiya's engine, in this process."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, overload

from tabiya import _checks
from tabiya._score import Cp, Mate, PovScore
from tabiya._tabiya import Board, Move, Searcher
from tabiya.engine._types import InfoDict, Limit, PlayResult

if TYPE_CHECKING:
    from tabiya._tabiya import _Finding

_YEAR = 365 * 86_400
_MOST = {"depth": 127, "nodes": 2**63, "mate": 64, "remaining_moves": 10_000}


class Engine:
    """The engine. A search releases the GIL and answers Ctrl-C; give each thread its own engine.

    `level` is a rough Elo rating from 400 to 2800 to play and analyse at, in place of full
    strength. `hash` is in megabytes. With `seed` 0, random choices differ from game to game.
    """

    def __init__(
        self,
        *,
        level: int | None = None,
        player: Literal["hybrid", "classical", "neural", "random"] = "hybrid",
        threads: int = 1,
        hash: int = 16,
        seed: int = 0,
    ) -> None:
        self._searcher = Searcher()
        self.configure({"Move Overhead": 0, "Player": player})
        numbers = [("threads", "Threads", threads), ("seed", "Seed", seed), ("hash", "Hash", hash)]
        if level is not None:
            numbers.append(("level", "UCI_Elo", level))
            self.configure({"UCI_LimitStrength": True})
        for argument, option, value in numbers:
            number = _checks.whole(argument, value, 0, 2**63 - 1)
            try:
                self.configure({option: number})
            except ValueError as error:
                raise ValueError(f"{argument}={number}: {error}") from None

    def configure(self, options: Mapping[str, str | int | bool | os.PathLike[str]]) -> None:
        """Sets UCI options, such as `EvalFile`, `SyzygyPath`, `BookFile` or `UCI_Elo`."""
        for name, value in options.items():
            text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
            self._searcher.set_option(name, text.lower() if isinstance(value, bool) else text)

    def new_game(self) -> None:
        """Forgets earlier searches, so that the next gives what a new engine's would."""
        self._searcher.new_game()

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: None = None,
        root_moves: Iterable[Move] | None = None,
    ) -> InfoDict: ...
    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, root_moves: Iterable[Move] | None = None
    ) -> list[InfoDict]: ...
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        root_moves: Iterable[Move] | None = None,
    ) -> InfoDict | list[InfoDict]:
        """The best line or, with `multipv`, a list of so many. The opening book is not used."""
        if root_moves is None and isinstance(board, Board):
            # Naming the moves is what tells the engine that this is no game to use a book in.
            root_moves = board.legal_moves
        lines = self._search(board, limit, 1 if multipv is None else multipv, root_moves)
        return lines[0] if multipv is None else lines

    def play(
        self, board: Board, limit: Limit, *, root_moves: Iterable[Move] | None = None
    ) -> PlayResult:
        """Chooses a move, among `root_moves` if they are given. The board is not changed."""
        info = self._search(board, limit, 1, root_moves)[0]
        line = iter(info["pv"])
        return PlayResult(next(line, None), next(line, None), info)

    def _search(
        self, board: Board, limit: Limit, lines: int, root_moves: Iterable[Move] | None
    ) -> list[InfoDict]:
        if not isinstance(board, Board):
            raise TypeError(f"board must be a Board, not {board!r}")
        if not isinstance(limit, Limit):
            raise TypeError(f"limit must be a Limit, such as Limit(time=0.1), not {limit!r}")
        for name, value in limit._given().items():
            if name in _MOST:
                _checks.whole(name, getattr(limit, name), 1, _MOST[name])
            else:
                _checks.real(name, value, 0, _YEAR)
        # Another thread may move on the caller's board while the search has let go of the GIL.
        board = board.copy()
        moves = [] if root_moves is None else list(root_moves)
        if root_moves is not None and not moves and board.legal_moves:
            raise ValueError("root_moves is empty")
        if not all(moves):
            raise ValueError("root_moves cannot hold the null move")
        findings = self._searcher.search(board, limit, lines, moves)
        return [_info(found, rank, board.turn) for rank, found in enumerate(findings, 1)]


def _info(found: _Finding, rank: int, turn: bool) -> InfoDict:
    score = Cp(found["centipawns"] or 0) if found["mate"] is None else Mate(found["mate"])
    return InfoDict(
        score=PovScore(score, turn),
        pv=found["pv"],
        multipv=rank,
        depth=found["depth"],
        seldepth=found["seldepth"],
        nodes=found["nodes"],
        nps=found["nps"],
        time=found["time"],
        hashfull=found["hashfull"],
        tbhits=found["tbhits"],
    )
