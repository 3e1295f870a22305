import pytest

from tests.support.web import serving


@pytest.fixture
def floor(tmp_path):
    with serving(tmp_path / "floor") as served:
        served.do("house standard")
        yield served
