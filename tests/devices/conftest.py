import pytest

from tablectl.sim.bench import Bench
from tablectl.sim.clock import SimClock
from tablectl.sim.stepper import Stepper


@pytest.fixture
def posted():
    return []


@pytest.fixture
def bench():
    with Bench(1, SimClock()) as bench:
        yield bench


@pytest.fixture
def stepper(bench, posted):
    with Stepper(bench, posted.append) as stepper:
        assert [health.problem for health in posted] == [None, None, None]
        posted.clear()
        yield stepper
