"""A game's tags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from tabiya._tabiya import Board, names_standard_chess
from tabiya.variant import find_variant

if TYPE_CHECKING:
    from typing_extensions import Self

    from tabiya.pgn._visitors import HeadersBuilder

UNKNOWN_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
TAG_ROSTER = list(UNKNOWN_ROSTER)

Tags = Mapping[str, str] | Iterable[tuple[str, str]]

_NAME = re.compile(r"[A-Za-z0-9][\w+#=:-]*", re.ASCII)
_CHESS960 = {"chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random"}
_WILD = {f"wild/{kind}" for kind in [*"012345678", "8a"]}


class Headers(dict[str, str]):
    """Tags by name, with those of the Seven Tag Roster first. `Headers({})` has none at all."""

    def __init__(self, data: Tags | None = None, **kwargs: str) -> None:
        if data is None:
            super().update(UNKNOWN_ROSTER)
        if data or kwargs:
            self.update(data or {}, **kwargs)

    def __setitem__(self, name: str, value: str) -> None:
        if not _NAME.fullmatch(name):
            raise ValueError(f"a tag's name has letters, digits and _+#=:- only, not {name!r}")
        if "\n" in str(value) or "\r" in str(value):
            raise ValueError(f"the tag {name} cannot hold a line break: {value!r}")
        is_out_of_place = name in UNKNOWN_ROSTER and name not in self
        super().__setitem__(name, value)
        if is_out_of_place:
            self._put_roster_first()

    def _put_roster_first(self) -> None:
        ordered = {name: self[name] for name in TAG_ROSTER if name in self} | self
        self.clear()
        super().update(ordered)

    def update(self, *tags: Any, **kwargs: str) -> None:  # noqa: ANN401 - As `dict` takes them.
        """Sets several tags."""
        for name, value in dict(*tags, **kwargs).items():
            self[name] = value

    def setdefault(self, name: str, default: str = "?", /) -> str:
        """A tag's value, which is `default` from now on if there was none."""
        if name not in self:
            self[name] = default
        return self[name]

    def copy(self) -> Self:
        """Independent headers."""
        return type(self)(self)

    def is_chess960(self) -> bool:
        """Whether the `Variant` tag names Chess960."""
        return self.get("Variant", "").lower() in _CHESS960

    def is_wild(self) -> bool:
        """Whether the `Variant` tag names one of FICS's set-ups."""
        return self.get("Variant", "").lower() in _WILD

    def variant(self) -> type[Board]:
        """The class of board that the `Variant` tag names. Raises `ValueError` for unknown ones."""
        name = self.get("Variant", "")
        if names_standard_chess(name) or self.is_chess960() or self.is_wild():
            return Board
        return find_variant(name)

    def board(self) -> Board:
        """A new board with the start that the `Variant` and `FEN` tags describe."""
        kind = self.variant()
        board = kind(self.get("FEN", kind.starting_fen), chess960=self.is_chess960())
        board.chess960 = board.chess960 or board.has_chess960_castling_rights()
        return board

    @classmethod
    def builder(cls) -> HeadersBuilder[Self]:
        """A visitor that reads only the tags, into this class."""
        from tabiya.pgn._visitors import HeadersBuilder

        return HeadersBuilder(Headers=cls)

    def __reduce__(self) -> tuple[type[Headers], tuple[dict[str, str]]]:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        tags = ", ".join(f"{name}={value!r}" for name, value in self.items())
        return f"{type(self).__name__}({tags})"
