import _thread
import json
import os
import threading
from types import SimpleNamespace

import pytest
from support import in_forked_child, run

from tabiya import Board, IllegalMoveError, Move
from tabiya.engine import Engine, Limit, Mate, MateGiven

FOR_EVER = Limit(time=1_000_000)


def test_analysis_is_that_of_the_command():
    told = json.loads(run("analyse", "--depth", 6, "--json").stdout)
    info = Engine().analyse(Board(), Limit(depth=6))
    assert (info["pv"][0].uci(), info["nodes"]) == (told["bestmove"], told["nodes"])


def test_score_knows_its_side():
    info = Engine().analyse(Board("r3k3/8/8/8/8/8/5PPP/6K1 b - -"), Limit(mate=1))
    assert (info["score"].relative, info["score"].white()) == (Mate(1), Mate(-1))


def test_score_keeps_its_side_if_the_board_changes_meanwhile():
    board, engine = Board("r3k3/8/8/8/8/8/5PPP/6K1 b - -"), Engine()
    searcher = engine._searcher

    def search_as_another_thread_moves(*arguments):
        findings = searcher.search(*arguments)
        board.push_san("Kd7")
        return findings

    engine._searcher = SimpleNamespace(search=search_as_another_thread_moves)
    assert engine.analyse(board, Limit(mate=1))["score"].white() == Mate(-1)


def test_finished_game_has_no_move():
    board = Board("R5k1/5ppp/8/8/8/8/8/4K3 b - -")
    assert Engine().play(board, Limit(depth=3)).move is None
    assert Engine().analyse(board, Limit(depth=3))["score"].white() == MateGiven


def test_several_lines_come_best_first_from_the_moves_asked_for():
    moves = [Move.from_uci(text) for text in ("e2e4", "g2g4", "a2a3")]
    lines = Engine().analyse(Board(), Limit(depth=5), multipv=5, root_moves=moves)
    assert {line["pv"][0] for line in lines} == set(moves)
    scores = [line["score"].relative for line in lines]
    assert scores == sorted(scores, reverse=True)


def test_clock_of_the_mover_is_a_limit():
    board = Board.from_chess960_pos(7)
    assert Engine().play(board, Limit(white_clock=0.2, white_inc=0.01)).move in board.legal_moves
    with pytest.raises(ValueError, match="White's clock"):
        Engine().play(board, Limit(black_clock=1))


def test_level_follows_its_seed():
    def game(seed):
        engine, board = Engine(level=600, seed=seed), Board()
        for _ in range(12):
            board.push(engine.play(board, FOR_EVER).move)
        return board.move_stack

    assert game(1) == game(1) != game(2)


def test_search_lets_other_threads_run_and_answers_ctrl_c():
    engine = Engine()

    def interrupt_once_it_searches():
        while True:
            try:
                engine.configure({"Seed": 1})
            except RuntimeError:
                return _thread.interrupt_main()

    def search():
        while True:
            try:
                return engine.analyse(Board(), FOR_EVER)
            except RuntimeError:
                continue

    other = threading.Thread(target=interrupt_once_it_searches, daemon=True)
    other.start()
    with pytest.raises(KeyboardInterrupt):
        search()
    other.join()
    assert engine.analyse(Board(), Limit(depth=2))["depth"] == 2


@pytest.mark.parametrize(
    ("attempt", "error", "words"),
    [
        (lambda: Engine(level=50), ValueError, "level=50.*400"),
        (lambda: Engine(hash=1.5), TypeError, "hash must be a whole number"),
        (lambda: Engine(player="oracle"), ValueError, "classical"),
        (lambda: Engine(hash=2**25), ValueError, "memory"),
        (lambda: Engine().configure({"Hsah": 1}), ValueError, "try Hash"),
        (lambda: Engine().configure({"EvalFile": "no such.nnue"}), ValueError, "no such.nnue"),
        (lambda: Engine().play(Board(), Limit(time=float("nan"))), ValueError, "time"),
        (lambda: Engine().play(Board(), Limit(depth=0)), ValueError, "depth"),
        (lambda: Engine().play(Board(), 0.1), TypeError, "Limit"),
        (lambda: Engine().analyse(Board(), FOR_EVER, multipv=0), ValueError, "MultiPV"),
        (lambda: Engine().play(Board(), FOR_EVER, root_moves=[]), ValueError, "empty"),
        (lambda: Engine().play(Board(), FOR_EVER, root_moves=[Move(0, 1)]), IllegalMoveError, "a1"),
    ],
)
def test_wrong_argument_is_named(attempt, error, words):
    with pytest.raises(error, match=words):
        attempt()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only Unix forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_engine_with_threads_searches_in_a_forked_child():
    engine = Engine(threads=2)

    def depth():
        return engine.analyse(Board(), Limit(depth=4))["depth"]

    assert (depth(), in_forked_child(depth), depth()) == (4, 4, 4)
