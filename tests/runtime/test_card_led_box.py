"""A card-led starter table through its real drivers: a muck reader that fails, and a deal that waits."""

import random
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from tablectl.devices.inputs import TagArrived
from tablectl.files.table_settings_writer import write_settings
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.runtime import device_edits
from tablectl.runtime.box import TableBox
from tablectl.runtime.decks.live_decks import LiveDecks
from tablectl.runtime.device_tasks import GiveRoles
from tablectl.runtime.session import Session
from tablectl.runtime.system.at_the_box import check_between_hands
from tablectl.sim.bench import Bench
from tablectl.sim.clock import SimClock
from tablectl.sim.stepper import Stepper
from tests.support.live import seat_three

HOLES, FLOP = "Tc 9h Kh 8h Qd Kd", "2c 3d 7s Js"


class Table:
    def __init__(self, folder, stack, *, swapped=False):
        clock, config = SimClock(), folder / "table.toml"
        self.bench = stack.enter_context(Bench(1, clock, "starter"))
        session = seat_three(stack.enter_context(Session()))
        settings = self.bench.settings
        if swapped:
            other = {"shoe": "muck", "muck": "shoe"}
            readers = tuple(replace(each, role=other[each.role]) for each in settings.readers)
            settings = replace(settings, readers=readers)
        settings = write_settings(config, settings)
        self.box = TableBox(session, settings, clock, random.Random(0), config=config)
        self.stepper = stack.enter_context(Stepper(self.bench, self.box.take))

    @property
    def view(self):
        return self.box.take(None).scene.view.table

    def deal(self, cards):
        for card in cards.split():
            self.stepper.scan(card)

    def wait(self, seconds):
        self.stepper.jump(seconds)
        self.box.take(None)

    def muck(self, change):
        getattr(self.bench.ports["muck"], change)()
        for _ in range(3):
            self.wait(1)


@pytest.fixture
def table(tmp_path):
    with ExitStack() as stack:
        yield Table(tmp_path, stack)


@pytest.mark.parametrize(
    ("before", "during", "calls"),
    [
        ("", "", True),
        ("unplug plug", "", True),
        ("unplug", "", False),
        ("", "unplug", False),
        ("", "unplug plug", False),
        ("unplug", "plug", False),
    ],
)
def test_calls_are_supplied_only_if_the_muck_has_worked_all_hand(table, before, during, calls):
    for change in before.split():
        table.muck(change)
    table.deal(HOLES)
    for change in during.split():
        table.muck(change)
    table.deal(FLOP)
    assert table.view.in_hand
    assert ("called" in table.view.supplied, "3d" in table.view.board) == (calls, calls)


@pytest.mark.parametrize("keys", [(), (Key.DEAL,)])
def test_a_whole_deal_at_the_muck_says_that_the_readers_are_swapped(tmp_path, keys):
    with ExitStack() as stack:
        table = Table(tmp_path, stack, swapped=True)
        for key in keys:
            table.stepper.press(key)
        table.deal(HOLES[:-3])
        assert not table.box.take(None).scene.pad.error
        table.deal(HOLES[-2:])
        assert "swapped" in table.box.take(None).scene.pad.error


def test_clearing_a_hand_into_the_muck_is_not_taken_for_a_swap(table):
    table.deal(HOLES)
    for _ in range(2):
        table.stepper.press(Key.FOLD)
    for card in f"{HOLES} {FLOP}".split():
        assert not table.box.take(TagArrived(table.bench.tags[card], 0, "muck")).scene.pad.error


def test_a_muck_that_came_back_counts_from_the_next_hand(table):
    table.deal(HOLES)
    table.muck("unplug")
    table.muck("plug")
    assert not table.view.muck_folds
    for _ in range(2):
        table.stepper.press(Key.FOLD)
    table.wait(2)
    table.deal(HOLES)
    assert (table.view.hand_number, table.view.muck_folds) == (2, True)


def test_a_waiting_deal_counts_as_a_hand_until_it_is_dropped(table):
    setup = table.box.setup
    decks = LiveDecks(table.box.runner, setup)
    table.deal("Tc 9h")
    for attempt in (
        lambda: decks.verify("bench", closing=True),
        lambda: setup.begin(GiveRoles(setup, [("muck", "the muck")])),
        lambda: setup.change(lambda settings: device_edits.without(settings, "muck")),
        lambda: check_between_hands(table.box.runner.session.night),
    ):
        with pytest.raises(Refusal) as refusal:
            attempt()
        assert refusal.value.code == "in_hand"
    table.wait(31)
    decks.verify("bench", closing=True)
    assert decks.task
