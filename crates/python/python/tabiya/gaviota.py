"""Gaviota's tables are left out; `tabiya.syzygy` probes Syzygy's. Only the import succeeds."""

from typing import NoReturn

from tabiya._left_out import left_out
from tabiya.syzygy import MissingTableError

__all__ = ["MissingTableError"]


def __getattr__(name: str) -> NoReturn:
    raise left_out(f"Gaviota's tables, and so gaviota.{name}", "use tabiya.syzygy")
