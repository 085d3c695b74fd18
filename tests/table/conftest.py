import pytest

from gambeson import Fight


@pytest.fixture
def start(tmp_path):
    """Starts a fight in a file of its own."""
    files = (tmp_path / f"{number}.fight" for number in range(1000))
    return lambda roster, **options: Fight.start(roster, file=next(files), **{"seed": 1, **options})
