"""A UCI engine that logs what it hears, and fails in the way that its first argument names."""

import sys
from pathlib import Path

mood, log = sys.argv[1], Path(sys.argv[2])
ANSWERS = {
    "uci": "id name Fake\nid author Nobody\n"
    "option name Hash type spin default 16 min 1 max 64\noption name Clear Hash type button\n"
    "option name Ponder type check default false\nuciok",
    "isready": "readyok",
    "go": "info depth 2 score cp -7 wdl 1 2 997 time 1500 pv e2e4 e7e5\nbestmove e2e4 ponder e7e5",
    "ponderhit": "bestmove g1f3",
}
for line in sys.stdin:
    with log.open("a") as file:
        file.write(line)
    word = "" if line.startswith("go ponder") else line.split()[0]
    if word == "quit":
        break
    if (mood, word) == ("dies", "go"):
        sys.exit("out of luck")
    if word in ANSWERS and (mood, word) != ("silent", "go"):
        print(ANSWERS[word].replace("e2e4", "e2e5" if mood == "cheats" else "e2e4"), flush=True)
