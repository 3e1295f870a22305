"""A card that really fills up, or really turns read-only."""

import random
import re
import signal

import httpx
import pytest

from tablectl.devices.inputs import KeyPress
from tablectl.files.house_file import load_house
from tablectl.files.table_settings import TableSettings
from tablectl.model.amounts import UNIT
from tablectl.model.keys import Key
from tablectl.runtime.box import TableBox
from tablectl.runtime.night_runner import TICK_SECONDS
from tablectl.runtime.session import Session
from tablectl.sim.clock import SimClock
from tablectl.storage.journal import Journal
from tablectl.web.access import Access
from tests.support.live import TIMEOUT, process, script_of, seat_three, status, tablectl


class Table:
    def __init__(self, session):
        self.clock = SimClock()
        self.box = TableBox(session, TableSettings(), self.clock, random.Random(0))

    def press(self, *keys):
        return [self.box.take(KeyPress(key, self.clock())).scene for key in keys][-1]

    def tick(self):
        self.clock.advance(TICK_SECONDS)
        return self.box.take(None).scene


FULL = (lambda card: card.fill()), (lambda card: card.make_room()), "full"
READ_ONLY = (lambda card: card.remount("ro")), (lambda card: card.remount("rw")), "read-only"


def test_on_a_full_card_play_goes_on_unacknowledged_and_is_saved_once_there_is_room(card):
    data = card.root / "data"
    with Session(data, live=True) as session:
        table = Table(seat_three(session, "hand"))
        saved, commands = session.night, status(data)["commands"]
        card.fill()
        table.press(Key.CALL, Key.CALL)
        scene = table.tick()
        assert (scene.view.table.pot, session.saved_night) == (150 * UNIT, saved)
        assert "full" in scene.not_saving
        card.make_room()
        assert (table.tick().not_saving, session.saved_night) == ("", session.night)
        after = status(data)
    assert (after["commands"], after["state"]["pot"]) == (commands + 2, 150)


def test_when_the_card_stops_taking_writes_play_goes_on_and_a_restart_has_all_that_was_acknowledged(card):
    data = card.root / "data"
    with Session(data, live=True) as session:
        table = Table(seat_three(session, "hand"))
        saved = session.night
        card.refuse_writes()
        table.press(Key.CALL, Key.CALL)
        scene = table.tick()
        assert (scene.view.table.pot, session.saved_night) == (150 * UNIT, saved)
        assert "read-only" in scene.not_saving
        assert len(list(Journal.read(data).entries())) > 3
    card.cut_power()
    card.refuse_writes(refusing=False)
    with Session(data) as session:
        assert session.night == saved


@pytest.mark.parametrize(("spoil", "mend", "why"), [FULL, READ_ONLY], ids=["full", "read-only"])
def test_a_box_starts_in_the_same_hand_and_can_begin_another_night(card, spoil, mend, why):
    data = card.root / "data"
    tablectl("script", "-", "--data", data, stdin=script_of("hand", "call"))
    spoil(card)
    with Session(data, live=True) as session:
        table = Table(session)
        scene = table.press(Key.CALL)
        assert scene.view.table.pot == 150 * UNIT
        assert why in scene.not_saving
        table.box.runner.open_house(load_house("club"))
        mend(card)
        assert table.tick().not_saving == ""
        night = session.night
    with Session(data) as session:
        assert session.night == night
    (first,) = map(Journal.read_file, Journal.archives(data))
    assert sum(b'"call"' in entry.command for entry in first.entries()) == 2


@pytest.mark.parametrize(("spoil", "_", "why"), [FULL, READ_ONLY], ids=["full", "read-only"])
def test_the_floor_starts_and_its_director_can_sign_in_and_take_a_backup(card, spoil, _, why):
    data = card.root / "data"
    tablectl("script", "-", "--data", data, stdin=script_of())
    pin = Access(data).new_pins().director
    spoil(card)
    with process("floor", "--data", data) as floor:
        said = floor.stderr.readline()
        url = re.search(r"http://127.0.0.1:\d+", said)[0]
        with httpx.Client(base_url=url, headers={"X-Tablectl": "1"}, timeout=TIMEOUT, trust_env=False) as web:
            web.post("/sign-in", data={"pin": pin}).raise_for_status()
            assert "Not saving" in web.get("/desk").text
            assert b'"Ann"' in web.get("/desk/backup").content
        floor.send_signal(signal.SIGTERM)
        assert floor.wait(TIMEOUT) == 2
        assert why in floor.stderr.read()


def test_a_script_stops_at_what_it_cannot_save(card):
    data = card.root / "data"
    tablectl("script", "-", "--data", data, stdin=script_of("hand"))
    before = status(data)
    card.fill()
    result = tablectl("script", "-", "--data", data, "--json", stdin="call\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "full" in result.stderr
    card.make_room()
    assert status(data) == before


def test_a_card_that_takes_writes_again_gets_what_it_missed(card):
    data = card.root / "data"
    with Session(data, live=True) as session:
        table = Table(seat_three(session, "hand"))
        card.refuse_writes()
        assert table.press(Key.CALL, Key.CALL).not_saving
        card.refuse_writes(refusing=False)
        assert not table.tick().not_saving
    assert status(data)["state"]["pot"] == 150
