import gzip

import numpy as np
import pandas as pd
import pytest
from support import run

import tabiya
from tabiya import pgn, tables
from tabiya.arrays import MOVES, Batch, Between, read_pgn, read_self_play

NAN, INF = float("nan"), float("inf")
LICHESS = """[WhiteElo "1500"]
[BlackElo "?"]
[Result "0-1"]

1. f3 { [%eval -0.5] [%clk 0:05:00] } 1... e5 { [%clk 1:04:59] } (1... d5 { [%eval 9] [%clk 0:00:01] })
2. g4 { [%eval #-1] [%clk 0:04:58.5] } 2... Qh4# 0-1

[WhiteElo "2000"]
[BlackElo "2100"]

1. e4 { [%clk 12:00:00] } -- *
"""


def whole(path, **options):
    return Batch.concatenate(read_pgn(path, **options))


def places(batch):
    return list(zip(batch.game.tolist(), batch.ply.tolist(), strict=True))


def zstandard(content):
    """A frame of one block that is stored as it is."""
    return b"\x28\xb5\x2f\xfd\x00\x38" + (len(content) << 3 | 1).to_bytes(3, "little") + content


@pytest.fixture
def lichess(folder):
    path = folder / "month.pgn.zst"
    path.write_bytes(zstandard(LICHESS.encode()))
    return path


def test_each_position_gets_what_its_game_says(lichess):
    batch = whole(lichess)
    assert [MOVES[index].uci() for index in batch.move[:5]] == [
        "f2f3",
        "e7e5",
        "g2g4",
        "d8h4",
        "e2e4",
    ]
    assert batch.move[5] == -1
    expected = {
        "game": [1, 1, 1, 1, 2, 2],
        "ply": [0, 1, 2, 3, 0, 1],
        "result": [0, 0, 0, 0, NAN, NAN],
        "white_elo": [1500, 1500, 1500, 1500, 2000, 2000],
        "black_elo": [NAN, NAN, NAN, NAN, 2100, 2100],
        "clock": [300, 3899, 298.5, NAN, 43200, NAN],
        "eval": [NAN, -50, NAN, -INF, NAN, NAN],
        "mate": [0, 0, 0, -1, 0, 0],
    }
    np.testing.assert_equal({name: getattr(batch, name) for name in expected}, expected)
    assert places(whole(lichess, only_evaluated=True)) == [(1, 1), (1, 3)]


def test_clocks_and_evaluations_are_those_of_the_tree(folder):
    scores = ["0.29", "-0.07", "12.3", "-150.55", "3", "1.005", "#4", "#-12", "#-0", "0.3,18", ".5"]
    clocks = [
        "0:00:07",
        "9:59:59",
        "10:00:00",
        "1:30",
        "0:00:01.5",
        "0:0x:00",
        "0:0;:00",
        "?:00:00",
    ]
    firsts = ["", "good", *(f"[%eval {score}]" for score in scores)]
    comments = [f"{first} [%clk {clock}]".strip() for first in firsts for clock in clocks] + firsts
    path = folder / "comments.pgn"
    path.write_text("".join(f"1. e4 {{ {comment} }} e5 *\n" for comment in comments))
    batch, nodes = whole(path), [game.next() for game in pgn.read(path)]
    scores = [node.eval() and node.eval().white() for node in nodes]
    np.testing.assert_equal(batch.clock[::2], [node.clock() or NAN for node in nodes])
    assert batch.mate[1::2].tolist() == [score and score.mate() or 0 for score in scores]
    evals = [NAN if it is None else it.score() or it.mate() * INF for it in scores]
    np.testing.assert_equal(batch.eval[1::2], evals)


def test_oriented_batch_is_from_the_side_of_the_mover(lichess):
    mating = whole(lichess).oriented()[[3, 5]]
    assert mating.positions[0].san(MOVES[mating.move[0]]) == "Qh5#"
    assert (mating.result[0], mating.eval[0], mating.mate[0]) == (1, INF, 1)
    assert (mating.white_elo[1], mating.move[1]) == (2100, -1)


def test_positions_are_those_of_the_games(many_games):
    nodes = [node for game in pgn.read(many_games) for node in game.mainline()]
    batch = whole(many_games, threads=3)
    assert batch.move.tolist() == [node.move.index for node in nodes]
    assert list(batch.positions[::97]) == [node.parent.board() for node in nodes[::97]]


def test_every_batch_but_the_last_is_full(many_games):
    *sizes, last = map(len, read_pgn(many_games, batch_size=50, sample_games=0.05))
    assert set(sizes) == {50}
    assert 0 < last <= 50


def test_sample_depends_on_the_seed_alone(many_games):
    shares = {"sample_games": 0.5, "sample_positions": 0.1}
    sample = places(whole(many_games, seed=1, threads=1, **shares))
    assert 0.04 < len(sample) / len(whole(many_games)) < 0.06
    assert places(whole(many_games, seed=1, threads=4, batch_size=77, **shares)) == sample
    assert places(whole(many_games, seed=2, **shares)) != sample
    strong = whole(many_games, seed=1, where={"WhiteElo": Between(1501)}, **shares)
    assert places(strong) == [place for place in sample if place[0] > 500]


def test_shards_divide_the_games(many_games):
    shards = [places(whole(many_games, shard=(place, 3))) for place in range(3)]
    assert sorted(place for shard in shards for place in shard) == places(whole(many_games))


def test_quiet_positions_have_no_check_capture_or_promotion(many_games):
    batch = whole(many_games, sample_games=0.02)
    pairs = zip(batch.positions, (MOVES[index] for index in batch.move), strict=True)
    is_quiet = [not (b.is_check() or b.is_capture(m) or m.promotion) for b, m in pairs]
    assert places(whole(many_games, sample_games=0.02, only_quiet=True)) == places(batch[is_quiet])


def test_broken_game_gives_no_positions(folder):
    path = folder / "broken.pgn"
    path.write_text("1. e4 *\n1. d4 d5 2. Ke3 *\n1. c4 *\n")
    with pytest.warns(tabiya.InputWarning, match="broken.pgn:2: game 2"):
        assert whole(path).game.tolist() == [1, 3]
    batches = read_pgn(path, errors="raise")
    assert next(batches).game.tolist() == [1]
    with pytest.raises(tabiya.PgnError):
        next(batches)


def test_reading_goes_on_after_an_exception_of_the_caller(folder):
    path = folder / "broken.pgn"
    path.write_text("1. Ke3 *\n1. c4 *\n")
    batches = read_pgn(path)
    # The tests' filters turn this warning into an exception, which then acts as Ctrl-C would.
    with pytest.raises(tabiya.InputWarning):
        next(batches)
    assert next(batches).game.tolist() == [2]


def test_file_that_is_cut_short_gives_its_games_and_then_an_error(folder, many_games):
    path = folder / "cut.pgn.gz"
    path.write_bytes(gzip.compress(many_games.read_bytes())[:20_000])
    batches = read_pgn(path, errors="ignore")
    assert len(next(batches)) > 1000
    with pytest.raises(OSError, match="cut short"):
        list(batches)
    with pytest.raises(OSError, match="cut short"):
        tables.read_games(path)


@pytest.mark.parametrize(
    "options",
    [{"batch_size": 0}, {"threads": 10**6}, {"sample_games": 2}, {"sample_positions": NAN}]
    + [{"seed": -1}, {"shard": (2, 2)}, {"errors": "shrug"}, {"where": {"A": Between(1, "x")}}],
    ids=str,
)
def test_wrong_option_is_named_before_reading(lichess, options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        read_pgn(lichess, **options)


def test_self_play_games_are_read(folder, lichess):
    path = folder / "self.games"
    run("train", "data", "--out", path, "--positions", 1500, "--nodes", 200, "--seed", 1)
    batch = Batch.concatenate(read_self_play(path))
    assert len(batch) >= 1500
    assert batch.positions.legal_masks()[np.arange(len(batch)), batch.move].all()
    is_estimate = np.isfinite(batch.eval)
    assert np.corrcoef(batch.eval[is_estimate], batch.positions.evaluate()[is_estimate])[0, 1] > 0.5
    assert (np.sign(batch.mate[~is_estimate]) == np.sign(batch.eval[~is_estimate])).all()
    path.write_bytes(path.read_bytes()[:-3])
    with pytest.warns(tabiya.InputWarning, match="cut short"):
        assert Batch.concatenate(read_self_play(path)).game.max() == batch.game.max() - 1
    with pytest.raises(ValueError, match="not a file of self-play games"):
        next(read_self_play(lichess))


def test_table_has_a_typed_column_for_each_tag(lichess):
    table = tables.read_games(lichess, moves=True)
    assert list(table) == ["WhiteElo", "BlackElo", "Result", "plies", "moves"]
    assert table.loc[1].tolist() == [1500, pd.NA, "0-1", 4, "f2f3 e7e5 g2g4 d8h4"]
    assert table["Result"].isna().tolist() == [False, True]
    assert (table["BlackElo"].dtype, table["Result"].dtype) == ("Int32", "category")


def test_table_ignores_the_case_of_tags_and_loses_none(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text('[White "A"]\n[plies "many"]\n\n1. e4 *\n\n[white "B"]\n\n1. d4 *\n')
    table = tables.read_games(path)
    assert table["White"].tolist() == ["A", "B"]
    assert table.iloc[0][["plies_tag", "plies"]].tolist() == ["many", 1]
    assert tables.read_games(path, tags=["White", "WHITE"])["WHITE"].tolist() == ["A", "B"]


def test_table_in_parts_is_the_same_table(many_games):
    options = {"tags": ["WhiteElo", "BlackElo"], "sample_games": 0.5}
    table = tables.read_games(many_games, **options)
    assert table.equals(pd.concat(tables.iter_games(many_games, batch_size=100, **options)))
    assert (table["WhiteElo"] == table.index + 1000).all()
    assert table.index.tolist() == np.unique(whole(many_games, sample_games=0.5).game).tolist()


def test_table_of_no_games_has_its_columns(lichess):
    table = tables.read_games(lichess, tags=["White", "WhiteElo"], where={"WhiteElo": 1})
    assert table.shape == (0, 3)
