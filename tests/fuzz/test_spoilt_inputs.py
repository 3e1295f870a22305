"""A seeded slice of `python -m benchmarks fuzz`."""

import pytest

from benchmarks.fuzz import box
from benchmarks.fuzz.run import attempt, spoilt
from benchmarks.fuzz.targets import TARGETS

# A sound's decoder is forked, and touches nothing that another test's threads may hold.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
SLOW = ("commands", "houses", "link messages", "desk forms")
GOOD = ("decks", "key maps", "table settings", "players", "structures", "backups", "formulas", "statistics")


@pytest.mark.parametrize("name", TARGETS)
def test_a_spoilt_input_is_refused_or_fit_to_use(name):
    cases = 8 if name in box.TARGETS else 20 if name in SLOW else 60
    tally = attempt(name, spoilt(name, cases, seed=2))
    assert (tally.cases, tally.faults) == (cases, {})


@pytest.mark.parametrize("name", [*GOOD, *(name for name in box.TARGETS if name != "room files")])
def test_the_inputs_are_good_until_spoilt(name):
    tally = attempt(name, TARGETS[name].seeds())
    assert tally.cases and (tally.refused, tally.faults) == (0, {})


def test_a_parser_that_crashes_is_caught(monkeypatch):
    monkeypatch.setitem(TARGETS, "decks", TARGETS["decks"]._replace(use=lambda data, _: int(data)))
    assert list(attempt("decks", [b"1", b"one"]).faults.values()) == [b"one"]
