"""Faults do not stop play."""

import random
import sqlite3

import pytest

from tablectl.devices.inputs import KeyPress, TagArrived
from tablectl.files.deck_file import save_deck
from tablectl.files.table_settings import LineReaderSettings, TableSettings
from tablectl.model.amounts import UNIT
from tablectl.model.keys import Key
from tablectl.runtime import session as session_module
from tablectl.runtime.box import TableBox
from tablectl.runtime.night_runner import TICK_SECONDS
from tablectl.runtime.session import Session
from tablectl.sim.bench import new_deck
from tablectl.sim.clock import SimClock
from tablectl.storage.journal import schema
from tests.support.live import seat_three, status
from tests.support.pixels import drawn, wording

RED, BLUE = new_deck("red", random.Random(1)), new_deck("blue", random.Random(2))


class Table:
    """In a hand, with the clock running and two decks enrolled."""

    def __init__(self, session, folder):
        paths = [folder / "red.toml", folder / "blue.toml"]
        for path, deck in zip(paths, (RED, BLUE), strict=True):
            save_deck(path, deck)
        settings = TableSettings(decks=tuple(map(str, paths)), readers=(LineReaderSettings(port="unused"),))
        self.clock = SimClock()
        self.box = TableBox(seat_three(session, "hand"), settings, self.clock, random.Random(0))
        self.press(Key.CLOCK)

    def press(self, key):
        return self.box.take(KeyPress(key, self.clock())).scene

    def scan(self, uid):
        return self.box.take(TagArrived(uid, self.clock(), "shoe")).scene

    def wait(self, seconds):
        self.clock.advance(seconds)
        return self.box.take(None).scene


@pytest.fixture
def table(tmp_path):
    with Session(tmp_path) as session:
        yield Table(session, tmp_path)


def failing_with(error):
    def fail(*_):
        raise error

    return fail


def test_play_goes_on_under_not_saving_and_catches_up_with_no_key(table, tmp_path, monkeypatch):
    before = status(tmp_path)
    full = sqlite3.OperationalError()
    full.sqlite_errorcode = sqlite3.SQLITE_FULL
    with monkeypatch.context() as disk:
        disk.setattr(schema, "save", failing_with(full))
        table.press(Key.CALL)
        table.press(Key.CALL)
        scene = table.wait(TICK_SECONDS)
        assert (scene.view.table.pot, scene.not_saving) == (150 * UNIT, "the disk is full")
        assert "NOT SAVING" in wording(drawn(scene, "both"))
        assert status(tmp_path) == before
    assert table.wait(TICK_SECONDS).not_saving == ""
    after = status(tmp_path)
    assert (after["commands"], after["state"]["pot"]) == (before["commands"] + 2, 150)


def test_the_clock_is_saved_as_it_runs_without_counting_as_a_command(table, tmp_path):
    before = status(tmp_path)
    table.wait(TICK_SECONDS)
    after = status(tmp_path)
    assert after["state"]["seconds_left"] == before["state"]["seconds_left"] - TICK_SECONDS
    assert after["commands"] == before["commands"]


@pytest.mark.parametrize("rule", ["step", "public_view"])
def test_an_exception_in_a_rule_refuses_that_command_only(table, tmp_path, monkeypatch, caplog, rule):
    before = status(tmp_path)
    with monkeypatch.context() as rules:
        rules.setattr(session_module, rule, failing_with(KeyError("Ah")))
        scene = table.press(Key.CALL)
    assert "nothing changed" in scene.pad.error
    assert (scene.view.table.pot, status(tmp_path)) == (75 * UNIT, before)
    assert "KeyError" in caplog.text
    assert "'Ah'" not in caplog.text, "an exception's message may quote a hidden card"
    assert table.press(Key.CALL).view.table.pot == 125 * UNIT


def test_s22_two_tags_with_one_face_call_the_floor(table, tmp_path):
    assert RED.cards[0].card == BLUE.cards[0].card
    table.scan(RED.cards[0].tag)
    scene = table.scan(BLUE.cards[0].tag)
    assert "Fouled deck" in scene.pad.error
    assert scene.view.table.scans_seen == 1
    assert status(tmp_path)["state"]["floor_call"] == "Fouled deck"


def test_one_tag_scanned_twice_is_refused_without_calling_the_floor(table):
    table.scan(RED.cards[0].tag)
    scene = table.scan(RED.cards[0].tag)
    assert scene.pad.error
    assert (scene.view.table.scans_seen, scene.view.table.floor_call) == (1, None)


def test_an_unknown_tag_is_ignored_and_not_named(table, tmp_path):
    before = status(tmp_path)
    scene = table.scan("04DEADBEEF0000")
    assert "none of this table's decks" in scene.pad.error
    assert "DEADBEEF" not in repr(scene)
    assert status(tmp_path) == before
    assert table.scan(RED.cards[0].tag).view.table.scans_seen == 1
