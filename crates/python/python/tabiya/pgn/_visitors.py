"""Visitors, which hear each part of a game in the order of PGN."""

from __future__ import annotations

import abc
import enum
from typing import Any, Generic, Literal, TypeVar

from tabiya._tabiya import Board, Move
from tabiya.pgn._headers import Headers as _Headers

T_co = TypeVar("T_co", covariant=True)
_SomeHeaders = TypeVar("_SomeHeaders", bound=_Headers)


class SkipType(enum.Enum):
    """The type of `SKIP`."""

    SKIP = None


SKIP = SkipType.SKIP
"""What a visitor answers to pass over a game, its moves, a variation or one move."""


class BaseVisitor(abc.ABC, Generic[T_co]):
    """Hears a game from `read_game` or from `accept`. Override what you need, and `result`."""

    def begin_game(self) -> SkipType | None:
        """A game starts."""

    def begin_headers(self) -> _Headers | None:
        """The tags start. Headers that are returned decide the start, in place of the file's."""

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """One tag."""

    def end_headers(self) -> SkipType | None:
        """The tags have ended."""

    def begin_parse_san(self, board: Board, san: str) -> SkipType | None:
        """A move's text is about to be read."""

    def parse_san(self, board: Board, san: str) -> Move:
        """Reads a move's text."""
        return board.parse_san(san)

    def visit_move(self, board: Board, move: Move) -> None:
        """A move, with the board before it, which must be left as it is."""

    def visit_board(self, board: Board) -> None:
        """The board at the start, and after each move."""

    def visit_comment(self, comment: str) -> None:
        """One comment."""

    def visit_nag(self, nag: int) -> None:
        """One glyph's number."""

    def begin_variation(self) -> SkipType | None:
        """What follows is an alternative to the last move."""

    def end_variation(self) -> None:
        """A variation has ended, even one that was skipped."""

    def visit_result(self, result: str) -> None:
        """The result that ends the moves."""

    def end_game(self) -> None:
        """The game has ended, even if it was skipped."""

    @abc.abstractmethod
    def result(self) -> T_co:
        """What `read_game` or `accept` returns."""

    def handle_error(self, error: Exception) -> None:
        """A faulty move, FEN or variant. Unless this raises, the rest of the line is passed over."""
        raise error


class HeadersBuilder(BaseVisitor[_SomeHeaders]):
    """Collects the tags, and skips the moves."""

    def __init__(self, *, Headers: Any = _Headers) -> None:  # noqa: ANN401 - A default is not generic.
        self.Headers: type[_SomeHeaders] = Headers

    def begin_headers(self) -> _SomeHeaders:
        self.headers = self.Headers({})
        return self.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.headers[tagname] = tagvalue

    def end_headers(self) -> SkipType:
        return SKIP

    def result(self) -> _SomeHeaders:
        return self.headers


class BoardBuilder(BaseVisitor[Board]):
    """Gives the board at the end of the main line."""

    def begin_variation(self) -> SkipType:
        return SKIP

    def visit_board(self, board: Board) -> None:
        self.board = board

    def result(self) -> Board:
        return self.board


class SkipVisitor(BaseVisitor[Literal[True]]):
    """Skips the game."""

    def begin_game(self) -> SkipType:
        return SKIP

    def result(self) -> Literal[True]:
        return True
