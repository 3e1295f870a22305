import pytest

from tablectl.storage.journal import mirror
from tests.support.disks import a_disk


@pytest.fixture
def card():
    with a_disk() as disk:
        yield disk


@pytest.fixture
def stick(monkeypatch):
    monkeypatch.setattr(mirror, "EVERY_SECONDS", 0.01)
    monkeypatch.setattr(mirror, "_REST_PER_WORK", 0)
    with a_disk() as disk:
        yield disk
