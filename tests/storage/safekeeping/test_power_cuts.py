"""A few of the benchmark's cuts."""

import pytest

from benchmarks.disk_image import can_mount
from benchmarks.power_cuts import nights, recordings, tasks
from tests.support.system import machine_in

# The writer is forked, and touches nothing that another test's threads may hold.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture(scope="module", autouse=True)
def _root():
    if not can_mount():
        pytest.skip("needs root, to mount a disk image")


@pytest.fixture(scope="module")
def corrected():
    return recordings.scripted("mending")


def outcomes(cuts):
    return {(cut.lost, cut.went_on) for cut in cuts}


def test_nothing_acknowledged_is_lost_and_play_goes_on(corrected):
    once = dict.fromkeys(nights.CUTS, 1)
    found = [*nights.cuts(recordings.scripted("lead"), once, 1), *nights.cuts(corrected, once, 1)]
    assert outcomes(found) == {(False, True)}
    assert {cut.moment for cut in found} >= nights.CUTS.keys() - {"checkpoint"}


def test_without_syncing_the_same_cuts_lose_play(corrected):
    assert any(cut.lost for cut in nights.cuts(corrected, {"other play": 4}, seed=1, syncing=False))


def test_a_migration_an_upgrade_and_a_past_correction_are_done_whole_or_not_at_all(corrected, tmp_path):
    old = tasks.VERSION_1
    with machine_in(tmp_path) as machine:
        for task in (
            tasks.migration(old[0]),
            tasks.first_start(old[0], old[-2:]),
            tasks.past_correction(corrected, max(corrected.corrections)),
            tasks.package(machine),
        ):
            assert outcomes(tasks.cuts(task, 2, seed=1)) == {(False, True)}, task.moment


def test_a_task_that_does_not_sync_is_caught():
    task = tasks.Task(
        "careless",
        lambda data: (data / "file").write_text("old"),
        lambda data: (data / "new").write_text("new") and (data / "new").replace(data / "file"),
        lambda data: (data / "file").read_text(),
    )
    assert any(cut.lost for cut in tasks.cuts(task, 1, seed=1))
