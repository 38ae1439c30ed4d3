"""Measures the levels against people's games. It needs python-chess.

python bench/levels.py moves target/release/tabiya games.pgn stockfish COUNT RATING...
python bench/levels.py games target/release/tabiya games.pgn COUNT RATING...
"""

import collections
import math
import random
import statistics
import sys
import time
from collections.abc import Iterator

import chess
import chess.pgn
from chess.engine import Limit, SimpleEngine

NO_LIMIT = Limit(time=60)
BAND = 100
CASTLED_BY = 15


def is_usable(tags: chess.pgn.Headers) -> bool:
    """As `tabiya train levels` decides it."""
    control = [*tags.get("TimeControl", "").split("+"), "0"][:2]
    is_timed = all(part.isdigit() for part in control)
    if is_timed and int(control[0]) + 40 * int(control[1]) < 180:
        return False
    return "bullet" not in tags.get("Event", "").lower() and all(
        tags.get(f"{side}Elo", "").isdigit() and tags.get(f"{side}Title") != "BOT"
        for side in ("White", "Black")
    )


def held_out(path: str) -> list[chess.pgn.Game]:
    """The games that `tabiya train levels` does not learn from."""
    with open(path, encoding="utf-8") as file:
        starts, start = [], 0
        while (tags := chess.pgn.read_headers(file)) is not None:
            starts += [start] * is_usable(tags)
            start = file.tell()
        print(f"{len(starts)} usable games")
        games = []
        for start in starts[::20]:
            file.seek(start)
            games.append(chess.pgn.read_game(file))
    return [game for game in games if game]


def sides_near(game: chess.pgn.Game, rating: int) -> list[chess.Color]:
    names = {chess.WHITE: "WhiteElo", chess.BLACK: "BlackElo"}
    return [it for it in names if abs(int(game.headers[names[it]]) - rating) <= BAND]


def level(tabiya: str, rating: int) -> SimpleEngine:
    engine = SimpleEngine.popen_uci(tabiya)
    engine.configure({"UCI_LimitStrength": True, "UCI_Elo": rating, "Seed": 1})
    return engine


def choose(
    engine: SimpleEngine, board: chess.Board, limit: Limit = NO_LIMIT
) -> chess.Move:
    move = engine.play(board, limit).move
    assert move
    return move


def chances(judge: SimpleEngine, board: chess.Board, move: chess.Move) -> float:
    """The mover's after a move, in percent."""
    board.push(move)
    score = judge.analyse(board, Limit(depth=10))["score"].pov(not board.turn)
    board.pop()
    centipawns = max(-1000, min(1000, score.score(mate_score=100_000)))
    return 100 / (1 + math.exp(-0.00368208 * centipawns))


def moves(tabiya: str, path: str, stockfish: str, count: str, *ratings: str) -> None:
    """The level and the person in the same positions, from move 6."""
    games = held_out(path)
    for rating in map(int, ratings):
        nodes = [
            node
            for game in games
            for node in game.mainline()
            if node.ply() > 10 and (not node.turn()) in sides_near(game, rating)
        ]
        sample = random.Random(1).sample(nodes, min(int(count), len(nodes)))
        hits, full_hits, losses, times = 0, 0, [], []
        with (
            level(tabiya, rating) as engine,
            SimpleEngine.popen_uci(tabiya) as full,
            SimpleEngine.popen_uci(stockfish) as judge,
        ):
            for node in sample:
                board, start = node.parent.board(), time.perf_counter()
                own = choose(engine, board)
                times.append(1000 * (time.perf_counter() - start))
                best = choose(full, board, Limit(nodes=30_000))
                hits, full_hits = (
                    hits + (own == node.move),
                    full_hits + (best == node.move),
                )
                kept = {it: chances(judge, board, it) for it in {own, best, node.move}}
                losses.append(
                    [max(kept.values()) - kept[it] for it in (node.move, own)]
                )
        people, ours = (statistics.mean(column) for column in zip(*losses, strict=True))
        spread = statistics.stdev(b - a * ours / people for a, b in losses)
        blunders = [
            sum(it[side] >= 15 for it in losses) / len(sample) for side in (0, 1)
        ]
        print(
            f"{rating}, {len(sample)} moves: the level plays {hits / len(sample):.1%},"
            f" the full engine {full_hits / len(sample):.1%};"
            f" loss {ours:.2f} against {people:.2f}:"
            f" {ours / people:.2f} ± {1.96 * spread / people / len(sample) ** 0.5:.2f};"
            f" blunders {blunders[1]:.1%} against {blunders[0]:.1%};"
            f" {statistics.mean(times):.0f} ms a move, {max(times):.0f} at most",
            flush=True,
        )


def play(tabiya: str, rating: int, count: int) -> Iterator[chess.Board]:
    with level(tabiya, rating) as engine:
        for seed in range(1, count + 1):
            engine.configure({"Seed": seed})
            board = chess.Board()
            while not (
                board.is_game_over() or board.is_repetition() or board.is_fifty_moves()
            ):
                board.push(choose(engine, board))
            yield board


def castles(line: list[chess.Move], side: chess.Color) -> bool:
    board = chess.Board()
    for move in line[: 2 * CASTLED_BY]:
        if board.turn == side and board.is_castling(move):
            return True
        board.push(move)
    return False


def habits(sides: list[tuple[list[chess.Move], chess.Color]]) -> str:
    firsts = [line[0].uci() in ("e2e4", "d2d4") for line, side in sides if side]
    castled = [castles(*it) for it in sides if len(it[0]) >= 2 * CASTLED_BY]
    return f"e4 or d4 {statistics.mean(firsts):.0%}, castled {statistics.mean(castled):.0%} of {len(castled)}"


def games(tabiya: str, path: str, count: str, *ratings: str) -> None:
    """Each level against itself. The games go to standard error."""
    people = held_out(path)
    for rating in map(int, ratings):
        boards = list(play(tabiya, rating, int(count)))
        for board in boards:
            print(chess.pgn.Game.from_board(board), end="\n\n", file=sys.stderr)
        ours = [(it.move_stack, side) for it in boards for side in chess.COLORS]
        theirs = [
            (list(it.mainline_moves()), side)
            for it in people
            for side in sides_near(it, rating)
        ]
        outcomes = (it.outcome(claim_draw=True) for it in boards)
        ends = collections.Counter(it.termination.name.lower() for it in outcomes if it)
        length = statistics.median(it.fullmove_number for it in boards)
        print(
            f"{rating}: {habits(ours)}; people: {habits(theirs)}; {length} moves; {dict(ends)}",
            flush=True,
        )


if __name__ == "__main__":
    (moves if sys.argv[1] == "moves" else games)(*sys.argv[2:])
