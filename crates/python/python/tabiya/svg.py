"""A board as a picture, which is how notebooks show one."""

from collections.abc import Iterator

from tabiya import _checks
from tabiya._names import FILE_NAMES, RANK_NAMES, SQUARES, WHITE, square_file, square_rank
from tabiya._tabiya import Board, Piece

__all__ = ["board"]

_SIDE = 40
_DARK, _LIGHT, _MOVED, _CHECK = "#8ca2ad", "#dee3e6", "#c8d64b", "#e0453a"
_BASE = "M10 31h20l1 4H9z"
# Outlines in a square of `_SIDE`. Drawing them spares us the fonts, in which a pawn may be an emoji.
_OUTLINES = {
    "p": "M13 31q4-5 4.5-10H15v-2.5h2.2a5 5 0 1 1 5.6 0H25V21h-2.5q.5 5 4.5 10z",
    "n": "M12 31q0-6 8-13l-5 2-3 3-4-3 7-10 1-5 4 3q10 2 9 23z",
    "b": "M14 31l3-6q-9-7 2-16a2.2 2.2 0 1 1 2 0l3 3-4 5 1 1 4.5-4q4 7-2.5 11l3 6z",
    "r": "M12 31l2-4V16l-3-2V7h4v3h3V7h4v3h3V7h4v7l-3 2v11l2 4z",
    "q": "M12 31L6 12l7 8 1-12 4 11 2-14 2 14 4-11 1 12 7-8-6 19z",
    "k": "M12 31C2 18 12 12 18.5 18v-7H15V8h3.5V4h3v4H25v3h-3.5v7C28 12 38 18 28 31z",
}


def board(board: Board, *, orientation: bool = WHITE, size: int = 360) -> str:
    """SVG of `size` pixels with one side at the bottom. The last move and a check are marked."""
    size = _checks.whole("size", size, 1, 100_000)
    parts = "".join(part for square in SQUARES for part in _square(board, square, orientation))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {8 * _SIDE} {8 * _SIDE}" '
        f'width="{size}" height="{size}" role="img" font-family="sans-serif" font-size="7">'
        f"<title>{board.fen()}</title>{parts}</svg>"
    )


def _square(board: Board, square: int, orientation: bool) -> Iterator[str]:
    file, rank = square_file(square), square_rank(square)
    column, row = (file, 7 - rank) if orientation == WHITE else (7 - file, rank)
    shape = f'width="{_SIDE}" height="{_SIDE}"'
    yield f'<g transform="translate({column * _SIDE} {row * _SIDE})">'
    yield f'<rect {shape} fill="{_LIGHT if (file + rank) % 2 else _DARK}"/>'
    if mark := _mark(board, square):
        yield f'<rect {shape} fill="{mark}" opacity=".6"/>'
    if column == 0:
        yield f'<text x="1" y="7" fill="#345">{RANK_NAMES[rank]}</text>'
    if row == 7:
        yield f'<text x="35" y="38" fill="#345">{FILE_NAMES[file]}</text>'
    if piece := board.piece_at(square):
        yield _piece(piece)
    yield "</g>"


def _mark(board: Board, square: int) -> str | None:
    if board.is_check() and square == board.king(board.turn):
        return _CHECK
    moved = [(move.from_square, move.to_square) for move in board.move_stack[-1:] if move]
    return _MOVED if moved and square in moved[0] else None


def _piece(piece: Piece) -> str:
    outline = _OUTLINES[piece.symbol().lower()]
    fill = "#fff" if piece.color == WHITE else "#333"
    style = f'fill="{fill}" stroke="#111" stroke-width="1.2" stroke-linejoin="round"'
    return f'<path class="{piece.symbol()}" d="{outline}{_BASE}" {style}/>'
