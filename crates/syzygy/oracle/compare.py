"""Compares the prober with python-chess, which is GPL and is only run.

    python compare.py EXAMPLES --tables FOLDER # WDL and DTZ in real tables
    python compare.py EXAMPLES                 # made-up tables of five to seven pieces

EXAMPLES is the folder with this crate's built examples.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.syzygy

import made_up


def boards(name: str, rng: random.Random) -> Iterator[chess.Board]:
    """Legal positions of one table, with either colour as the stronger side."""
    white, black = name.split("v")
    letters = white + black.lower()
    while True:
        board = chess.Board.empty()
        board.turn = rng.random() < 0.5
        squares = rng.sample(chess.SQUARES, len(letters))
        for letter, square in zip(letters, squares, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if not board.is_valid():
            continue
        # Chance alone would hardly ever allow en passant.
        for move in list(board.generate_legal_moves(board.pawns)):
            board.push(move)
            if board.has_legal_en_passant():
                break
            board.pop()
        yield board.mirror() if rng.random() < 0.5 else board


def compare(
    examples: Path,
    folder: Path,
    sample: list[chess.Board],
    has_dtz: Callable[[chess.Board, int], bool],
) -> bool:
    fens = "".join(board.fen() + "\n" for board in sample)
    ours = subprocess.check_output([examples / "probe", folder], input=fens, text=True)
    differences = distances = 0
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        for board, line in zip(sample, ours.splitlines(), strict=True):
            expected = [tables.probe_wdl(board)]
            if has_dtz(board, expected[0]):
                expected.append(tables.probe_dtz(board))
                distances += 1
            if line.split()[: len(expected)] != list(map(str, expected)):
                differences += 1
                print(f"{board.fen()}: {line}, not {expected}")
    en_passant = sum(board.has_legal_en_passant() for board in sample)
    print(
        f"{len(sample)} positions, {distances} with DTZ, {en_passant} with en passant:",
        f"{differences} differ",
    )
    return differences == 0


def compare_real(examples: Path, folder: Path, count: int, rng: random.Random) -> bool:
    streams = [boards(path.stem, rng) for path in sorted(folder.glob("*.rtbw"))]
    sample = [next(rng.choice(streams)) for _ in range(count)]
    if (folder / "KPvKP.rtbw").exists():
        rare = filter(chess.Board.has_legal_en_passant, boards("KPvKP", rng))
        sample += islice(rare, count // 200)
    return compare(examples, folder, sample, lambda board, wdl: True)


def is_quiet(board: chess.Board) -> bool:
    """Whether its WDL is simply what its own table stores."""
    return any(board.legal_moves) and not any(board.generate_legal_captures())


def is_dtz_stored(board: chess.Board, wdl: int) -> bool:
    """Noise does not fit the noise of the next position, so no search may be needed."""
    name = chess.syzygy.calc_key(board if board.turn else board.mirror())
    return name in made_up.NAMES and (wdl < 0 or not board.pawns)


def compare_made_up(examples: Path, count: int, rng: random.Random) -> bool:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        sample: list[chess.Board] = []
        for name in made_up.NAMES:
            made_up.write(folder, name, rng)
            quiet = filter(is_quiet, boards(name, rng))
            sample += islice(quiet, -(-count // len(made_up.NAMES)))
        subprocess.check_call([examples / "seal", *folder.iterdir()])
        # Receipts for these tables have no place in the user's cache.
        os.environ["XDG_CACHE_HOME"] = temporary
        return compare(examples, folder, sample, is_dtz_stored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--tables", type=Path)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    if args.tables:
        sys.exit(not compare_real(args.examples, args.tables, args.positions, rng))
    sys.exit(not compare_made_up(args.examples, args.positions, rng))


if __name__ == "__main__":
    main()
