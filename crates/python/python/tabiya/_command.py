"""Running the `tabiya` command, and being the engine `self`.

As a script, it loads only the native module whose path is its first argument. That starts quickly
and in any folder, and shows a resumed match which binary played.
"""

import signal
import sys
from types import ModuleType


def introduce(native: ModuleType) -> None:
    """Tells the native module how to start the engine `self`."""
    native.name_own_command([sys.executable, "-S", __file__, native.__file__])


def run(native: ModuleType, arguments: list[str]) -> int:
    """Runs the command line, and returns its exit status."""
    introduce(native)
    # Python's handler only sets a flag, which the command would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return int(native.run_command(arguments))


def _load(path: str) -> ModuleType:
    from importlib.machinery import ExtensionFileLoader, ModuleSpec

    loader = ExtensionFileLoader("_tabiya", path)
    native = loader.create_module(ModuleSpec("_tabiya", loader, origin=path))
    loader.exec_module(native)
    native.__file__ = path
    return native


if __name__ == "__main__":
    sys.exit(run(_load(sys.argv[1]), sys.argv[2:]))
