"""Games with their variations and comments, streamed from PGN.

>>> import io
>>> game = next(read(io.StringIO('[White "Bird"] 1. f4 d5 (1... e5!?) 2. Nf3 *')))
>>> game.headers["White"], [node.san() for node in game.mainline()]
('Bird', ['f4', 'd5', 'Nf3'])
"""

import os
from collections.abc import Iterator
from typing import Protocol

from tabiya import _selection
from tabiya._selection import Between, Containing, Errors, Path, Where
from tabiya._tabiya import Game, GameNode, GameReader

__all__ = ["Between", "Containing", "Game", "GameNode", "read"]


class _Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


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
    """
    if isinstance(source, str) and ("\n" in source or source.startswith(("[Event ", "1. "))):
        raise ValueError("a string is a path; for PGN text, use io.StringIO or Game.from_pgn")
    is_path = isinstance(source, str | os.PathLike)
    name = str(source if is_path else getattr(source, "name", "PGN"))
    return GameReader(source, name, _selection.selection(where, sample_games, seed), errors)
