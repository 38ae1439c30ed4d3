"""Syzygy endgame tables, for chess and Chess960."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tabiya._left_out import left_out
from tabiya._names import BLACK, PIECE_TYPES, WHITE, piece_symbol
from tabiya._tabiya import BaseBoard, Board, SyzygyTables

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["MissingTableError", "Tablebase", "calc_key", "open_tablebase"]

_MOST_PIECES = 7


class MissingTableError(KeyError):
    """A table that the position needs is absent or damaged."""


def calc_key(board: BaseBoard, *, mirror: bool = False) -> str:
    """A position's material, such as `KRvKP`. White is first, or with `mirror` Black."""

    def letters(color: bool) -> str:
        return "".join(piece_symbol(it) * len(board.pieces(it, color)) for it in PIECE_TYPES[::-1])

    return "v".join(letters(color != mirror).upper() for color in (WHITE, BLACK))


class Tablebase:
    """The tables of some folders. Threads may share it. No file stays open, whatever `max_fds`."""

    def __init__(self, *, max_fds: int | None = 128, VariantBoard: type[Board] = Board) -> None:
        if VariantBoard.uci_variant != "chess":
            raise left_out(
                f"the tables of {VariantBoard.uci_variant}", "only those of chess are read"
            )
        self._folders: list[Path] = []
        self._tables: SyzygyTables | None = None
        self._loaded: set[str] = set()

    def add_directory(
        self, directory: str | os.PathLike[str], *, load_wdl: bool = True, load_dtz: bool = True
    ) -> int:
        """Adds a folder, and returns the number of its tables.

        Each is verified the first time, and a damaged one is left out with an `InputWarning`.
        """
        folder = Path(directory).resolve()
        kinds = [
            kind for kind, is_wanted in [(".rtbw", load_wdl), (".rtbz", load_dtz)] if is_wanted
        ]
        found = [path.suffix for path in folder.iterdir() if path.suffix in kinds]
        folders = [*self._folders, folder]
        # The tables of distances are of no use until there are some of results.
        if any(any(it.glob("*.rtbw")) for it in folders):
            self._tables = SyzygyTables(folders)
        self._folders = folders
        self._loaded.update(found)
        return len(found)

    def probe_wdl(self, board: Board) -> int:
        """For the side to move: 2 is a win, 0 a draw and -2 a loss, as if a capture had just been.

        1 and -1 are a win and a loss that the fifty-move rule turns into a draw.
        Raises `KeyError` for a position that no table can have, and `MissingTableError`.
        """
        return self._probe(board, ".rtbw")

    def probe_dtz(self, board: Board) -> int:
        """The half-moves until a capture or a pawn move, with the sign of `probe_wdl`."""
        return self._probe(board, ".rtbz")

    def get_wdl(self, board: Board, default: int | None = None) -> int | None:
        """`probe_wdl`, or `default` in place of a `KeyError`."""
        return self._get(board, ".rtbw", default)

    def get_dtz(self, board: Board, default: int | None = None) -> int | None:
        """`probe_dtz`, or `default` in place of a `KeyError`."""
        return self._get(board, ".rtbz", default)

    def _get(self, board: Board, kind: str, default: int | None) -> int | None:
        try:
            return self._probe(board, kind)
        except KeyError:
            return default

    def _probe(self, board: Board, kind: str) -> int:
        pieces = board.occupied.bit_count()
        if board.uci_variant != "chess" or board.castling_rights or pieces > _MOST_PIECES:
            limits = f"no castling rights and at most {_MOST_PIECES} pieces"
            raise KeyError(f"the tables have positions of chess with {limits}, not {board.fen()}")
        if board.occupied == board.kings:
            return 0
        value = None
        if self._tables and kind in self._loaded:
            value = self._tables.wdl(board) if kind == ".rtbw" else self._tables.dtz(board)
        if value is None:
            raise MissingTableError(
                f"{calc_key(board)}{kind}, or a table that it needs, is missing"
            )
        return value

    def close(self) -> None:
        """Forgets all the tables."""
        self._folders, self._tables, self._loaded = [], None, set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_tablebase(
    directory: str | os.PathLike[str],
    *,
    load_wdl: bool = True,
    load_dtz: bool = True,
    max_fds: int | None = 128,
    VariantBoard: type[Board] = Board,
) -> Tablebase:
    """The tables of one folder. `add_directory` adds more."""
    tables = Tablebase(max_fds=max_fds, VariantBoard=VariantBoard)
    tables.add_directory(directory, load_wdl=load_wdl, load_dtz=load_dtz)
    return tables
