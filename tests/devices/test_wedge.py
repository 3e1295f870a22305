import errno
import fcntl
import random
from pathlib import Path

import pytest

from tablectl.devices.driver import NEVER
from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.devices.line_codec import LineCodec
from tablectl.devices.wedge.codec import EVENT, WedgeCodec
from tablectl.devices.wedge.guard import BurstGuard
from tablectl.files.table_settings import LineReaderSettings, WedgeSettings
from tablectl.model.keys import Key
from tablectl.sim.line_reader import SimLineReader
from tablectl.sim.reader_faults import Field, ReaderFaults
from tablectl.sim.wedge import SimWedge, typed
from tests.support.readers import Wired

UID = "1ADA7444"
SPELLERS = pytest.mark.parametrize(
    ("kind", "settings"), [(SimWedge, WedgeSettings), (SimLineReader, LineReaderSettings)]
)


def wire(tmp_path, kind=SimWedge, settings=WedgeSettings, **reader_faults):
    sim = kind(tmp_path / "reader", Field(ReaderFaults(**reader_faults)))
    return Wired(sim, settings(port=str(sim.path)))


def present(table, uid):
    table.sim.present(uid)
    table.run(0.5)


def presses(*codes):
    return b"".join(EVENT.pack(0, 0, 1, code, value) for code in codes for value in (1, 2, 0))


@pytest.mark.parametrize(
    ("spelling", "events", "uid"),
    [
        ("decimal", presses(11, 5, 6, 11, 6, 3, 5, 3, 3, 9, 28), UID),
        ("decimal", presses(69, 82, 75, 76, 82, 76, 80, 75, 80, 80, 72, 96), UID),
        ("hex", presses(2, 42, 30, 32, 30, 8, 5, 5, 5, 15), UID),
        ("hex-xor", typed("DD:17:38:0A:F8\n"), "DD17380A"),
        ("decimal", typed("04505") + EVENT.pack(0, 0, 0, 3, 0) + typed("228\n"), None),
        ("decimal", typed("04505") + presses(1) + typed("4228\n"), None),
    ],
)
def test_events_become_lines_and_a_lost_key_is_never_guessed_at(spelling, events, uid):
    assert LineCodec(spelling).feed(WedgeCodec().feed(events)) == [uid]


def test_random_bytes_stay_bounded_and_the_next_tag_is_found():
    rng, codec, lines = random.Random(3), WedgeCodec(), LineCodec("decimal")
    for _ in range(500):
        # The kernel hands over whole events, whatever the reader sends it.
        noise = rng.randbytes(EVENT.size * 5) + presses(*rng.choices(range(128), k=40))
        cut = rng.randrange(len(noise))
        lines.feed(codec.feed(noise[:cut]))
        assert codec.pending < EVENT.size
        assert lines.feed(codec.feed(noise[cut:] + typed("\n0450524228\n")))[-1] == UID


@SPELLERS
@pytest.mark.parametrize(
    ("reader_faults", "tags"),
    [({}, 1), ({"split": 1}, 1), ({"repeat": 1}, 1), ({"drop": 1}, 0), ({"ghost": 1}, 2)],
)
def test_misbehaviour(tmp_path, kind, settings, reader_faults, tags):
    with wire(tmp_path, kind, settings, **reader_faults) as table:
        present(table, UID)
    assert len(table.arrived()) == tags
    assert table.arrived()[:1] == [(UID, 1)][:tags]
    assert table.problems() == [None]


@SPELLERS
def test_corruption_is_reported_and_unplugging_is_survived(tmp_path, kind, settings):
    with wire(tmp_path, kind, settings, corrupt=1) as table:
        for _ in range(400):
            present(table, "01020304")
        assert any("not a tag" in problem for problem in table.problems() if problem)
        table.sim.field.reader_faults.corrupt = 0
        table.sim.unplug()
        table.run(2)
        assert "Plug it in" in table.problems()[-1]
        table.sim.plug()
        table.run(1.1)
        present(table, UID)
    assert (table.arrived()[-1], table.problems()[-1]) == ((UID, 1), None)


def test_nothing_is_read_until_the_grab_succeeds(tmp_path, monkeypatch):
    calls, busy = [], [True]

    def ioctl(_file, *request):
        calls.append(request)
        if busy:
            raise OSError(errno.EBUSY, "busy")

    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    with wire(tmp_path) as table:
        present(table, UID)
        assert table.arrived() == []
        assert "Another program" in table.problems()[-1]
        busy.clear()
        table.run(1)
    assert table.problems()[-1] is None
    assert calls == [(0x40044590, 1)] * 2


def test_a_port_that_cannot_be_grabbed_is_a_fault_and_is_closed(tmp_path):
    (tmp_path / "file").write_bytes(typed("0450524228\n"))
    with Wired(SimWedge(tmp_path / "unused"), WedgeSettings(port=str(tmp_path / "file"))) as table:
        files = len(list(Path("/proc/self/fd").iterdir()))
        table.run(20)
        assert len(list(Path("/proc/self/fd").iterdir())) <= files
    assert table.arrived() == []
    assert "would be typed as keys" in table.problems()[0]


def type_through(guard, text, gap, now=0.0):
    passed = []
    for character in text:
        now += gap
        if guard.due <= now:
            passed += guard.sift([], guard.due)
        passed += guard.sift([KeyPress(Key.OK if character == "\n" else None, now, character)], now)
    return "".join(key.text for key in passed + guard.sift([], now + 1))


@pytest.mark.parametrize(
    ("text", "gap", "passed"),
    [
        ("0450524228\n", 0.016, ""),
        ("0450524228\n", 0, ""),
        ("040e3bd2286b85\n", 0.004, ""),
        ("0450524228\n", 0.08, "0450524228\n"),
        ("b1500\nf", 0, "b1500\nf"),
    ],
)
def test_the_guard_drops_a_machines_burst_and_keeps_a_persons_keys_in_order(text, gap, passed):
    guard = BurstGuard()
    assert type_through(guard, text, gap) == passed
    assert type_through(guard, "f25\n", 0.1, now=10) == "f25\n"


def test_a_hex_wedges_leading_letters_do_not_fold_or_call():
    guard = BurstGuard(in_hex=True)
    assert type_through(guard, "fcda7444\n", 0.004) == ""
    assert type_through(guard, "fc", 0.1, now=10) == "fc"


def test_the_guard_drops_digit_keys_that_type_nothing():
    guard = BurstGuard()
    burst = [KeyPress(key, 0) for key in (*map(Key, "0450524228"), Key.OK)]
    assert guard.sift(burst, 0) + guard.sift([], 1) == []


def test_the_guard_delays_only_digits_and_drops_the_hold_of_a_dropped_key():
    guard = BurstGuard()
    type_through(guard, "0450524228\n", 0.004)
    assert guard.sift([KeyHold(Key.OK, 2)], 2) == []
    fold = [KeyPress(Key.FOLD, 3, "f"), KeyHold(Key.FOLD, 3)]
    assert (guard.sift(fold, 3), guard.due) == (fold, NEVER)
