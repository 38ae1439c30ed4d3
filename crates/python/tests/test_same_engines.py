"""Both libraries drive the same engine: it must hear the same, and they must answer the same."""

import random
import sys
from pathlib import Path

import chess
from differential import LIBRARIES, draw_arguments, plain, public_calls

CALLS = ["configure", "ping", "send_opponent_information", "play", "analyse", "analysis"]


def makers(dice):
    def board(library):
        board = library.Board()
        for san in ["Nf3", "Nf6", "Ng1", "Ng8"]:
            board.push_san(san)
        return board

    def limit():
        limits = {"time": 0.5, "depth": 3, "nodes": 9, "mate": 2, "white_clock": 60}
        limits |= {"black_clock": 1.5, "white_inc": 0, "black_inc": 2, "remaining_moves": 7}
        chosen = dict(dice.sample(sorted(limits.items()), 3))
        return lambda library: library.engine.Limit(**chosen)

    return {
        "board": lambda: board,
        "limit": limit,
        "game": lambda: dice.randrange(2),
        "info": lambda: lambda it, flags=dice.randrange(8): it.engine.Info(flags),
        "root_moves": lambda: lambda it: [it.Move.from_uci("e2e4")],
        "options": lambda: {"Hash": dice.choice([8, 16, "32", 99])},
        "opponent": lambda: lambda it: it.engine.Opponent("Tal", "GM", 2700, False),
        **dict.fromkeys(["multipv", "engine_rating"], lambda: 1),
        **dict.fromkeys(["ponder", "draw_offered"], lambda: False),
    }


def answer(library, engine, name, arguments):
    by_place, by_name = arguments(library)
    try:
        result = getattr(engine, name)(*by_place, **by_name)
    except library.engine.EngineError:
        return "refused"
    if name == "analysis":
        infos, best = list(result), result.wait()
        result = [*(sorted(it.items()) for it in infos + result.multipv), best.move, best.ponder]
    elif name == "play":
        result = [result.move, result.ponder, sorted(result.info.items()), result.resigned]
    elif name == "analyse":
        result = [sorted(it.items()) for it in (result if by_name.get("multipv") else [result])]
    return plain(result)


def test_every_call_of_an_engine_agrees(folder):
    dice, signatures = random.Random(0), public_calls(chess.engine.SimpleEngine)
    calls = [(it, draw_arguments(signatures[it], makers(dice), dice)) for it in CALLS * 12]
    sessions = []
    for library in LIBRARIES:
        log = folder / library.__name__
        command = [
            sys.executable,
            str(Path(__file__).with_name("fake_engine.py")),
            "sound",
            str(log),
        ]
        with library.engine.SimpleEngine.popen_uci(command, timeout=120) as engine:
            answers = [answer(library, engine, *call) for call in calls]
            options = [(it.name, it.type, it.min, it.max) for it in engine.options.values()]
            engine.ping()
            # The words of `go` may come in any order.
            heard = [sorted(line.split()) for line in log.read_text().splitlines()]
            sessions.append((answers, heard, options, dict(engine.id)))
    for ours, theirs in zip(*sessions, strict=True):
        assert ours == theirs
