"""Boards and pieces as pictures, which is how notebooks show them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

from tabiya import _checks
from tabiya._arrow import Arrow, as_arrow
from tabiya._names import (
    COLOR_NAMES,
    FILE_NAMES,
    RANK_NAMES,
    SQUARE_NAMES,
    SQUARES,
    WHITE,
    piece_name,
    square_file,
    square_rank,
)
from tabiya._tabiya import BaseBoard, Board, Move, Piece, SquareSet

__all__ = ["DEFAULT_COLORS", "SQUARE_SIZE", "Arrow", "SvgWrapper", "board", "piece"]

SQUARE_SIZE = 45
DEFAULT_COLORS = {
    "square light": "#dee3e6",
    "square dark": "#8ca2ad",
    "square light lastmove": "#d1db89",
    "square dark lastmove": "#b0c172",
    "margin": "#2b3a42",
    "inner border": "#111",
    "outer border": "#111",
    "coord": "#dee3e6",
    "arrow green": "#1b7f3b99",
    "arrow red": "#c0302899",
    "arrow yellow": "#e0a00099",
    "arrow blue": "#2060c099",
}

_MARGIN = 15
_CHECK = "#e0453a99"
_BASE = "M10 31h20l1 4H9z"
# Outlines in a square of 40. Drawing them spares us the fonts, in which a pawn may be an emoji.
_OUTLINES = {
    "p": "M13 31q4-5 4.5-10H15v-2.5h2.2a5 5 0 1 1 5.6 0H25V21h-2.5q.5 5 4.5 10z",
    "n": "M12 31q0-6 8-13l-5 2-3 3-4-3 7-10 1-5 4 3q10 2 9 23z",
    "b": "M14 31l3-6q-9-7 2-16a2.2 2.2 0 1 1 2 0l3 3-4 5 1 1 4.5-4q4 7-2.5 11l3 6z",
    "r": "M12 31l2-4V16l-3-2V7h4v3h3V7h4v3h3V7h4v7l-3 2v11l2 4z",
    "q": "M12 31L6 12l7 8 1-12 4 11 2-14 2 14 4-11 1 12 7-8-6 19z",
    "k": "M12 31C2 18 12 12 18.5 18v-7H15V8h3.5V4h3v4H25v3h-3.5v7C28 12 38 18 28 31z",
}


class SvgWrapper(str):
    """Text that a notebook shows as a picture."""

    def _repr_svg_(self) -> SvgWrapper:
        return self


@dataclass(frozen=True)
class _Layout:
    offset: int
    white_is_below: bool

    def corner(self, square: int) -> tuple[float, float]:
        file, rank = square_file(square), square_rank(square)
        column, row = (file, 7 - rank) if self.white_is_below else (7 - file, rank)
        return self.offset + column * SQUARE_SIZE, self.offset + row * SQUARE_SIZE

    def center(self, square: int) -> tuple[float, float]:
        x, y = self.corner(square)
        return x + SQUARE_SIZE / 2, y + SQUARE_SIZE / 2


def piece(piece: Piece, size: int | None = None) -> SvgWrapper:
    """SVG of one piece, of `size` pixels."""
    picture = _picture(SQUARE_SIZE, size)
    group = _add(picture, "g", id=f"{COLOR_NAMES[piece.color]}-{piece_name(piece.piece_type)}")
    _draw_piece(group, piece, 0, 0)
    return SvgWrapper(tostring(picture, "unicode"))


def board(
    board: BaseBoard | None = None,
    *,
    orientation: bool = WHITE,
    lastmove: Move | None = None,
    check: int | None = None,
    arrows: Iterable[Arrow | tuple[int, int]] = (),
    fill: Mapping[int, str] | None = None,
    squares: int | Iterable[int] | None = None,
    size: int | None = None,
    coordinates: bool = True,
    colors: Mapping[str, str] | None = None,
    flipped: bool = False,
    borders: bool = False,
    style: str | None = None,
) -> SvgWrapper:
    """SVG of `size` pixels, with the side of `orientation` at the bottom.

    `lastmove` and the square `check` are marked, `fill` colours squares, and `squares` get a cross.
    `colors` replaces some of `DEFAULT_COLORS`, and `style` is CSS.
    """
    palette = {**DEFAULT_COLORS, **(colors or {})}
    frames = [("outer border", int(borders)), ("margin", _MARGIN * coordinates)]
    frames.append(("inner border", int(borders and coordinates)))
    layout = _Layout(sum(width for _, width in frames), bool(orientation) != flipped)
    side = 8 * SQUARE_SIZE + 2 * layout.offset
    picture = _picture(side, size)
    if board is not None:
        _add(picture, "title").text = board.fen() if isinstance(board, Board) else board.board_fen()
    if style:
        _add(picture, "style").text = style
    inset = 0
    for name, width in frames:
        if width:
            _draw_square(picture, (inset, inset), name, palette[name], side - 2 * inset)
        inset += width
    if coordinates:
        _draw_coordinates(picture, layout, palette["coord"])
    moved = (lastmove.from_square, lastmove.to_square) if lastmove else ()
    for square in SQUARES:
        shade = "light" if (square_file(square) + square_rank(square)) % 2 else "dark"
        name = f"square {shade} lastmove" if square in moved else f"square {shade}"
        _draw_square(
            picture, layout.corner(square), f"{name} {SQUARE_NAMES[square]}", palette[name]
        )
    for square, color in (fill or {}).items():
        _draw_square(picture, layout.corner(square), "fill", color)
    if check is not None:
        _draw_square(picture, layout.corner(check), "check", _CHECK)
    for square, found in ({} if board is None else board.piece_map()).items():
        _draw_piece(picture, found, *layout.corner(square))
    for square in SquareSet(squares):
        _draw_cross(picture, *layout.center(square))
    for arrow in map(as_arrow, arrows):
        _draw_arrow(picture, layout, arrow, palette.get(f"arrow {arrow.color}", arrow.color))
    return SvgWrapper(tostring(picture, "unicode"))


def _for_notebook(shown: BaseBoard | SquareSet) -> SvgWrapper:
    if isinstance(shown, SquareSet):
        return board(squares=shown, size=390)
    if not isinstance(shown, Board):
        return board(shown, size=390)
    check = shown.king(shown.turn) if shown.is_check() else None
    return board(shown, lastmove=shown.peek() if shown.move_stack else None, check=check, size=390)


def _picture(side: int, size: int | None) -> Element:
    picture = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {side} {side}")
    picture.set("role", "img")
    if size is not None:
        pixels = f"{_checks.real('size', size, 1, 100_000):g}"
        picture.attrib.update(width=pixels, height=pixels)
    return picture


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    """`stroke_width` is `stroke-width`, and `class_` is `class`."""
    names = (name.rstrip("_").replace("_", "-") for name in attributes)
    values = (it if isinstance(it, str) else f"{it:g}" for it in attributes.values())
    return SubElement(parent, tag, dict(zip(names, values, strict=True)))


def _paint(attribute: str, color: str) -> dict[str, str | float]:
    """Many programs that read SVG do not know `#rgba` and `#rrggbbaa`."""
    if not re.fullmatch("#(?:[0-9a-fA-F]{4}){1,2}", color):
        return {attribute: color}
    digits = len(color) // 4
    return {attribute: color[:-digits], "opacity": int(color[-digits:], 16) / (16**digits - 1)}


def _draw_square(
    picture: Element, corner: tuple[float, float], name: str, color: str, side: int = SQUARE_SIZE
) -> None:
    x, y = corner
    _add(picture, "rect", x=x, y=y, width=side, height=side, class_=name, **_paint("fill", color))


def _draw_coordinates(picture: Element, layout: _Layout, color: str) -> None:
    font = {"font_family": "sans-serif", "font_size": "11", "text_anchor": "middle"}
    group = _add(picture, "g", class_="coord", **font, **_paint("fill", color))
    for index in range(8):
        x, y = layout.center(9 * index)
        for edge in (layout.offset - _MARGIN / 2, layout.offset + 8 * SQUARE_SIZE + _MARGIN / 2):
            _add(group, "text", x=x, y=edge + 4).text = FILE_NAMES[index]
            _add(group, "text", x=edge, y=y + 4).text = RANK_NAMES[index]


def _draw_piece(picture: Element, piece: Piece, x: float, y: float) -> None:
    _add(
        picture,
        "path",
        class_=f"{COLOR_NAMES[piece.color]} {piece_name(piece.piece_type)}",
        transform=f"translate({x:g} {y:g}) scale({SQUARE_SIZE / 40})",
        d=_OUTLINES[piece.symbol().lower()] + _BASE,
        fill="#fff" if piece.color == WHITE else "#333",
        stroke="#111",
        stroke_width=1.2,
        stroke_linejoin="round",
    )


def _draw_cross(picture: Element, x: float, y: float) -> None:
    outline = f"M{x - 11:g} {y - 11:g}l22 22m0-22l-22 22"
    _add(picture, "path", class_="cross", d=outline, stroke="#c03028", stroke_width=4)


def _draw_arrow(picture: Element, layout: _Layout, arrow: Arrow, color: str) -> None:
    (x1, y1), (x2, y2) = layout.center(arrow.tail), layout.center(arrow.head)
    stroke, fill = _paint("stroke", color), _paint("fill", color)
    if arrow.tail == arrow.head:
        _add(
            picture,
            "circle",
            class_="circle",
            cx=x1,
            cy=y1,
            r=20,
            fill="none",
            stroke_width=4,
            **stroke,
        )
        return
    length = math.hypot(x2 - x1, y2 - y1)
    dx, dy = (x2 - x1) / length, (y2 - y1) / length
    # The shaft ends where the head begins, so that no part is painted twice.
    x, y = x2 - 24 * dx, y2 - 24 * dy
    _add(picture, "line", class_="arrow", x1=x1, y1=y1, x2=x, y2=y, stroke_width=9, **stroke)
    corners = [(x2, y2), (x + 14 * dy, y - 14 * dx), (x - 14 * dy, y + 14 * dx)]
    _add(
        picture,
        "polygon",
        class_="arrow",
        points=" ".join(f"{a:g},{b:g}" for a, b in corners),
        **fill,
    )
