import pytest

from tests.support.paperwork import Kept


@pytest.fixture
def box(tmp_path):
    """`box(name)` opens a data folder."""
    opened = []

    def open_folder(name="data"):
        opened.append(Kept(tmp_path / name))
        return opened[-1]

    yield open_folder
    for kept in opened:
        kept.session.close()
