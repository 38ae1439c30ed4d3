"""The visitor that builds a game's tree."""

from __future__ import annotations

import logging
from typing import Any, TypeVar

from tabiya._tabiya import Board, Move
from tabiya.pgn._game import Game as _Game
from tabiya.pgn._headers import Headers
from tabiya.pgn._nodes import GameNode
from tabiya.pgn._visitors import BaseVisitor

# Programs quieten or watch it under this name.
LOGGER = logging.getLogger("chess.pgn")

_SomeGame = TypeVar("_SomeGame", bound=_Game)


class GameBuilder(BaseVisitor[_SomeGame]):
    """Builds a game. Errors are logged, and collected in its `errors`."""

    def __init__(self, *, Game: Any = _Game) -> None:  # noqa: ANN401 - A default is not generic.
        self.Game: type[_SomeGame] = Game

    def begin_game(self) -> None:
        self.game = self.Game()
        # The last node of each line that is open, the innermost last.
        self.variation_stack: list[GameNode] = [self.game]
        self.starting_comment = ""
        self._is_between_moves = False

    def begin_headers(self) -> Headers:
        return self.game.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.game.headers[tagname] = tagvalue

    def visit_move(self, board: Board, move: Move) -> None:
        node = self.variation_stack[-1] = self.variation_stack[-1].add_variation(move)
        node.starting_comment, self.starting_comment = self.starting_comment, ""
        self._is_between_moves = False

    def visit_comment(self, comment: str) -> None:
        node = self.variation_stack[-1]
        if self._is_between_moves:
            self.starting_comment = " ".join(filter(None, [self.starting_comment, comment]))
        else:
            node.comment = " ".join(filter(None, [node.comment, comment]))

    def visit_nag(self, nag: int) -> None:
        self.variation_stack[-1].nags.add(nag)

    def begin_variation(self) -> None:
        self.variation_stack.append(self.variation_stack[-1].parent or self.game)
        self._is_between_moves = True

    def end_variation(self) -> None:
        if len(self.variation_stack) > 1:
            self.variation_stack.pop()

    def visit_result(self, result: str) -> None:
        if self.game.headers.get("Result", "*") == "*":
            self.game.headers["Result"] = result

    def handle_error(self, error: Exception) -> None:
        LOGGER.error("%s while parsing %r", error, self.game)
        self.game.errors.append(error)

    def result(self) -> _SomeGame:
        return self.game
