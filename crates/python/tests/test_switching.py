"""What a program meets when it comes from python-chess, or from the first release."""

import copy
import io
import pickle
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import chess.variant
import pytest

import tabiya
from tabiya import Board, Move, engine, gaviota, pgn, svg


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_one_call_makes_chess_mean_tabiya():
    code = "import tabiya; tabiya.install_as_chess(); import chess.pgn; from chess.svg import Arrow"
    done = run(f"{code}; print(chess.Board is tabiya.Board, chess.pgn.__name__, Arrow(0, 1))")
    assert done.stdout == "True tabiya.pgn Ga1b1\n"
    assert "before" in run("import chess, tabiya; tabiya.install_as_chess()").stderr
    assert run("import tabiya as chess; print(chess.pgn.NAG_BLUNDER)").stdout == "4\n"


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: engine.SimpleEngine.popen_xboard("crafty"), "XBoard"),
        (lambda: engine.popen_uci, "asyncio"),
        (lambda: gaviota.open_tablebase, "Gaviota"),
    ],
)
def test_what_is_left_out_says_so(ask, words):
    with pytest.raises(NotImplementedError, match=words):
        ask()


def test_pickles_of_the_first_release_load():
    old = pickle.loads(Path(__file__).with_name("first_release.pickle").read_bytes())
    assert " ".join(map(str, old["board"].move_stack)) == "e2e4 c7c5 g1f3 d7d6 f1e2 0000 e1g1"
    assert old["board"].opening() == old["opening"]
    assert repr(old["shuffled"]) == "Board('1r2k2r/8/8/8/8/8/8/2KR3R b kq - 1 1', chess960=True)"
    game, first = old["game"], old["game"][0]
    assert (game.headers["White"], game.headers["Result"]) == ('A "B"', "1-0")
    assert (first.nags, first.clock(), first.eval().white()) == ({1}, 90, engine.Cp(20))
    assert first.comment.endswith(" word" * 30)
    assert (first[1].starting_comment, game.end().starting_comment) == ("Or", "Now")
    assert (old["move"].uci(), old["piece"].symbol(), old["sets"]) == ("a7a8q", "n", {5})
    assert old["outcome"].result() == "1-0"
    assert old["scores"] == [
        engine.PovScore(engine.Cp(-3), True),
        engine.Mate(-2),
        engine.MateGiven,
    ]
    assert old["limit"] == engine.Limit(depth=3)
    assert old["played"] == engine.PlayResult(Move(12, 28), None, {"depth": 1})


def test_flipping_the_turn_keeps_the_moves_and_en_passant():
    board = Board()
    stack, moves = board.move_stack, board.legal_moves
    board.push(move=Move.from_uci("e2e4"))
    board.turn = not board.turn
    assert (moves.count(), board.ep_square, len(stack)) == (30, tabiya.E3, 1)
    twin = pickle.loads(pickle.dumps(board))
    assert (twin.turn, twin.pop(), twin) == (tabiya.WHITE, board.pop(), Board())
    assert stack == []


class Counting(Board):
    def __init__(self, fen=tabiya.STARTING_FEN, *, name="?"):
        super().__init__(fen)
        self.name, self.pushes = name, 0

    def push(self, move):
        self.pushes += 1
        super().push(move)

    def generate_legal_moves(self, *masks):
        return filter(self.is_zeroing, super().generate_legal_moves(*masks))


def test_subclass_keeps_its_class_attributes_and_overrides():
    board = Counting(name="mine")
    board.push_san("e4")
    assert (board.pushes, board.legal_moves.count()) == (1, 16)
    assert {type(it) for it in (board.copy(), board.mirror(), Counting.empty())} == {Counting}
    twin = pickle.loads(pickle.dumps(board))
    assert (type(twin), twin.name, twin) == (Counting, "mine", board)


def test_own_move_can_be_changed_and_a_shared_one_says_how():
    shared = Board().legal_moves[0]
    with pytest.raises(AttributeError, match="copy"):
        shared.promotion = tabiya.QUEEN
    own = copy.copy(shared)
    own.promotion = tabiya.QUEEN
    assert (own.uci(), Board().legal_moves[0].uci()) == ("g1h3q", "g1h3")


def test_nodes_are_edited_in_place():
    game = pgn.read_game(io.StringIO("1. e4 (1. d4) (1. c4) e5 *"))
    del game.variations[1:]
    game[0].nags.add(pgn.NAG_GOOD_MOVE)
    game[0].variations.clear()
    assert (str(game.mainline()), list(game.mainline_moves())) == ("1. e4 $1", [Move(12, 28)])


def test_long_game_is_copied_without_recursion():
    end = pgn.read_game(io.StringIO("Nf3 Nf6 Ng1 Ng8 " * 500 + "{last}")).end()
    twin = copy.deepcopy(end)
    assert (twin.ply(), twin.comment, twin.game() is end.game()) == (2000, "last", False)


def test_main_line_goes_on_after_a_broken_variation(caplog):
    game = pgn.read_game(io.StringIO("1. e4 (1. d4 Ke7 (1... d5)) e5 2. Ke3 Nc6 *"))
    assert str(game).endswith("1. e4 ( 1. d4 ) 1... e5 *")
    assert [type(error) for error in game.errors] == [tabiya.IllegalMoveError] * 2
    assert "Ke3" in caplog.text


def test_offsets_of_a_file_from_windows_lead_back_to_its_games(folder):
    path = folder / "games.pgn"
    games = "".join(f'[White "Réti {it}"]\n\n1. e4 {{a\n\nb}} *\n\n' for it in range(5))
    path.write_text(games, encoding="utf-8-sig", newline="\r\n")
    with path.open(encoding="utf-8") as file:
        offsets = [(file.tell(), pgn.skip_game(file))[0] for _ in range(5)]
        for number in (3, 0):
            file.seek(offsets[number])
            assert pgn.read_game(file).headers["White"] == f"Réti {number}"


def test_second_reader_of_an_open_file_is_refused(many_games):
    with many_games.open() as file:
        next(pgn.read(file))
        with pytest.raises(ValueError, match="read_game"):
            pgn.read(file)
        file.seek(0)
        assert len(list(pgn.read(file))) == 1000
        assert list(pgn.read(file)) == []


def test_picture_marks_what_it_is_told_and_keeps_text_as_text():
    odd = '"><script>&'
    text = svg.board(
        Board(),
        orientation=tabiya.BLACK,
        lastmove=Move.from_uci("e2e4"),
        check=tabiya.A1,
        arrows=[(0, 9), svg.Arrow(5, 5, color=odd)],
        fill={tabiya.H8: "#ff000080"},
        style=f"</style>{odd}",
    )
    parts = {
        it.get("class", it.tag.partition("}")[2]): it for it in ElementTree.fromstring(text).iter()
    }
    assert {"square light lastmove e2", "square light lastmove e4", "arrow"} <= set(parts)
    assert (parts["check"].get("x"), parts["check"].get("y")) == ("330", "15")
    assert (parts["fill"].get("fill"), parts["fill"].get("opacity")) == ("#ff0000", "0.501961")
    assert (parts["circle"].get("stroke"), parts["style"].text) == (odd, f"</style>{odd}")


def test_flags_are_read_as_if_reads_them():
    board = Board(chess960=1)
    assert (board.chess960, Board(chess960=None).chess960) == (True, False)
    for san in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        board.push_san(san)
    assert [board.result(claim_draw=it) for it in (1, 0, None)] == ["1/2-1/2", "*", "*"]
    assert board.copy(stack=None).move_stack == []
    board.set_piece_at(tabiya.A3, tabiya.Piece.from_symbol("Q"), promoted=1)
    assert board.fen(shredder=1, promoted=1).endswith("/Q~7/PPPPPPPP/RNBQKBNR w HAha - 8 5")


def test_a_subclass_is_set_up_through_its_own_methods():
    class Noting(Board):
        def reset(self):
            super().reset()
            self.note = "reset"

        def clear(self):
            super().clear()
            self.note = "clear"

        def set_fen(self, fen):
            super().set_fen(fen)
            self.note = fen

    kings = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
    assert [it.note for it in (Noting(), Noting(None), Noting(kings))] == ["reset", "clear", kings]
    assert (Noting().fen(), Noting(kings).fen()) == (tabiya.STARTING_FEN, kings)


def test_listing_moves_runs_an_overriding_generator_once():
    class Counting(Board):
        calls = 0

        def generate_legal_moves(self):
            self.calls += 1
            return super().generate_legal_moves()

    board = Counting()
    assert (len(list(board.legal_moves)), board.calls) == (20, 1)
    assert len(tabiya.variant.HordeBoard().legal_moves) == 8


def test_views_of_a_board_can_be_copied():
    board = Board()
    moves, masks = copy.deepcopy([board.legal_moves, board.occupied_co])
    board.push_san("e4")
    assert Move.from_uci("e2e4") in moves
    assert masks == [0xFFFF << 48, 0xFFFF]


@pytest.mark.parametrize("name", ["Standard", "Crazyhouse", "Three-check"])
def test_the_transposition_key_is_python_chesss(name):
    ours, theirs = (it.find_variant(name)() for it in (tabiya.variant, chess.variant))
    for san in ["e4", "d5", "Bb5+", "c6", "e5", "f5", "exf6", "cxb5", "Ke2"]:
        for board in (ours, theirs):
            board.push_san(san)
        assert ours._transposition_key() == theirs._transposition_key()


def test_read_game_keeps_undecodable_bytes():
    raw = b'[White "R\xe9ti"]\n\n1. Nf3 { tr\xe8s \xe2\x99\x98 } *'
    game = pgn.read_game(io.TextIOWrapper(io.BytesIO(raw), "utf-8", "surrogateescape"))
    assert (game.headers["White"], game.next().comment) == ("R\udce9ti", "tr\udce8s \u2658")


def test_a_shallow_copy_of_a_node_is_another_node():
    game = pgn.Game.from_pgn("1. e4 { best } e5 *")
    assert copy.copy(game).variations is game.variations
    twin = copy.copy(game.next())
    twin.comment = "dubious"
    assert (game.next().comment, twin.parent, twin.next()) == ("best", game, game.end())


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_nodes_that_are_cut_off_or_refer_to_others_can_be_copied(clone):
    game = pgn.Game.from_pgn("1. e4 (1. d4 d5) e5 *")
    game.cursor, game.cut_off = game.end(), game[1]
    game.remove_variation(1)
    twin = clone(game)
    assert twin.cursor is twin.end() is not game.end()
    assert (twin.cut_off.parent, str(twin.cut_off), len(twin.variations)) == (twin, "1. d4 d5", 1)
    cursor = clone(game.cursor)
    assert cursor.game().cursor is cursor
    assert clone(game.cut_off.end()).san() == "d5"


def test_an_interruption_while_nodes_are_made_loses_no_moves(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    game = pgn.Game.from_pgn("1. e4 e5 *")
    with monkeypatch.context() as patch:
        patch.setattr(pgn.ChildNode, "__setattr__", interrupt, raising=False)
        with pytest.raises(KeyboardInterrupt):
            game.next()
    assert [node.san() for node in game.mainline()] == ["e4", "e5"]


def test_python_without_the_gil_is_refused():
    done = run("import sys; sys._is_gil_enabled = lambda: False; import tabiya")
    assert "ImportError: Tabiya needs the GIL" in done.stderr


def test_quotes_in_a_tag_are_written_as_valid_pgn():
    tag = '[White "a \\"b\\" c"]'
    text = f"{tag}\n\n1. e4 *"
    for game in [pgn.read_game(io.StringIO(text)), next(pgn.read(io.StringIO(text)))]:
        assert tag in str(game)
