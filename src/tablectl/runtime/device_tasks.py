"""Set-up tasks for the devices: giving antennas their roles, and trying keys and lights.

Neither keeps a tag's UID or looks it up, so neither can give a card away.
"""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from tablectl.devices.inputs import Input, KeyHold, KeyPress, SeatPress, TagArrived, TagLeft
from tablectl.devices.signals import Signal
from tablectl.files.table_settings import PepperSettings, Role, TableSettings
from tablectl.model.keys import Key
from tablectl.runtime.device_edits import with_role
from tablectl.runtime.table_setup import TableSetup, Task

# A reader that has just been opened reports the cards that were already lying on it.
SETTLE_SECONDS = 1.0
# Each role, and where its antenna is.
PLACES: dict[Role, str] = {
    "shoe": "the shoe",
    **{role: role for role in get_args(Role) if role.startswith("seat")},
    "board": "the board",
    "board2": "the second board",
    "muck": "the muck",
    "desk": "the desk reader",
    "off": "the antenna to turn off",
}
WHOLE_TABLE: Sequence[tuple[Role, str]] = (
    *((role, place) for role, place in PLACES.items() if role.startswith("seat")),
    ("board", "the flop"),
    ("board", "the turn and river"),
    ("board2", "the second board's flop"),
    ("board2", "the second board's turn and river"),
    ("muck", "the muck"),
    ("shoe", "the shoe"),
)


class GiveRoles(Task):
    def __init__(self, setup: TableSetup, steps: Sequence[tuple[Role, str]]) -> None:
        self._setup, self.steps = setup, tuple(steps)
        self._from = setup.clock() + SETTLE_SECONDS
        self._given: dict[tuple[str, int], str] = {}
        self._lying: set[tuple[str, int]] = set()
        self.note = ""
        # Fixed for the whole task, so that giving one role does not reopen a reader.
        readers = (
            replace(r, antennas=tuple("desk" if role == "off" else role for role in r.antennas))
            if isinstance(r, PepperSettings)
            else r
            for r in setup.settings.readers
        )
        self._devices = replace(setup.settings, readers=tuple(readers))
        self._many = {reader.name for reader in setup.settings.readers if reader.roles[1:]}
        self._mute = {reader.name for reader in setup.settings.readers if reader.mute}
        self._ask()

    def devices(self, settings: TableSettings) -> TableSettings:
        return self._devices

    def take(self, item: Input) -> None:
        if isinstance(item, TagLeft):
            self._lying.discard((item.device, item.antenna))
        elif isinstance(item, TagArrived):
            self._arrive(item.device, item.antenna)
        self._ask()

    def skip(self) -> None:
        self.steps, self.note = self.steps[1:], ""
        self._ask()

    def _arrive(self, device: str, antenna: int) -> None:
        if device not in self._mute:
            if self._setup.clock() < self._from:
                self.note = "A card was already lying on an antenna. Lift it, and lay it down again."
                return
            self._lying.add((device, antenna))
        if place := self._given.get((device, antenna)):
            self.note = f"That antenna is {place}."
        elif self.steps:
            role, place = self.steps[0]
            # By its port, since giving the shoe or the muck its role can exchange their names.
            port = next((r.port for r in self._devices.readers if r.name == device), None)
            name = next((r.name for r in self._setup.settings.readers if r.port == port), device)
            self._setup.change(lambda settings: with_role(settings, name, antenna, role))
            self._given[device, antenna], self.steps = place, self.steps[1:]
            which = f"Antenna {antenna} of {device}" if device in self._many else "That reader"
            self.note = f"{which} is now {'off' if role == 'off' else place}."

    def _ask(self) -> None:
        self.asking = f"Lay a card on {self.steps[0][1]}." if self.steps else "Take the card off."
        self.prompt = f"{self.asking} Cards are not being dealt. CLR stops."
        # Ended sooner, the last card would be dealt from the shoe that it still lies on.
        self.over = self.over or not (self.steps or self._lying)


class TryControls(Task):
    borrows_keys = True
    idle_seconds = 60.0

    def __init__(self) -> None:
        self.pressed: frozenset[Key | tuple[int, str]] = frozenset()
        self._say("Press each key.")
        self.light(0)

    def light(self, seat: int) -> None:
        self.lit = seat
        self.lights = {each: Signal.TO_ACT if each == seat else Signal.NONE for each in range(1, 11)}

    def take(self, item: Input) -> None:
        match item:
            case KeyHold(key=Key.CLR):
                self.over = True
            case KeyPress(key=Key() as key):
                self.pressed |= {key}
                self._say(f"That was {key.value}.")
            case SeatPress(seat=seat, button=button):
                self.pressed |= {(seat, button)}
                self.light(seat)
                self._say(f"That was seat {seat}'s {button} button.")

    def _say(self, text: str) -> None:
        self.asking, self.prompt = text, f"{text} The keys are being tested. Hold CLR to stop."
