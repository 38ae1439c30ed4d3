"""Who is in the cluster: checking each worker that comes, and noticing each that goes."""

from __future__ import annotations

import contextlib
import time
import uuid
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tabiya._tabiya import VERSION, ClusterError, Coordinator
from tabiya.cluster import _worker

if TYPE_CHECKING:
    from distributed import Client

_MOST_NAMED = 10
_CHECK_SECONDS = 120


@dataclass(eq=False)
class Member:
    """A worker, and the tasks that it has been given."""

    address: str
    executor: Executor
    slots: int
    """The units that it plays at once."""
    slowness: float = 1.0
    units: dict[Future[bytes | str | None], int] = field(default_factory=dict)


def _by_value() -> Callable[[str, str, bytes, int], _worker.Welcome | str]:
    """A local function is pickled whole, so it runs even where Tabiya is missing or different."""

    def join(version: str, job: str, spec: bytes, bench_threads: int) -> _worker.Welcome | str:
        try:
            import tabiya
        except ImportError as error:
            return f"it cannot import Tabiya: {error}"
        if tabiya.__version__ != version:
            return f"it has Tabiya {tabiya.__version__}, and the coordinator {version}"
        from tabiya.cluster._worker import join

        return join(job, spec, bench_threads)

    return join


class Roster:
    """The workers that have passed their checks. Each task is tied to one of them."""

    def __init__(
        self, client: Client, job: Coordinator, reference_speed: float | None, patience: float
    ) -> None:
        self.key = uuid.uuid4().hex
        self.members: dict[str, Member] = {}
        self.slots = 0
        self.orphans: list[int] = []
        """The units of members that have gone, for the dispatcher to take."""
        self._client, self._job, self._patience = client, job, patience
        self._reference_speed = reference_speed if job.is_timed else None
        self._candidates: dict[Member, Future[_worker.Welcome | str]] = {}
        self._refused: dict[str, str] = {}
        self._has_begun = False
        self._expected: set[str] = set()
        self._last_staffed = time.monotonic()

    def assemble(self, least: int) -> None:
        """Waits until `least` workers, and all that are there, have passed. Refuses any other."""
        start, has_told = time.monotonic(), False
        while True:
            self._update()
            waited = time.monotonic() - start
            is_late = self._is_late(waited)
            if self._refused and (is_late or not self._candidates):
                raise self._unfit("no game was started")
            if len(self.members) >= least and (is_late or not self._candidates):
                break
            wanted = max(least, len(self.members) + len(self._candidates))
            state = f"{len(self.members)} of {wanted} workers are ready"
            if is_late:
                raise ClusterError(f"after {waited:.0f} seconds, only {state}")
            if not has_told and waited > 5:
                has_told = True
                self._job.note(f"Waiting: {state}")
            time.sleep(0.05 if self._candidates else 0.5)
        self._has_begun, self._last_staffed = True, time.monotonic()
        self._job.note(f"Workers: {len(self.members)}{_clocks(list(self.members.values()))}")

    def rejoin(self) -> None:
        """Briefs the workers for a job's later stage, which begins with whoever is fit."""
        self.call_roll()
        while not self.members:
            time.sleep(0.05 if self._candidates else 0.5)
            self.call_roll()
        self._expected = {it.address for it in self._candidates}
        self._has_begun = True

    def call_roll(self) -> None:
        """Takes in newcomers and drops those that have gone. Raises if no one is left to play."""
        self._update()
        if self.members:
            self._last_staffed = time.monotonic()
        elif self._is_late(waited := time.monotonic() - self._last_staffed):
            if self._refused:
                raise self._unfit("no worker is left")
            raise ClusterError(f"no worker has been ready for {waited:.0f} seconds")

    def dismiss(self, member: Member, reason: str | None) -> None:
        """Takes back a member's units. Without a reason, it may join again."""
        del self.members[member.address]
        self.slots -= member.slots
        self.orphans.extend(member.units.values())
        for future in member.units:
            future.cancel()
        member.units.clear()
        if reason is not None:
            self._refuse(member.address, reason)

    def close(self) -> None:
        """Breaks off every game. If the cluster has gone, there is none."""
        with contextlib.suppress(Exception):
            if self._client.status == "running":
                for member in list(self.members.values()):
                    self.dismiss(member, None)
                for future in self._candidates.values():
                    future.cancel()
                present = list(self._client.nthreads())
                self._client.run(_worker.leave, self.key, workers=present, on_error="ignore")

    def _is_late(self, waited: float) -> bool:
        # A check that waits behind someone else's tasks must not hold up the job for ever.
        return waited > self._patience + (_CHECK_SECONDS if self._candidates else 0)

    def _update(self) -> None:
        present = self._present()
        self._refused = {it: reason for it, reason in self._refused.items() if it in present}
        for member in [it for it in self.members.values() if it.address not in present]:
            self._job.note(
                f"warning: worker {member.address} has gone or paused; others play its units"
            )
            self.dismiss(member, None)
        for candidate, future in list(self._candidates.items()):
            if candidate.address not in present:
                future.cancel()
            if future.done():
                del self._candidates[candidate]
                if candidate.address in present and not future.cancelled():
                    error = future.exception()
                    self._judge(candidate, repr(error) if error else future.result())
        known = {*self.members, *self._refused, *(it.address for it in self._candidates)}
        for address in sorted(present.keys() - known):
            self._invite(address, present[address])

    def _present(self) -> dict[str, int]:
        """Each worker's threads, by its address. One that is short of memory pauses: it is absent."""
        scheduler: Any = self._client.scheduler
        try:
            return dict(self._client.sync(scheduler.ncores_running))
        except Exception as error:
            raise ClusterError(f"the scheduler no longer answers: {error}") from error

    def _invite(self, address: str, threads: int) -> None:
        cores = self._job.cores
        if threads < cores and self._job.is_timed:
            return self._refuse(address, f"a game needs {cores} threads, and it has {threads}")
        executor = self._client.get_executor(
            pure=False, workers=[address], allow_other_workers=False
        )
        bench_threads = 0 if self._reference_speed is None else threads
        future = executor.submit(_by_value(), VERSION, self.key, self._job.spec, bench_threads)
        self._candidates[Member(address, executor, max(1, threads // cores))] = future

    def _judge(self, member: Member, answer: _worker.Welcome | str) -> None:
        if isinstance(answer, str):
            return self._refuse(member.address, answer)
        if self._reference_speed is not None and answer.speed:
            member.slowness = self._reference_speed / answer.speed
        self.members[member.address] = member
        self.slots += member.slots
        for doubt in answer.doubts:
            self._job.note(f"warning: worker {member.address}: {doubt}")
        if self._has_begun and member.address not in self._expected:
            self._job.note(f"Worker {member.address} has joined{_clocks([member])}")

    def _refuse(self, address: str, reason: str) -> None:
        self._refused[address] = reason
        if self._has_begun:
            self._job.note(f"warning: worker {address} is left out: {reason}")

    def _unfit(self, consequence: str) -> ClusterError:
        lines = [f"  worker {it}: {reason}" for it, reason in sorted(self._refused.items())]
        if len(lines) > _MOST_NAMED:
            lines[_MOST_NAMED:] = [f"  and {len(lines) - _MOST_NAMED} more"]
        return ClusterError("\n".join([f"{consequence}, because these are not fit:", *lines]))


def _clocks(members: list[Member]) -> str:
    low, high = (extreme(it.slowness for it in members) for extreme in (min, max))
    if low == high:
        return "" if low == 1 else f", with clocks multiplied by {low:.2f}"
    return f", with clocks multiplied by {low:.2f} to {high:.2f}"
