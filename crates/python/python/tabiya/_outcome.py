"""How a game ended."""

import enum
from dataclasses import dataclass


class Termination(enum.Enum):
    """The rule that ended a game."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    THREEFOLD_REPETITION = 7
    VARIANT_WIN = 8
    VARIANT_LOSS = 9
    VARIANT_DRAW = 10


@dataclass(frozen=True)
class Outcome:
    """The rule that ended a game, and the winner: `WHITE`, `BLACK`, or `None` for a draw."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]
