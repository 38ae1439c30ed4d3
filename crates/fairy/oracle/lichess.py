"""Checks Lichess's variants against python-chess, over seeded random games.

At every turn the legal moves, the FEN, the SAN and the result must agree.
"""

import argparse
import sys
from collections import Counter

import chess
import chess.variant

from games import DisagreementError, Game, comparable, expect, play

VARIANTS = [
    *("crazyhouse", "atomic", "horde", "racingkings"),
    *("kingofthehill", "3check", "antichess"),
]


def result(board: chess.Board) -> str | None:
    """The result, with the draws that Lichess declares without a claim."""
    outcome = board.outcome()
    if outcome:
        return outcome.result()
    return "1/2-1/2" if board.is_repetition(3) or board.is_fifty_moves() else None


def check(game: Game) -> None:
    """Raises at the first difference."""
    board = chess.variant.find_variant(game["variant"])()
    for turn in game["turns"]:
        where = turn["fen"]
        fens = [comparable(where), comparable(board.fen())]
        if game["variant"] == "crazyhouse":
            # No rule reads the halfmove clock, which a drop restarts only in Tabiya.
            fens = [fen[:-2] + fen[-1:] for fen in fens]
        expect("FEN", where, *fens)
        ours, theirs = set(turn["legal"]), {move.uci() for move in board.legal_moves}
        expect("other moves", where, sorted(ours - theirs), sorted(theirs - ours))
        if turn["move"] and turn["san"]:
            expect("result", where, None, result(board))
            move = chess.Move.from_uci(turn["move"])
            expect("SAN", where, move, board.parse_san(turn["san"]))
            board.push(move)
    outcome = game["outcome"]
    results = {"white": "1-0", "black": "0-1", None: "1/2-1/2"}
    expect("result", where, outcome and results[outcome["winner"]], result(board))


def main() -> int:
    """Returns the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="in each variant")
    parser.add_argument("--plies", type=int, default=400, help="at most, in a game")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    endings: dict[str, Counter[str]] = {name: Counter() for name in VARIANTS}
    for game in play("", VARIANTS, options.games, options.plies, options.seed):
        tally = endings[game["variant"]]
        try:
            check(game)
        except DisagreementError as error:
            if not tally["DIFFERENT"]:
                print(f"{game['variant']}\n{error}\n")
            tally["DIFFERENT"] += 1
            continue
        tally[game["outcome"]["reason"] if game["outcome"] else "unfinished"] += 1
    for name, tally in endings.items():
        print(f"{name}: {tally.total()} games, {dict(tally)}")
    return int(any(it["DIFFERENT"] or not it.total() for it in endings.values()))


if __name__ == "__main__":
    sys.exit(main())
