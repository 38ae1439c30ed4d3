"""The `tabiya` command."""

import signal
import sys

from tabiya import _tabiya


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's handler only sets a flag, which the command would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _tabiya.run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
