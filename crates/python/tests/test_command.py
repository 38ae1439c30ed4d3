import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, run

import tabiya

GLUTTON = Path(__file__).parents[1] / "examples" / "glutton.py"


def test_command_gives_output_and_status():
    assert run("--version").stdout == f"tabiya {tabiya.__version__}\n"
    assert run("perft", "--wrong", check=False).returncode == 2
    assert run("perft", 1, "--fen", "8/8", check=False).returncode == 1
    assert run(input="position startpos\ngo perft 3\n").stdout.endswith("searched: 8902\n\n")


def test_python_player_meets_self_in_a_folder_that_hides_the_package(folder):
    (folder / "tabiya.py").write_text("raise SystemExit('this is not Tabiya')")
    player = ["--engine", f'"{sys.executable}" "{GLUTTON}"']
    own = ["--engine", "self", f"dir={folder}"]
    report = json.loads(run("match", *player, *own, "--depth", 2, "--rounds", 1, "--json").stdout)
    assert (report["name"], report["games"], report["faults"]) == ("Glutton", 2, {})


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to whole consoles")
def test_ctrl_c_ends_the_command():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, **pipes) as engine:
        print("go infinite", file=engine.stdin, flush=True)
        assert engine.stdout.readline().startswith("info")
        engine.send_signal(signal.SIGINT)
        assert engine.wait(60) == -signal.SIGINT
