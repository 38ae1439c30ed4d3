"""Saying that a part of python-chess is not here."""


class LeftOutError(NotImplementedError, AttributeError):
    """It is an `AttributeError` too, so that `hasattr` answers."""


def left_out(name: str, instead: str) -> LeftOutError:
    """The error for asking for `name`."""
    return LeftOutError(f"Tabiya leaves out {name}; {instead}")
