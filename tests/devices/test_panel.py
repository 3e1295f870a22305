"""The host's end of the panel. tests/firmware runs it against the firmware."""

import random

import pytest

from tablectl.devices.driver import Wiring
from tablectl.devices.panel.codec import LONGEST_LINE, PanelCodec, Press, frame
from tablectl.devices.panel.driver import Panel
from tablectl.files.table_settings import PanelSettings
from tablectl.model.keymap import KeyMap
from tablectl.model.keys import Key
from tablectl.model.refusal import SetupError
from tests.support.panel import Desk

LINE = frame("PRESS", "5f3a9c01", 42, "c0ffee12", 7, 29)
PRESS = Press("5f3a9c01", 42, "c0ffee12", 7, 29, hold=False)


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path / "panel")
    desk.start_host()
    yield desk
    desk.close()


def test_the_codec_finds_the_next_line_after_random_bytes():
    rng, codec = random.Random(0), PanelCodec()
    for _ in range(1000):
        assert codec.feed(rng.randbytes(rng.randrange(300)) + LINE[: rng.randrange(len(LINE) - 1)]) == []
        assert codec.pending <= LONGEST_LINE
        cut = rng.randrange(len(LINE))
        assert codec.feed(LINE[:cut]) + codec.feed(LINE[cut:]) == [PRESS]


def test_no_changed_byte_gets_through():
    for at in range(len(LINE) - 1):
        for byte in set(range(256)) - {LINE[at]}:
            assert PanelCodec().feed(LINE[:at] + bytes([byte]) + LINE[at + 1 :]) == []


def test_another_version_is_named_with_the_fix(desk):
    desk.rig.poll()
    desk.panel.send(frame("VERSION", version=2))
    desk.panel.await_delivery()
    desk.rig.poll()
    assert "protocol 2" in desk.problems[-1]
    assert "Flash" in desk.problems[-1]


def test_silence_is_reported_until_it_ends(desk):
    desk.panel.reader_faults.drop = 1
    desk.run(2.2)
    assert "does not answer" in desk.problems[-1]
    desk.panel.reader_faults.drop = 0
    desk.run(0.6)
    assert desk.problems[-1] is None


def test_a_jump_in_time_is_not_silence_and_costs_no_press(desk):
    desk.run(0.1)
    desk.clock.advance(7 * 24 * 3600)
    desk.press(0, 0)
    assert (desk.keys, desk.problems) == (["7"], [None])


def test_a_key_map_too_big_for_the_panel_is_refused():
    keymap = KeyMap(rows=((Key.D7,) * 9,), keyboard={})
    with pytest.raises(SetupError, match="4 rows of 8"):
        Panel(PanelSettings(kind="pico", port="none"), keymap, Wiring(print, print, None))
