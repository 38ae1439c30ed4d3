"""Judging a game's moves, and foreseeing what people play."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tabiya import _checks
from tabiya._names import BLACK, WHITE
from tabiya._score import Cp, Mate, PovScore
from tabiya._tabiya import Board, Move, predict_moves, review_game

if TYPE_CHECKING:
    from tabiya.pgn import Game


@dataclass(frozen=True)
class ReviewedMove:
    """What a review says of one move. Chances are the mover's, in percent."""

    number: int
    color: bool
    fen: str
    """The position before the move."""
    move: Move
    san: str
    judgement: str
    praise: str | None
    reason: str | None
    cause: str | None
    motifs: list[str]
    best: Move
    best_line: list[str]
    """In SAN, from the best move on."""
    played_line: list[str]
    chances_before: float
    chances_after: float
    eval: PovScore | None
    """The position after the move; `None` if it is mate."""


@dataclass(frozen=True)
class Review:
    """Each move of a game's main line, each side's accuracy by colour, and the game with notes."""

    moves: list[ReviewedMove]
    accuracy: dict[bool, float | None]
    annotated: Game


def review(game: Game | Board, *, nodes: int | None = None, threads: int | None = None) -> Review:
    """Judges every move of a game or of a board's move stack, as `tabiya review` does.

    `nodes` is for each position's first search. The review is the same on any number of `threads`,
    by default one for each core. It releases the GIL, and answers Ctrl-C.
    """
    from tabiya.pgn import Game

    if not isinstance(game, Game | Board):
        raise TypeError(f"game must be a Game or a Board, not {game!r}")
    text, annotated = review_game(
        str(Game.from_board(game) if isinstance(game, Board) else game),
        None if nodes is None else _checks.whole("nodes", nodes, 100, 10**9),
        None if threads is None else _checks.whole("threads", threads, 1, 1024),
    )
    found = json.loads(text)
    accuracy = {WHITE: found["accuracy"]["white"], BLACK: found["accuracy"]["black"]}
    return Review(list(map(_reviewed_move, found["moves"])), accuracy, Game.from_pgn(annotated))


def _reviewed_move(found: dict[str, Any]) -> ReviewedMove:
    color, score = found["color"] == "white", None
    if value := found["eval"]:
        for_white = Cp(value["cp"]) if "cp" in value else Mate(value["mate"])
        score = PovScore(-for_white if color == WHITE else for_white, not color)
    move, best = (Move.from_uci(found[key]) for key in ("uci", "best_uci"))
    fields: dict[str, Any] = found | {"color": color, "move": move, "best": best, "eval": score}
    return ReviewedMove(**{name: fields[name] for name in ReviewedMove.__dataclass_fields__})


def predict(board: Board, level: int) -> dict[Move, float]:
    """How likely a Lichess player rated `level` is to play each legal move, the likeliest first.

    The board's last moves sway the answer.
    """
    return dict(predict_moves(board, _checks.whole("level", level, 0, 2**31)))
