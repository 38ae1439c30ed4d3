"""A row for each game of a PGN file, in pandas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from tabiya import _selection
from tabiya._selection import Between, Containing, Errors, Job, Path, Where
from tabiya._tabiya import TableFeed

try:
    import pandas as pd
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("tabiya.tables needs pandas: pip install pandas") from error

if TYPE_CHECKING:
    from tabiya._tabiya import _Table

__all__ = ["Between", "Containing", "iter_games", "read_games"]

_NUMBERS = {"whiteelo", "blackelo", "whiteratingdiff", "blackratingdiff", "plycount"}


def read_games(
    path: Path,
    *,
    tags: Iterable[str] | None = None,
    moves: bool = False,
    where: Where | None = None,
    sample_games: float = 1.0,
    seed: int = 0,
    threads: int | None = None,
    errors: Errors = "warn",
) -> pd.DataFrame:
    """A table of games, indexed by the numbers that `Batch.game` gives them.

    It has a column for each of `tags`, or for every tag found, and `plies`; with `moves` also the
    main line in UCI notation. Ratings are `Int32`, and other tags are categories. A tag named
    `plies` or `moves` gets `_tag` added. The remaining arguments are those of
    `tabiya.arrays.read_pgn`.
    """
    names = _names(tags)
    job = Job(path, _selection.selection(where, sample_games, seed), 2**31 - 1, threads, errors)
    # To the end, where the reader tells of a damaged file.
    tables = list(TableFeed(job, names, moves))
    nothing: _Table = {
        "game": np.empty(0, np.int64),
        "plies": np.empty(0, np.int32),
        "moves": [],
        "tags": {},
    }
    return _frame(tables[0] if tables else nothing, names, moves)


def iter_games(
    path: Path,
    *,
    batch_size: int = 100_000,
    tags: Iterable[str] | None = None,
    moves: bool = False,
    where: Where | None = None,
    sample_games: float = 1.0,
    seed: int = 0,
    threads: int | None = None,
    errors: Errors = "warn",
) -> Iterator[pd.DataFrame]:
    """The table of `read_games` in parts of `batch_size` games, in constant memory."""
    names = _names(tags)
    job = Job(path, _selection.selection(where, sample_games, seed), batch_size, threads, errors)
    return map(partial(_frame, names=names, has_moves=moves), TableFeed(job, names, moves))


def _names(tags: Iterable[str] | None) -> list[str] | None:
    if isinstance(tags, str):
        raise TypeError(f"tags must be a list of names, such as [{tags!r}]")
    return None if tags is None else list(dict.fromkeys(tags))


def _frame(table: _Table, names: list[str] | None, has_moves: bool) -> pd.DataFrame:
    columns: dict[str, Any] = {}
    found = {name.lower(): column for name, column in table["tags"].items()}
    for tag in table["tags"] if names is None else names:
        values, codes = found.get(tag.lower()) or ([], np.full(len(table["game"]), -1, np.int32))
        name = f"{tag}_tag" if tag in ("plies", "moves") else tag
        if name.lower() in _NUMBERS:
            numbers = pd.array([_number(value) for value in values], dtype="Int32")
            columns[name] = numbers.take(codes, allow_fill=True)
        else:
            columns[name] = pd.Categorical.from_codes(codes, pd.Index(values))
    columns["plies"] = table["plies"]
    if has_moves:
        columns["moves"] = table["moves"]
    return pd.DataFrame(columns, index=pd.Index(table["game"], name="game"))


def _number(text: str) -> int | None:
    try:
        return int(text) if len(text) < 10 else None
    except ValueError:
        return None
