import pytest

from gambeson import Fight


@pytest.fixture
def start(tmp_path, home):
    """Starts a fight in a file of its own, with an empty library."""
    files = (tmp_path / f"{number}.fight" for number in range(1000))
    return lambda roster, **options: Fight.start(roster, file=next(files), **{"seed": 1, **options})
