"""Times the same work on Tabiya and on python-chess, and checks that the answers are equal.

python against_python_chess.py games.pgn

The two take turns. Times are CPU time, and Tabiya parses on one thread.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import chess
import chess.pgn
import numpy as np
from numpy.typing import NDArray

import tabiya
from tabiya import arrays

Planes = NDArray[np.uint8]

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def walk(board: Any, depth: int) -> int:  # noqa: ANN401 - It is either library's board.
    """Pushes and pops every move, those at the leaves too."""
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += walk(board, depth - 1)
        board.pop()
    return leaves


def our_planes(path: str) -> Iterator[Planes]:
    batches = arrays.read_pgn(path, threads=1, errors="ignore")
    return (batch.positions.planes() for batch in batches)


class MaskCollector(chess.pgn.BaseVisitor[list[list[int]]]):
    """python-chess at its quickest: no tree, each move played once, and no loop over squares."""

    def __init__(self) -> None:
        self.masks: list[list[int]] = []
        self.is_broken = False

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        sides = board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK]
        self.masks.append([kind & side for side in sides for kind in kinds])

    def handle_error(self, error: Exception) -> None:
        self.is_broken = True

    def result(self) -> list[list[int]]:
        return [] if self.is_broken else self.masks


def their_planes(path: str) -> Iterator[Planes]:
    with open(path, encoding="utf-8") as file:
        while (masks := chess.pgn.read_game(file, Visitor=MaskCollector)) is not None:
            bits = np.unpackbits(np.array(masks, "<u8").view(np.uint8), bitorder="little")
            yield bits.reshape(-1, 12, 8, 8)


def their_usual_planes(path: str) -> Iterator[Planes]:
    """python-chess as its manual reads games: a tree, and then its moves on a board."""
    with open(path, encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            moves = [] if game.errors else list(game.mainline_moves())
            board, planes = game.board(), np.zeros((len(moves), 12, 64), np.uint8)
            for row, move in zip(planes, moves, strict=True):
                for square, piece in board.piece_map().items():
                    row[piece.piece_type - 1 + 6 * (not piece.color), square] = 1
                board.push(move)
            yield planes.reshape(-1, 12, 8, 8)


def streamed(read: Callable[[str], Iterator[Planes]], path: str) -> int:
    """Drops each array before the next, as training does."""
    return sum(map(len, read(path)))


def kept(read: Callable[[str], Iterator[Planes]], path: str) -> int:
    return sum(map(len, list(read(path))))


def moves_read(library: Any, path: str) -> int:  # noqa: ANN401 - It is either library.
    """The loop of python-chess's manual, word for word on both."""
    with open(path, encoding="utf-8") as file:
        games = iter(lambda: library.pgn.read_game(file), None)
        return sum(1 for game in games for _ in game.mainline_moves())


def nodes_read(library: Any, path: str) -> int:  # noqa: ANN401
    with open(path, encoding="utf-8") as file:
        games = iter(lambda: library.pgn.read_game(file), None)
        return sum("[%clk" in node.comment for game in games for node in game.mainline())


def boards_read(library: Any, path: str) -> int:  # noqa: ANN401
    plies = 0
    with open(path, encoding="utf-8") as file:
        while (game := library.pgn.read_game(file)) is not None:
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
            plies += board.ply()
    return plies


def timed(work: Callable[[], object]) -> float:
    """Repeats quick work for a fifth of a second, which even Windows' clock resolves."""
    start, runs = time.process_time(), 0
    while (elapsed := time.process_time() - start) < 0.2:
        work()
        runs += 1
    return elapsed / runs


def compare(name: str, ours: Callable[[], int], theirs: Callable[[], int], turns: int) -> None:
    if (count := ours()) != theirs():
        raise SystemExit(f"{name}: the counts differ")
    times = [(timed(ours), timed(theirs)) for _ in range(turns)]
    ratios = [slow / quick for quick, slow in times]
    quick, slow = (statistics.median(column) / count * 1e9 for column in zip(*times, strict=True))
    print(
        f"{name}: {statistics.median(ratios):.1f} times ({min(ratios):.1f} to {max(ratios):.1f});"
        f" {quick:.0f} against {slow:.0f} ns for each of {count}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", help="a plain PGN file of about a megabyte")
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    path, turns = options.pgn, options.turns

    print(f"Tabiya {tabiya.__version__} against python-chess {chess.__version__}")
    for name, fen, depth in [("the start", tabiya.STARTING_FEN, 4), ("Kiwipete", KIWIPETE, 3)]:
        ours, theirs = (partial(walk, it.Board(fen), depth) for it in (tabiya, chess))
        compare(f"Tree walk from {name}", ours, theirs, turns)
    for name, loop in [("moves", moves_read), ("boards", boards_read), ("nodes", nodes_read)]:
        ours, theirs = (partial(loop, library, path) for library in (tabiya, chess))
        compare(f"A read_game loop over {name}", ours, theirs, turns)
    expected = np.vstack(list(our_planes(path)))
    for name, use, rival in [
        ("against the usual code", streamed, their_usual_planes),
        ("against tuned code", streamed, their_planes),
        ("against tuned code, all arrays kept", kept, their_planes),
    ]:
        if not np.array_equal(expected, np.vstack(list(rival(path)))):
            raise SystemExit("the planes differ")
        ours, theirs = (partial(use, read, path) for read in (our_planes, rival))
        compare(f"PGN to planes {name}", ours, theirs, turns)


if __name__ == "__main__":
    main()
