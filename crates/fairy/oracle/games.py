"""Seeded random games from the crate's `random_games` example."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import NotRequired, TypedDict

CRATE = Path(__file__).resolve().parent.parent


class Turn(TypedDict):
    """A position, and the move chosen in it unless it is the last."""

    fen: str
    legal: list[str]
    move: str | None
    san: str | None


class Outcome(TypedDict):
    """How a game ended."""

    winner: str | None
    reason: str


class Game(TypedDict):
    """One line of the example's output."""

    variant: str
    # As it is defined; the first turn's position may be a shuffle of it.
    start: str
    turns: list[Turn]
    outcome: Outcome | None
    # In place of the last three, if the definition is refused.
    error: NotRequired[str]


class DisagreementError(Exception):
    """Tabiya and the oracle differ."""


def expect(what: str, where: str, ours: object, theirs: object) -> None:
    """Raises unless the two answers are equal."""
    if ours != theirs:
        raise DisagreementError(
            f"{what} at {where}\n Tabiya: {ours}\n oracle: {theirs}"
        )


def comparable(fen: str) -> list[str]:
    """A FEN's fields, with the pieces in hand sorted and in a field of their own."""
    placement, *fields = fen.split()
    board, _, hands = placement.partition("[")
    return [board, "".join(sorted(hands.strip("-]"))), *fields]


def play(
    text: str, built_in: list[str], games: int, plies: int, seed: int
) -> list[Game]:
    """Tabiya's games in some built-in variants, and in all that `text` defines."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "variants.ini")
        path.write_text(text, encoding="utf-8")
        command = ["cargo", "run", "--quiet", "--example", "random_games", "--"]
        command += [str(path), str(games), str(plies), str(seed), *built_in]
        output = subprocess.check_output(command, cwd=CRATE, text=True)
    return [json.loads(line) for line in output.splitlines()]
