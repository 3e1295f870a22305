import math
import random

import pytest

from tablectl.devices import debounce
from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.model.keys import Key
from tablectl.sim.bench import Bench
from tablectl.sim.clock import SimClock
from tablectl.sim.stepper import Stepper


def presses(posted):
    return [each.key for each in posted if isinstance(each, KeyPress)]


def test_every_key_is_one_press_however_it_bounces(stepper, posted):
    keys = [*Key, *[Key.D0] * 50, *random.Random(1).choices(list(Key), k=1000)]
    for key in keys:
        stepper.press(key)
    assert presses(posted) == keys
    assert len(posted) == len(keys)


def test_the_simulated_bounce_would_double_presses_without_debouncing(stepper, posted, monkeypatch):
    monkeypatch.setattr(debounce, "PRESS_SECONDS", 0)
    monkeypatch.setattr(debounce, "RELEASE_SECONDS", 0)
    for _ in range(50):
        stepper.bench.down(Key.OK)
        stepper.run(0.05)
        stepper.bench.up(Key.OK)
        stepper.run(0.05)
    assert len(posted) > 50


def test_a_seed_gives_the_same_inputs_at_the_same_times():
    def play(seed):
        posted = []
        with Bench(seed, SimClock()) as bench, Stepper(bench, posted.append) as stepper:
            for key in Key:
                stepper.press(key)
                stepper.scan("Ac")
        return posted

    assert play(3) == play(3) != play(4)


def test_a_long_press_is_one_press_and_one_hold(stepper, bench, posted):
    bench.down(Key.FOLD)
    stepper.run(3)
    press, hold = posted
    assert (type(press), type(hold), hold.key) == (KeyPress, KeyHold, Key.FOLD)
    assert hold.at - press.at == pytest.approx(0.6, abs=0.005)


def test_the_steppers_hold_holds(stepper, posted):
    for key in Key:
        stepper.hold(key)
    assert [(type(each), each.key) for each in posted] == [
        (t, key) for key in Key for t in (KeyPress, KeyHold)
    ]


def test_only_the_last_key_pressed_can_be_held(stepper, bench, posted):
    bench.down(Key.FOLD)
    stepper.run(0.1)
    stepper.press(Key.D1)
    stepper.run(2)
    assert [(type(each), each.key) for each in posted] == [(KeyPress, Key.FOLD), (KeyPress, Key.D1)]


def test_rolling_from_key_to_key_loses_none(stepper, bench, posted):
    rng = random.Random(2)
    typed = [Key.OK]
    bench.down(Key.OK)
    for _ in range(500):
        stepper.run(rng.uniform(0.03, 0.06))
        typed.append(rng.choice([key for key in Key if key is not typed[-1]]))
        bench.down(typed[-1])
        stepper.run(rng.uniform(0, 0.04))
        bench.up(typed[-2])
    stepper.run(0.1)
    assert presses(posted) == typed


def test_three_corners_of_a_rectangle_never_press_the_fourth(stepper, bench, posted):
    rng = random.Random(3)
    rows = bench.settings.load_keymap().rows
    for _ in range(100):
        pair = rng.sample(range(8), 2)
        real = rng.sample([rows[r][c] for r in rng.sample(range(4), 2) for c in pair], 3)
        posted.clear()
        for key in real:
            bench.down(key)
            stepper.run(0.04)
        assert presses(posted) == real[:2]
        for key in real:
            bench.up(key)
            stepper.run(0.04)
        assert presses(posted) == real


def test_a_key_down_at_boot_is_no_press_and_is_reported_stuck(bench, posted):
    bench.down(Key.DEAL)
    bench.clock.advance(1)
    with Stepper(bench, posted.append) as stepper:
        stepper.jump(11)
        assert "Stuck down: DEAL" in posted[-1].problem
        bench.down(Key.BET)
        stepper.run(0.05)
        bench.up(Key.BET)
        bench.up(Key.DEAL)
        stepper.run(0.1)
    assert presses(posted) == [Key.BET]
    assert posted[-1].problem is None


def test_a_quiet_rig_asks_for_no_polling(stepper):
    stepper.press(Key.OK)
    stepper.scan("Ac")
    stepper.run(0.1)
    assert stepper.rig.poll() == math.inf


def test_lone_spikes_are_not_presses():
    debouncer = debounce.Debouncer(((Key.OK,),), set(), 0)
    scans = ({(0, 0)} if step % 10 == 0 else set() for step in range(100))
    assert not any(debouncer.scan(closed, step * 0.004) for step, closed in enumerate(scans))
    assert debouncer.idle
