"""Times `tabiya library` beside Scid on one PGN file, in one run. Unix only.

python bench/library.py target/release/tabiya million.pgn tenth.pgn
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LINE = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3 Be7 Qd2 O-O O-O-O Nbd7"
WORDS = [
    "p14454",
    "Sicilian",
    "B90",
    "1-0",
    "rated 2008",
    "najdorf p14 blitz",
    "nobody",
]
TURNS = 5

IMPORT = """
set base [sc_base create SCID4 {base}]
sc_base import $base {{{pgn}}}
sc_base close $base
"""
EXPLORE = """
set base [sc_base open SCID4 {base}]
foreach move {{{line} end}} {{
    set start [clock microseconds]
    sc_filter search $base tree board
    sc_tree stats $base tree
    puts "[sc_filter count $base tree] [expr {{[clock microseconds] - $start}}]"
    if {{$move ne "end"}} {{sc_move addSan $move}}
}}
"""


def run(*command: str | Path) -> tuple[str, float, str]:
    """A command's output, its seconds, and a line about what it took."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{command} failed")
    cpu = usage.ru_utime + usage.ru_stime
    return (
        output,
        seconds,
        f"{seconds:.2f} s, {cpu:.2f} s of CPU, {usage.ru_maxrss // 1000} MB",
    )


def main(tabiya: str, pgn: Path, tenth: Path, folder: Path) -> None:
    def scid(script: str) -> tuple[str, float, str]:
        text = script.format(base=folder / "scid", pgn=pgn, line=LINE)
        (folder / "script.tcl").write_text(text)
        return run("tkscid", folder / "script.tcl")

    def library(*words: str | Path, name: str = "all") -> tuple[str, float, str]:
        return run(tabiya, "library", *words, "--library", folder / name, "--json")

    def ask(*words: str) -> tuple[dict[str, object], float]:
        turns = [library(*words) for _ in range(TURNS)]
        return json.loads(turns[0][0]), statistics.median(
            turn[1] for turn in turns
        ) * 1000

    print("Import, Scid:", scid(IMPORT)[2])
    print("Import:", library("import", pgn)[2])
    print(
        "Import, one thread:", library("import", pgn, "--threads", "1", name="one")[2]
    )
    print("Import, a tenth:", library("import", tenth, name="tenth")[2])
    print(
        "Bytes of PGN and library:", pgn.stat().st_size, (folder / "all").stat().st_size
    )
    print(
        "Ply, games, Scid's games, ms with the process's start, Scid's ms in an open base"
    )
    # Scid caches a position's answer, so each turn opens the base afresh and steps through the line.
    for ply, rows in enumerate(
        zip(*(scid(EXPLORE)[0].splitlines() for _ in range(TURNS)))
    ):
        games, times = rows[0].split()[0], [int(row.split()[1]) for row in rows]
        explored, spent = ask("explore", *LINE.split()[:ply])
        print(
            ply,
            explored["games"],
            games,
            f"{spent:.0f} {statistics.median(times) / 1000:.0f}",
        )
    for words in WORDS:
        found, spent = ask("find", words)
        print(f"{words}: {found['total']} games, {spent:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(
            sys.argv[1],
            Path(sys.argv[2]).resolve(),
            Path(sys.argv[3]).resolve(),
            Path(scratch),
        )
