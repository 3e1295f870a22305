"""A card-led starter table through its real drivers: a muck reader that fails, and a deal that waits."""

import random
from contextlib import ExitStack

import pytest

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
    def __init__(self, folder, stack):
        clock, config = SimClock(), folder / "table.toml"
        self.bench = stack.enter_context(Bench(1, clock, "starter"))
        session = seat_three(stack.enter_context(Session()))
        settings = write_settings(config, self.bench.settings)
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
