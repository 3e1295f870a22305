"""Whole nights while everything fails. `benchmarks/stormy_nights.py` plays many more, at full size."""

from contextlib import closing

import pytest

from tablectl.files.house_file import load_house
from tablectl.model.money import MoneyEntry
from tablectl.rules.floor import remote_reports
from tests.support.sim.stormy_night import MISHAPS, StormyNight

QUICK = """seats = 4
levels = [
    { minutes = 20, small = 100, big = 200, break_minutes = 5 },
    { minutes = 20, small = 200, big = 400 },
    { minutes = 0, small = 1000, big = 2000 },
]"""


def play(folder, house, players, seed, **options):
    (folder / "house.toml").write_text(f'extends = "{house}"\n{QUICK}')
    night = StormyNight(load_house(str(folder / "house.toml")), players, folder, seed, **options)
    with closing(night.network):
        night.play()
        return night.befell, night.network.floor.session.view().event


@pytest.mark.parametrize(("house", "seed"), [("charity", 0), ("charity", 2), ("league", 3)])
def test_nothing_is_lost_or_doubled(tmp_path, house, seed):
    befell, event = play(tmp_path, house, 12, seed)
    assert len(event.places) == 12
    assert befell["mid-move"]


def test_with_a_table_that_has_no_box(tmp_path):
    mishaps = [each for each in MISHAPS if each != "restored floor"]
    _, event = play(tmp_path, "charity", 12, 4, mishaps=mishaps, boxless=[2])
    assert len(event.places) == 12


def test_the_audit_notices_a_floor_that_takes_a_rebuy_twice(tmp_path, monkeypatch):
    hear = remote_reports.hear

    def twice(floor, table, number, report, context):
        if isinstance(report, MoneyEntry) and report.kind == "rebuy":
            hear(floor, table, number, report, context)
        return hear(floor, table, number, report, context)

    monkeypatch.setattr(remote_reports, "hear", twice)
    with pytest.raises(AssertionError, match=r"re-buys are wrong|chips are in play|not taken once"):
        play(tmp_path, "charity", 12, 1, mishaps=())
