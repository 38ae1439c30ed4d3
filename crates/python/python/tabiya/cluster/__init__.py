"""`tabiya match`, `train data` and `train loop` on the workers of a Dask cluster.

A script that lets these functions start a local cluster must call them under
`if __name__ == "__main__":`, as anything that starts Python processes must.
"""

import os

from tabiya import _command, _tabiya
from tabiya._tabiya import ClusterError
from tabiya.cluster._arguments import Engine, Flag, engine_words, flag_words
from tabiya.cluster._run import REFERENCE_SPEED, Cluster, OnProgress, Report, run

__all__ = ["REFERENCE_SPEED", "Cluster", "ClusterError", "match", "self_play", "train_loop"]

_command.introduce(_tabiya)


def match(
    *engines: Engine,
    cluster: Cluster | None = None,
    on_progress: OnProgress | None = None,
    **flags: Flag,
) -> Report:
    """Plays a match or tournament, and returns what `tabiya match --json` prints.

    Args:
        engines: Each a command, or a dictionary of `--engine`'s keys with `options` for UCI's.
        cluster: Where to play; by default on a new local cluster with a worker for each core.
        on_progress: Gets the report whenever more games count. What it raises stops the match.
        flags: The command's own: `rounds=100`, `resume=True`, `sprt={"elo0": 0, "elo1": 5}`.

    Raises:
        ValueError: If an argument is wrong.
        ClusterError: If a worker is not fit, which is told before any game, or none is left.
    """
    words = [word for engine in engines for word in engine_words(engine)]
    return run(["match", *words, *flag_words(flags)], cluster, on_progress)


def self_play(
    *, cluster: Cluster | None = None, on_progress: OnProgress | None = None, **flags: Flag
) -> Report:
    """Adds self-play games to a file, and returns what `tabiya train data --json` prints.

    `flags` are the command's own, as in `self_play(out="self.games", positions=3_000_000)`. The
    other arguments and the exceptions are those of `match`.
    """
    return run(["train", "data", *flag_words(flags)], cluster, on_progress)


def train_loop(
    *data: str | os.PathLike[str],
    cluster: Cluster | None = None,
    on_progress: OnProgress | None = None,
    **flags: Flag,
) -> Report:
    """Runs the training loop, and returns what `tabiya train loop --json` prints.

    The workers play its games, and this process trains. `data` are more files to learn from, and
    `flags` are the command's own, as in `train_loop(dir="mine", minutes=600)`. The other arguments
    and the exceptions are those of `match`.
    """
    files = map(os.fsdecode, data)
    return run(["train", "loop", *flag_words(flags), "--", *files], cluster, on_progress)
