"""Reading one game from an open text file, which is left just after it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, overload

from tabiya._tabiya import Board, GameText
from tabiya.pgn._builder import GameBuilder
from tabiya.pgn._game import Game
from tabiya.pgn._headers import Headers
from tabiya.pgn._visitors import SKIP, BaseVisitor

T = TypeVar("T")
_USUAL_START = Board()


class _TextFile(Protocol):
    def readline(self) -> str: ...


@overload
def read_game(handle: _TextFile) -> Game | None: ...
@overload
def read_game(handle: _TextFile, *, Visitor: Callable[[], BaseVisitor[T]]) -> T | None: ...
def read_game(handle: _TextFile, *, Visitor: Callable[[], BaseVisitor[Any]] = GameBuilder) -> Any:
    """The next game, or what a `Visitor` makes of it; `None` at the end of the file.

    A blank line after the moves ends a game, and text that is no token of PGN is passed over. An
    illegal move ends its line, and is logged and listed in the game's `errors`.
    """
    if (text := GameText.read(handle)) is None:
        return None
    if Visitor is GameBuilder and (game := _faultless_game(text)):
        return game
    visitor = Visitor()
    if visitor.begin_game() is not SKIP:
        headers = _visit_headers(text, visitor)
        if visitor.end_headers() is not SKIP and (board := _start(headers, visitor)):
            _visit_moves(text, board, visitor)
    visitor.end_game()
    return visitor.result()


def read_headers(handle: _TextFile) -> Headers | None:
    """The next game's tags, without reading its moves; `None` at the end of the file."""
    if (text := GameText.read(handle)) is None:
        return None
    headers = Headers({})
    text.fill(headers)
    headers._put_roster_first()
    return headers


def skip_game(handle: _TextFile) -> bool:
    """Passes over the next game, and says whether there was one."""
    return GameText.read(handle) is not None


def _faultless_game(text: GameText) -> Game | None:
    """What `GameBuilder` would make, without a call for each move."""
    game = Game()
    text.fill(game.headers)
    try:
        is_set_up = "FEN" in game.headers or "Variant" in game.headers
        record = text.record(game.board() if is_set_up else _USUAL_START)
    except ValueError:
        return None
    if record and record.result and game.headers["Result"] == "*":
        game.headers["Result"] = record.result
    return game._take(record) if record else None


def _visit_headers(text: GameText, visitor: BaseVisitor[Any]) -> Headers:
    own = visitor.begin_headers()
    for name, value in text.tags():
        visitor.visit_header(name, value)
    if isinstance(own, Headers):
        return own
    text.fill(headers := Headers({}))
    return headers


def _start(headers: Headers, visitor: BaseVisitor[Any]) -> Board | None:
    """A game of an unknown variant is tried as chess. One with a faulty FEN has no start."""
    try:
        headers.variant()
    except ValueError as error:
        visitor.handle_error(error)
        headers = Headers({name: value for name, value in headers.items() if name == "FEN"})
    try:
        return headers.board()
    except ValueError as error:
        visitor.handle_error(error)
        return None


def _visit_moves(text: GameText, start: Board, visitor: BaseVisitor[Any]) -> None:
    visitor.visit_board(start)
    # A board for each line that is open; `None` for one that is being passed over.
    boards: list[Board | None] = [start]
    # Variations that have opened inside one that is being passed over.
    unheard = 0
    for kind, content in text.tokens():
        board = boards[-1]
        if kind == ")" and not unheard and len(boards) > 1:
            boards.pop()
            visitor.end_variation()
        elif board is None:
            unheard = max(unheard + (kind == "(") - (kind == ")"), 0)
        elif kind == "(" and board.move_stack:
            boards.append(None if visitor.begin_variation() is SKIP else _before_last_move(board))
        elif kind == "comment":
            visitor.visit_comment(content)
        elif kind == "nag":
            visitor.visit_nag(content)
        elif kind == "result" and len(boards) == 1:
            visitor.visit_result(content)
        elif kind in ("move", "result") and not _visit_move(board, content, visitor):
            boards[-1] = None


def _before_last_move(board: Board) -> Board:
    board = board.copy()
    board.pop()
    return board


def _visit_move(board: Board, san: str, visitor: BaseVisitor[Any]) -> bool:
    """Says whether the line can go on."""
    is_sound = True
    if visitor.begin_parse_san(board, san) is not SKIP:
        try:
            move = visitor.parse_san(board, san)
        except ValueError as error:
            visitor.handle_error(error)
            is_sound = False
        else:
            visitor.visit_move(board, move)
            board.push(move)
    visitor.visit_board(board)
    return is_sound
