"""Choosing games by their tags and by chance, before any move is parsed."""

import datetime
import json
import math
import numbers
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from tabiya import _checks

Errors = Literal["warn", "raise", "ignore"]
Path = str | os.PathLike[str]


def _as_tag(bound: float | str | datetime.date | None) -> float | str | None:
    return f"{bound.year:04}.{bound:%m.%d}" if isinstance(bound, datetime.date) else bound


@dataclass(frozen=True)
class Between:
    """A tag from `low` to `high`, both included; `None` is no bound.

    Numbers compare as numbers, and a tag that is none fails. Text compares as text, and a
    `datetime.date` as the text that PGN has for it.
    """

    low: float | str | datetime.date | None = None
    high: float | str | datetime.date | None = None

    def __post_init__(self) -> None:
        low, high = _as_tag(self.low), _as_tag(self.high)
        texts = isinstance(low, str) and isinstance(high, str) and low > high
        if texts or (isinstance(low, int | float) and isinstance(high, int | float) and low > high):
            raise ValueError(f"nothing is between {low!r} and {high!r}; give the lower bound first")


@dataclass(frozen=True)
class Containing:
    """A tag that holds some text, in the same case."""

    text: str


Where = Mapping[str, str | int | Between | Containing | Collection[str | int]]
"""Tags that a game must all have, each with a value, a collection of values, or a test."""


def selection(where: Where | None, share: float, seed: int, shard: tuple[int, int] = (0, 1)) -> str:
    """The choice of games, in the form that the native readers take."""
    if where is not None and not isinstance(where, Mapping):
        raise TypeError(f"where must be a dictionary by tag names, not {where!r}")
    place, count = shard
    count = _checks.whole("the number of shards", count, 1, 2**32)
    fields = {
        "conditions": [{"tag": tag, "test": _test(tag, it)} for tag, it in (where or {}).items()],
        "share": _checks.real("sample_games", share, 0, 1),
        "seed": _checks.whole("seed", seed, 0, 2**64 - 1),
        "shard": (_checks.whole("the shard", place, 0, count - 1), count),
    }
    return json.dumps(fields)


def _test(name: object, test: object) -> dict[str, object]:
    if not isinstance(name, str):
        raise TypeError(f"where takes the names of tags, not {name!r}")
    if isinstance(test, Containing) and isinstance(test.text, str):
        return {"containing": test.text}
    if isinstance(test, Between):
        return _range(name, _as_tag(test.low), _as_tag(test.high))
    values = test if isinstance(test, Collection) and not isinstance(test, str | bytes) else [test]
    if not all(isinstance(value, str | numbers.Integral) for value in values):
        raise TypeError(f"where[{name!r}] must be text, texts, Between or Containing, not {test!r}")
    return {"one_of": sorted(map(str, values))}


def _range(name: str, *bounds: float | str | None) -> dict[str, object]:
    if all(bound is None or isinstance(bound, str) for bound in bounds):
        return {"texts": bounds}
    what, most = f"a bound of where[{name!r}]", math.inf
    exact = [None if bound is None else _checks.real(what, bound, -most, most) for bound in bounds]
    # JSON has no infinity.
    return {"numbers": [bound and max(-1e300, min(bound, 1e300)) for bound in exact]}


class Job:
    """What every reader in the background is told."""

    def __init__(
        self, path: Path, selection: str, size: int, threads: int | None, errors: Errors
    ) -> None:
        self.path = os.fspath(path)
        self.selection = selection
        self.size = _checks.whole("batch_size", size, 1, 2**31 - 1)
        self.threads = None if threads is None else _checks.whole("threads", threads, 1, 1024)
        self.errors = errors
