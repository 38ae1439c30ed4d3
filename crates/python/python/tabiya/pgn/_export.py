"""Visitors that write PGN."""

from __future__ import annotations

import re
from typing import Protocol

from tabiya._names import WHITE
from tabiya._tabiya import Board, Move
from tabiya.pgn._visitors import SKIP, BaseVisitor, SkipType


class _Writable(Protocol):
    def write(self, text: str, /) -> int | None: ...


class StringExporterMixin:
    """Lays a game out in `lines` of at most `columns`, or with `None` its moves in one line."""

    def __init__(
        self,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        self.columns, self.headers = columns, headers
        self.comments, self.variations = comments, variations
        self.lines: list[str] = []
        self.current_line = ""
        self.variation_depth = 0
        self.force_movenumber = True
        self.found_headers = False

    def _emit(self, line: str) -> None:
        self.lines.append(line)

    def flush_current_line(self) -> None:
        """Ends the line, if it has anything."""
        if self.current_line:
            self._emit(self.current_line.rstrip())
        self.current_line = ""

    def write_token(self, token: str) -> None:
        """Adds text that ends in a space, on a new line if it does not fit."""
        if self.columns is not None and len(self.current_line) + len(token) > self.columns:
            self.flush_current_line()
        self.current_line += token

    def write_line(self, line: str = "") -> None:
        """Adds a line of its own."""
        self.flush_current_line()
        self._emit(line.rstrip())

    def _is_shown(self) -> bool:
        return self.variations or not self.variation_depth

    def begin_game(self) -> None:
        self.found_headers, self.force_movenumber = False, True

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if self.headers:
            # `read_game` keeps a value's escapes, so only what would end the tag early gets one.
            value = re.sub(r'(\\.)|("|\\$)', lambda it: it[1] or "\\" + it[2], f"{tagvalue}")
            self.write_line(f'[{tagname} "{value}"]')
            self.found_headers = True

    def end_headers(self) -> None:
        if self.found_headers:
            self.write_line()

    def begin_variation(self) -> SkipType | None:
        self.variation_depth += 1
        if not self.variations:
            return SKIP
        self.write_token("( ")
        self.force_movenumber = True
        return None

    def end_variation(self) -> None:
        self.variation_depth -= 1
        if self.variations:
            self.write_token(") ")
            self.force_movenumber = True

    def visit_comment(self, comment: str) -> None:
        if self.comments and self._is_shown():
            # PGN has no way to write the brace that would end the comment.
            self.write_token(f"{{ {comment.replace('}', '').strip()} }} ")
            self.force_movenumber = True

    def visit_nag(self, nag: int) -> None:
        if self.comments and self._is_shown():
            self.write_token(f"${nag} ")

    def visit_move(self, board: Board, move: Move) -> None:
        if self._is_shown():
            if board.turn == WHITE or self.force_movenumber:
                self.write_token(f"{board.fullmove_number}{'.' if board.turn == WHITE else '...'} ")
            self.write_token(f"{board.san(move)} ")
            self.force_movenumber = False

    def visit_result(self, result: str) -> None:
        self.write_token(f"{result} ")

    def end_game(self) -> None:
        self.write_line()


class StringExporter(StringExporterMixin, BaseVisitor[str]):
    """Gives PGN as text: `game.accept(StringExporter(comments=False))`."""

    def result(self) -> str:
        return "\n".join([*self.lines, self.current_line]).rstrip()

    def __str__(self) -> str:
        return self.result()


class FileExporter(StringExporterMixin, BaseVisitor[int]):
    """Writes PGN to a text file, with a blank line after each game. It gives the characters."""

    def __init__(
        self,
        handle: _Writable,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle, self.written = handle, 0

    def begin_game(self) -> None:
        super().begin_game()
        self.written = 0

    def _emit(self, line: str) -> None:
        self.handle.write(f"{line}\n")
        self.written += len(line) + 1

    def result(self) -> int:
        return self.written
