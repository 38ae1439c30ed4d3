"""Games and moves as rows, in pandas."""

from __future__ import annotations

import datetime
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from tabiya import _selection
from tabiya._selection import Between, Containing, Errors, Job, Path, Where
from tabiya._tabiya import Board, MoveFeed, TableFeed

try:
    import pandas as pd
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("tabiya.tables needs pandas: pip install pandas") from error

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from tabiya._tabiya import _Table

__all__ = ["Between", "Containing", "iter_games", "read_games", "read_library", "read_moves"]

_NUMBERS = {"whiteelo", "blackelo", "whiteratingdiff", "blackratingdiff", "plycount"}
# Two categorical columns can be compared only if they have the same categories.
_NAMES = {"white", "black", "whiteteam", "blackteam", "annotator", "event", "site"}
_DATES = {"date", "utcdate", "eventdate", "enddate"}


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
    main line in UCI notation. Ratings are `Int32`, names are text, dates are dates, and other tags
    are categories. A tag named `plies` or `moves` gets `_tag` added. The remaining arguments are
    those of `tabiya.arrays.read_pgn`.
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


def read_moves(
    path: Path,
    *,
    fens: bool = False,
    where: Where | None = None,
    sample_games: float = 1.0,
    seed: int = 0,
    threads: int | None = None,
    errors: Errors = "warn",
) -> pd.DataFrame:
    """A row for each move of the main lines, with the file's evaluations before and after it.

    `game` joins `read_games`. Evaluations are centipawns for White, infinite for a mate, whose
    moves are then in `mate_before` or `mate_after`. What the file does not say is NaN. `fens` adds
    the position before the move.
    """
    job = Job(path, _selection.selection(where, sample_games, seed), 100_000, threads, errors)
    table = pd.concat(map(pd.DataFrame, MoveFeed(job, fens)), ignore_index=True)
    table.insert(2, "color", table["ply"] % 2 == 0)
    return table


def read_library(
    path: Path | None = None,
    *,
    words: str = "",
    player: str | None = None,
    collection: str | None = None,
    board: Board | None = None,
) -> pd.DataFrame:
    """The games that `tabiya library find` finds, the latest first, indexed by their ids.

    Without a path it is your own library. `board` keeps the games that reach its position.
    """
    flags = {"library": path and os.fspath(path), "player": player, "collection": collection}
    flags |= {"fen": board.fen() if board else None, "limit": str(2**31)}
    command = [sys.executable, "-m", "tabiya", "library", "find", "--json"]
    command += [f"--{name}={value}" for name, value in flags.items() if value is not None]
    done = subprocess.run([*command, "--", *words.split()], capture_output=True, check=False)
    if done.returncode:
        raise ValueError(done.stderr.decode(errors="replace").strip().removeprefix("error: "))
    games = json.loads(done.stdout)["games"]

    def texts(key: str) -> NDArray[np.object_]:
        return np.array([game[key] or None for game in games], dtype=object)

    columns: dict[str, Any] = {it: texts(it.lower()) for it in ("White", "Black", "Event", "Round")}
    for side, name in enumerate(["WhiteElo", "BlackElo"]):
        columns[name] = pd.array([game["ratings"][side] for game in games], dtype="Int32")
    columns["Date"] = _dates([game["date"] for game in games])
    columns |= {it: pd.Categorical(texts(it.lower())) for it in ("Result", "ECO", "Opening")}
    columns["plies"] = np.array([game["plies"] for game in games], np.int32)
    return pd.DataFrame(columns, index=pd.Index(texts("id"), name="id"))


def _dates(texts: list[str]) -> NDArray[np.datetime64]:
    return np.array(list(map(_date, texts)), dtype="datetime64[s]")


def _date(text: str) -> datetime.date | None:
    """An unknown month or day counts as the first. Without a year in front there is no date."""
    found = re.fullmatch(r"(\d{4})(?:[./-](?:(\d\d?)|\?+)(?:[./-](?:(\d\d?)|\?+))?)?", text.strip())
    try:
        return (
            datetime.date(*(int(part or 0) or 1 for part in found.groups()))
            if found and int(found[1])
            else None
        )
    except ValueError:
        return None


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
        elif name.lower() in _NAMES:
            # The code of a missing tag is -1.
            columns[name] = np.array([*values, None], dtype=object)[codes]
        elif name.lower() in _DATES:
            columns[name] = _dates([*values, ""])[codes]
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
