"""Standing in for python-chess."""

import importlib
import sys

SHARED_MODULES = ("engine", "gaviota", "pgn", "polyglot", "svg", "syzygy", "variant")


def install_as_chess() -> None:
    """Makes `import chess`, `import chess.pgn` and the like give Tabiya, in this process.

    Call it before anything imports `chess`. Afterwards it raises `ImportError`, since the modules
    that hold python-chess would keep it, and the two libraries do not take each other's boards.
    """
    tabiya = sys.modules["tabiya"]
    if sys.modules.get("chess", tabiya) is not tabiya:
        raise ImportError("chess is imported already; call tabiya.install_as_chess() before that")
    modules = {f"chess.{it}": importlib.import_module(f"tabiya.{it}") for it in SHARED_MODULES}
    sys.modules.update(modules, chess=tabiya)
