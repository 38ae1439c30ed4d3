"""The options of a UCI engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from typing import TypeVar

from tabiya._tabiya import EngineError

T = TypeVar("T")
ConfigValue = str | int | bool | None
ConfigMapping = Mapping[str, ConfigValue]

MANAGED_OPTIONS = ["uci_chess960", "uci_variant", "multipv", "ponder"]


@dataclass(frozen=True)
class Option:
    """An option as the engine announces it. `var` has the choices of a `combo`."""

    name: str
    type: str
    default: ConfigValue
    min: int | None
    max: int | None
    var: list[str] | None

    def is_managed(self) -> bool:
        """Whether each search sets it from its board and arguments, so that `configure` may not."""
        return self.name.lower() in MANAGED_OPTIONS

    def parse(self, value: ConfigValue) -> ConfigValue:
        """A value in the option's type. Raises `EngineError` if it does not fit."""
        if self.type == "check":
            return bool(value) and str(value).lower() != "false"
        if self.type == "spin":
            return self._number(value)
        if self.type in ("button", "reset", "save"):
            return None
        text = str(value)
        if self.type == "combo" and text not in (self.var or []):
            raise EngineError(f"{self.name} must be one of {self.var}, not {text!r}")
        if "\n" in text or "\r" in text:
            raise EngineError(f"{self.name} cannot hold a line break: {text!r}")
        return text

    def _number(self, value: ConfigValue) -> int:
        try:
            number = int("" if value is None else value)
        except ValueError:
            raise EngineError(f"{self.name} must be a whole number, not {value!r}") from None
        if (self.min is not None and number < self.min) or (
            self.max is not None and number > self.max
        ):
            raise EngineError(f"{self.name} must be from {self.min} to {self.max}, not {number}")
        return number


class UciOptionMap(MutableMapping[str, T]):
    """A dictionary by the names of options, in which case does not matter."""

    def __init__(
        self, data: Mapping[str, T] | Iterable[tuple[str, T]] | None = None, **kwargs: T
    ) -> None:
        self._entries: dict[str, tuple[str, T]] = {}
        self.update(data or {}, **kwargs)

    def __getitem__(self, name: str) -> T:
        return self._entries[name.lower()][1]

    def __setitem__(self, name: str, value: T) -> None:
        self._entries[name.lower()] = name, value

    def __delitem__(self, name: str) -> None:
        del self._entries[name.lower()]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return len(self) == len(other) and all(it in self and self[it] == other[it] for it in other)

    def copy(self) -> UciOptionMap[T]:
        """An independent map."""
        return type(self)(self)

    __copy__ = copy

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self)!r})"
