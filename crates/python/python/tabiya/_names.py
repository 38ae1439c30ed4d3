"""Colours, piece types and squares, which are plain booleans and numbers."""

from tabiya import _bitboards

Color = bool
PieceType = int
Square = int

WHITE, BLACK = True, False
COLORS = [WHITE, BLACK]
COLOR_NAMES = ["black", "white"]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
PIECE_TYPES = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING]
PIECE_SYMBOLS = [None, "p", "n", "b", "r", "q", "k"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]
UNICODE_PIECE_SYMBOLS = dict(zip("RrNnBbQqKkPp", "♖♜♘♞♗♝♕♛♔♚♙♟", strict=True))

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)
SQUARES = list(range(64))
SQUARES_180 = [square ^ A8 for square in SQUARES]
FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"


def _checked(number: int, what: str, allowed: range) -> int:
    if number not in allowed:
        raise ValueError(f"{what} are from {allowed[0]} to {allowed[-1]}, not {number!r}")
    return number


def _on_board(square: Square) -> Square:
    return _checked(square, "squares", range(64))


def square(file_index: int, rank_index: int) -> Square:
    """The square on a file and a rank, each from 0 to 7."""
    return _checked(file_index, "files", range(8)) + 8 * _checked(rank_index, "ranks", range(8))


def square_file(square: Square) -> int:
    """A square's file, from 0 for a to 7 for h."""
    return _on_board(square) % 8


def square_rank(square: Square) -> int:
    """A square's rank, from 0 for the first to 7 for the eighth."""
    return _on_board(square) // 8


def square_name(square: Square) -> str:
    """A square's name, such as `e4`."""
    return SQUARE_NAMES[_on_board(square)]


def parse_square(name: str) -> Square:
    """The square with a name such as `e4`."""
    if name not in SQUARE_NAMES:
        raise ValueError(f"{name!r} is not a square; they are named from a1 to h8")
    return SQUARE_NAMES.index(name)


def square_mirror(square: Square) -> Square:
    """The same square on a board turned upside down."""
    return _on_board(square) ^ A8


def square_distance(a: Square, b: Square) -> int:
    """The king's steps from one square to another."""
    return max(abs(square_file(a) - square_file(b)), abs(square_rank(a) - square_rank(b)))


def piece_symbol(piece_type: PieceType) -> str:
    """A piece type's letter, in lower case."""
    return str(PIECE_SYMBOLS[_checked(piece_type, "piece types", range(1, 7))])


def piece_name(piece_type: PieceType) -> str:
    """A piece type's English name."""
    return str(PIECE_NAMES[_checked(piece_type, "piece types", range(1, 7))])


def square_manhattan_distance(a: Square, b: Square) -> int:
    """The steps from one square to another along ranks and files."""
    return abs(square_file(a) - square_file(b)) + abs(square_rank(a) - square_rank(b))


def square_knight_distance(a: Square, b: Square) -> int:
    """The knight's moves from one square to another."""
    reached, moves = 1 << _on_board(a), 0
    while not reached >> _on_board(b) & 1:
        for origin in _bitboards.scan_forward(reached):
            reached |= _bitboards.BB_KNIGHT_ATTACKS[origin]
        moves += 1
    return moves
