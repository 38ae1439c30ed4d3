import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import COMMAND

import tabiya
from tabiya import Board, Move
from tabiya.engine import (
    INFO_ALL,
    Cp,
    EngineError,
    EngineTerminatedError,
    Limit,
    Mate,
    SimpleEngine,
    Wdl,
)

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


@pytest.fixture(scope="module")
def engine():
    with SimpleEngine.popen_uci(COMMAND, timeout=120) as engine:
        yield engine


@pytest.fixture
def fake(folder):
    """Starts the fake engine; `fake.heard()` gives its commands after `uci`."""

    def start(mood="sound"):
        script = Path(__file__).with_name("fake_engine.py")
        return SimpleEngine.popen_uci(
            [sys.executable, script, mood, "log"], cwd=folder, timeout=120
        )

    start.heard = lambda: (folder / "log").read_text().splitlines()[1:]
    return start


def test_real_engine_plays_and_analyses(engine):
    board = Board(MATE_IN_ONE)
    assert engine.play(board, Limit(depth=3)).move == Move.from_uci("a1a8")
    lines = engine.analyse(board, Limit(depth=3), multipv=3)
    assert [line["multipv"] for line in lines] == [1, 2, 3]
    assert lines[0]["score"].white() == Mate(1) > lines[1]["score"].white()
    only = Move.from_uci("e1e2")
    assert engine.play(board, Limit(depth=2), root_moves=[only]).move == only


def test_rules_follow_the_board(engine):
    for board in (Board.from_chess960_pos(7), tabiya.variant.RacingKingsBoard(), Board()):
        assert engine.play(board, Limit(depth=2)).move in board.legal_moves


def test_analysis_streams_until_another_thread_stops_it(engine):
    with engine.analysis(Board()) as analysis:
        depths = []
        for info in analysis:
            depths += [info["depth"]] if "pv" in info else []
            if len(depths) == 3:
                threading.Thread(target=analysis.stop).start()
    assert depths[:3] == [1, 2, 3]
    assert analysis.wait().move == analysis.info["pv"][0]


def test_silent_analysis_can_be_stopped_while_another_thread_waits(fake):
    with fake("silent") as engine, ThreadPoolExecutor(1) as pool:
        analysis = engine.analysis(Board())
        waiting = pool.submit(analysis.wait)
        assert (analysis.would_block(), analysis.info) == (True, {})
        analysis.stop()
        engine.close()
        assert isinstance(waiting.exception(), EngineTerminatedError)
    assert fake.heard()[3:5] == ["go infinite", "stop"]


def test_next_command_ends_an_analysis_and_threads_take_turns(engine):
    analysis = engine.analysis(Board())
    with ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda _: engine.play(Board(MATE_IN_ONE), Limit(depth=2)), range(6))
    assert {result.move.uci() for result in results} == {"a1a8"}
    assert analysis.wait().move in Board().legal_moves


def test_options_hold_for_good_or_for_one_search(fake):
    with fake() as engine:
        assert (engine.id, engine.options["hash"].max) == ({"name": "Fake", "author": "Nobody"}, 64)
        engine.configure({"Hash": 32, "Clear Hash": None})
        info = engine.analyse(Board(), Limit(depth=2), options={"hash": 8})
        assert engine.play(Board(), Limit(time=0.25), game="next").info == {}
        for wrong in [{"Hash": 65}, {"Hash": "much"}, {"Threads": 1}, {"Ponder": True}]:
            with pytest.raises(EngineError, match=next(iter(wrong))):
                engine.configure(wrong)
        with pytest.raises(EngineError, match="UCI_Chess960"):
            engine.play(Board(chess960=True), Limit(depth=1))
    assert (info["score"].black(), info["wdl"].black(), info["time"]) == (
        Cp(7),
        Wdl(997, 2, 1),
        1.5,
    )
    new_game = ["ucinewgame", "isready", "position startpos"]
    assert fake.heard()[:13] == [
        *["setoption name Hash value 32", "setoption name Clear Hash"],
        *["setoption name Hash value 8", *new_game, "go depth 2"],
        *["setoption name Hash value 32", *new_game, "go movetime 250", "stop"],
    ]


def test_expected_reply_is_a_ponder_hit(fake):
    with fake() as engine:
        board = Board()
        result = engine.play(board, Limit(depth=2), ponder=True, info=INFO_ALL)
        for move in result.info["pv"]:
            board.push(move)
        assert engine.play(board, Limit(depth=2), ponder=True).move.uci() == "g1f3"
    assert fake.heard()[5:8] == [
        "position startpos moves e2e4 e7e5",
        "go ponder depth 2",
        "ponderhit",
    ]


def test_board_whose_turn_was_set_is_sent_as_it_stands(fake):
    board = Board()
    board.push_san("Nf3")
    board.turn = tabiya.WHITE
    with fake() as engine:
        engine.play(board, Limit(depth=1))
    assert f"position fen {board.fen()}" in fake.heard()


@pytest.mark.parametrize(
    ("mood", "error", "words"),
    [
        ("dies", EngineTerminatedError, "out of luck"),
        ("cheats", EngineError, "e2e5"),
        ("silent", TimeoutError, "bestmove"),
    ],
)
def test_faulty_engine_raises(fake, mood, error, words):
    with fake(mood) as engine:
        if mood == "silent":
            engine.analysis(Board())
            engine.timeout = 0.1
        with pytest.raises(error, match=words):
            engine.play(Board(), Limit(depth=1))
    with pytest.raises(EngineTerminatedError):
        engine.ping()


def test_missing_program_is_a_missing_file(folder):
    with pytest.raises(FileNotFoundError):
        SimpleEngine.popen_uci(folder / "nothing")


def test_counts_in_a_limit_are_cut_to_whole_numbers(fake):
    with fake() as engine:
        engine.play(Board(), Limit(depth=3.7, nodes="50", time=0.0019, remaining_moves=-1))
    assert "go depth 3 nodes 50 movetime 2" in fake.heard()


def test_a_search_that_close_cuts_short_gives_no_result():
    with SimpleEngine.popen_uci(COMMAND, timeout=120) as engine:
        threading.Timer(0.5, engine.close).start()
        with pytest.raises(EngineTerminatedError):
            engine.analyse(Board(), Limit(depth=100))
