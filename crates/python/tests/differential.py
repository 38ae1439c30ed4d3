"""Making the same call on Tabiya and on python-chess, with seeded arguments.

The calls are found in python-chess's signatures, so none that it has can be forgotten.
"""

import enum
import inspect
from collections.abc import Iterable, Mapping

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import chess.svg
import chess.variant

import tabiya

LIBRARIES = (tabiya, chess)
MOVE_ERRORS = {"InvalidMoveError", "IllegalMoveError", "AmbiguousMoveError"}
BOARD_FIELDS = [
    *["pawns", "knights", "bishops", "rooks", "queens", "kings", "occupied", "occupied_co"],
    *["promoted", "turn", "castling_rights", "ep_square", "halfmove_clock", "fullmove_number"],
    *["chess960", "move_stack", "remaining_checks", "pockets"],
]


def plain(value):
    """A value of either library as built-in types, with its order and its class's name."""
    kind = type(value).__name__
    if isinstance(value, enum.Enum):
        return kind, value.value
    if isinstance(value, str | int | float | None):
        return kind, value
    if isinstance(value, Exception):
        usual = next(it for it in type(value).__mro__ if it.__module__ == "builtins")
        return kind if kind in MOVE_ERRORS else usual.__name__
    if isinstance(value, tabiya.BaseBoard | chess.BaseBoard):
        return kind, {it: plain(getattr(value, it)) for it in BOARD_FIELDS if hasattr(value, it)}
    if isinstance(value, tabiya.pgn.GameNode | chess.pgn.GameNode):
        return kind, plain(value.move), value.comment, value.starting_comment, sorted(value.nags)
    if isinstance(value, Mapping):
        return [(key, plain(item)) for key, item in value.items()]
    if kind in ("SquareSet", "Move", "Piece", "CrazyhousePocket", "Wdl", "PovWdl"):
        return repr(value)
    if isinstance(value, type):
        return value.__name__
    return list(map(plain, value)) if isinstance(value, Iterable) else repr(value)


def outcome(function, *arguments, **keywords):
    try:
        return plain(function(*arguments, **keywords))
    except (ValueError, LookupError) as error:
        return plain(error)


def public_calls(owner):
    """Each function of a python-chess class or module, with its parameters."""
    calls = {}
    for name, member in inspect.getmembers(owner, inspect.isroutine):
        if not name.startswith("_") and str(getattr(member, "__module__", "")).startswith("chess"):
            parameters = inspect.signature(member).parameters.values()
            calls[name] = [it for it in parameters if it.name != "self"]
    return calls


def draw_arguments(parameters, makers, dice):
    """A function that gives a library the arguments, some by position and some by name.

    Each maker gives a value, or a function from a library to a value of its types.
    """
    by_place, by_name, is_named = [], {}, False
    for it in parameters:
        if it.kind == it.VAR_KEYWORD:
            by_name |= {"**": makers[it.name]()}
        elif it.default is not it.empty and dice.random() < 0.5:
            is_named = True
        elif it.kind == it.VAR_POSITIONAL or not (is_named or it.kind == it.KEYWORD_ONLY):
            by_place.append(makers[it.name]())
        else:
            by_name[it.name] = makers[it.name]()

    def arguments(library):
        named = {name: it(library) if callable(it) else it for name, it in by_name.items()}
        named |= named.pop("**", {})
        return [it(library) if callable(it) else it for it in by_place], named

    return arguments


def compare_call(subjects, name, arguments, state=plain):
    """Both the answers and the subjects afterwards must be the same."""
    before, results = repr(subjects[1]), []
    for library, subject in zip(LIBRARIES, subjects, strict=True):
        by_place, by_name = arguments(library)
        results.append((outcome(getattr(subject, name), *by_place, **by_name), state(subject)))
    assert results[0] == results[1], (name, before, arguments(chess))
