"""Keeping every worker busy, until the job has all the results that it wants."""

import heapq
import queue
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial

from tabiya._tabiya import ClusterError, Coordinator
from tabiya.cluster import _worker
from tabiya.cluster._roster import Member, Roster

_ROLL_CALL_SECONDS = 1.0
# Results wait in memory behind a unit that is late, so each slot may get only so far ahead of it.
_MOST_LEAD = 32
_MOST_MISHAPS = 3
_MOST_LOSSES = 5

_Task = Future[bytes | str | None]


class Dispatcher:
    """Gives out units in order. A slot has one in reserve, so that it never waits for the network."""

    def __init__(self, job: Coordinator, roster: Roster) -> None:
        self._job, self._roster = job, roster
        self._next = job.remaining()[0]
        self._again: list[int] = []
        self._finished: queue.SimpleQueue[tuple[Member, _Task]] = queue.SimpleQueue()
        self._hungry = dict.fromkeys(roster.members.values())
        self._mishaps = Counter[str]()
        self._losses = Counter[int]()
        # Dask would run the reserve at once, on the threads that the engines need.
        self._depths = (1, 2) if job.cores == 1 else (1,)

    def play(self, on_progress: Callable[[], None]) -> None:
        """Plays to the end, and calls `on_progress` whenever more units count."""
        first, end = self._job.remaining()
        roll_call = time.monotonic() + _ROLL_CALL_SECONDS
        while first < end:
            if time.monotonic() >= roll_call:
                self._roster.call_roll()
                self._hungry = dict.fromkeys(self._roster.members.values())
                roll_call = time.monotonic() + _ROLL_CALL_SECONDS
            self._deal(first, end)
            try:
                member, task = self._finished.get(timeout=max(0, roll_call - time.monotonic()))
            except queue.Empty:
                continue
            self._take(member, task)
            before, (first, end) = first, self._job.remaining()
            if first > before:
                on_progress()

    def _deal(self, first: int, end: int) -> None:
        roster = self._roster
        while roster.orphans:
            self._adopt(roster.orphans.pop())
        stop = min(end, first + _MOST_LEAD * roster.slots)
        for depth in self._depths:
            for member in list(self._hungry):
                while len(member.units) < depth * member.slots:
                    # The last units go to whoever is free first, and not into a reserve.
                    is_last = depth > 1 and len(self._again) + end - self._next <= roster.slots
                    if is_last or not (self._again or self._next < stop):
                        return
                    self._give(member)
        self._hungry.clear()

    def _adopt(self, index: int) -> None:
        self._losses[index] += 1
        if self._losses[index] >= _MOST_LOSSES:
            raise ClusterError(
                f"unit {index + 1} has been lost with its worker {_MOST_LOSSES} times;"
                " it may need more memory than the workers have"
            )
        heapq.heappush(self._again, index)

    def _give(self, member: Member) -> None:
        if self._again:
            index = heapq.heappop(self._again)
        else:
            index, self._next = self._next, self._next + 1
        unit = self._job.unit(index, member.slowness)
        try:
            task = member.executor.submit(_worker.play, self._roster.key, unit)
        except Exception as error:
            raise ClusterError(f"the scheduler takes no more tasks: {error}") from error
        member.units[task] = index
        task.add_done_callback(partial(self._announce, member))

    def _announce(self, member: Member, task: _Task) -> None:
        self._finished.put((member, task))

    def _take(self, member: Member, task: _Task) -> None:
        if task not in member.units:
            return
        error = CancelledError() if task.cancelled() else task.exception()
        result = None if error else task.result()
        if isinstance(result, bytes):
            self._job.record(member.units.pop(task), result)
            self._hungry[member] = None
            self._mishaps.pop(member.address, None)
            return
        # A failure of Dask's own says that the worker was cut off. Only a habit makes it unfit.
        self._mishaps[member.address] += 1
        if result is None and self._mishaps[member.address] >= _MOST_MISHAPS:
            result = f"its tasks keep failing: {error!r}"
        self._hungry.pop(member, None)
        self._roster.dismiss(member, result)
