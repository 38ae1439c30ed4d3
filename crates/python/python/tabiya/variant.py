"""Boards for the variants that Lichess has, and for two more forms of losing chess.

>>> board = find_variant("Atomic")()
>>> for san in "Nf3 a6 Ne5 a5 Nxf7".split():
...     move = board.push_san(san)
>>> board.result()
'1-0'
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from tabiya._bitboards import BB_ALL
from tabiya._names import BLACK, PIECE_TYPES, STARTING_BOARD_FEN, WHITE, piece_symbol
from tabiya._tabiya import Board, ByColor, Move, Piece, SquareSet

__all__ = [
    "VARIANTS",
    "AntichessBoard",
    "AtomicBoard",
    "CrazyhouseBoard",
    "CrazyhousePocket",
    "GiveawayBoard",
    "HordeBoard",
    "KingOfTheHillBoard",
    "RacingKingsBoard",
    "SuicideBoard",
    "ThreeCheckBoard",
    "find_variant",
]

# An argument that was left out, since `None` is the empty board.
_OWN_START = "the variant's start"


class _VariantBoard(Board):
    def __init__(self, fen: str | None = _OWN_START, chess960: bool = False) -> None:
        super().__init__(self.starting_fen if fen is _OWN_START else fen, chess960=chess960)


class SuicideBoard(_VariantBoard):
    """Captures are compulsory. Losing all pieces wins, and so does having fewer in a stalemate."""

    aliases: ClassVar[list[str]] = ["Suicide", "Suicide chess"]
    _rules = uci_variant = xboard_variant = "suicide"
    connected_kings, one_king, captures_compulsory = True, False, True


class GiveawayBoard(SuicideBoard):
    """The same, except that whoever cannot move wins."""

    aliases: ClassVar[list[str]] = ["Giveaway", "Giveaway chess", "Give away", "Give away chess"]
    _rules = uci_variant = xboard_variant = "giveaway"


class AntichessBoard(GiveawayBoard):
    """Giveaway without castling."""

    aliases: ClassVar[list[str]] = ["Antichess", "Anti chess", "Anti"]
    _rules = uci_variant = "antichess"
    starting_fen = f"{STARTING_BOARD_FEN} w - - 0 1"


class AtomicBoard(_VariantBoard):
    """A capture blows up the capturer, and all around it but pawns."""

    aliases: ClassVar[list[str]] = ["Atomic", "Atom", "Atomic chess"]
    _rules = uci_variant = xboard_variant = "atomic"
    connected_kings = True


class KingOfTheHillBoard(_VariantBoard):
    """A king in the centre wins."""

    aliases: ClassVar[list[str]] = ["King of the Hill", "KOTH", "kingOfTheHill"]
    _rules = uci_variant = xboard_variant = "kingofthehill"


class RacingKingsBoard(_VariantBoard):
    """The first king on the eighth rank wins, and no move may give check."""

    aliases: ClassVar[list[str]] = ["Racing Kings", "Racing", "Race", "racingkings"]
    _rules = uci_variant = xboard_variant = "racingkings"
    starting_fen = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"


class HordeBoard(_VariantBoard):
    """White has 36 pawns and no king, and loses when all are taken."""

    aliases: ClassVar[list[str]] = ["Horde", "Horde chess"]
    _rules = uci_variant = xboard_variant = "horde"
    starting_fen = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"


class ThreeCheckBoard(_VariantBoard):
    """The third check wins."""

    aliases: ClassVar[list[str]] = ["Three-check", "Three check", "Threecheck", "Three check chess"]
    aliases += ["3-check", "3 check", "3check"]
    _rules = uci_variant = xboard_variant = "3check"
    starting_fen = f"{STARTING_BOARD_FEN} w KQkq - 3+3 0 1"

    @property
    def remaining_checks(self) -> ByColor:
        """The checks that each side has yet to give, by colour."""
        return self._remaining_checks()

    @remaining_checks.setter
    def remaining_checks(self, counts: Sequence[int]) -> None:
        self.remaining_checks[BLACK], self.remaining_checks[WHITE] = counts

    def _transposition_key(self) -> tuple[object, ...]:
        checks = self.remaining_checks
        return super()._transposition_key(), checks[WHITE], checks[BLACK]


class CrazyhousePocket:
    """The pieces that one side can drop. Those of `CrazyhouseBoard.pockets` follow their board."""

    def __init__(self, symbols: Iterable[str] = "") -> None:
        self._board: Board = Board(None)
        self._color = WHITE
        for symbol in symbols:
            self.add(Piece.from_symbol(symbol).piece_type)

    @classmethod
    def _of(cls, board: Board, color: bool) -> CrazyhousePocket:
        pocket = cls.__new__(cls)
        pocket._board, pocket._color = board, color
        return pocket

    def count(self, piece_type: int) -> int:
        """How many of a type there are."""
        return self._board._in_pocket(self._color, piece_type)

    def add(self, piece_type: int) -> None:
        """Puts a piece in."""
        self._board._fill_pocket(self._color, piece_type, self.count(piece_type) + 1)

    def remove(self, piece_type: int) -> None:
        """Takes a piece out."""
        if not self.count(piece_type):
            raise ValueError(f"the pocket has no {piece_symbol(piece_type)}")
        self._board._fill_pocket(self._color, piece_type, self.count(piece_type) - 1)

    def reset(self) -> None:
        """Takes all pieces out."""
        for piece_type in PIECE_TYPES:
            self._board._fill_pocket(self._color, piece_type, 0)

    def copy(self) -> CrazyhousePocket:
        """An independent pocket."""
        return type(self)(str(self))

    __copy__ = copy

    def __len__(self) -> int:
        return sum(map(self.count, PIECE_TYPES))

    def __str__(self) -> str:
        return "".join(piece_symbol(it) * self.count(it) for it in reversed(PIECE_TYPES))

    def __repr__(self) -> str:
        return f"CrazyhousePocket('{self}')"


class CrazyhouseBoard(_VariantBoard):
    """A captured piece changes sides, and may be dropped on an empty square."""

    aliases: ClassVar[list[str]] = ["Crazyhouse", "Crazy House", "House", "ZH"]
    _rules = uci_variant = xboard_variant = "crazyhouse"
    starting_fen = f"{STARTING_BOARD_FEN}[] w KQkq - 0 1"

    @property
    def pockets(self) -> Sequence[CrazyhousePocket]:
        """Each side's pocket, by colour."""
        return CrazyhousePocket._of(self, BLACK), CrazyhousePocket._of(self, WHITE)

    @pockets.setter
    def pockets(self, pockets: Sequence[CrazyhousePocket]) -> None:
        counts = [
            (side, it, pockets[side].count(it)) for side in (BLACK, WHITE) for it in PIECE_TYPES
        ]
        for count in counts:
            self._fill_pocket(*count)

    def _transposition_key(self) -> tuple[object, ...]:
        black, white = map(str, self.pockets)
        return super()._transposition_key(), self.promoted, white, black

    def legal_drop_squares_mask(self) -> int:
        """The same as `legal_drop_squares`, as a mask."""
        return self._legal_drop_squares()

    def legal_drop_squares(self) -> SquareSet:
        """The empty squares; in check, only those that block it."""
        return SquareSet(self._legal_drop_squares())

    def generate_pseudo_legal_drops(self, to_mask: int = BB_ALL) -> Iterator[Move]:
        """The drops on a mask, even those that leave the king in check."""
        return iter(self._drops(to_mask))

    def generate_legal_drops(self, to_mask: int = BB_ALL) -> Iterator[Move]:
        """The legal drops on a mask."""
        return iter(self._drops(self.legal_drop_squares() & to_mask))


VARIANTS: list[type[Board]] = [
    Board,
    SuicideBoard,
    GiveawayBoard,
    AntichessBoard,
    AtomicBoard,
    KingOfTheHillBoard,
    RacingKingsBoard,
    HordeBoard,
    ThreeCheckBoard,
    CrazyhouseBoard,
]


def find_variant(name: str) -> type[Board]:
    """The class that has a name among its `aliases`, in any case."""
    for variant in VARIANTS:
        if name.lower() in map(str.lower, variant.aliases):
            return variant
    known = ", ".join(variant.aliases[0] for variant in VARIANTS)
    raise ValueError(f"unsupported variant {name!r}; there are {known}")
