"""Arrows and circles, as pictures show them and PGN comments keep them."""

from __future__ import annotations

from tabiya._names import parse_square, square_name

_COLORS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}


class Arrow:
    """An arrow between two squares, or a circle if they are the same."""

    def __init__(self, tail: int, head: int, *, color: str = "green") -> None:
        self.tail, self.head, self.color = tail, head, color

    @classmethod
    def from_pgn(cls, pgn: str) -> Arrow:
        """Reads what `pgn` writes. Without a colour's letter it is green."""
        squares = pgn[1:] if pgn[:1] in _COLORS else pgn
        tail, head = parse_square(squares[:2]), parse_square(squares[2:] or squares)
        return cls(tail, head, color=_COLORS.get(pgn[:1], "green"))

    def pgn(self) -> str:
        """Text such as `Ge2e4` or `Rd5`. Colours but red, yellow and blue become green."""
        letter = self.color[0].upper() if self.color in _COLORS.values() else "G"
        return letter + "".join(map(square_name, dict.fromkeys([self.tail, self.head])))

    def __str__(self) -> str:
        return self.pgn()

    def __repr__(self) -> str:
        tail, head = (square_name(square).upper() for square in (self.tail, self.head))
        return f"Arrow({tail}, {head}, color={self.color!r})"


def as_arrow(arrow: Arrow | tuple[int, int]) -> Arrow:
    """A pair of squares is a green arrow."""
    return arrow if isinstance(arrow, Arrow) else Arrow(*arrow)
