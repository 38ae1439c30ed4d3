"""What runs on a worker. Failures come back as text, for the coordinator to tell once."""

import signal
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tabiya._tabiya import Crew

# A coordinator that is killed says no goodbye, so its engines are ended after so many idle seconds.
_REST_AFTER = 60
_FORGET_AFTER = 3600


@dataclass(frozen=True)
class Welcome:
    """The answer of a worker that is fit."""

    speed: float | None
    doubts: list[str]


class _Engagement:
    def __init__(self, job: str, crew: Crew) -> None:
        self.job, self.crew = job, crew
        self.is_over = threading.Event()
        self._playing: set[int] = set()
        self._last_played = time.monotonic()

    def play(self, unit: bytes) -> bytes:
        self._playing.add(threading.get_ident())
        try:
            return self.crew.play(unit)
        finally:
            self._last_played = time.monotonic()
            self._playing.remove(threading.get_ident())

    def watch(self) -> None:
        while not self.is_over.wait(_REST_AFTER / 2):
            idle = 0 if self._playing else time.monotonic() - self._last_played
            if idle > _FORGET_AFTER:
                leave(self.job)
            elif idle > _REST_AFTER:
                self.crew.rest()


_engagements: dict[str, _Engagement] = {}


def join(job: str, spec: bytes, bench_threads: int) -> Welcome | str:
    """Checks this machine against the job's spec, and measures its speed with every core busy."""
    leave(job)
    try:
        crew = Crew(spec)
        with ThreadPoolExecutor(bench_threads or 1) as pool:
            speeds = list(pool.map(lambda _: Crew.bench(), range(bench_threads)))
    except (OSError, RuntimeError, ValueError) as error:
        return str(error)
    engagement = _engagements[job] = _Engagement(job, crew)
    threading.Thread(target=engagement.watch, daemon=True).start()
    return Welcome(statistics.mean(speeds) if speeds else None, crew.doubts)


def play(job: str, unit: bytes) -> bytes | str | None:
    """A unit's result, why there is none, or `None` if this process must join first."""
    engagement = _engagements.get(job)
    if engagement is None:
        return None
    try:
        return engagement.play(unit)
    except (OSError, RuntimeError, ValueError) as error:
        return str(error)


def leave(job: str) -> None:
    """Breaks off the job's games, and ends its engines."""
    if engagement := _engagements.pop(job, None):
        engagement.is_over.set()
        engagement.crew.close()


def ignore_ctrl_c() -> None:
    """At a terminal it reaches local workers too, which the coordinator ends in good order."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
