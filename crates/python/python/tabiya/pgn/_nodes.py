"""The tree of a game's moves."""

from __future__ import annotations

import abc
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from tabiya._names import WHITE
from tabiya._tabiya import Board, Move
from tabiya.pgn._commands import Commented
from tabiya.pgn._export import StringExporter
from tabiya.pgn._visitors import SKIP, BaseVisitor

if TYPE_CHECKING:
    from typing_extensions import Self

    from tabiya.pgn._game import Game

T = TypeVar("T")
PICKLE_VERSION = 2
_LINKS = ("parent", "variations", "_record")
_START = ("FEN", "SetUp", "Variant")


class GameNode(Commented):
    """A place in a game: its start, or the position after one move.

    `variations` is the list of the nodes one move later: the main continuation, then its
    alternatives. `comment` follows the move, and `starting_comment` comes before it. `nags` is the
    set of its glyphs' numbers, such as 1 for `!`. All may be changed in place.
    """

    parent: GameNode | None = None
    move: Move | None = None
    starting_comment: str = ""
    variations: list[ChildNode]

    def __init__(self, *, comment: str = "") -> None:
        self.variations = []
        self.comment = comment

    @cached_property
    def nags(self) -> set[int]:
        """Made when first asked for, since few nodes have any."""
        return set()

    @abc.abstractmethod
    def board(self) -> Board:
        """A new board with the moves from the start to here."""

    @abc.abstractmethod
    def ply(self) -> int:
        """Half-moves before this position, as `Board.ply` counts them."""

    @abc.abstractmethod
    def accept(self, visitor: BaseVisitor[T]) -> T:
        """Takes a visitor through this node and all that follows, and returns its result."""

    def turn(self) -> bool:
        """The side to move here."""
        return self.ply() % 2 == 0

    def root(self) -> GameNode:
        """The first node."""
        node = self
        while node.parent is not None:
            node = node.parent
        return node

    def game(self) -> Game:
        """The game that this node is part of."""
        from tabiya.pgn._game import Game

        if not isinstance(root := self.root(), Game):
            raise TypeError("the node is not part of a Game")
        return root

    def next(self) -> ChildNode | None:
        """The main continuation, or `None`."""
        return self.variations[0] if self.variations else None

    def end(self) -> GameNode:
        """The last node of the main line from here."""
        node = self
        while node.variations:
            node = node.variations[0]
        return node

    def is_end(self) -> bool:
        """Whether no move follows."""
        return not self.variations

    def is_main_variation(self) -> bool:
        """Whether this is its parent's main continuation, or the start."""
        return self.parent is None or self.parent.next() in (self, None)

    def starts_variation(self) -> bool:
        """Whether this is an alternative to its parent's main continuation."""
        return not self.is_main_variation()

    def is_mainline(self) -> bool:
        """Whether this is on the game's main line."""
        return all(node.parent.next() is node for node in self._path())

    def _path(self) -> list[ChildNode]:
        """The nodes after the start, up to this one."""
        path, node = [], self
        while isinstance(node, ChildNode):
            path.append(node)
            node = node.parent
        return path[::-1]

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the main line after this one."""
        return Mainline(self, GameNode._later_nodes)

    def mainline_moves(self) -> Mainline[Move]:
        """The moves of the main line after this node."""
        return Mainline(self, type(self)._later_moves)

    def _later_nodes(self) -> Iterator[ChildNode]:
        following = self.variations
        while following:
            yield (node := following[0])
            following = node.variations

    def _later_moves(self) -> Iterator[Move]:
        return (node.move for node in self._later_nodes())

    def variation(self, move: int | Move | GameNode) -> ChildNode:
        """One of `variations`, by its index, its move or itself. Raises `IndexError` or `KeyError`."""
        if not isinstance(move, Move | GameNode):
            return self.variations[move]
        for node in self.variations:
            if node is move or node.move == move:
                return node
        raise KeyError(move)

    def has_variation(self, move: int | Move | GameNode) -> bool:
        """Whether `variation` finds one."""
        try:
            return self.variation(move) is not None
        except LookupError:
            return False

    def __getitem__(self, move: int | Move | GameNode) -> ChildNode:
        return self.variation(move)

    def __contains__(self, move: int | Move | GameNode) -> bool:
        return self.has_variation(move)

    def _shift(self, move: int | Move | GameNode, places: int) -> None:
        index = self.variations.index(self.variation(move))
        self.variations.insert(max(index + places, 0), self.variations.pop(index))

    def promote_to_main(self, move: int | Move | GameNode) -> None:
        """Makes one of `variations` the main continuation."""
        self._shift(move, -len(self.variations))

    def promote(self, move: int | Move | GameNode) -> None:
        """Moves one of `variations` a place toward the front."""
        self._shift(move, -1)

    def demote(self, move: int | Move | GameNode) -> None:
        """Moves one of `variations` a place toward the back."""
        self._shift(move, 1)

    def remove_variation(self, move: int | Move | GameNode) -> None:
        """Cuts off one of `variations`, with all that follows it."""
        self.variations.remove(self.variation(move))

    def add_variation(
        self, move: Move, *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a move after any that follow already, and returns its node.

        The move is checked only when a board or the PGN is asked for.
        """
        return ChildNode(self, move, comment=comment, starting_comment=starting_comment, nags=nags)

    def add_main_variation(
        self, move: Move, *, comment: str = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a move as the main continuation, and returns its node."""
        node = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(node)
        return node

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: str = "",
        starting_comment: str = "",
        nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds moves one after another, and returns the last node, which gets `comment` and `nags`."""
        node = self
        for move in moves:
            node = node.add_variation(move, starting_comment=starting_comment)
            starting_comment = ""
        node.comment = " ".join(filter(None, [node.comment, comment]))
        node.nags.update(nags)
        return node

    def accept_subgame(self, visitor: BaseVisitor[T]) -> T:
        """Takes a visitor through what follows, as a game that starts here."""
        whole = self.game()
        game = type(whole).without_tag_roster()
        game.setup(self.board())
        game.headers.update({name: it for name, it in whole.headers.items() if name not in _START})
        game.variations = self.variations
        return game._accept(visitor, begins_headers=True)

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def _subtree(self) -> list[tuple[int, GameNode]]:
        """This node and all after it, each with its parent's place in the list."""
        nodes: list[tuple[int, GameNode]] = [(0, self)]
        for place, (_, node) in enumerate(nodes):
            nodes.extend((place, child) for child in node.variations)
        return nodes

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        shared = {"variations": self.variations, "nags": self.nags}
        vars(twin).update(vars(self), **shared)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        top, indices = self, []
        while top.parent is not None and top in top.parent.variations:
            indices.append(top.parent.variations.index(top))
            top = top.parent
        if top is not self:
            return _descend, (top, indices[::-1])
        # Flat, because pickle would recurse once for each move. The attributes come after the
        # nodes, since a program's own may refer to them.
        nodes = self._subtree()
        attributes = [_attributes(node) for _, node in nodes]
        attributes[0]["parent"] = self.parent
        shape = [(parent, type(node)) for parent, node in nodes]
        return _bare_tree, (PICKLE_VERSION, shape), attributes

    def __setstate__(self, attributes: list[dict[str, Any]]) -> None:
        for (_, node), own in zip(self._subtree(), attributes, strict=True):
            vars(node).update(own)


class ChildNode(GameNode):
    """The position after one move. Making one adds it to its parent's `variations`."""

    parent: GameNode
    move: Move

    def __init__(
        self,
        parent: GameNode,
        move: Move,
        *,
        comment: str = "",
        starting_comment: str = "",
        nags: Iterable[int] = (),
    ) -> None:
        if not isinstance(move, Move):
            raise TypeError(f"move must be a Move, not {move!r}; Board.parse_san reads text")
        super().__init__(comment=comment)
        self.parent, self.move, self.starting_comment = parent, move, starting_comment
        self.nags = set(nags)
        parent.variations.append(self)

    def board(self) -> Board:
        """A new board with the moves from the start to here."""
        path = self._path()
        board = path[0].parent.board()
        for node in path:
            board.push(node.move)
        return board

    def ply(self) -> int:
        """Half-moves before this position, as `Board.ply` counts them."""
        path = self._path()
        return path[0].parent.ply() + len(path)

    def san(self) -> str:
        """The move that leads here, in SAN."""
        return self.parent.board().san(self.move)

    def uci(self, *, chess960: bool | None = None) -> str:
        """The move that leads here, in UCI notation."""
        return self.parent.board().uci(self.move, chess960=chess960)

    def accept(self, visitor: BaseVisitor[T]) -> T:
        """Takes a visitor through this move and all that follows, and returns its result."""
        walk([self], self.parent.board(), visitor)
        return visitor.result()

    def __repr__(self) -> str:
        try:
            board = self.parent.board()
            dots = "." if board.turn == WHITE else "..."
            text = f"{board.fullmove_number}{dots} {board.san(self.move)} ..."
        except ValueError:
            text = f"{self.move}, which cannot be played"
        return f"<{type(self).__name__} at {id(self):#x} ({text})>"


def check_pickle_version(version: int) -> None:
    """Refuses the pickle of a later release."""
    if version > PICKLE_VERSION:
        known = f"this release reads up to version {PICKLE_VERSION}"
        raise ValueError(f"the pickled game has format version {version}; {known}")


def _attributes(node: GameNode) -> dict[str, Any]:
    return {name: value for name, value in vars(node).items() if name not in _LINKS}


def _bare_tree(version: int, shape: list[tuple[int, type[GameNode]]]) -> GameNode:
    check_pickle_version(version)
    nodes: list[Any] = [kind.__new__(kind) for _, kind in shape]
    for node in nodes:
        node.variations = []
    for node, (parent, _) in zip(nodes[1:], shape[1:], strict=True):
        node.parent = nodes[parent]
        node.parent.variations.append(node)
    top: GameNode = nodes[0]
    return top


def _descend(node: GameNode, indices: list[int]) -> GameNode:
    for index in indices:
        node = node.variations[index]
    return node


def _tell_move(node: ChildNode, board: Board, visitor: BaseVisitor[Any]) -> None:
    if node.starting_comment:
        visitor.visit_comment(node.starting_comment)
    visitor.visit_move(board, node.move)
    board.push(node.move)
    visitor.visit_board(board)
    board.pop()
    for nag in sorted(node.nags):
        visitor.visit_nag(nag)
    if node.comment:
        visitor.visit_comment(node.comment)


def _tell_line(
    choices: list[ChildNode], board: Board, visitor: BaseVisitor[Any]
) -> Iterator[ChildNode]:
    """Tells of one line, and yields the start of each variation when it is due."""
    plies = 0
    while choices:
        main, *others = choices
        _tell_move(main, board, visitor)
        for other in others:
            if visitor.begin_variation() is not SKIP:
                yield other
            visitor.end_variation()
        board.push(main.move)
        choices, plies = main.variations, plies + 1
    for _ in range(plies):
        board.pop()


def walk(choices: list[ChildNode], board: Board, visitor: BaseVisitor[Any]) -> None:
    """Visits in the order of PGN, without recursion, since variations may be nested deeply."""
    lines = [_tell_line(choices, board, visitor)]
    while lines:
        if (start := next(lines[-1], None)) is None:
            lines.pop()
        else:
            lines.append(_tell_line([start], board, visitor))


class Mainline(Generic[T]):
    """The nodes or the moves after a node. It follows changes, and has `len` and indices."""

    def __init__(self, start: GameNode, items: Callable[[Any], Iterator[T]]) -> None:
        self.start, self._items = start, items

    def __iter__(self) -> Iterator[T]:
        return self._items(self.start)

    def _listed(self) -> list[T]:
        return list(iter(self))

    def __reversed__(self) -> Iterator[T]:
        return reversed(self._listed())

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __len__(self) -> int:
        return len(self._listed())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        return self._listed()[index]

    def __eq__(self, other: object) -> bool:
        return (
            self._listed() == list(other) if isinstance(other, list | Mainline) else NotImplemented
        )

    def accept(self, visitor: BaseVisitor[Any]) -> Any:  # noqa: ANN401 - It is the visitor's.
        """Takes a visitor through the main line alone, and returns its result."""
        board = self.start.board()
        for node in self.start.mainline():
            _tell_move(node, board, visitor)
            board.push(node.move)
        return visitor.result()

    def __str__(self) -> str:
        return str(self.accept(StringExporter(columns=None)))

    def __repr__(self) -> str:
        return f"<Mainline at {id(self):#x} ({self.accept(StringExporter(columns=None, comments=False))})>"
