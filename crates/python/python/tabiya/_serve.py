"""A function as a UCI engine."""

from __future__ import annotations

import contextlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal, overload

from tabiya._tabiya import Board, Move, UciServer

if TYPE_CHECKING:
    from tabiya.engine import Limit


@overload
def serve(
    player: Callable[[Board], Move | str],
    *,
    name: str | None = None,
    author: str = "unknown",
    with_limit: Literal[False] = False,
) -> None: ...
@overload
def serve(
    player: Callable[[Board, Limit], Move | str],
    *,
    name: str | None = None,
    author: str = "unknown",
    with_limit: Literal[True],
) -> None: ...
def serve(
    player: Callable[..., Move | str],
    *,
    name: str | None = None,
    author: str = "unknown",
    with_limit: bool = False,
) -> None:
    """Speaks UCI on standard input and output until `quit`, asking `player` for each move.

    The player gets a board of its own, on which there is a legal move, and with `with_limit` also
    a `Limit`. It returns a `Move`, or a move as text. What it prints goes to standard error. If it
    raises or gives an illegal move, the traceback goes there too, and the GUI gets no move.
    """
    if not callable(player):
        raise TypeError(f"player must be a function from a board to a move, not {player!r}")
    sys.stdout.flush()
    server = UciServer(name or str(getattr(player, "__name__", type(player).__name__)), author)
    with _output_to_stderr():
        for board, fields in server:
            try:
                move = player(board.copy(), *([_limit(fields)] if with_limit else []))
                server.answer(_as_move(move, board))
            except Exception:  # noqa: BLE001 - A bug costs the player one game, not the match.
                traceback.print_exc()


@contextlib.contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Native libraries and child processes write to the descriptor, past `sys.stdout`."""
    original = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(original, 1)
        os.close(original)


def _limit(fields: dict[str, Any]) -> Limit:
    from tabiya.engine import Limit

    return Limit(**fields)


def _as_move(move: object, board: Board) -> Move:
    if isinstance(move, str):
        move = board.parse_san(move)
    if not isinstance(move, Move) or not move:
        raise TypeError(f"the player must return a move, not {move!r}")
    return move
