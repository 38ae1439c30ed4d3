"""Many positions at once, as NumPy arrays.

>>> positions = Positions(["4k3/8/8/8/8/8/4P3/4K3 w - -", "4k3/8/8/8/8/8/8/R3K3 b Q -"])
>>> positions.planes().shape, positions.legal_masks().sum(axis=1).tolist()
((2, 12, 8, 8), [6, 5])
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabiya import _checks, _selection
from tabiya._names import square_mirror
from tabiya._selection import Between, Containing, Errors, Job, Path, Where
from tabiya._tabiya import Move, PositionFeed, Positions, indexed_moves

__all__ = [
    "MIRRORED_MOVES",
    "MOVES",
    "Batch",
    "Between",
    "Containing",
    "Positions",
    "read_pgn",
    "read_self_play",
]

MOVES: tuple[Move, ...] = tuple(indexed_moves())
"""The 1,968 moves that some position allows, in alphabetical order of UCI notation."""

MIRRORED_MOVES: NDArray[np.int64] = np.array(
    [
        Move(square_mirror(move.from_square), square_mirror(move.to_square), move.promotion).index
        for move in MOVES
    ],
    dtype=np.int64,
)
"""For each index into `MOVES`, that of the same move on a board turned upside down."""
MIRRORED_MOVES.flags.writeable = False


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """Positions in which a move was played, with an entry for each in every array.

    What a file does not say is NaN. Indexing with a slice, a mask or numbers gives a batch.
    """

    positions: Positions
    game: NDArray[np.int64]
    """The game's number in its file, from 1."""
    ply: NDArray[np.int32]
    """The half-moves before this position in its game."""
    move: NDArray[np.int64]
    """The move played, as an index into `MOVES`; -1 for a null move."""
    result: NDArray[np.float32]
    """White's points: 1, 0.5 or 0."""
    white_elo: NDArray[np.float32]
    black_elo: NDArray[np.float32]
    clock: NDArray[np.float32]
    """The seconds that the mover had left after the move."""
    eval: NDArray[np.float32]
    """This position's recorded evaluation, in centipawns for White. A mate is infinite."""
    mate: NDArray[np.int32]
    """The moves until that mate, negative if Black gives it; otherwise 0."""

    @staticmethod
    def concatenate(batches: Iterable[Batch]) -> Batch:
        """Joins batches into one."""
        parts = list(batches)
        if not parts:
            raise ValueError("there is no batch to join: no position was selected")
        columns = {
            name: np.concatenate([getattr(part, name) for part in parts])
            for name in parts[0].columns()
        }
        return Batch(Positions.concatenate([part.positions for part in parts]), **columns)

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every array by its name, as `pandas.DataFrame` and `numpy.savez` take them."""
        return {name: array for name, array in vars(self).items() if name != "positions"}

    def oriented(self) -> Batch:
        """The batch from each mover's side: where Black moved, the colours are swapped."""
        stays = self.positions.turns()
        return dataclasses.replace(
            self,
            positions=self.positions.oriented(),
            move=np.where(stays | (self.move < 0), self.move, MIRRORED_MOVES[self.move]),
            result=np.where(stays, self.result, 1 - self.result),
            white_elo=np.where(stays, self.white_elo, self.black_elo),
            black_elo=np.where(stays, self.black_elo, self.white_elo),
            eval=np.where(stays, self.eval, -self.eval),
            mate=np.where(stays, self.mate, -self.mate),
        )

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, rows: slice | NDArray[Any] | list[int]) -> Batch:
        positions = self.positions[rows]
        if not isinstance(positions, Positions):
            raise TypeError("a batch takes a slice, a mask or numbers; try batch.positions[i]")
        return Batch(positions, **{name: array[rows] for name, array in self.columns().items()})

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} positions>"


def read_pgn(
    path: Path,
    *,
    batch_size: int = 16_384,
    where: Where | None = None,
    sample_games: float = 1.0,
    sample_positions: float = 1.0,
    seed: int = 0,
    shard: tuple[int, int] = (0, 1),
    only_evaluated: bool = False,
    only_quiet: bool = False,
    threads: int | None = None,
    errors: Errors = "warn",
) -> Iterator[Batch]:
    """The main lines of a PGN file, plain, Gzip or Zstandard, in order and in constant memory.

    Args:
        batch_size: Positions in every batch but the last.
        where: Tags that a game must have. The moves of other games are never parsed.
        sample_games: The chance of each game to be taken.
        sample_positions: The chance of each position of those games.
        seed: Decides both samples, whatever the threads, the batch size and the filters.
        shard: `(i, n)` takes the i-th of n shares of the games, from 0.
        only_evaluated: Takes only positions with an `[%eval]`.
        only_quiet: Leaves out positions in check, and those where a capture or promotion follows.
        threads: Threads that parse moves; by default one for each core.
        errors: Whether a broken game is an `InputWarning`, a `PgnError` or nothing. A file that
            is cut short or damaged is always an `OSError`, after the positions before the damage.
    """
    selection = _selection.selection(where, sample_games, seed, shard)
    job = Job(path, selection, batch_size, threads, errors)
    sieve = _Sieve(sample_positions, only_evaluated, only_quiet)
    return _batches(PositionFeed(job, sieve, False))


def read_self_play(
    path: Path,
    *,
    batch_size: int = 16_384,
    sample_games: float = 1.0,
    sample_positions: float = 1.0,
    seed: int = 0,
    shard: tuple[int, int] = (0, 1),
    only_quiet: bool = False,
    errors: Errors = "warn",
) -> Iterator[Batch]:
    """Like `read_pgn`, for a file from `tabiya train data`. `eval` is the search's score."""
    job = Job(path, _selection.selection(None, sample_games, seed, shard), batch_size, 1, errors)
    sieve = _Sieve(sample_positions, False, only_quiet)
    return _batches(PositionFeed(job, sieve, True))


def _batches(feed: PositionFeed) -> Iterator[Batch]:
    # A generator would seem to have reached the end of the file after any Ctrl-C.
    return map(lambda fields: Batch(**fields), feed)  # noqa: C417


class _Sieve:
    def __init__(self, share: float, only_evaluated: bool, only_quiet: bool) -> None:
        self.share = _checks.real("sample_positions", share, 0, 1)
        self.only_evaluated = bool(only_evaluated)
        self.only_quiet = bool(only_quiet)
