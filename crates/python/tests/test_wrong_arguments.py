"""Whatever is passed, the answer is a value or an ordinary exception, and never a panic."""

import contextlib
import itertools

import numpy as np
import pytest

import tabiya
from tabiya import Board, Move, Piece, SquareSet
from tabiya.arrays import Positions
from tabiya.variant import CrazyhouseBoard

ODD = [
    *[None, True, -1, 0, 7, 63, 64, 2**31, 2**63 - 1, -(2**63), 2**70, 1.5, float("nan")],
    *["", "\0", "é♘", "\ud800", "a1a1", "e2e4k", "--", b"e4", [], [None], [-1], (1, "", 0, "e9")],
    *[slice(None, None, -(2**63)), np.zeros((2, 32), np.uint8), np.zeros(3), np.array([2**63])],
    *[Move.null(), Move(0, 63, 6), Move(4, 7), Move(12, 28), Piece(6, True), Board()],
]
REFUSALS = (TypeError, ValueError, LookupError, OverflowError, AttributeError)
OPERATORS = {"__getitem__", "__contains__", "__setstate__", "__eq__", "__and__", "__sub__"}
MAKERS = {
    "Board": lambda: Board("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 65535 32768"),
    "LegalMoves": lambda: Board().legal_moves,
    "Move": lambda: Move(0, 1),
    "Piece": lambda: Piece(1, True),
    "SquareSet": SquareSet,
    "Crazyhouse": lambda: CrazyhouseBoard("8/8/8/8/8/8/8/P6p[Nq] b KQkq a1 4294967295 4294967295"),
    "Positions": lambda: Positions([Board(), Board()]),
    "no Positions": lambda: Positions([]),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_no_call_panics(make):
    names = [name for name in dir(make()) if name[0] != "_" or name in OPERATORS]
    lists = [(), *zip(ODD), *itertools.product(ODD[:8], repeat=2)]
    refusals = 0
    for name, arguments in itertools.product([*names, "__class__"], lists):
        subject = make()
        # A panic is a `BaseException`, and so gets past these.
        try:
            repr(getattr(subject, name)(*arguments))
        except REFUSALS:
            refusals += 1
        with contextlib.suppress(*REFUSALS):
            setattr(subject, name, arguments[0] if arguments else None)
        assert repr(subject)
    assert refusals > len(lists)


def test_numbers_out_of_range_do_not_wrap_round():
    with pytest.raises(IndexError):
        Positions([Board()])[np.array([2**64 - 1], dtype="uint64")]
    for function in (tabiya.square_file, tabiya.square_rank, tabiya.square_mirror):
        with pytest.raises(ValueError, match="from 0 to 63"):
            function(64)
