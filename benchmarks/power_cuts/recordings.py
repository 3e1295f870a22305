"""Nights to cut the power under: what simulated people did at a box, and the night as each thing left it."""

import re
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from functools import partial
from operator import methodcaller
from pathlib import Path
from unittest.mock import patch

import msgspec

from tablectl.files.house_file import load_house, presets
from tablectl.files.script import OpenHouse, parse_line
from tablectl.model.commands import Command, Wait
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules.night import Night
from tablectl.runtime.session import Session
from tablectl.sim.blackjack_dealer import BlackjackDealer
from tablectl.sim.dealer import SimDealer
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat
from tests.support import format_nights, game, mistaken_nights

CASES = Path(__file__).parents[2] / "tests/cases"
_CORRECTION = re.compile(rb'"do":"(void|correct)')


class Recording(Session):
    """Each night's first two actions open it and begin its broadcast."""

    def __init__(self) -> None:
        super().__init__()
        self.actions: list[Callable[[Session], object]] = []
        self.nights: list[Night | None] = [None]
        self.openings: list[int] = []
        self.corrections: dict[int, Command] = {}
        self.card_led: list[int] = []

    def open_house(self, house: House) -> None:
        super().open_house(house)
        self.openings.append(len(self.actions))
        self._note(methodcaller("open_house", house))
        self._note(methodcaller("broadcast"))

    def submit(self, command: Command, *, counted: bool = True) -> str:
        echo = super().submit(command, counted=counted)
        if _CORRECTION.search(msgspec.json.encode(command)):
            self.corrections[len(self.actions)] = command
        elif (table := self.view().table).cards_lead and table.in_hand and not isinstance(command, Wait):
            self.card_led.append(len(self.actions))
        self._note(methodcaller("submit", command, counted=counted))
        return echo

    def pass_time(self, milliseconds: int) -> None:
        if self.night and milliseconds > 0:
            self.submit(Wait(milliseconds), counted=False)

    def pause_after_restart(self) -> None:
        super().pause_after_restart()
        self._note(methodcaller("pause_after_restart"))

    def _note(self, action: Callable[[Session], object]) -> None:
        self.actions.append(action)
        self.nights.append(self.night)


def dealt(name: str, hands: int) -> Recording:
    """Two nights, through the keypad and the shoe."""
    recording, house = Recording(), load_house(name)
    for seed in (1, 2):
        recording.open_house(house)
        with DealerSeat(recording, name, seed) as seat:
            dealer: BlackjackDealer | SimRoom | SimDealer = SimDealer(seat, seed)
            players = 6
            if house.features.contests:
                dealer = BlackjackDealer(seat, house, seed)
            elif not house.features.ledger:
                players = min(2 * house.seats, house.entry.most_players or 99)
                dealer = SimRoom(recording, seat, seed)
            dealer.set_up(players)
            dealer.play(hands if seed == 1 else 1)
    return recording


def scripted(folder: str) -> Recording:
    """Each script in that folder of cases is a night."""
    recording = Recording()
    with chdir(CASES / folder):
        for path in sorted(Path().glob("*.txt")):
            for line in path.read_text("utf-8").splitlines():
                with suppress(Refusal):
                    if isinstance(command := parse_line(line), OpenHouse):
                        recording.open_house(load_house(command.name))
                    elif command:
                        recording.submit(command)
    return recording


def corrected(seed: int) -> Recording:
    """A tournament, a cash game and a night of rounds, with mistakes that the director corrects later."""
    with patch.object(game, "_Listening", return_value=(recording := Recording())):
        for night in (mistaken_nights.tournament, mistaken_nights.cash_game, mistaken_nights.rounds):
            night(seed, mistakes=True)
    return recording


def mixed(seed: int) -> Recording:
    """A tournament and a cash game, each with a random mix of formats."""
    with patch.object(game, "_Listening", return_value=(recording := Recording())):
        for night in (format_nights.Tournament, format_nights.CashGame):
            list(night(seed).play(40))
    return recording


def recordings(seed: int) -> Iterator[tuple[str, Callable[[], Recording]]]:
    yield from ((name, partial(dealt, name, 3)) for name, _ in presets())
    yield from ((f"{name} cases", partial(scripted, name)) for name in ("formats", "lead", "mending"))
    for each in (2 * seed, 2 * seed + 1):
        yield f"corrected {each}", partial(corrected, each)
        yield f"mixed {each}", partial(mixed, each)
    # Long enough for many hands to be forgotten.
    yield from ((f"a long {name}", partial(dealt, name, 14)) for name in ("club", "standard"))
