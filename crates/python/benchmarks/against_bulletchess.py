"""Times single calls on Tabiya and on bulletchess, which needs Python 3.13.

python against_bulletchess.py

The two take turns, over the positions of seeded random games. Times are CPU time.
"""

import importlib
import random
import statistics
import time
import timeit
from importlib.metadata import version
from typing import Any

import tabiya

TURNS = 15
# Each job's name, its loop for Tabiya, and its loop for bulletchess.
JOBS = [
    (
        "Push and pop",
        "for board, move in moves: board.push(move); board.pop()",
        "for board, move in moves: board.apply(move); board.undo()",
    ),
    ("FEN in", "for fen in fens: read(fen)", "for fen in fens: read(fen)"),
    ("FEN out", "for board in boards: board.fen()", "for board in boards: board.fen()"),
    (
        "The piece on a square",
        "for board, square in squares: board.piece_at(square)",
        "for board, square in squares: board[square]",
    ),
]


def positions() -> list[str]:
    dice, fens = random.Random(1), []
    for _ in range(5):
        board = tabiya.Board()
        while board.ply() < 80 and not board.is_game_over():
            fens.append(board.fen())
            board.push(dice.choice(list(board.legal_moves)))
    return fens


def material(library: Any, read: Any, fens: list[str]) -> dict[str, Any]:  # noqa: ANN401 - Either.
    """What the loops go over, in one library's types and in the same order for both."""
    boards = list(map(read, fens))
    legal = [map(str, tabiya.Board(fen).legal_moves) for fen in fens]
    if [board.fen().split()[:3] for board in boards] != [fen.split()[:3] for fen in fens]:
        raise SystemExit("the FENs differ")
    pairs = zip(boards, legal, strict=True)
    return {
        "read": read,
        "fens": fens,
        "boards": boards,
        "moves": [(board, library.Move.from_uci(uci)) for board, ucis in pairs for uci in ucis],
        "squares": [(board, square) for board in boards for square in library.SQUARES],
    }


def timed(loop: str, names: dict[str, Any]) -> float:
    """Nanoseconds for each item, over a tenth of a second."""
    timer = timeit.Timer(loop, "import gc; gc.enable()", time.process_time, names)
    items, seconds, runs = len(names[loop.partition(":")[0].split()[-1]]), 0.0, 0
    while seconds < 0.1:
        seconds, runs = seconds + timer.timeit(10), runs + 10
    return seconds / runs / items * 1e9


def main() -> None:
    rival, fens = importlib.import_module("bulletchess"), positions()
    ours, theirs = material(tabiya, tabiya.Board, fens), material(rival, rival.Board.from_fen, fens)
    print(f"Tabiya {tabiya.__version__} against bulletchess {version('bulletchess')}")
    for name, our_loop, their_loop in JOBS:
        times = [(timed(our_loop, ours), timed(their_loop, theirs)) for _ in range(TURNS)]
        ratios = [slow / quick for quick, slow in times]
        quick, slow = (statistics.median(column) for column in zip(*times, strict=True))
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(
            f"{name}: {statistics.median(ratios):.2f} times ({spread}); {quick:.0f} against {slow:.0f} ns"
        )


if __name__ == "__main__":
    main()
