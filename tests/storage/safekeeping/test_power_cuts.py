"""A few of the benchmark's cuts."""

import pytest

from benchmarks.disk_image import can_mount
from benchmarks.power_cuts import CUTS, cuts, record

# The writer is forked, and touches nothing that another test's threads may hold.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture(scope="module")
def recording():
    if not can_mount():
        pytest.skip("needs root, to mount a disk image")
    return record("club", hands=4)


def test_nothing_acknowledged_is_lost_and_play_goes_on(recording):
    found = list(cuts(recording, dict.fromkeys(CUTS, 1), seed=1))
    assert [(cut.moment, cut.lost, cut.played_on) for cut in found] == [(each, False, True) for each in CUTS]
    assert sum(cut.acknowledged for cut in found) > 100


def test_without_syncing_the_same_cuts_lose_play(recording):
    assert any(cut.lost for cut in cuts(recording, {"play": 4}, seed=1, syncing=False))
