"""Jobs on a real scheduler and two worker processes, on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster
from distributed.core import Status
from support import run

from tabiya import cluster, pgn
from tabiya._tabiya import Crew
from tabiya.cluster import Cluster, ClusterError
from tabiya.cluster._arguments import engine_words, flag_words
from tabiya.cluster._dispatch import Dispatcher

GLUTTON = Path(__file__).parents[1] / "examples" / "glutton.py"
ENGINES = [{"cmd": "self", "name": "net"}, {"cmd": "self", "options": {"Player": "classical"}}]
MATCH = {"nodes": 500, "rounds": 16, "maxmoves": 50, "seed": 7}
COMMAND = [sys.executable, "-m", "tabiya.cluster"]


@contextmanager
def two_workers():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as local,
        Client(local, set_as_default=False) as client,
    ):
        client.wait_for_workers(2, timeout=120)
        yield client


@pytest.fixture(scope="module")
def client():
    with two_workers() as client:
        yield client


@pytest.fixture
def doomed():
    """Dask does not always replace a killed worker, so no other test may share these."""
    with two_workers() as client:
        yield client


@pytest.fixture
def both(client):
    return Cluster(client, workers=2)


def words(engines, **flags):
    return ["match", *(it for engine in engines for it in engine_words(engine)), *flag_words(flags)]


def games(path):
    """The PGN without what depends on when and how fast the games were played."""
    text = re.sub(r"\[(Date|GameStartTime) .*\]|\d+\.\d+s", "", path.read_text())
    return text.split()


def on_one_machine(path, engines, **flags):
    report = json.loads(run(*words(engines, pgnout=path, json=True, **flags)).stdout)
    return report, games(path)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return on_one_machine(tmp_path_factory.mktemp("alone") / "games.pgn", ENGINES, **MATCH)


@contextmanager
def on_one_worker(client, change, undo):
    address = min(client.nthreads())
    client.run(change, workers=[address])
    yield address
    client.run(undo, workers=[address])


def engines_of(client):
    return [it for pid in client.run(os.getpid).values() for it in psutil.Process(pid).children()]


def test_killed_worker_loses_nothing(doomed, folder, expected, capfd):
    path, victims = folder / "games.pgn", [min(doomed.run(os.getpid).values())]

    def kill_half_way(report):
        if report["games"] >= MATCH["rounds"] and victims:
            psutil.Process(victims.pop()).kill()

    by_address = Cluster(doomed.scheduler.address, workers=2)
    report = cluster.match(
        *ENGINES, cluster=by_address, on_progress=kill_half_way, pgnout=path, **MATCH
    )
    assert (report, games(path)) == expected
    assert "has gone or paused; others play its units" in capfd.readouterr().err


def test_paused_worker_does_not_hold_up_the_job(client, both, folder, expected):
    def set_status(name, dask_worker):
        # Or the monitor would find memory to spare, and wake it.
        dask_worker.memory_manager.memory_pause_fraction = False
        dask_worker.status = Status[name]

    path, sleeper = folder / "games.pgn", [min(client.nthreads())]

    def pause(report):
        client.run(set_status, "paused", workers=sleeper)

    try:
        report = cluster.match(*ENGINES, cluster=both, on_progress=pause, pgnout=path, **MATCH)
    finally:
        client.run(set_status, "running", workers=sleeper)
    assert (report, games(path)) == expected


def test_unit_that_is_lost_again_and_again_ends_the_job(client, both, monkeypatch):
    def lose(self, member):
        self._roster.orphans.append(0)
        self._roster.dismiss(member, None)
        member.slots = 0

    monkeypatch.setattr(Dispatcher, "_give", lose)
    with pytest.raises(ClusterError, match="unit 1 has been lost with its worker 5 times"):
        cluster.match(*ENGINES, cluster=both, **MATCH)


def test_killed_coordinator_resumes(client, folder, expected):
    path = folder / "games.pgn"
    flags = words(ENGINES, pgnout=path, ratinginterval=2, resume=True, json=True, **MATCH)
    command = [*COMMAND, *flags, "--scheduler", client.scheduler.address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as first:
        next(line for line in first.stderr if line.startswith("After"))
        first.kill()
    second = subprocess.run(command, capture_output=True, text=True, check=True)
    assert re.search(r"Resuming after [1-9]", second.stderr)
    assert (json.loads(second.stdout), games(path)) == expected


def test_stopped_match_ends_its_engines_and_frees_its_file(client, both, folder, expected):
    def stop(report):
        raise KeyboardInterrupt

    path, before = folder / "games.pgn", set(engines_of(client))
    with pytest.raises(KeyboardInterrupt):
        cluster.match(*ENGINES, cluster=both, on_progress=stop, pgnout=path, **MATCH)
    assert psutil.wait_procs(set(engines_of(client)) - before, timeout=60)[1] == []
    report = cluster.match(*ENGINES, cluster=both, pgnout=path, resume=True, **MATCH)
    assert (report, games(path)) == expected


def test_sprt_stops_at_the_same_pair(both, folder):
    engines = ["self", {"cmd": "self", "options": {"Player": "random", "Seed": 1}}]
    flags = {"nodes": 200, "seed": 3, "sprt": {"elo0": 0, "elo1": 100}}
    report = cluster.match(*engines, cluster=both, pgnout=folder / "a.pgn", **flags)
    assert report["sprt"]["accepted"].lower() == "h1"
    assert (report, games(folder / "a.pgn")) == on_one_machine(folder / "b.pgn", engines, **flags)


def test_self_play_gives_the_file_of_one_thread_and_goes_on(both, folder):
    flags = {"nodes": 100, "seed": 5}
    cluster.self_play(cluster=both, out=folder / "a.games", positions=7e2, **flags)
    report = cluster.self_play(cluster=both, out=folder / "a.games", positions=2000, **flags)
    alone = {"out": folder / "b.games", "positions": 2000, "threads": 1}
    run("train", "data", *flag_words(flags | alone))
    assert (folder / "a.games").read_bytes() == (folder / "b.games").read_bytes()
    assert report["positions"] >= 2000


def test_playouts_give_the_file_of_one_thread(both, folder):
    run("train", "data", *flag_words({"out": folder / "deep.games", "positions": 300, "seed": 1}))
    flags = {"playouts_from": folder / "deep.games", "seed": 5, "positions": 1000}
    cluster.self_play(cluster=both, out=folder / "a.games", **flags)
    run("train", "data", *flag_words(flags | {"out": folder / "b.games", "threads": 1}))
    assert (folder / "a.games").read_bytes() == (folder / "b.games").read_bytes()


def test_loop_has_its_games_played_by_the_workers_and_goes_on(both, folder):
    flags = {"dir": folder / "loop", "start": "random", "seed": 1, "nodes": 20, "width": 32}
    first = cluster.train_loop(cluster=both, generations=1, positions=12000, **flags)
    second = cluster.train_loop(cluster=both, generations=2, positions=12000, **flags)
    assert second["history"][0] == first["history"][0]
    assert [it["positions"] >= 12000 for it in second["history"]] == [True, True]
    assert any(sum(it["pentanomial"]) > 0 for it in second["history"])
    assert second["seconds"]["playing"] > 0
    first_network = (folder / "loop/networks/0000.nnue").read_bytes()
    is_replaced = (folder / "loop/best.nnue").read_bytes() != first_network
    assert is_replaced == (second["promotions"] > 0)


def test_clocks_are_scaled_by_the_speed_of_each_worker(client, folder):
    def pretend(speed):
        from tabiya.cluster import _worker

        real = _worker.Crew

        class Measured:
            def __new__(cls, spec):
                return real(spec)

            @staticmethod
            def bench():
                _worker.Crew = real
                return speed

        _worker.Crew = Measured

    for address, speed in zip(client.nthreads(), (1e6, 4e6), strict=True):
        client.run(pretend, speed, workers=[address])
    scaled, path = Cluster(client, workers=2, reference_speed=2e6), folder / "games.pgn"
    cluster.match(*ENGINES, cluster=scaled, tc="600+1", depth=1, rounds=2, maxmoves=9, pgnout=path)
    assert {game.headers["TimeControl"] for game in pgn.read(path)} == {"1200+2", "300+0.5"}


def test_real_bench_gives_a_speed():
    assert Crew.bench() > 1000


def test_worker_with_another_version_is_named_before_any_game(client, both, folder):
    def version(text):
        return lambda: setattr(__import__("tabiya"), "__version__", text)

    path, own = folder / "games.pgn", __import__("tabiya").__version__
    with (
        on_one_worker(client, version("0.0.1"), version(own)) as address,
        pytest.raises(ClusterError) as caught,
    ):
        cluster.match(*ENGINES, cluster=both, pgnout=path, **MATCH)
    assert str(caught.value).splitlines()[1:] == [
        f"  worker {address}: it has Tabiya 0.0.1, and the coordinator {own}"
    ]
    assert path.read_text() == ""


def test_worker_without_the_engine_or_with_another_is_named(client, both, folder, monkeypatch):
    for name in ("same", "changed"):
        (folder / name / "bots").mkdir(parents=True)
        shutil.copy(GLUTTON, folder / name / "bots")
    with (folder / "changed" / "bots" / GLUTTON.name).open("a") as script:
        script.write("# A later edit.\n")
    home = os.getcwd()
    monkeypatch.chdir(folder / "same")
    client.run(os.chdir, folder / "same")
    bot = {"cmd": sys.executable, "args": GLUTTON.name, "dir": "bots"}
    for place, complaint in [(folder, "cannot run in bots"), (folder / "changed", "has another")]:
        address = min(client.nthreads())
        client.run(os.chdir, place, workers=[address])
        with pytest.raises(ClusterError, match=f'{address}: engine "Glutton" {complaint}'):
            cluster.match("self", bot, cluster=both, depth=1)
    client.run(os.chdir, home)


def test_too_few_workers_are_not_waited_for_for_ever(client):
    with pytest.raises(ClusterError, match="of 3 workers"):
        cluster.match(*ENGINES, cluster=Cluster(client, workers=3, patience=0), **MATCH)


def test_command_starts_a_local_cluster_and_carries_a_variant_to_it(folder):
    flags = {"depth": 2, "rounds": 2, "seed": 1, "maxmoves": 20, "variant": "capablanca"}
    command = [*COMMAND, *words(["self"] * 2, pgnout=folder / "a.pgn", workers=1, **flags)]
    subprocess.run(command, capture_output=True, check=True)
    assert games(folder / "a.pgn") == on_one_machine(folder / "b.pgn", ["self"] * 2, **flags)[1]


@pytest.mark.parametrize(
    ("attempt", "error", "text"),
    [
        (lambda: cluster.match("self"), ValueError, "two engines"),
        (lambda: cluster.match(*ENGINES, ronds=2), ValueError, "--ronds"),
        (lambda: cluster.match(*ENGINES, rounds=-1), ValueError, "--rounds"),
        (lambda: cluster.match(*ENGINES, rounds=[1]), TypeError, "rounds"),
        (lambda: cluster.match(*ENGINES, concurrency=4), ValueError, "one machine"),
        (lambda: cluster.match(*ENGINES, cluster=2), TypeError, "Cluster"),
        (lambda: cluster.match("self", "no-such-engine"), ClusterError, "not found"),
        (lambda: cluster.self_play(positions=1), ValueError, "--out"),
        (lambda: Cluster(workers=0), ValueError, "workers"),
    ],
)
def test_wrong_argument_is_refused_before_a_cluster_starts(attempt, error, text):
    with pytest.raises(error, match=text):
        attempt()
