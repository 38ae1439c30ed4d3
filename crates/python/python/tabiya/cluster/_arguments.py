"""Keyword arguments as the words of a command line, which has the one parser of settings."""

import numbers
import os
from collections.abc import Iterator, Mapping

Value = str | int | float | bool | os.PathLike[str]
Keys = Mapping[str, Value | Mapping[str, Value] | None]
Engine = str | os.PathLike[str] | Keys
Flag = Value | Keys | None

_TAKE_A_FILE = {"openings", "pgnout"}


def engine_words(engine: Engine) -> list[str]:
    """One `--engine`."""
    return ["--engine", *_key_words(engine if isinstance(engine, Mapping) else {"cmd": engine})]


def flag_words(flags: Mapping[str, Flag]) -> Iterator[str]:
    """`True` is a flag alone, `False` and `None` are none, and a dictionary is a flag's keys."""
    for name, value in flags.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            yield flag
        elif isinstance(value, Mapping):
            yield from (flag, *_key_words(value))
        elif value is not None and value is not False:
            yield f"{flag}={'file=' if name in _TAKE_A_FILE else ''}{_text(name, value)}"


def _key_words(keys: Keys) -> Iterator[str]:
    for key, value in keys.items():
        if key == "options" and isinstance(value, Mapping):
            yield from (f"option.{name}={_text(name, it)}" for name, it in value.items())
        elif value is not None:
            yield f"{key}={_text(key, value)}"


def _text(name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if not isinstance(value, str | numbers.Real):
        raise TypeError(f"{name} must be text, a number or a path, not {value!r}")
    # People write large counts as 1e9.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
