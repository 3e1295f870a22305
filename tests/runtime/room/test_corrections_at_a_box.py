"""A dealer corrects a winner or an amount on a table's own box, cut off or not."""

from types import SimpleNamespace

import pytest
from starlette.datastructures import FormData

from tablectl.rules.night import public_view
from tablectl.ui.keypad.pad import Pad
from tablectl.web.desk.actions import commands_for
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form
from tests.support.pad import Rig

either_way = pytest.mark.parametrize("cut_off", [False, True])


class Keys(Rig):
    """The keypad of table 1's box."""

    def __init__(self, hall):
        self._hall, self.presses = hall, 0
        self.pad = Pad(self, self, SimpleNamespace(title="Table 1", watching=False))

    def view(self):
        return self._hall.wall(1)

    def submit(self, command):
        self._hall.key(1, command)


def accounts(hall):
    return {each.name: (each.bought // 100, each.cashed_out // 100) for each in hall.event.ledger.accounts}


@either_way
def test_a_wrong_winner_is_corrected_after_a_restart_and_undone(hall, cut_off):
    hall.key(1, "track bets", "button 3", "hand", "fold", "allin", "call", "winner Bob", "rebuy Ann")
    wrong, payouts = hall.stacks(1), hall.event.payouts
    hall.pull_plug("table/1")
    hall.switch_on("table/1")
    hall.wait(5)
    if cut_off:
        hall.cut(1)
    keys = Keys(hall).keys("FIX WIN 1 1 OK OK")
    hall.mend()
    assert hall.stacks(1) == {"Ann": 3000, "Bob": 0, "Cy": 1500}
    assert sum(hall.event.payouts) < sum(payouts) and not hall.conflicts
    keys.keys("UNDO")
    assert (hall.stacks(1), hall.event.payouts, hall.conflicts) == (wrong, payouts, [])


@either_way
def test_the_floor_hears_who_is_back_and_who_is_out(open_hall, cut_off):
    hall = open_hall("standard")
    if cut_off:
        hall.cut(1)
    hall.key(1, "track bets", "button 3", "hand", "fold", "allin", "call", "winner Bob", "hand")
    hall.key(1, "correct winner Ann", "misdeal")
    hall.mend()
    assert [(each.name, each.place) for each in hall.event.places] == [("Bob", 6)]
    assert hall.stacks(1) == {"Ann": 20_000, "Cy": 10_000} and not hall.conflicts


@either_way
def test_a_buy_in_and_a_cash_out_are_corrected(open_hall, cut_off):
    hall = open_hall("club")
    if cut_off:
        hall.cut(1)
    hall.key(1, "seat 4 Zoe 2000", "out Bob")
    keys = Keys(hall).keys("FIX BUY 1")
    key = next(each.key for each in keys.screen.choices if each.label == "Zoe: $2,000")
    assert keys.keys(f"{key} 2 00 OK").screen.title == "Zoe's buy-in: $200, not $2,000?"
    keys.keys("OK FIX BUY 2 1 1 5 0 OK OK")
    hall.mend()
    assert (accounts(hall)["Zoe"], accounts(hall)["Bob"][1]) == ((200, 0), 150)
    assert hall.stacks(1)["Zoe"] == 200 and not hall.conflicts


def test_a_correction_that_the_floor_refuses_is_put_to_the_director(open_hall):
    hall = open_hall("club")
    hall.key(2, "out Di")
    before = accounts(hall)
    Keys(hall).keys("FIX BUY 2 1 5 OK OK")
    assert accounts(hall) == before and "Di played at table 2" in hall.conflicts[0]


def went_out_earlier(hall, **fields):
    night = hall.floor.night
    view = public_view(night)
    room = RoomView(night.house, view.clock, view.event, hall.desk_view, None, night.now)
    (command,) = commands_for("late-bust", Form(FormData(fields)), room)
    hall.desk(command)


def places(hall):
    return {each.name: each.place for each in hall.event.places}


@either_way
@pytest.mark.parametrize(("tie", "placed"), [("", {"Ann": 6, "Di": 5}), ("yes", {"Ann": 5, "Di": 5})])
def test_a_late_bust_is_one_step_and_one_undo(open_hall, cut_off, tie, placed):
    hall = open_hall("standard")
    hall.key(2, "out Di")
    if cut_off:
        hall.cut(1)
    went_out_earlier(hall, name="Ann", other="Di", tie=tie)
    hall.wait(30)
    hall.mend()
    assert places(hall) == placed and not hall.conflicts
    assert hall.desk_view.undo
    hall.desk("undo")
    assert places(hall) == {"Di": 6} and "Ann" in hall.stacks(1)
    hall.key(1, "out Ann")
    assert places(hall) == {"Ann": 5, "Di": 6}


def test_a_late_bust_is_flagged_if_the_next_one_out_is_back_in_by_then(open_hall):
    hall = open_hall("standard")
    hall.key(2, "out Di")
    hall.cut(1)
    went_out_earlier(hall, name="Ann", other="Di")
    hall.key(2, "undo")
    hall.mend()
    assert places(hall) == {"Ann": 6}
    assert "Di is no longer out" in hall.conflicts[0]


def test_undoing_a_name_that_was_saved_unchanged_leaves_the_order_before_it(hall):
    hall.desk("force rebuy Ann", "rename Ann Ann")
    was = hall.stacks(1)
    hall.desk("undo")
    assert (hall.stacks(1), hall.desk_view.money.purchases) == (was, 20_00)
