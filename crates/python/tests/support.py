"""What several test files share."""

import os
import random
import subprocess
import sys

import tabiya
from tabiya.pgn import Game

COMMAND = [sys.executable, "-m", "tabiya"]


def run(*arguments, **options):
    """The finished `tabiya` command, which must succeed unless `check` is false."""
    options.setdefault("check", True)
    words = [*COMMAND, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=300, **options)  # noqa: PLW1510


def random_board(seed, plies=80):
    """A game of random moves; Chess960 for one seed in four."""
    dice = random.Random(seed)
    board = tabiya.Board() if seed % 4 else tabiya.Board.from_chess960_pos(dice.randrange(960))
    while len(board.move_stack) < plies and not board.is_game_over():
        board.push(dice.choice(board.legal_moves))
    return board


def random_pgn(count):
    """Games in which White's rating is 1000 plus the game's number."""
    games = [Game.from_board(random_board(number)) for number in range(1, count + 1)]
    for number, game in enumerate(games, 1):
        game.headers["WhiteElo"] = str(1000 + number)
        game.headers["Event"] = "Rated Blitz game" if number % 2 else "Rated Bullet game"
    return "".join(f"{game}\n\n" for game in games)


def in_forked_child(work):
    """The small number that `work` gives there, or 255 for a RuntimeError."""
    child = os.fork()
    if child == 0:
        try:
            os._exit(work())
        except RuntimeError:
            os._exit(255)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
