"""One job from start to end: its files, its cluster, and its report."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from tabiya import _checks
from tabiya._tabiya import ClusterError, Coordinator
from tabiya.cluster import _worker
from tabiya.cluster._dispatch import Dispatcher
from tabiya.cluster._roster import Roster

if TYPE_CHECKING:
    from distributed import Client
    from distributed.deploy.cluster import Cluster as DaskCluster

Report = dict[str, Any]
OnProgress = Callable[[Report], object]

REFERENCE_SPEED = 1_500_000
"""The nodes a second in `tabiya bench` of a worker whose clocks are left as they are given."""

# Dask's watch on itself takes a few percent of the cores that the engines should have.
_FRUGAL = {
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.worker.memory.monitor-interval": "2s",
    "distributed.worker.profile.enabled": False,
}


@dataclass(frozen=True)
class Cluster:
    """Where a job is played."""

    scheduler: str | Client | DaskCluster | None = None
    """An address, or a Dask client or cluster. `None` starts a local cluster, on loopback."""
    _: KW_ONLY
    workers: int | None = None
    """How many workers to start or, with a scheduler, to wait for before the first game."""
    reference_speed: float | None = REFERENCE_SPEED
    """Each worker's clocks are multiplied by this over its own speed. `None` scales none."""
    patience: float = 600
    """The seconds to wait for those workers, and later for any worker at all."""

    def __post_init__(self) -> None:
        if self.workers is not None:
            _checks.whole("workers", self.workers, 1, 1024 if self.scheduler is None else 10**6)
        if self.reference_speed is not None:
            _checks.real("reference_speed", self.reference_speed, 1000, 1e10)
        _checks.real("patience", self.patience, 0, float("inf"))


def run(
    arguments: list[str],
    cluster: Cluster | None,
    on_progress: OnProgress | None,
    *,
    prints: bool = False,
) -> Report:
    """Plays what a command line asks for. With `prints`, the report goes to standard output."""
    cluster = Cluster() if cluster is None else cluster
    if not isinstance(cluster, Cluster):
        raise TypeError(f"cluster must be a Cluster, as in Cluster({cluster!r})")
    if not (on_progress is None or callable(on_progress)):
        raise TypeError(f"on_progress must be a function, not {on_progress!r}")
    job = Coordinator(arguments)
    has_begun = False

    def tell() -> None:
        if on_progress is not None:
            on_progress(json.loads(job.report()))

    try:
        with contextlib.ExitStack() as stack:
            connection = None
            while job.advance():
                if not range(*job.remaining()):
                    continue
                client, workers = connection = connection or stack.enter_context(_connect(cluster))
                roster = Roster(client, job, cluster.reference_speed, cluster.patience)
                with contextlib.closing(roster):
                    if has_begun:
                        roster.rejoin()
                    else:
                        roster.assemble(workers)
                        job.introduce(roster.slots)
                    has_begun = True
                    Dispatcher(job, roster).play(tell)
        has_begun = True
        report: Report = json.loads(job.report())
        return report
    finally:
        job.finish(prints and has_begun)


@contextlib.contextmanager
def _connect(cluster: Cluster) -> Iterator[tuple[Client, int]]:
    """A client, and the number of workers to wait for. Only what is opened here is closed."""
    try:
        import dask.config
        from dask.system import CPU_COUNT
        from distributed import Client, LocalCluster
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("tabiya.cluster needs Dask: pip install distributed") from error

    scheduler, workers = cluster.scheduler, cluster.workers
    with contextlib.ExitStack() as stack:
        if scheduler is None:
            workers = workers or CPU_COUNT
            stack.enter_context(dask.config.set(_FRUGAL))
            local = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                processes=True,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
            )
            scheduler = stack.enter_context(local)
        if not isinstance(scheduler, Client):
            try:
                client = Client(scheduler, set_as_default=False)
            except OSError as error:
                raise ClusterError(f"no Dask scheduler answers at {scheduler}: {error}") from error
            scheduler = stack.enter_context(client)
        if cluster.scheduler is None:
            scheduler.run(_worker.ignore_ctrl_c)
        yield scheduler, workers or 1
