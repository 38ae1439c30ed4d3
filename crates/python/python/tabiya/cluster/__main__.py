"""The `tabiya-cluster` command."""

import argparse
import signal
import sys

from tabiya._tabiya import VERSION, ClusterError
from tabiya.cluster._run import REFERENCE_SPEED, Cluster, run

_USAGE = "tabiya-cluster (match | train data | train loop) [--scheduler ADDRESS] [FLAG ...]"
_EPILOGUE = """\
Every other flag is that of `tabiya match`, `train data` or `train loop`; see their --help.

examples:
  tabiya-cluster match --engine ./new --engine ./old --sprt --pgnout test.pgn
  tabiya-cluster train data --out self.games --positions 100000000 --scheduler tcp://head:8786
  tabiya-cluster train loop --dir mine --scheduler tcp://head:8786"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tabiya-cluster",
        usage=_USAGE,
        description="Play a match, self-play or a training loop's games on a Dask cluster.",
        epilog=_EPILOGUE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    add("--scheduler", metavar="ADDRESS", help="a running scheduler [default: a local cluster]")
    add("--workers", metavar="N", type=int, help="workers to start, or to wait for")
    add(
        "--reference-speed",
        metavar="NPS",
        type=float,
        default=REFERENCE_SPEED,
        help="the bench speed that the clocks are meant for; 0 scales none [default: %(default)s]",
    )
    add(
        "--patience",
        metavar="SECONDS",
        type=float,
        default=Cluster.patience,
        help="how long to wait for workers [default: %(default)s]",
    )
    return parser


def main() -> int:
    """Runs the command line, and returns its exit status."""
    parser = _parser()
    options, arguments = parser.parse_known_args()
    if not arguments:
        parser.error("name a command: match, train data or train loop")
    # A batch system ends a job with SIGTERM.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        cluster = Cluster(
            options.scheduler,
            workers=options.workers,
            reference_speed=options.reference_speed or None,
            patience=options.patience,
        )
        run(arguments, cluster, None, prints=True)
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return _fail("interrupted; what was saved can be resumed", 1)
    except ValueError as error:
        return _fail(error, 2)
    except (ClusterError, ImportError, OSError) as error:
        return _fail(error, 1)
    return 0


def _fail(message: object, status: int) -> int:
    print(f"error: {message}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
