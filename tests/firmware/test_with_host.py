"""The firmware against the real driver over a pty, on both interpreters, across the wrap of the ticks."""

import random

import pytest

from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.files.keymap_file import load_keymap
from tablectl.model.views import BlindsView, TableView, TurnView
from tablectl.sim.panel import SimPanel
from tablectl.sim.reader_faults import ReaderFaults
from tests.support.panel import Desk, MicroPanel

DARK = (0, 0, 0)
ROWS = load_keymap(None).rows


@pytest.fixture(params=[SimPanel, MicroPanel], ids=["cpython", "micropython"])
def cold(request, tmp_path):
    desk = Desk(tmp_path / "panel", request.param)
    yield desk
    desk.close()


@pytest.fixture
def desk(cold):
    cold.start_host()
    cold.run(0.1)
    return cold


def table(**fields):
    turn = TurnView(seat=2, to_call=0, min_raise_to=None, max_raise_to=None, raising=False)
    blinds = BlindsView(small=1, big=2)
    return TableView(
        number=1,
        seat_count=10,
        tracking="full",
        phase="betting",
        prompt="",
        blinds=blinds,
        turn=turn,
        **fields,
    )


def beeps(desk, seconds=1.0):
    return desk.run(seconds, watch=lambda: desk.panel.buzzing).count(True)


def test_every_contact_has_its_meaning(desk):
    for contact in range(64):
        desk.press(*divmod(contact, 8))
    assert desk.keys == [key for row in ROWS for key in row]
    buttons = [(seat, button) for seat in range(1, 11) for button in ("fold", "call", "floor")]
    assert [(one.seat, one.button) for one in desk.inputs[32:]] == buttons
    assert desk.problems == [None]


def test_a_long_press_is_held_once(desk):
    desk.panel.down(0, 3)
    desk.run(0.5)
    assert [type(one) for one in desk.inputs] == [KeyPress]
    desk.run(2)
    assert [(type(one), one.key) for one in desk.inputs] == [(KeyPress, "UNDO"), (KeyHold, "UNDO")]


@pytest.mark.parametrize("seed", range(2))
def test_a_bad_line_loses_and_doubles_nothing(desk, seed):
    rng = random.Random(seed)
    desk.panel.reader_faults = ReaderFaults(split=0.3, corrupt=0.15, drop=0.15, repeat=0.3, rng=rng)
    typed = [(rng.randrange(2), rng.randrange(2)) for _ in range(60)]
    for contact in typed:
        desk.press(*contact)
        desk.run(0.05)
    desk.run(2)
    assert desk.keys == [ROWS[row][column] for row, column in typed]
    assert desk.problems == [None]


def test_only_presses_made_just_before_the_host_came_are_played(cold):
    cold.press(0, 0)
    cold.run(3.1)
    cold.press(0, 1)
    cold.start_host()
    cold.run(0.2)
    assert (cold.keys, cold.problems) == (["8"], [None])


def play_without_acknowledgement(desk):
    desk.panel.down(0, 0)
    while not desk.panel.serve():
        desk.clock.now = desk.panel.due
    desk.rig.poll()
    assert desk.keys == ["7"]
    assert b"ACK" in desk.panel.receive()
    desk.panel.up(0, 0)


def test_a_replug_loses_and_doubles_nothing(desk):
    play_without_acknowledgement(desk)
    desk.panel.unplug()
    desk.press(0, 1)
    desk.panel.plug()
    desk.run(1.5)
    assert desk.keys == ["7", "8"]
    assert "Plug it in" in desk.problems[1]
    assert desk.problems[2:] == [None]


def test_a_new_host_is_not_given_what_the_old_one_played(desk):
    play_without_acknowledgement(desk)
    desk.start_host()
    assert beeps(desk) == 2
    desk.press(0, 1)
    assert desk.keys == ["7", "8"]


def test_numbers_start_again_when_the_panel_reboots(desk):
    desk.press(0, 0)
    desk.panel.reboot()
    desk.press(0, 0)
    desk.run(0.6)
    assert desk.keys == ["7", "7"]


def test_a_reboot_is_owned_up_to_since_it_loses_the_waiting_presses(desk):
    desk.press(0, 0)
    assert not any(desk.problems)
    desk.panel.reboot()
    desk.run(0.6)
    assert "may not have arrived" in desk.problems[-1]
    desk.clock.advance(10)
    desk.run(0.1)
    assert desk.problems[-1] is None


def test_presses_that_a_frozen_host_missed_are_dropped_together_and_owned_up_to(desk):
    desk.press(0, 0, host=False)
    desk.run(2.5, host=False)
    desk.press(0, 1, host=False)
    desk.run(1, host=False)
    desk.run(0.2)
    assert desk.keys == []
    assert "may not have arrived" in desk.problems[-1]
    desk.clock.advance(10)
    desk.run(0.1)
    assert desk.problems[-1] is None


def test_a_key_down_at_power_up_is_stuck_and_never_pressed(desk):
    desk.panel.down(4, 3)
    desk.clock.advance(0.1)
    desk.panel.reboot()
    desk.run(0.6)
    desk.clock.advance(10)
    desk.run(0.1)
    assert desk.inputs == []
    assert "seat 2's fold" in desk.problems[-1]


def test_the_seat_to_act_blinks_green_within_the_brightness(cold):
    cold.start_host(leds_per_seat=2, brightness=20)
    cold.rig.show(table())
    lit = [DARK] * 2 + [(0, 51, 0)] * 2 + [DARK] * 16
    assert cold.run(1.5, watch=lambda: cold.panel.pixels) == [lit, [DARK] * 20, lit]


def test_the_lights_flash_red_while_the_host_is_silent(desk):
    def colours():
        return set(desk.panel.pixels)

    assert desk.run(1.5, host=False, watch=colours) == [{DARK}]
    assert desk.run(1.5, host=False, watch=colours).count({(102, 0, 0)}) == 3
    assert desk.run(0.5, watch=colours) == [{DARK}]


@pytest.mark.parametrize("buzzer", [True, False])
def test_the_buzzer_sounds_once_for_each_last_second_and_floor_call(cold, buzzer):
    cold.start_host(buzzer=buzzer)
    cold.panel.reader_faults = ReaderFaults(repeat=1)
    views = [table(shot_clock_seconds=left) for left in (7, 6, 5, 5, 1, 0)] + [table(floor_call="")] * 2
    heard = []
    for view in views:
        cold.rig.show(view)
        heard.append(beeps(cold, 0.7))
    assert heard == ([0, 0, 1, 0, 1, 1, 3, 0] if buzzer else [0] * 8)
