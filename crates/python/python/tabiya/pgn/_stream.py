"""Streaming a whole file through Tabiya's own reader."""

import contextlib
import itertools
import os
import weakref
from collections.abc import Iterator
from typing import Any, Protocol

from tabiya import _selection
from tabiya._selection import Errors, Path, Where
from tabiya._tabiya import GameReader
from tabiya.pgn._game import Game


class _Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


# Where each open file stands that a reader has taken more from than it has given out.
_READ_AHEAD: weakref.WeakKeyDictionary[Any, int | None] = weakref.WeakKeyDictionary()


class _Watched:
    """An open file, of which a second reader must not take the rest for a file of its own."""

    def __init__(self, file: Any) -> None:  # noqa: ANN401 - It may have more than `read`.
        self._file = file
        if weakref.getweakrefcount(file) and _READ_AHEAD.get(file, -1) == self._place():
            raise ValueError(
                "an earlier pgn.read has read ahead in this file; "
                "loop over one pgn.read, or call pgn.read_game for each game"
            )

    def _place(self) -> int | None:
        try:
            return int(self._file.tell())
        except (AttributeError, OSError):
            return None

    def fileno(self) -> int:
        return int(self._file.fileno())

    def read(self, size: int) -> str | bytes:
        piece: str | bytes = self._file.read(size)
        # Some objects have no weak references.
        with contextlib.suppress(TypeError):
            _READ_AHEAD[self._file] = self._place()
        return piece

    def ended(self) -> Iterator[Game]:
        """No more games, and none that is lost."""
        with contextlib.suppress(TypeError):
            _READ_AHEAD.pop(self._file, None)
        yield from ()


def read(
    source: Path | _Readable,
    *,
    where: Where | None = None,
    sample_games: float = 1.0,
    seed: int = 0,
    errors: Errors = "warn",
) -> Iterator[Game]:
    """The games of a path or an open file, one at a time. Gzip and Zstandard are unpacked.

    `where` and `sample_games` pass over games without parsing their moves. A broken game is
    skipped with an `InputWarning`, or as `errors` says; after a `PgnError`, reading can go on.

    It reads ahead, so call it once for a file. To take one game at a time, use `read_game`.
    """
    if isinstance(source, str) and ("\n" in source or source.startswith(("[Event ", "1. "))):
        raise ValueError("a string is a path; for PGN text, use io.StringIO or Game.from_pgn")
    is_path = isinstance(source, str | os.PathLike)
    name = str(source if is_path else getattr(source, "name", "PGN"))
    file = _Watched(source) if hasattr(source, "read") else None
    selection = _selection.selection(where, sample_games, seed)
    # Unlike a generator, these go on after an exception.
    games = itertools.starmap(Game._of, GameReader(file or source, name, selection, errors))
    return itertools.chain(games, file.ended()) if file else games
