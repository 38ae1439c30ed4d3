"""Any UCI engine, in a process of its own."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, overload

from tabiya._left_out import left_out
from tabiya._names import STARTING_FEN
from tabiya._tabiya import Board, EngineError, EngineTerminatedError, Move, UciProcess
from tabiya.engine._analysis import SimpleAnalysisResult
from tabiya.engine._options import ConfigMapping, ConfigValue, Option, UciOptionMap
from tabiya.engine._types import Info, InfoDict, Limit, Opponent, PlayResult

if TYPE_CHECKING:
    from typing_extensions import Self

_Word = str | os.PathLike[str]
_NO_GAME = object()


class SimpleEngine:
    """A UCI engine. End it with `quit` or a `with` statement; it never outlives this process.

    Threads may share it: their commands take turns. `timeout` is the seconds that the engine has
    for an answer, beyond a limit's `time`.
    """

    def __init__(self, process: UciProcess, *, timeout: float | None = 10.0) -> None:
        self.timeout = timeout
        self.options = UciOptionMap((it[0], Option(*it)) for it in process.options())
        self.id: dict[str, str] = {}
        while (fields := process.listen(False)) is not None:
            self.id.update({key: fields[key] for key in ("name", "author") if key in fields})
        self._process, self._lock = process, threading.Lock()
        self._configured: UciOptionMap[ConfigValue] = UciOptionMap()
        self._sent = UciOptionMap((name, it.default) for name, it in self.options.items())
        self._is_closed = False
        self._game: object = _NO_GAME
        self._search: SimpleAnalysisResult | None = None
        # The game and the position that the engine is pondering on.
        self._pondered: tuple[object, tuple[str | None, list[str]]] | None = None

    @classmethod
    def popen_uci(
        cls,
        command: _Word | Sequence[_Word],
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        cwd: _Word | None = None,
        env: Mapping[str, str] | None = None,
        creationflags: int = 0,
        stderr: object = None,
    ) -> Self:
        """Starts a program, given alone or in a list with its arguments.

        `cwd`, `env` and `creationflags` are as for `subprocess.Popen`. `debug`, `setpgrp` and
        `stderr` change nothing: Ctrl-C never reaches the engine, and the last line of its
        standard error is quoted if it dies.
        """
        words = [command] if isinstance(command, str | os.PathLike) else command
        variables = None if env is None else dict(env)
        process = UciProcess(
            [os.fspath(it) for it in words], cwd, variables, creationflags, timeout
        )
        return cls(process, timeout=timeout)

    @classmethod
    def popen_xboard(cls, *_: object, **__: object) -> NoReturn:
        """XBoard is left out."""
        raise left_out("the XBoard protocol", "use SimpleEngine.popen_uci")

    @property
    def protocol(self) -> NoReturn:
        """The asyncio protocols are left out."""
        raise left_out("the asyncio protocols", "use the methods of SimpleEngine")

    transport = protocol

    @contextlib.contextmanager
    def _idle(self) -> Iterator[None]:
        with self._lock:
            self._end_search()
            yield

    def _end_search(self) -> None:
        if self._search:
            self._search.stop()
            self._search._await_end(self.timeout)
        self._search = self._pondered = None

    def configure(self, options: ConfigMapping) -> None:
        """Sets options for all later searches. Raises `EngineError` for one that does not fit."""
        with self._idle():
            for name, value in self._checked(options).items():
                self._set(name, value)
                if self.options[name].type != "button":
                    self._configured[name] = value

    def _checked(self, options: ConfigMapping) -> UciOptionMap[ConfigValue]:
        checked: UciOptionMap[ConfigValue] = UciOptionMap()
        for name, value in options.items():
            if name not in self.options:
                raise EngineError(
                    f"the engine has no option {name!r}; it has {', '.join(self.options)}"
                )
            option = self.options[name]
            if option.is_managed():
                raise EngineError(f"{name} is managed: each search sets it from its own arguments")
            checked[name] = option.default if value is None else option.parse(value)
        return checked

    def _set(self, name: str, value: ConfigValue) -> None:
        if value != self._sent[name] or self.options[name].type == "button":
            text = str(value).lower() if isinstance(value, bool) else str(value)
            self._process.set_option(name, text)
            self._sent[name] = value

    def send_opponent_information(
        self, *, opponent: Opponent | None = None, engine_rating: int | None = None
    ) -> None:
        """Sets `UCI_Opponent`, if the engine has it. UCI has no use for `engine_rating`."""
        self.configure(self._introduction(opponent))

    def _introduction(self, opponent: Opponent | None) -> ConfigMapping:
        if not (opponent and opponent.name and "UCI_Opponent" in self.options):
            return {}
        words = opponent.title or "none", opponent.rating or "none"
        kind = "computer" if opponent.is_engine else "human"
        return {"UCI_Opponent": " ".join(map(str, [*words, kind, opponent.name]))}

    def send_game_result(self, board: Board, *_: object, **__: object) -> None:
        """Stops any pondering. UCI has no way to tell a result."""
        self.ping()

    def ping(self) -> None:
        """Waits until the engine has dealt with all that it was sent."""
        with self._idle():
            self._process.synchronize(False, self.timeout)

    def _prepare(
        self, board: Board, game: object, options: ConfigMapping, managed: ConfigMapping
    ) -> None:
        """Sets the options of one search, and takes back those of the last."""
        needed = {"UCI_Chess960": board.chess960, "UCI_Variant": board.uci_variant, **managed}
        for name, usual in [("UCI_Chess960", False), ("UCI_Variant", "chess"), ("MultiPV", 1)]:
            if needed.get(name, usual) != usual and name not in self.options:
                raise EngineError(f"the engine has no option {name} to set to {needed[name]}")
        values = UciOptionMap((name, it.default) for name, it in self.options.items())
        values.update({it: self.options[it].parse(needed[it]) for it in needed if it in values})
        values.update(self._configured)
        values.update(once := self._checked(options))
        for name, value in values.items():
            if self.options[name].type != "button" or name in once:
                self._set(name, value)
        if self._game is _NO_GAME or game != self._game:
            self._process.synchronize(True, self.timeout)
            self._game = game

    def _go(self, board: Board, order: dict[str, Any], info: Info) -> SimpleAnalysisResult:
        # What the engine said between searches belongs to none.
        while self._process.listen(False) is not None:
            pass
        self._process.go(*_position(board), order)
        self._search = SimpleAnalysisResult(self._process, board.copy(stack=False), info)
        return self._search

    def _finish(self, search: SimpleAnalysisResult, limit: Limit) -> None:
        is_timed = self.timeout is not None and limit.time is not None
        try:
            search._await_end((self.timeout or 0) + (limit.time or 0) if is_timed else None)
        except (KeyboardInterrupt, TimeoutError):
            with contextlib.suppress(EngineTerminatedError):
                search.stop()
            raise
        # Told to quit, an engine still answers, with less than was asked for.
        if self._is_closed:
            raise EngineTerminatedError("the engine was closed during the search")

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        game: object = None,
        info: Info = Info.NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping | None = None,
        opponent: Opponent | None = None,
    ) -> PlayResult:
        """Chooses a move, among `root_moves` if they are given. The board is not changed.

        A `game` that differs from the last starts a new one. `options` hold for this search alone.
        With `ponder`, the engine then thinks about the reply that it expects.
        """
        order, start = _order(board, limit, root_moves), time.monotonic()
        with self._lock:
            is_hit = ponder and root_moves is None and self._pondered == (game, _position(board))
            if is_hit and (search := self._search):
                self._pondered, search._wanted = None, info
                self._process.ponder_hit()
            else:
                self._end_search()
                options = {**self._introduction(opponent), **(options or {})}
                self._prepare(board, game, options, {"UCI_AnalyseMode": False, "Ponder": ponder})
                search = self._go(board, order, info)
            self._finish(search, limit)
            best = search.wait()
            if ponder and best.move and best.ponder:
                expected = board.copy()
                expected.push(best.move)
                expected.push(best.ponder)
                self._go(expected, _pondering(order, board, time.monotonic() - start), info)
                self._pondered = game, _position(expected)
            return PlayResult(best.move, best.ponder, search.info)

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> InfoDict: ...
    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> list[InfoDict]: ...
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> InfoDict | list[InfoDict]:
        """The best line or, with `multipv`, a list of so many."""
        with self._idle():
            self._prepare(board, game, options or {}, _for_analysis(multipv))
            search = self._go(board, _order(board, limit, root_moves), info)
            self._finish(search, limit)
            return search.info if multipv is None else search.multipv

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> SimpleAnalysisResult:
        """Starts an analysis, which without a limit goes on until it is stopped."""
        order = _order(board, limit or Limit(), root_moves) | {"infinite": limit is None}
        with self._idle():
            self._prepare(board, game, options or {}, _for_analysis(multipv))
            return self._go(board, order, info)

    def quit(self) -> None:
        """Asks the engine to end, and kills it if it has not after half a second."""
        self._is_closed = True
        self._process.close()

    close = quit

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id.get('name', 'with no name')}>"


def _for_analysis(multipv: int | None) -> ConfigMapping:
    return {"UCI_AnalyseMode": True, "MultiPV": multipv or 1}


def _position(board: Board) -> tuple[str | None, list[str]]:
    """The start and the moves or, if they do not legally lead to the board, its FEN alone."""
    start, moves = board.root(), board.move_stack
    replay = start.copy()
    for move in moves:
        if not replay.is_legal(move):
            break
        replay.push(move)
    if replay != board or len(replay.move_stack) != len(moves):
        start, moves = board, []
    fen = start.fen(shredder=board.chess960, en_passant="fen")
    is_usual = fen == STARTING_FEN and board.uci_variant == "chess"
    return None if is_usual else fen, [move.uci() for move in moves]


def _order(board: Board, limit: Limit, root_moves: Iterable[Move] | None) -> dict[str, Any]:
    """The arguments of `go`."""

    def count(value: int | None) -> int | None:
        return None if value is None else max(1, int(value))

    def milliseconds(seconds: float | None, least: int = 1) -> int | None:
        return None if seconds is None else max(least, round(seconds * 1000))

    return {
        "searchmoves": [] if root_moves is None else list(map(board.uci, root_moves)) or ["0000"],
        "ponder": False,
        "infinite": False,
        "wtime": milliseconds(limit.white_clock),
        "btime": milliseconds(limit.black_clock),
        "winc": milliseconds(limit.white_inc, 0),
        "binc": milliseconds(limit.black_inc, 0),
        "movestogo": max(0, int(limit.remaining_moves or 0)) or None,
        "depth": count(limit.depth),
        "nodes": count(limit.nodes),
        "mate": count(limit.mate),
        "movetime": milliseconds(limit.time),
    }


def _pondering(order: dict[str, Any], board: Board, spent: float) -> dict[str, Any]:
    """The same `go` a move later, when the mover has spent some seconds of the clock."""
    later, side = order | {"ponder": True, "searchmoves": []}, "w" if board.turn else "b"
    if (left := order[f"{side}time"]) is not None:
        later[f"{side}time"] = max(1, left + (order[f"{side}inc"] or 0) - round(1000 * spent))
    if order["movestogo"]:
        later["movestogo"] = max(1, order["movestogo"] - 1)
    return later
