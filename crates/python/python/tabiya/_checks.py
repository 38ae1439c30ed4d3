"""Refusing arguments by their names."""

import numbers
import operator
from typing import SupportsIndex


def whole(name: str, value: SupportsIndex, low: int, high: int) -> int:
    """A whole number from `low` to `high`."""
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not low <= operator.index(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return operator.index(value)


def real(name: str, value: object, low: float, high: float) -> float:
    """Any number from `low` to `high`."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not low <= float(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return float(value)
