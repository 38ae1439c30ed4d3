"""Measures a local cluster against `tabiya match`, and what each pair costs the coordinator.

python cluster_costs.py --workers 2 --nodes 10000 --rounds 40

The two take turns at the same games, on a cluster that is running already. Wall time means
something only on an idle machine. CPU time, of every process, leaves out only the idling.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil
from distributed import Client, LocalCluster

from tabiya import cluster

Times = dict[str, float]


def clocks() -> Times:
    """Seconds so far. This process holds the coordinator and the scheduler."""
    own = psutil.Process()
    everyone = [process.cpu_times() for process in [own, *own.children(recursive=True)]]
    cpu = sum(it.user + it.system + it.children_user + it.children_system for it in everyone)
    return {"wall": time.perf_counter(), "cpu": cpu, "head": time.process_time()}


def measure(play: Callable[[Path], object]) -> tuple[object, Times]:
    # Here and not in the system's folder, which may be in memory, where saving costs nothing.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        before = clocks()
        report = play(Path(folder, "games.pgn").resolve())
        return report, {name: now - before[name] for name, now in clocks().items()}


def alone(workers: int, flags: dict[str, int], path: Path) -> object:
    words = [f"--{name}={value}" for name, value in flags.items()]
    words += ["--engine=self", "--engine=self", f"--concurrency={workers}", f"--pgnout={path}"]
    command = [sys.executable, "-m", "tabiya", "match", "--json", *words]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def spread(where: cluster.Cluster, flags: dict[str, int], path: Path) -> object:
    return cluster.match("self", "self", cluster=where, on_progress=None, pgnout=path, **flags)


def summary(values: list[float], form: str) -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in [("workers", 2), ("nodes", 10_000), ("rounds", 40), ("turns", 3)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    workers, pairs = options.workers, options.rounds
    flags = {"nodes": options.nodes, "rounds": pairs, "seed": 1, "ratinginterval": 0}

    start, turns = time.perf_counter(), []
    local = LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with local, Client(local) as client:
        print(f"The cluster started in {time.perf_counter() - start:.1f} s")
        for _ in range(options.turns):
            expected, one = measure(partial(alone, workers, flags))
            report, many = measure(partial(spread, cluster.Cluster(client, workers=workers), flags))
            if report != expected:
                raise SystemExit("the reports differ")
            turns.append((one, many))

    for clock in ("wall", "cpu"):
        shares = [one[clock] / many[clock] for one, many in turns]
        seconds = summary([one[clock] / pairs for one, _ in turns], ".3f")
        print(f"Throughput by {clock} time: {summary(shares, '.1%')}; alone, {seconds} s a pair")
    head = summary([many["head"] / pairs * 1000 for _, many in turns], ".1f")
    print(f"Coordinator and scheduler together: {head} ms of CPU a pair")


if __name__ == "__main__":
    main()
