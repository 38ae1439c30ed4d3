"""Review, prediction, and the tables of moves and of the library."""

import datetime
import json

import numpy as np
import pandas as pd
import pytest
from support import run

import tabiya
from tabiya import Board, pgn, tables
from tabiya.engine import Mate

GAMES = """[White "Tal"]\n[Black "Réti"]\n[Date "1960.03.15"]\n[WhiteElo "2700"]

{[%eval 0.2]} 1. e4 {[%eval 0.3] [%clk 0:01:00]} (1. d4 {[%eval 9]}) e5 2. Bc4 Nc6 3. Qh5
{[%eval -0.4]} Nf6 {[%eval #1]} 4. Qxf7# 1-0

[White "Réti"]\n[Black "Réti"]\n[Date "1924.??.??"]\n\n1. Nf3 *

[White "Euwe"]\n[Black "Alekhine"]\n[Date "????.??.??"]\n\n1. d4 *
"""


@pytest.fixture
def path(folder):
    (folder / "games.pgn").write_text(GAMES, encoding="utf-8")
    return folder / "games.pgn"


def test_review_is_that_of_the_command(path):
    review = tabiya.review(next(pgn.read(path)), nodes=2000)
    printed = json.loads(
        run("review", path, "--json", "--nodes", 2000, "--games", 1, encoding="utf-8").stdout
    )[0]
    assert [it.judgement for it in review.moves] == [it["judgement"] for it in printed["moves"]]
    assert review.accuracy[tabiya.BLACK] == printed["accuracy"]["black"]
    blunder = review.moves[5]
    assert (blunder.san, blunder.judgement, blunder.eval.white()) == ("Nf6", "blunder", Mate(1))
    assert pgn.NAG_BLUNDER in review.annotated.mainline()[5].nags


def test_prediction_is_that_of_the_command():
    board = Board()
    board.push_san("e4")
    printed = json.loads(run("predict", "--level", 1200, "--json", "e4").stdout)["moves"]
    ours = {move.uci(): share for move, share in tabiya.predict(board, 1200).items()}
    assert ours == pytest.approx({it["uci"]: it["probability"] for it in printed})
    with pytest.raises(ValueError, match="level must be from"):
        tabiya.predict(board, 5)


def test_each_move_has_the_evaluation_before_and_after_it(path):
    moves = tables.read_moves(path, fens=True)
    first = moves[moves["game"] == 1]
    assert " ".join(first["san"]) == "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"
    nan, mate = np.nan, np.inf
    np.testing.assert_array_equal(first["eval_before"], [20, 30, nan, nan, nan, -40, mate])
    np.testing.assert_array_equal(first["eval_after"], [30, nan, nan, nan, -40, mate, nan])
    assert moves.loc[0, ["color", "clock", "fen"]].tolist() == [True, 60, tabiya.STARTING_FEN]
    assert (moves.loc[5, "mate_after"], len(moves)) == (1, 9)
    assert list(tables.read_moves(path, where={"White": "?"}, fens=True)) == list(moves)


def test_names_compare_as_text_and_dates_as_dates(path):
    games = tables.read_games(path)
    assert (games["White"] == games["Black"]).tolist() == [False, True, False]
    assert (games["White"] < "S").tolist() == [False, True, True]
    assert games["Date"].tolist() == [pd.Timestamp(1960, 3, 15), pd.Timestamp(1924, 1, 1), pd.NaT]
    since = {"Date": pgn.Between(datetime.date(1960, 3, 15), datetime.date(1961, 1, 1))}
    assert tables.read_games(path, where=since).index.tolist() == [1]


def test_library_is_a_table(path, folder):
    library = folder / "library.sqlite"
    with pytest.raises(ValueError, match="there is no library"):
        tables.read_library(library)
    run("library", "import", path, "--library", library)
    games = tables.read_library(library)
    assert games["White"].tolist() == ["Tal", "Réti", "Euwe"]
    assert games.iloc[0][["WhiteElo", "Date", "plies"]].tolist() == [
        2700,
        pd.Timestamp(1960, 3, 15),
        7,
    ]
    board = Board()
    board.push_san("Nf3")
    assert tables.read_library(library, player="Réti", board=board)["plies"].tolist() == [1]
    assert tables.read_library(library, words="-nobody").shape == (0, games.shape[1])


def test_a_table_of_reviewed_moves_keeps_the_scores():
    moves = tabiya.review(pgn.Game.from_pgn("1. f3 e5 2. g4 *"), nodes=1000).moves
    assert pd.DataFrame(moves)["eval"].iloc[-1].white().mate() == -1
