"""The `tabiya` command."""

import sys

from tabiya import _command, _tabiya


def main() -> int:
    """Runs the command line, and returns its exit status."""
    return _command.run(_tabiya, sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
