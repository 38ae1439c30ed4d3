import copy
import pickle
import random
from xml.etree import ElementTree

import pytest
from support import random_board

import tabiya
from tabiya import Board, Move, SquareSet, svg
from tabiya.arrays import Positions
from tabiya.engine import Engine, Limit

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def played(moves):
    board = Board()
    for san in moves.split():
        board.push_san(san)
    return board


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("hello", tabiya.InvalidMoveError, "not a move"),
        ("Ke5", tabiya.IllegalMoveError, "no king can move to e5"),
        ("Neg3", tabiya.AmbiguousMoveError, "N2g3 or N4g3"),
        ("x" * 1_000_000, tabiya.InvalidMoveError, "not a move"),
    ],
    ids=["invalid", "illegal", "ambiguous", "huge"],
)
def test_refused_move_names_its_cause_and_changes_nothing(text, error, words):
    board = Board("4k3/8/8/8/4N3/8/4N3/K7 w - -")
    with pytest.raises(error, match=words) as caught:
        board.push_san(text)
    assert isinstance(caught.value, ValueError)
    assert len(str(caught.value)) < 200
    assert board.move_stack == []


def test_push_refuses_an_illegal_move():
    with pytest.raises(tabiya.IllegalMoveError, match="no pawn can move to e5"):
        Board().push(Move.from_uci("e2e5"))


def test_null_move_passes_even_in_check():
    board = Board()
    board.push(Move.null())
    assert board.turn == tabiya.BLACK
    assert not board.pop()
    assert played("e4 f5 Qh5 --").was_into_check()


def test_pop_restores_every_earlier_position():
    board = random_board(4)
    replay = board.root()
    fens = []
    for move in board.move_stack:
        fens.append(replay.fen())
        replay.push(move)
    while fens:
        board.pop()
        assert board.fen() == fens.pop()
    with pytest.raises(IndexError):
        board.pop()


def test_castling_is_written_by_the_rules_of_the_board():
    assert Board(CASTLING).parse_uci("e1h1").uci() == "e1g1"
    shuffled = Board(CASTLING, chess960=True)
    assert shuffled.parse_san("O-O").uci() == "e1h1"
    assert Move.from_uci("e1g1") not in shuffled.legal_moves
    with pytest.raises(tabiya.IllegalMoveError, match="onto its rook"):
        shuffled.push(Move.from_uci("e1g1"))


def test_find_move_queens_by_default():
    board = Board("8/P7/8/8/8/8/8/K1k5 w - - 0 1")
    assert board.find_move(tabiya.A7, tabiya.A8).uci() == "a7a8q"
    assert board.find_move(tabiya.A7, tabiya.A8, tabiya.ROOK).uci() == "a7a8r"


def test_unplayable_board_is_refused_only_where_a_game_is_needed():
    board = Board("6k1/5ppp/8/8/8/8/8/R7 w - - 0 1")
    assert (board.status(), board.legal_moves.count()) == (tabiya.STATUS_NO_WHITE_KING, 14)
    for need in (
        Board.key,
        lambda it: Positions([it]),
        lambda it: Engine().play(it, Limit(depth=1)),
    ):
        with pytest.raises(tabiya.InvalidFenError, match="White has no king"):
            need(board)


@pytest.mark.parametrize(
    ("fen", "words"),
    [("8/8", "8 ranks, not 2"), ("8/8/8/8/8/8/8/9", "'9'"), ("8/8/8/8/8/8/7/8", "rank 2 has 7")],
)
def test_unreadable_fen_names_its_fault_and_changes_nothing(fen, words):
    board = played("e4")
    with pytest.raises(tabiya.InvalidFenError, match=words):
        board.set_fen(fen)
    assert board == played("e4")


def test_copies_are_independent_and_keep_the_moves_asked_for():
    board = played("e4 e5 Nf3")
    for twin in (board.copy(), copy.copy(board), copy.deepcopy(board)):
        assert twin == board
        twin.pop()
        assert twin != board
    assert board.copy(stack=False).move_stack == []
    assert board.copy(stack=2).move_stack == board.move_stack[1:]


@pytest.mark.parametrize("seed", range(40))
def test_pickled_board_keeps_its_rules_and_moves(seed):
    board = random_board(seed)
    twin = pickle.loads(pickle.dumps(board))
    assert (twin, twin.chess960, twin.move_stack) == (board, board.chess960, board.move_stack)


def test_pickle_of_another_version_is_refused():
    with pytest.raises(ValueError, match="format version 3"):
        Board().__setstate__((3, "something new"))


def test_small_values_pickle_and_hash():
    board = played("e4 c5")
    values = [board.peek(), board.piece_at(0), board.checkers(), board.opening()]
    values.append(played("f3 e5 g4 Qh4").outcome())
    assert set(pickle.loads(pickle.dumps(values))) == set(values)


def test_legal_moves_are_a_sequence():
    moves = Board().legal_moves
    assert len(moves) == moves.count() == len(set(moves)) == 20
    assert moves[-1] == list(moves)[19]
    assert random.Random(1).choice(moves) in moves
    assert not played("f3 e5 g4 Qh4").legal_moves


def test_opening_keeps_its_name_after_known_paths():
    assert str(played("e4 e5 Nf3 Nc6 Bb5 h5 Rg1").opening()) == "C60 Ruy Lopez"
    assert Board().opening() is None


def test_variation_is_numbered():
    assert played("e4").variation_san(played("e4 e5 Nf3").move_stack[1:]) == "1...e5 2. Nf3"


def test_square_sets_combine():
    corners = SquareSet([tabiya.A1, tabiya.H8])
    assert list(corners & Board().pieces(tabiya.ROOK, tabiya.WHITE)) == [tabiya.A1]
    assert (len(~corners), int(corners - 1), list(corners ^ [0, 1])) == (62, 1 << 63, [1, 63])


def test_notebooks_get_a_picture_with_every_piece():
    board = played("e4 d5 exd5")
    drawn = ElementTree.fromstring(board._repr_svg_()).iterfind(".//{*}path")
    names = [path.get("class") for path in drawn]
    assert (len(names), names.count("black pawn"), names.count("white pawn")) == (31, 7, 8)
    assert svg.board(board, orientation=tabiya.BLACK) != board._repr_svg_()


def test_colours_may_be_numbers():
    assert (Board().king(1), Board().king(0)) == (4, 60)
    with pytest.raises(ValueError, match="WHITE and BLACK"):
        Board().king(2)
