import signal

import pytest
from support import random_pgn


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_is_heard():
    """A shell starts its background jobs deaf to Ctrl-C, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "a folder with spaces"
    path.mkdir()
    return path


@pytest.fixture(scope="session")
def many_games(tmp_path_factory):
    """1,000 games: enough text for several threads to get a share."""
    path = tmp_path_factory.mktemp("many games") / "games.pgn"
    path.write_text(random_pgn(1000))
    return path
