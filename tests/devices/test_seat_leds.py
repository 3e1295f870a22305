from msgspec.structs import replace

from tablectl.devices.rig import Rig
from tablectl.devices.seat_leds import BEAT_SECONDS, PATTERNS
from tablectl.devices.signals import Signal, seat_signals
from tablectl.model.views import BlindsView, SeatView, TableView, TurnView


def seat(number, status="live", **more):
    return SeatView(seat=number, name=f"Seat {number}", stack=100, status=status, **more)


def turn(number):
    return TurnView(seat=number, to_call=0, min_raise_to=None, max_raise_to=None, raising=False)


HAND = TableView(
    number=1,
    seat_count=10,
    tracking="bets",
    phase="betting",
    prompt="",
    blinds=BlindsView(small=1, big=2),
    seats=(
        *(seat(number) for number in (1, 2, 3, 4, 5)),
        seat(6, "folded"),
        seat(7, "all-in"),
        seat(8, "folded", away=True),
        seat(9, "waiting"),
    ),
    button=1,
    small_blind_seat=2,
    big_blind_seat=3,
    turn=turn(4),
)


def test_each_seat_signals_its_part_in_the_hand():
    assert list(seat_signals(HAND).values()) == [
        *("button", "small blind", "big blind", "to act", "in the hand"),
        *("folded", "all in", "away", "none", "none"),
    ]


def test_to_act_outranks_the_button_and_a_dead_button_still_shows():
    assert seat_signals(replace(HAND, turn=turn(1)))[1] is Signal.TO_ACT
    assert seat_signals(replace(HAND, button=10))[10] is Signal.BUTTON


def test_between_hands_the_lights_show_the_next_button_the_winner_and_who_must_move():
    seats = (seat(1), seat(2), seat(3, "all-in", won=5), seat(4, away=True), seat(5, must_move=True))
    ready = replace(HAND, phase="ready", turn=None, next_button=2, seats=seats, seat_count=5)
    assert list(seat_signals(ready).values()) == [
        "none",
        "button",
        "winner",
        "away",
        "must move",
    ]


def test_only_a_folded_seat_looks_like_an_empty_one():
    assert PATTERNS.keys() == set(Signal)
    assert len(set(PATTERNS.values())) == len(Signal) - 1
    assert PATTERNS[Signal.FOLDED] == PATTERNS[Signal.NONE]


def test_the_pins_blink_the_patterns(stepper, bench):
    stepper.rig.show(HAND)
    stepper.run(BEAT_SECONDS / 2)
    seen = dict.fromkeys(range(1, 11), "")
    for _ in range(120):
        for number in seen:
            seen[number] += "#" if bench.led(number) else "."
        # A new view that changes no signal must not start the patterns again.
        stepper.rig.show(replace(HAND))
        stepper.run(BEAT_SECONDS)
    assert seen == {number: (PATTERNS[signal] * 120)[:120] for number, signal in seat_signals(HAND).items()}


def test_a_change_shows_at_once_and_no_table_is_dark(stepper, bench):
    stepper.rig.show(HAND)
    stepper.run(1.3)
    assert (bench.led(4), bench.led(5)) == (True, False)
    stepper.rig.show(replace(HAND, turn=turn(5), seats=(seat(4, "folded"), seat(5))))
    stepper.rig.poll()
    assert (bench.led(4), bench.led(5)) == (False, True)
    stepper.rig.show(None)
    stepper.rig.poll()
    assert not any(bench.led(number) for number in range(1, 11))


def test_active_low_inverts_the_pins(bench, posted):
    settings = replace(bench.settings, leds=replace(bench.settings.leds, active_low=True))
    rig = Rig(settings, posted.append, bench.pin_factory, bench.clock)
    rig.show(HAND)
    rig.poll()
    assert (bench.led(4), bench.led(6)) == (False, True)
    rig.close()
