"""Opening books in Polyglot's format."""

from __future__ import annotations

import bisect
import itertools
import mmap
import os
import random as _random
import struct
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tabiya._tabiya import Board, Move, polyglot_random

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["POLYGLOT_RANDOM_ARRAY", "Entry", "MemoryMappedReader", "open_reader", "zobrist_hash"]

POLYGLOT_RANDOM_ARRAY = polyglot_random()
ENTRY_STRUCT = struct.Struct(">QHHI")


def zobrist_hash(board: Board) -> int:
    """The key under which books list a position."""
    return board._polyglot_key()


class Entry(NamedTuple):
    """One move of a book."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


def _decode(raw_move: int) -> Move:
    origin, target, piece = raw_move >> 6 & 63, raw_move & 63, raw_move >> 12 & 7
    piece_type = piece + 1 if 1 <= piece <= 5 else None
    if origin == target:
        return Move(origin, target, drop=piece_type)
    return Move(origin, target, piece_type)


class MemoryMappedReader:
    """A book, as a sequence of entries in the order of their keys."""

    def __init__(self, filename: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> None:
        with open(filename, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size % ENTRY_STRUCT.size:
                raise OSError(f"{os.fsdecode(filename)} is cut short, or is not a Polyglot book")
            # An empty file cannot be mapped.
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""

    def close(self) -> None:
        """Lets go of the file."""
        if isinstance(self._data, mmap.mmap):
            self._data.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._data) // ENTRY_STRUCT.size

    def _fields(self, index: int) -> tuple[int, ...]:
        return ENTRY_STRUCT.unpack_from(self._data, index * ENTRY_STRUCT.size)

    def __getitem__(self, index: int) -> Entry:
        key, raw_move, weight, learn = self._fields(range(len(self))[index])
        return Entry(key, raw_move, weight, learn, _decode(raw_move))

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.find_all(entry.key, minimum_weight=entry.weight)

    def bisect_key_left(self, key: int) -> int:
        """The index of the first entry whose key is not less."""
        return bisect.bisect_left(range(len(self)), key, key=lambda index: self._fields(index)[0])

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The entries of a key, or those of a board whose moves are legal."""
        key = zobrist_hash(board) if isinstance(board, Board) else int(board)
        later = map(self.__getitem__, range(self.bisect_key_left(key), len(self)))
        for entry in itertools.takewhile(lambda it: it.key == key, later):
            if isinstance(board, Board):
                if not board.is_legal(entry.move):
                    continue
                # Books write castling as king takes rook.
                entry = entry._replace(move=Move.from_uci(board.uci(entry.move)))
            if entry.weight >= minimum_weight and entry.move not in exclude_moves:
                yield entry

    def _some(self, board: Board | int, weight: int, excluded: Container[Move]) -> list[Entry]:
        entries = list(self.find_all(board, minimum_weight=weight, exclude_moves=excluded))
        if not entries:
            raise IndexError("the book has no move for this position")
        return entries

    def find(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Entry:
        """The first of the heaviest entries. Raises `IndexError` if there is none."""
        return max(self._some(board, minimum_weight, exclude_moves), key=lambda it: it.weight)

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """`find`, or `default` in place of the error."""
        entries = self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        return max(entries, key=lambda it: it.weight, default=default)

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """Any entry, each as likely as the next. Raises `IndexError` if there is none."""
        entries, roll = (
            self._some(board, minimum_weight, exclude_moves),
            (random or _random).randint,
        )
        # Reservoir sampling, with which a seed picks what it picks in python-chess.
        return [entry for seen, entry in enumerate(entries) if not seen or roll(0, seen) == seen][
            -1
        ]

    def weighted_choice(
        self,
        board: Board | int,
        *,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """An entry, each as likely as its weight says. Raises `IndexError` if there is none."""
        entries = self._some(board, 1, exclude_moves)
        totals = list(itertools.accumulate(entry.weight for entry in entries))
        return entries[bisect.bisect(totals, (random or _random).randint(0, totals[-1] - 1))]


def open_reader(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> MemoryMappedReader:
    """Opens a book, best in a `with` statement."""
    return MemoryMappedReader(path)
