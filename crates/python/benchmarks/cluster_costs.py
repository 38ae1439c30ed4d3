"""Measures a local cluster against `tabiya match`, and what a unit costs the coordinator.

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
from tabiya._tabiya import Coordinator, Crew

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


def throughput(where: cluster.Cluster, workers: int, nodes: int, pairs: int, turns: int) -> None:
    flags = {"nodes": nodes, "rounds": pairs, "seed": 1, "ratinginterval": 0}
    times = []
    for _ in range(turns):
        expected, one = measure(partial(alone, workers, flags))
        report, many = measure(partial(spread, where, flags))
        if report != expected:
            raise SystemExit("the reports differ")
        times.append((one, many))
    for clock in ("wall", "cpu"):
        shares = summary([one[clock] / many[clock] for one, many in times], ".1%")
        seconds = summary([one[clock] / pairs for one, _ in times], ".3f")
        print(f"Throughput by {clock} time: {shares}; alone, {seconds} s a pair")


def cost_of_a_task(where: cluster.Cluster) -> None:
    """With whole games at few nodes, so that the time between tasks adds next to nothing."""
    pairs = 300
    flags = {"nodes": 100, "rounds": pairs, "seed": 1, "ratinginterval": 0}
    _, times = measure(partial(spread, where, flags))
    print(f"Coordinator and scheduler: {times['head'] / pairs * 1000:.1f} ms of CPU a pair")
    _, times = measure(lambda _: time.sleep(10))
    print(f"Idle, they take {times['head'] / times['wall']:.1%} of a core")


def cost_of_a_result(name: str, arguments: list[str], path: Path) -> None:
    """Plays units right here, with no Dask between the two ends."""
    job = Coordinator([word.format(path=path) for word in arguments])
    job.advance()
    crew, costs = Crew(job.spec), []
    for index in range(7):
        start = time.process_time()
        result = crew.play(job.unit(index, 1))
        played, before = time.process_time(), time.perf_counter()
        job.record(index, result)
        costs.append((played - start, time.perf_counter() - before, len(result)))
    playing, saving, size = (statistics.median(column) for column in zip(*costs, strict=True))
    print(f"{name}: {size / 1000:.0f} kB, saved in {saving * 1000:.2f} ms of wall time")
    if positions := json.loads(job.report()).get("positions"):
        print(f"  {positions / len(costs):.0f} positions, played in {playing:.2f} s of CPU")
    crew.close()
    job.finish(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in [("workers", 2), ("nodes", 10_000), ("rounds", 40), ("turns", 3)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    workers = options.workers

    start = time.perf_counter()
    local = LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with local, Client(local) as client:
        print(f"The cluster started in {time.perf_counter() - start:.1f} s")
        where = cluster.Cluster(client, workers=workers)
        throughput(where, workers, options.nodes, options.rounds, options.turns)
        cost_of_a_task(where)
    match = ["match", "--engine=self", "--engine=self", "--nodes=1000", "--rounds=7", "--seed=1"]
    measure(partial(cost_of_a_result, "A pair", [*match, "--pgnout=file={path}"]))
    self_play = ["train", "data", "--seed=1", "--positions=256000", "--out={path}"]
    measure(partial(cost_of_a_result, "40 games of self-play", self_play))


if __name__ == "__main__":
    main()
