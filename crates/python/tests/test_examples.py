import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tabiya import Board
from tabiya.pgn import Game

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize(
    "name", ["tabiya", "tabiya.arrays", "tabiya.engine", "tabiya.pgn", "tabiya.variant"]
)
def test_docstring_examples_hold(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert (failed, attempted > 0) == (0, True)


def test_training_example_learns_a_habit(folder):
    board = Board()
    for _ in range(30):
        board.push(max(board.legal_moves, key=lambda move: (move.to_square * 37 % 64, str(move))))
    path = folder / "habit.pgn"
    path.write_text(f"{Game.from_board(board)}\n\n" * 500)
    words = [sys.executable, EXAMPLES / "train_policy.py", path]
    output = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    guessed, chance = map(float, re.findall(r"([\d.]+)%", output)[-2:])
    assert guessed > 3 * chance


def test_examples_of_the_manual_hold():
    manual = Path(__file__).parents[3] / "docs" / "python.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
