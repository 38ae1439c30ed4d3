import gzip
import io
import os
import pickle

import pytest
from support import in_forked_child

import tabiya
from tabiya import Move, pgn
from tabiya.arrays import read_pgn
from tabiya.engine import Cp, Mate
from tabiya.pgn import Between, Containing, Game

ANNOTATED = """[White "Réti"]

1. Nf3! {flexible [%clk 0:01:30] [%eval 0.2]} d5 ({Or} 1... Nf6 {[%eval #-3]}) 2. c4 1-0
"""
ONE_BROKEN = '[Round "1"]\n1. e4 *\n[Round "2"]\n1. Ke2 *\n[Round "3"]\n1. d4 *\n'


def rounds(games):
    return [game.headers["Round"] for game in games]


def test_nodes_give_their_annotations_and_variations():
    game = Game.from_pgn(ANNOTATED)
    first = game.next()
    assert (first.san(), first.nags, first.clock()) == ("Nf3", {1}, 90)
    assert first.comment == "flexible [%clk 0:01:30] [%eval 0.2]"
    assert first.eval().white() == Cp(20)
    main, other = first.variations
    assert (other.starting_comment, other.eval().white()) == ("Or", Mate(-3))
    assert main.parent.parent == game == other.game()
    assert game.end().board().move_stack == game.mainline_moves()


def test_built_game_is_written_and_read_back():
    game = Game()
    game.headers["White"] = 'A "B"'
    game.add_variation(Move.from_uci("d2d4"))
    node = game.add_main_variation(Move.from_uci("e2e4"), comment="best")
    node.nags = {1}
    node.set_clock(61.5)
    assert str(game).endswith("1. e4 $1 { best [%clk 0:01:01.5] } ( 1. d4 ) *")
    twin = pickle.loads(pickle.dumps(game))
    assert (str(twin), twin.headers) == (str(game), game.headers)
    node.add_variation(Move.from_uci("e2e4"))
    with pytest.raises(tabiya.IllegalMoveError):
        str(game)


@pytest.mark.parametrize(
    "content",
    [ANNOTATED.encode(name) for name in ("utf-8-sig", "utf-16", "latin-1")]
    + [gzip.compress(ANNOTATED.encode(), mtime=0)],
    ids=["mark", "utf-16", "latin-1", "gzip"],
)
def test_paths_and_files_give_the_same_game(folder, content):
    path = folder / "games"
    path.write_bytes(content)
    for source in (path, str(path), io.BytesIO(content), io.StringIO(ANNOTATED)):
        assert [str(game) for game in pgn.read(source)] == [str(Game.from_pgn(ANNOTATED))]


def test_reading_does_not_wait_for_the_end_of_the_input():
    class Endless:
        def read(self, size):
            return "1. e4 e5 1-0\n" * 100

    assert len(next(pgn.read(Endless())).mainline()) == 2


def test_broken_game_is_skipped_with_a_warning_that_gives_its_place():
    with pytest.warns(tabiya.InputWarning, match='PGN:4: game 2, move 1: "Ke2" is illegal'):
        assert rounds(pgn.read(io.StringIO(ONE_BROKEN))) == ["1", "3"]
    assert rounds(pgn.read(io.StringIO(ONE_BROKEN), errors="ignore")) == ["1", "3"]


def test_reading_goes_on_after_a_raised_error():
    games = pgn.read(io.StringIO(ONE_BROKEN), errors="raise")
    next(games)
    with pytest.raises(tabiya.PgnError, match="game 2"):
        next(games)
    assert rounds(games) == ["3"]


def test_many_faults_give_few_warnings():
    with pytest.warns(tabiya.InputWarning) as caught:
        assert len(list(pgn.read(io.StringIO(ONE_BROKEN * 100)))) == 200
    assert len(caught) == 21
    assert "80 more" in str(caught[-1].message)


def test_moves_of_games_that_are_filtered_out_are_never_parsed():
    games = pgn.read(io.StringIO(ONE_BROKEN), where={"Round": [1, "3"]}, errors="raise")
    assert rounds(games) == ["1", "3"]


@pytest.mark.parametrize(
    ("where", "count"),
    [
        ({"WhiteElo": Between(1991)}, 10),
        ({"whiteelo": Between(0, 1010.5), "Event": Containing("Blitz")}, 5),
        ({"Event": Between("Rated Bu", "Rated C"), "WhiteElo": range(1001, 1007)}, 3),
        ({"Event": Between(0, float("inf"))}, 0),
    ],
)
def test_filters_on_tags(many_games, where, count):
    assert len(list(pgn.read(many_games, where=where))) == count


def test_filter_that_can_choose_nothing_is_pointed_out(many_games):
    for read in (pgn.read, read_pgn):
        with pytest.warns(tabiya.InputWarning, match='none has the tag "WhiteRating"'):
            assert list(read(many_games, where={"WhiteRating": Between()})) == []
    for bounds in [(2000, 1000.5), ("2025", "2024")]:
        with pytest.raises(ValueError, match="lower bound first"):
            Between(*bounds)


def test_faulty_sources_are_named(folder):
    with pytest.raises(FileNotFoundError, match="nothing.pgn"):
        pgn.read(folder / "nothing.pgn")
    with pytest.raises(ValueError, match="ZIP"):
        pgn.read(io.BytesIO(b"PK\x03\x04..."))
    with pytest.raises(ValueError, match="StringIO"):
        pgn.read(ANNOTATED)


def test_exception_of_a_file_object_comes_back_as_it_was():
    class Failing(io.StringIO):
        def read(self, size):
            return super().read(size) or {}["unplugged"]

    for text in ("", "1. e4 e5 2. Nf3"):
        with pytest.raises(KeyError, match="unplugged"):
            list(pgn.read(Failing(text)))


def test_failed_input_is_never_taken_for_its_end():
    games = pgn.read(io.BytesIO(gzip.compress(b"1. e4 e5 *\n" * 50)[:-9]))
    for _ in range(2):
        with pytest.raises(OSError):
            list(games)


def test_variations_are_added_promoted_and_removed():
    game, (e4, e5, d4) = Game(), map(Move.from_uci, ["e2e4", "e7e5", "d2d4"])
    assert game.add_line([e4, e5]).san() == "e5"
    other = game.add_variation(d4)
    assert game.variations == [game.variation(e4), game.variation(1)]
    game.promote_to_main(other)
    assert str(game).endswith("1. d4 ( 1. e4 e5 ) *")
    game.remove_variation(e4)
    assert str(game).endswith("1. d4 *")
    for absent in (e4, e5, 1, game, Game().add_variation(d4)):
        with pytest.raises(LookupError):
            game.remove_variation(absent)


def test_fen_header_sets_the_start():
    game = Game()
    game.headers["FEN"] = "4k3/8/8/8/8/8/8/R3K3 b - - 0 9"
    game.add_variation(Move.from_uci("e8d8"))
    assert str(game).endswith("9... Kd8 *")


def test_start_is_found_in_every_dialect_that_is_read():
    game = Game.from_pgn('[Variant "Odds"]\n[fen "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ra8+ *')
    assert (game.headers["Variant"], game.end().board().is_check()) == ("Odds", True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only Unix forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_forked_child_takes_no_games_from_its_parent(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(f"1. e4 {{{'x' * 50_000}}} *\n\n" * 100)
    with path.open("rb") as file:
        for source, childs_share in [(path, 99), (file, 255)]:
            games = pgn.read(source)
            next(games)
            assert in_forked_child(lambda games=games: len(list(games))) == childs_share
            assert len(list(games)) == 99
