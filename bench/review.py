"""Measures `tabiya review`: its motifs against Lichess's puzzle themes, and its verdicts against Stockfish.

python bench/review.py motifs target/release/tabiya puzzles.csv [COUNT [OPTION...]]
python bench/review.py games target/release/tabiya games.pgn stockfish
"""

import csv
import itertools
import json
import math
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

THEMES = [
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "hangingPiece",
    "backRankMate",
    "trappedPiece",
]


def review(tabiya: str, pgn: str, *options: str) -> list[dict[str, Any]]:
    command = [tabiya, "review", "-", "--json", *options]
    done = subprocess.run(
        command, input=pgn, capture_output=True, text=True, check=True
    )
    games: list[dict[str, Any]] = json.loads(done.stdout)
    return games


def motifs(tabiya: str, path: str, count: str = "1000", *options: str) -> None:
    """The detectors were developed on every other puzzle, from the first. These are the rest."""
    with open(path, encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[1::2]
    rows = [row for row in rows if int(row["Rating"]) < 2000][: int(count)]
    pgn = "".join(
        f'[FEN "{it["FEN"]}"]\n\n{it["Moves"].split()[0]} *\n\n' for it in rows
    )
    found = [game["moves"][0]["motifs"] for game in review(tabiya, pgn, *options)]
    recalls, precisions = [], []
    for theme in THEMES:
        tagged = {i for i, row in enumerate(rows) if theme in row["Themes"].split()}
        named = {i for i, names in enumerate(found) if theme in names}
        recalls.append(len(tagged & named) / len(tagged))
        precisions.append(len(tagged & named) / len(named))
        print(f"{theme:18}{len(tagged):5} {recalls[-1]:5.0%} {precisions[-1]:5.0%}")
    recall, precision = statistics.mean(recalls), statistics.mean(precisions)
    print(f"{len(rows)} puzzles: recall {recall:.1%}, precision {precision:.1%}")


def chances(judge: "subprocess.Popen[str]", position: str) -> float:
    """Those of the side to move, at depth 15."""
    assert judge.stdin and judge.stdout
    print(f"position fen {position}\ngo depth 15", file=judge.stdin, flush=True)
    centipawns = 0
    for words in map(str.split, judge.stdout):
        if "score" in words:
            kind, value = words[words.index("score") + 1 :][:2]
            centipawns = (
                int(value) if kind == "cp" else 1000 if int(value) > 0 else -1000
            )
        if words[:1] == ["bestmove"]:
            break
    return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, centipawns))))


def verdicts(reviewed: list[dict[str, Any]], stockfish: str) -> None:
    pairs = [pair for game in reviewed for pair in itertools.pairwise(game["moves"])]
    gap = max(abs(a["chances_after"] + b["chances_before"] - 100) for a, b in pairs)
    print(
        f"Chances after a move and before the next differ by {gap:.1f} points at most"
    )
    moves = [move for game in reviewed for move in game["moves"]]
    errors = [move for move in moves if move["judgement"] in ("mistake", "blunder")]
    vague = sum(move["cause"] == "position" for move in errors)
    print(f"{len(errors)} mistakes and blunders; {vague} have no concrete reason")
    pipe, doubtful = subprocess.PIPE, 0
    with subprocess.Popen([stockfish], stdin=pipe, stdout=pipe, text=True) as judge:
        for move in errors:
            before = chances(judge, move["fen"])
            loss = before + chances(judge, f"{move['fen']} moves {move['uci']}") - 100
            if loss < 4:
                doubtful += 1
                print(f"  {loss:.1f}: {move['fen']} {move['san']} {move['reason']}")
    print(f"Stockfish finds that {doubtful} lose under 4 points")


def club_games(path: str) -> Iterator[str]:
    """The PGN of each game between two players rated under 1800."""
    with open(path, encoding="utf-8") as file:
        for game in re.split(r"(?m)^(?=\[Event )", file.read()):
            ratings = re.findall(r'Elo "(\d+)"', game)
            if len(ratings) == 2 and max(map(int, ratings)) < 1800:
                yield game


def games(tabiya: str, path: str, stockfish: str) -> None:
    pgn = "".join(itertools.islice(club_games(path), 30))
    start = time.perf_counter()
    reviewed = review(tabiya, pgn, "--threads", "2")
    plies = sum(len(game["moves"]) for game in reviewed)
    seconds = (time.perf_counter() - start) * 80 / plies
    print(f"{len(reviewed)} games, {seconds:.1f} s for each 40 moves on two threads")
    verdicts(reviewed, stockfish)


if __name__ == "__main__":
    (motifs if sys.argv[1] == "motifs" else games)(*sys.argv[2:])
