"""The computer's date and time change under a running night."""

import random
from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model.refusal import Refusal
from tablectl.runtime.night_runner import TICK_SECONDS, NightRunner
from tablectl.runtime.session import Session
from tablectl.sim.clock import SimClock
from tablectl.storage.journal import Journal, files


class Box:
    """The charity's night, whose sales close at 18:30."""

    def __init__(self, session, time, date="2026-03-07"):
        self.session, self.clock, self.time = session, SimClock(), time
        self.runner = NightRunner(session, self.clock, random.Random(0), lambda: self.time)
        house = load_house("charity")
        self.runner.open_house(replace(house, schedule=replace(house.schedule, date=date)))

    def do(self, *lines):
        for line in lines:
            self.runner.keep_time(idle=False)
            said = self.runner.submit(parse_line(line))
        return said

    def wait(self, seconds):
        self.clock.advance(seconds)
        self.time = self.time and self.time + timedelta(seconds=seconds)
        self.runner.keep_time(idle=True)

    def sells(self, name):
        try:
            self.do(f"register {name}")
        except Refusal as refusal:
            assert "18:30" in refusal.message
            return False
        return True


SIX = datetime(2026, 3, 7, 18)


@pytest.mark.parametrize("hours", [1, -1, 24 * 365, -24 * 365 * 50])
def test_the_blinds_take_no_notice(hours):
    box = Box(Session(), SIX)
    box.do("seat 1 Ann", "seat 2 Bob", "force start")
    box.wait(60)
    before = box.session.view().clock
    box.time += timedelta(hours=hours)
    box.wait(TICK_SECONDS)
    after = box.session.view().clock
    assert (after.level, after.status) == (before.level, "running")
    assert after.seconds_left == before.seconds_left - TICK_SECONDS


def test_deadlines_follow_the_time_forwards_and_back_by_the_next_command():
    box = Box(Session(), SIX)
    assert box.sells("Ann")
    box.time += timedelta(hours=1)
    assert not box.sells("Bob")
    box.time -= timedelta(hours=1)
    assert box.sells("Bob")


def test_a_jump_past_the_curfew_and_back_ends_nothing():
    box = Box(Session(), SIX)
    box.do("seat 1 Ann", "seat 2 Bob", "button 1", "force start")
    for hours in (12, -12):
        box.time += timedelta(hours=hours)
        box.wait(TICK_SECONDS)
    box.do("hand")
    assert box.session.night.table.state.in_play
    assert not box.session.view().event.finished


def test_with_no_trusted_time_a_deadline_only_warns_until_the_time_arrives():
    box = Box(Session(), None)
    box.wait(3600)
    assert "The time is not set" in box.do("register Ann")
    box.time = SIX + timedelta(hours=1)
    assert not box.sells("Bob")


def test_a_time_that_the_director_keyed_in_outlasts_a_wrong_computers_jump():
    box = Box(Session(), SIX - timedelta(hours=5), date="")
    box.do("time 18:45")
    box.time += timedelta(hours=1)
    assert not box.sells("Ann")


def test_nights_keep_their_order_when_the_date_goes_back(tmp_path, monkeypatch):
    times = iter([SIX, SIX - timedelta(days=400)])
    with Session(tmp_path) as session:
        session.open_house(load_house("club"))
        monkeypatch.setattr(files, "datetime", type("Wall", (), {"now": lambda: next(times)}))
        ids = []
        for house in ("league", "charity"):
            ids.append(Journal.read(tmp_path).id)
            session.open_house(load_house(house))
    assert [Journal.read_file(path).id for path in Journal.archives(tmp_path)] == ids
