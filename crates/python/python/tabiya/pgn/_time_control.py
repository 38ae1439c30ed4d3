"""The `TimeControl` tag."""

import enum
import re
from dataclasses import dataclass, field

_PERIOD = re.compile(r"(?:(\d+)/)?(\d+)(?:([+d])(\d+\.?\d*))?")


class TimeControlType(enum.Enum):
    """How fast a game is."""

    UNKNOWN = 0
    UNLIMITED = 1
    STANDARD = 2
    RAPID = 3
    BLITZ = 4
    BULLET = 5


@dataclass
class TimeControlPart:
    """Seconds for so many moves, or with 0 moves for the rest of the game."""

    moves: int = 0
    time: int = 0
    increment: float = 0
    delay: float = 0


@dataclass
class TimeControl:
    """The periods of a game."""

    parts: list[TimeControlPart] = field(default_factory=list)
    type: TimeControlType = TimeControlType.UNKNOWN


def parse_time_control(time_control: str) -> TimeControl:
    """Reads text such as `180+2` or `40/7200:3600`. Raises `ValueError`."""
    if time_control[:1] in ("", "?"):
        return TimeControl()
    if time_control.startswith("-"):
        return TimeControl(type=TimeControlType.UNLIMITED)
    parts = list(map(_period, time_control.split(":")))
    if not all(part.moves for part in parts[:-1]):
        raise ValueError(f"in {time_control!r}, each period but the last needs its number of moves")
    seconds = parts[0].time + 60 * parts[0].increment
    speeds = {180: TimeControlType.BULLET, 900: TimeControlType.BLITZ, 3600: TimeControlType.RAPID}
    fitting = (speed for limit, speed in speeds.items() if seconds < limit)
    return TimeControl(parts, next(fitting, TimeControlType.STANDARD))


def _period(text: str) -> TimeControlPart:
    if not (found := _PERIOD.fullmatch(text.strip())):
        raise ValueError(f"a period of a time control is like 180+2 or 40/7200, not {text!r}")
    moves, seconds, sign, extra = found.groups()
    increment, delay = (float(extra) if sign == it else 0 for it in "+d")
    return TimeControlPart(int(moves or 0), int(seconds), increment, delay)
