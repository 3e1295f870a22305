"""The threaded table, really running. Each step waits for a frame to be drawn."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tablectl.devices.inputs import KeyPress
from tablectl.model.amounts import UNIT
from tablectl.model.keys import Key
from tablectl.runtime.box import TableBox
from tablectl.runtime.loop import LiveTable
from tablectl.runtime.session import Session
from tablectl.sim.bench import Bench
from tablectl.storage.journal import Journal
from tablectl.ui.screens.display import Display
from tests.support.live import TIMEOUT, seat_three, status


class Running:
    def __init__(self, table, bench):
        self.table, self.bench = table, bench
        self._scene = None
        self._changed = threading.Condition()

    def drawn(self, scene):
        with self._changed:
            self._scene = scene
            self._changed.notify_all()

    def until(self, wanted):
        with self._changed:
            assert self._changed.wait_for(lambda: self._scene and wanted(self._scene), TIMEOUT), self._scene
            return self._scene

    def type(self, *keys):
        for key in keys:
            self.table.post(KeyPress(key, time.monotonic()))


@pytest.fixture
def live(tmp_path):
    with Session(tmp_path) as session, Bench() as bench, ThreadPoolExecutor(1) as pool:
        settings = bench.settings
        box = TableBox(seat_three(session), settings, time.monotonic, random.Random(0))
        with closing(
            Display("both", False, (640, 360), settings.load_keymap(), False, False, True)
        ) as display:
            running = Running(LiveTable(box, settings, display, bench.pin_factory), bench)
            running.ended = pool.submit(running.table.run, running.drawn)
            try:
                running.until(lambda scene: scene.view.clock.status == "paused")
                running.type(Key.CLOCK)
                running.until(lambda scene: scene.view.clock.status == "running")
                yield running
            finally:
                running.table.stop()
                running.ended.result(TIMEOUT)


def test_a_key_and_scans_cross_every_thread_and_are_saved_before_they_are_drawn(live, tmp_path):
    live.bench.down(Key.DEAL)
    live.until(lambda scene: scene.view.table.phase == "betting")
    live.bench.up(Key.DEAL)
    saved = status(tmp_path)
    assert saved["state"]["to_act"] == 3
    for card in ("Ah", "Kd", "2c"):
        live.bench.scan(card)
    live.until(lambda scene: scene.view.table.scans_seen == 3)
    assert status(tmp_path)["commands"] == saved["commands"] + 3


def test_the_wall_keeps_time_while_a_commit_is_stuck_and_no_key_is_lost(live, monkeypatch):
    stuck, freed, commit = threading.Event(), threading.Event(), Journal.commit

    def slow_commit(*arguments, **options):
        stuck.set()
        freed.wait()
        commit(*arguments, **options)

    monkeypatch.setattr(Journal, "commit", slow_commit)
    try:
        live.type(Key.DEAL, Key.CALL, Key.CALL)
        assert stuck.wait(TIMEOUT)
        left = live.until(lambda scene: True).view.clock.seconds_left
        later = live.until(lambda scene: scene.view.clock.seconds_left < left)
        assert later.view.table.phase == "ready", "nothing is shown until it is committed"
    finally:
        freed.set()
    live.until(lambda scene: scene.view.table.pot == 150 * UNIT)


def test_an_unplugged_reader_is_shown_and_holds_up_no_key(live):
    live.bench.reader.unplug()
    live.until(lambda scene: scene.faults)
    live.type(Key.DEAL)
    assert live.until(lambda scene: scene.view.table.phase == "betting").faults


def test_keys_still_queued_at_a_stop_are_taken_and_saved(live, tmp_path):
    live.type(Key.DEAL, Key.FOLD, Key.FOLD)
    live.table.stop()
    live.ended.result(TIMEOUT)
    assert status(tmp_path)["state"]["stacks"] == {"1": 975, "2": 1025, "3": 1000}
