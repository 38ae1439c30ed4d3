import pytest
from support import random_pgn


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
