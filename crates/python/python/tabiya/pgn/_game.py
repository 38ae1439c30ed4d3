"""A whole game: its headers, and the node at its start."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from tabiya._tabiya import Board, Move, Record, read_only_game
from tabiya.pgn._headers import Headers, Tags
from tabiya.pgn._nodes import ChildNode, GameNode, check_pickle_version, walk
from tabiya.pgn._time_control import TimeControl, parse_time_control
from tabiya.pgn._visitors import SKIP, BaseVisitor

if TYPE_CHECKING:
    from typing_extensions import Self

    from tabiya.pgn._builder import GameBuilder

T = TypeVar("T")


class Game(GameNode):
    """A game, which is the node at its start. `str(game)` is its PGN.

    `headers` has the tags, of which `FEN` and `Variant` set the start. `errors` lists what went
    wrong while `read_game` read it.
    """

    _record: Record | None = None

    def __init__(self, headers: Tags | None = None) -> None:
        self.headers = Headers(headers)
        self.errors: list[Exception] = []

    @cached_property
    def variations(self) -> list[ChildNode]:  # type: ignore[override]
        """The first moves. A game that was read makes its nodes only when they are asked for."""
        # The record goes last, so that neither Ctrl-C nor a second thread finds a game without moves.
        record = self._record
        grown = record.grow(self, ChildNode) if record else []
        nodes: list[ChildNode] = vars(self).setdefault("variations", grown)
        self._record = None
        return nodes

    def _later_moves(self) -> Iterator[Move]:
        if self._record is None or "variations" in vars(self):
            return super()._later_moves()
        return iter(self._record.mainline_moves())

    def _take(self, record: Record) -> Self:
        self._record = record
        record.annotate(self)
        return self

    @classmethod
    def _of(cls, tags: list[tuple[str, str]], record: Record) -> Self:
        game = cls()
        dict.update(game.headers, tags)
        return game._take(record)

    @classmethod
    def from_pgn(cls, text: str) -> Self:
        """Reads text that holds exactly one game, as `read` would. Raises `PgnError`."""
        return cls._of(*read_only_game(text))

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """A game with a board's start and moves, and its result if it is over."""
        game = cls()
        game.setup(board.root())
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def without_tag_roster(cls) -> Self:
        """A game with no tags at all."""
        return cls(headers={})

    @classmethod
    def builder(cls) -> GameBuilder[Self]:
        """A visitor that reads a game into this class."""
        from tabiya.pgn._builder import GameBuilder

        return GameBuilder(Game=cls)

    def board(self) -> Board:
        """A new board with the start that the headers describe."""
        return self.headers.board()

    def ply(self) -> int:
        """Half-moves before the start, as `Board.ply` counts them."""
        return self.board().ply() if "FEN" in self.headers else 0

    def san(self) -> None:
        """No move leads to the start."""

    def setup(self, board: Board | str) -> None:
        """Sets the `FEN`, `SetUp` and `Variant` tags to describe a start."""
        if isinstance(board, str):
            board = Board(board)
            board.chess960 = board.has_chess960_castling_rights()
        fen, name = board.fen(), board.aliases[0]
        if fen == board.starting_fen:
            self.headers.pop("FEN", None)
            self.headers.pop("SetUp", None)
        else:
            self.headers.update(FEN=fen, SetUp="1")
        if name != "Standard":
            self.headers.update(Variant=name, FEN=fen)
        elif board.chess960:
            self.headers["Variant"] = "Chess960"
        else:
            self.headers.pop("Variant", None)

    def time_control(self) -> TimeControl:
        """What the `TimeControl` tag says."""
        return parse_time_control(self.headers.get("TimeControl", ""))

    def accept(self, visitor: BaseVisitor[T]) -> T:
        """Takes a visitor through the tags and the moves, and returns its result."""
        return self._accept(visitor, begins_headers=False)

    def _accept(self, visitor: BaseVisitor[T], *, begins_headers: bool) -> T:
        if visitor.begin_game() is not SKIP:
            if begins_headers:
                visitor.begin_headers()
            for name, value in self.headers.items():
                visitor.visit_header(name, value)
            if visitor.end_headers() is not SKIP:
                visitor.visit_board(board := self.board())
                if self.comment:
                    visitor.visit_comment(self.comment)
                walk(self.variations, board, visitor)
                visitor.visit_result(self.headers.get("Result", "*"))
        visitor.end_game()
        return visitor.result()

    @staticmethod
    def _unpickle(version: int, text: str) -> Game:
        """The first release's pickles name it."""
        check_pickle_version(version)
        return Game.from_pgn(text)

    def __repr__(self) -> str:
        white, black, date, site = (
            self.headers.get(it, "?") for it in ("White", "Black", "Date", "Site")
        )
        errors = f", {len(self.errors)} errors" if self.errors else ""
        players = f"{white!r} vs. {black!r}, {date!r} at {site!r}{errors}"
        return f"<{type(self).__name__} at {id(self):#x} ({players})>"
