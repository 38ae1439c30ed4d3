"""Sets of squares as numbers, in which a1 is bit 0 and h8 is bit 63."""

from collections.abc import Iterator as _Iterator
from typing import SupportsIndex as _SupportsIndex

from tabiya._tabiya import SquareSet as _SquareSet

Bitboard = int

BB_EMPTY = 0
BB_ALL = 2**64 - 1

BB_SQUARES = [1 << square for square in range(64)]
BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]

BB_FILES = [0x0101_0101_0101_0101 << file for file in range(8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANKS = [0xFF << 8 * rank for rank in range(8)]
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS

BB_BACKRANKS = BB_RANK_1 | BB_RANK_8
BB_CORNERS = BB_BACKRANKS & (BB_FILE_A | BB_FILE_H)
BB_CENTER = (BB_RANK_4 | BB_RANK_5) & (BB_FILE_D | BB_FILE_E)
BB_DARK_SQUARES = 0xAA55_AA55_AA55_AA55
BB_LIGHT_SQUARES = BB_ALL ^ BB_DARK_SQUARES


def lsb(bb: Bitboard) -> int:
    """The lowest square, or -1."""
    return msb(bb & -bb)


def msb(bb: Bitboard) -> int:
    """The highest square, or -1."""
    return bb.bit_length() - 1


def popcount(bb: _SupportsIndex) -> int:
    """The number of squares."""
    return bb.__index__().bit_count()


def scan_forward(bb: Bitboard) -> _Iterator[int]:
    """The squares from a1 up."""
    return iter(_SquareSet(bb))


def scan_reversed(bb: Bitboard) -> _Iterator[int]:
    """The squares from h8 down."""
    return reversed(_SquareSet(bb))


def ray(a: int, b: int) -> Bitboard:
    """The rank, file or diagonal through two squares; empty if there is none."""
    return _SquareSet.ray(a, b).mask


def between(a: int, b: int) -> Bitboard:
    """The squares on a line between two, without either."""
    return _SquareSet.between(a, b).mask


def _swap(bb: Bitboard, *steps: tuple[int, Bitboard]) -> Bitboard:
    """Delta swaps: each exchanges the bits of a mask with those so many places higher."""
    for distance, mask in steps:
        differing = (bb ^ bb >> distance) & mask
        bb = bb ^ differing ^ differing << distance
    return bb


def flip_vertical(bb: Bitboard) -> Bitboard:
    """Exchanges the first rank with the eighth, and so on."""
    return _swap(bb, (8, 0x00FF_00FF_00FF_00FF), (16, 0x0000_FFFF_0000_FFFF), (32, 0xFFFF_FFFF))


def flip_horizontal(bb: Bitboard) -> Bitboard:
    """Exchanges the a-file with the h-file, and so on."""
    return _swap(bb, (1, 0x55 * BB_FILE_A), (2, 0x33 * BB_FILE_A), (4, 0x0F * BB_FILE_A))


def flip_diagonal(bb: Bitboard) -> Bitboard:
    """Reflects in the diagonal from a1 to h8."""
    return _swap(bb, (7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0))


def flip_anti_diagonal(bb: Bitboard) -> Bitboard:
    """Reflects in the diagonal from h1 to a8."""
    return _swap(bb, (9, 0x0055_0055_0055_0055), (18, 0x0000_3333_0000_3333), (36, 0x0F0F_0F0F))


def _shift(b: Bitboard, files: int, ranks: int) -> Bitboard:
    """Moves every square, and drops those that leave the board."""
    kept = b & (0xFF >> files if files > 0 else 0xFF << -files & 0xFF) * BB_FILE_A
    distance = files + 8 * ranks
    return kept << distance & BB_ALL if distance > 0 else kept >> -distance


def shift_up(b: Bitboard) -> Bitboard:
    """One rank toward the eighth."""
    return _shift(b, 0, 1)


def shift_2_up(b: Bitboard) -> Bitboard:
    """Two ranks toward the eighth."""
    return _shift(b, 0, 2)


def shift_down(b: Bitboard) -> Bitboard:
    """One rank toward the first."""
    return _shift(b, 0, -1)


def shift_2_down(b: Bitboard) -> Bitboard:
    """Two ranks toward the first."""
    return _shift(b, 0, -2)


def shift_right(b: Bitboard) -> Bitboard:
    """One file toward h."""
    return _shift(b, 1, 0)


def shift_2_right(b: Bitboard) -> Bitboard:
    """Two files toward h."""
    return _shift(b, 2, 0)


def shift_left(b: Bitboard) -> Bitboard:
    """One file toward a."""
    return _shift(b, -1, 0)


def shift_2_left(b: Bitboard) -> Bitboard:
    """Two files toward a."""
    return _shift(b, -2, 0)


def shift_up_left(b: Bitboard) -> Bitboard:
    """One step toward a8."""
    return _shift(b, -1, 1)


def shift_up_right(b: Bitboard) -> Bitboard:
    """One step toward h8."""
    return _shift(b, 1, 1)


def shift_down_left(b: Bitboard) -> Bitboard:
    """One step toward a1."""
    return _shift(b, -1, -1)


def shift_down_right(b: Bitboard) -> Bitboard:
    """One step toward h1."""
    return _shift(b, 1, -1)


def _leaps(*steps: tuple[int, int]) -> list[Bitboard]:
    """For each square, where the steps lead, to the left and to the right."""
    both_ways = {(sign * files, ranks) for files, ranks in steps for sign in (1, -1)}
    return [sum(_shift(square, *step) for step in both_ways) for square in BB_SQUARES]


BB_KNIGHT_ATTACKS = _leaps((1, 2), (2, 1), (2, -1), (1, -2))
BB_KING_ATTACKS = _leaps((0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
BB_PAWN_ATTACKS = [_leaps((1, -1)), _leaps((1, 1))]
BB_RAYS = [[ray(a, b) for b in range(64)] for a in range(64)]


def _subsets(mask: Bitboard) -> _Iterator[Bitboard]:
    """The Carry-Rippler: subtracting the mask counts up in its bits alone."""
    yield (subset := 0)
    while subset := (subset - mask) & mask:
        yield subset
