"""The operations of EPD, under `Board.epd` and `Board.set_epd`."""

import math
import re
from collections.abc import Iterable, Mapping

from tabiya._tabiya import Board, InvalidFenError, Move

Operand = str | int | float | Move | list[Move] | None

_MOVE_SETS = ("am", "bm")
_MOVE_LISTS = (*_MOVE_SETS, "pv")
_ESCAPES = {"\\": "\\", '"': '"', "\t": "t", "\r": "r", "\n": "n"}
_UNESCAPED = {letter: character for character, letter in _ESCAPES.items()}
# Some suites have a stray dash for a field that EPD lacks.
_OPERATION = re.compile(r'([^\s;-][^\s;]*)\s*(?:"((?:[^"\\]|\\.)*)"?|([^;]*))', re.DOTALL)


def _checked(opcode: str) -> str:
    if not opcode[:1].isalpha() or any(character.isspace() for character in opcode):
        raise ValueError(f"an EPD opcode is one word that starts with a letter, not {opcode!r}")
    return opcode


def write(board: Board, operations: Mapping[str, object]) -> str:
    """The operations as they follow the position."""
    words = ([_checked(name), *_operands(board, name, it)] for name, it in operations.items())
    return " ".join(f"{' '.join(operation)};" for operation in words)


def _operands(board: Board, opcode: str, value: object) -> list[str]:
    if value is None:
        return []
    if isinstance(value, Move):
        return [board.san(value)]
    if isinstance(value, int | float):
        if not math.isfinite(value):
            raise ValueError(f"EPD has no way to write {value}, which {opcode} was given")
        return [str(value)]
    if opcode in _MOVE_LISTS and isinstance(value, Iterable) and not isinstance(value, str):
        if opcode in _MOVE_SETS:
            return sorted(map(board.san, value))
        return list(map(board.copy(stack=False).san_and_push, value))
    escaped = (f"\\{_ESCAPES[it]}" if it in _ESCAPES else it for it in str(value))
    return [f'"{"".join(escaped)}"']


def read(board: Board, epd: str) -> dict[str, Operand]:
    """Sets a board from a line, and returns its operations. A faulty line changes nothing."""
    fields = epd.strip().rstrip(";").split(None, 4)
    rest = fields.pop() if len(fields) > 4 else ""
    if board.uci_variant == "3check" and (checks := re.match(r"\+?\d+\+\d+", rest)):
        fields, rest = [*fields, checks[0]], rest[checks.end() :]
    trial = board.copy(stack=False)
    trial.set_fen(" ".join(fields))
    operations = {_checked(it[1]): _value(trial, *it.groups()) for it in _OPERATION.finditer(rest)}
    if operations:
        fields += [str(operations.get("hmvc", 0)), str(operations.get("fmvn", 1))]
    board.set_fen(" ".join(fields))
    return operations


def _value(board: Board, opcode: str, quoted: str | None, bare: str | None) -> Operand:
    if quoted is not None:
        return re.sub(r"\\(.)", lambda it: _UNESCAPED.get(it[1], it[1]), quoted, flags=re.DOTALL)
    text = (bare or "").strip()
    if text.startswith(tuple("+-.0123456789")) and not text.startswith(("0-0", "--")):
        return _number(opcode, text)
    if opcode in _MOVE_SETS:
        return list(map(board.parse_san, text.split()))
    if opcode in _MOVE_LISTS:
        return list(map(board.copy(stack=False).push_san, text.split()))
    return board.parse_san(text) if text else None


def _number(opcode: str, text: str) -> int | float:
    try:
        number = float(text) if set(text) & set(".eE") else int(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InvalidFenError(
            f"{opcode} has {text!r}, which is not a number; quote it if it is text"
        )
    return number
