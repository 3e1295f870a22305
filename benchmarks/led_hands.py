"""Deals recorded hold'em hands over and over with the cards leading, each from its own stacks."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from benchmarks.bare_table import QuickTable, bare_table
from benchmarks.keyed_hand import set_table
from benchmarks.led_hand import LedHand, Outcome, RealHand, real_hand
from tablectl.files.phh.files import read_entries
from tablectl.files.phh.history import History, read_history
from tablectl.files.table_settings import Role
from tablectl.model.amounts import UNIT
from tablectl.model.records import HandRecord
from tablectl.rules.night import Night

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "phh"
HOLDEM = FOLDER / "pluribus.phhs"
MUCK: tuple[Role, ...] = ("shoe", "muck")
BOARD_AND_MUCK: tuple[Role, ...] = ("shoe", "board", "muck")


class Recorded(NamedTuple):
    history: History
    hand: RealHand
    finishing_stacks: list[float]


def read_hand(fields: dict[str, Any]) -> Recorded:
    history = read_history(fields)
    return Recorded(history, real_hand(history), fields["finishing_stacks"])


def recorded(file: Path) -> list[Recorded]:
    return [read_hand(entry.fields) for entry in read_entries(file)]


def play(
    hands: Sequence[Recorded], count: int, places: tuple[Role, ...], first: int = 0, **style: Any
) -> Iterator[Outcome]:
    """Each deal is seeded by its number, so `first` repeats any one of them. `style` goes to `LedHand`."""
    with bare_table(places=places, kind=QuickTable) as at:
        nights: dict[object, Night] = {}
        opened: tuple[HandRecord, ...] = ()
        for number in range(first, first + count):
            history, hand, finishing = hands[number % len(hands)]
            stakes = history.stacks, history.blinds, history.antes, history.chip
            if stakes not in nights:
                set_table(at, history, "cards")
                at.wait(0)
                nights[stakes] = at.night
            # The last open is offered on a key, so the table must remember one.
            night = nights[stakes]
            at.session.night = night.with_table(replace(night.table, history=opened))
            at.box.runner.set_now(night.now)
            outcome = LedHand(at, hand, random.Random(number), **style).play()
            table = at.table
            # Some records split an odd chip in half.
            gaps = (
                abs(seat.stack - chips * UNIT) for seat, chips in zip(table.seats, finishing, strict=True)
            )
            outcome.wrong_stacks = max(gaps) > history.chip / 2
            if not table.in_hand and any(each.move == "bet" for each in hand.streets[0].actions):
                opened = tuple(replace(each, number=0) for each in table.history[-1:])
            yield outcome
