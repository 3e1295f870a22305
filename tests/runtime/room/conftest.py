from contextlib import ExitStack, closing

import pytest

from tests.support.room import Hall


@pytest.fixture
def open_hall(tmp_path):
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(closing(Hall(tmp_path, *args, **options)))


@pytest.fixture
def hall(open_hall):
    return open_hall()
