import hashlib
import json
import pickle

import numpy as np
import pytest
from support import random_board, run

import tabiya
from tabiya import Board
from tabiya.arrays import MIRRORED_MOVES, MOVES, Positions

BOARDS = [random_board(seed, plies=seed) for seed in range(200)]
BOARDS += [
    Board("qqq1k2n/rrr4n/bbb4n/8/8/NNN5/BBB1RRR1/QQQ1K3 b - - 0 1"),
    Board("4k3/8/8/8/8/8/8/N3K3 w - - 0 1"),
    Board("r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w Kq d6 0 1"),
    Board("r3k2r/1P6/8/8/8/8/6p1/R3K2R b KQkq - 0 1", chess960=True),
]
POSITIONS = Positions(BOARDS)


def test_move_index_is_alphabetical_and_never_changes():
    texts = [move.uci() for move in MOVES]
    assert texts == sorted(set(texts))
    assert [move.index for move in MOVES] == list(range(1968))
    assert hashlib.sha256(" ".join(texts).encode()).hexdigest()[:16] == "41536cd09f4af130"
    assert tabiya.Move.null().index is tabiya.Move.from_uci("e2e4q").index is None
    assert (MIRRORED_MOVES[MIRRORED_MOVES] == np.arange(1968)).all()


def test_bitboards_and_planes_hold_each_piece_in_its_place():
    for board, masks, planes in zip(BOARDS, POSITIONS.bitboards(), POSITIONS.planes(), strict=True):
        expected = np.zeros((12, 8, 8), np.uint8)
        for square, piece in board.piece_map().items():
            expected["PNBRQKpnbrqk".index(piece.symbol()), square // 8, square % 8] = 1
        assert (planes == expected).all()
        kinds = [(kind, color) for color in tabiya.COLORS for kind in tabiya.PIECE_TYPES]
        assert masks.tolist() == [board.pieces_mask(*kind) for kind in kinds]


def test_state_planes_hold_turn_castling_and_en_passant():
    state = POSITIONS.planes(state=True)[-2, 12:]
    assert state.sum(axis=(1, 2)).tolist() == [64, 64, 0, 0, 64, 1]
    assert state[5, 5, 3] == 1


def test_masks_hold_exactly_the_legal_moves():
    for board, mask in zip(BOARDS, POSITIONS.legal_masks(), strict=True):
        assert {MOVES[index] for index in np.flatnonzero(mask)} == set(board.legal_moves)


def test_oriented_positions_have_the_mirrored_moves():
    black = POSITIONS[~POSITIONS.turns()]
    assert black.oriented().turns().all()
    assert (black.oriented().legal_masks() == black.legal_masks()[:, MIRRORED_MOVES]).all()


def test_evaluation_is_that_of_the_command():
    for board in BOARDS[21:23]:
        told = json.loads(run("eval", "--json", "--fen", board.fen()).stdout)
        assert Positions([board]).evaluate().tolist() == [told["network"]]
        assert Positions([board]).evaluate(classical=True).tolist() == [told["total"]]


def test_batch_that_is_shared_among_threads_keeps_its_order():
    fens = [board.fen() for board in BOARDS if not board.chess960]
    many = Positions(fens * 1000)
    assert (many.keys() == np.tile(Positions(fens).keys(), 1000)).all()
    assert many[-len(fens) :].fens() == fens


def test_indexing_follows_numpy():
    numbers = np.arange(len(BOARDS))
    for index in (slice(5, 1, -2), [3, -1, 3], numbers % 3 == 0, numbers.astype(np.uint8), []):
        assert list(POSITIONS[index]) == [BOARDS[number] for number in numbers[index]]
    assert POSITIONS[np.int64(-1)] == BOARDS[-1]
    with pytest.raises(IndexError):
        POSITIONS[[len(BOARDS)]]


def test_no_positions_give_empty_arrays():
    assert Positions([]).planes().shape == (0, 12, 8, 8)


def test_packed_and_pickled_positions_come_back_and_carry_a_version():
    assert list(pickle.loads(pickle.dumps(POSITIONS))) == BOARDS
    packed = POSITIONS.pack()
    packed[7, -1] = 9
    with pytest.raises(ValueError, match="row 7.*version 9"):
        Positions.unpack(packed)


def test_faulty_fen_is_named_by_its_place():
    with pytest.raises(tabiya.InvalidFenError, match="item 1: .*8 ranks"):
        Positions([tabiya.STARTING_FEN, "8/8"])
    with pytest.warns(tabiya.InputWarning, match="item 0.*2 repaired"):
        Positions(["4k3/8/8/8/8/8/8/R3K3 w KQ - 0 1"] * 2)
