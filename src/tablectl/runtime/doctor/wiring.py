"""Lights each seat in turn, and says what each key, button and antenna sends."""

from collections.abc import Callable
from contextlib import closing, suppress

from tablectl.devices.inputs import (
    DeviceHealth,
    Identified,
    Input,
    KeyHold,
    KeyPress,
    SeatPress,
    TagArrived,
    TagLeft,
)
from tablectl.devices.panel import codec
from tablectl.files.deck_file import Decks
from tablectl.files.table_settings import TableSettings
from tablectl.model.views import BlindsView, TableView, TurnView
from tablectl.runtime.decks.pack import spoken
from tablectl.runtime.device_listener import Listener, Surroundings

SEAT_SECONDS = 1.0


def try_wiring(
    settings: TableSettings, decks: Decks, around: Surroundings, say: Callable[[str], None]
) -> bool:
    """Until Enter or an interrupt. False after a fault, unless that device went on to read a tag."""
    seats = max(
        len(settings.leds.pins) if settings.leds else 0,
        codec.SEATS if settings.panel and settings.panel.leds_per_seat else 0,
    )
    faulty: set[str] = set()
    turns = 0
    with closing(Listener(settings, around)) as listener, suppress(KeyboardInterrupt):
        next_seat_at = listener.clock()
        while True:
            for heard in listener.listen():
                if isinstance(heard, str):
                    return not faulty
                if isinstance(heard, DeviceHealth) and heard.problem:
                    faulty.add(heard.device)
                elif isinstance(heard, TagArrived):
                    faulty.discard(heard.device)
                say(_echo(heard, settings, decks))
            if seats and listener.clock() >= next_seat_at:
                listener.rig.show(_to_act(turns % seats + 1, seats))
                # Later rounds are silent, or they would bury the keys and tags.
                if turns < seats:
                    say(f"Lighting seat {turns + 1}" + (", and round again" if turns + 1 == seats else ""))
                turns, next_seat_at = turns + 1, listener.clock() + SEAT_SECONDS
    return not faulty


def _to_act(seat: int, seats: int) -> TableView:
    return TableView(
        number=1,
        seat_count=seats,
        tracking="bets",
        phase="betting",
        prompt="",
        blinds=BlindsView(small=0, big=0),
        turn=TurnView(seat=seat, to_call=0, min_raise_to=None, max_raise_to=None, raising=False),
    )


def _echo(heard: Input, settings: TableSettings, decks: Decks) -> str:
    match heard:
        case KeyPress():
            return f"Key {heard.key}"
        case KeyHold():
            return f"Key {heard.key}, held"
        case SeatPress():
            return f"Seat {heard.seat} button: {heard.button}"
        case DeviceHealth():
            return f"{heard.device}: {heard.problem or 'open'}"
        case Identified():
            return f"{heard.device} calls itself {heard.identity or 'nothing'}"
        case TagArrived() | TagLeft():
            found = decks.find(heard.uid)
            card = f'{spoken(found[1])} of "{found[0]}"' if found else "in no deck"
            role = settings.roles()[heard.device, heard.antenna]
            moved = "on" if isinstance(heard, TagArrived) else "left"
            return (
                f'Tag {heard.uid} ({card}) {moved} {role}: reader "{heard.device}", antenna {heard.antenna}'
            )
