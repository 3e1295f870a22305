"""The desk corrects what a table's own box recorded, whether or not it can be reached."""

import pytest

from tablectl.model import commands as c
from tests.support.room import Hall


@pytest.fixture
def hall(tmp_path):
    return Hall(tmp_path)


@pytest.mark.parametrize("cut_off", [False, True])
def test_a_re_buy_is_voided(hall, cut_off):
    stacks = hall.stacks(1)
    hall.key(1, "force rebuy Ann")
    if cut_off:
        hall.cut(1)
        hall.wait(10)
    hall.desk("void rebuy Ann")
    ann = hall.desk_view.players[0]
    assert (hall.desk_view.money.purchases, ann.rebuys, ann.last_stack) == (0, 0, stacks["Ann"] * 100)
    hall.mend()
    assert (hall.stacks(1), hall.conflicts) == (stacks, [])
    assert hall.desk_view.chips_in_play == 6 * stacks["Ann"] * 100


def test_the_dealer_has_undone_it_meanwhile_and_it_is_not_taken_twice(hall):
    stacks = hall.stacks(1)
    hall.key(1, "force rebuy Ann")
    hall.cut(1)
    hall.desk("void rebuy Ann")
    hall.key(1, "undo")
    hall.mend()
    assert (hall.stacks(1), hall.desk_view.money.purchases, hall.conflicts) == (stacks, 0, [])
    assert hall.desk_view.players[0].last_stack == stacks["Ann"] * 100


def test_a_check_in_is_voided_while_its_box_is_cut_off(hall):
    hall.cut(1)
    hall.wait(10)
    hall.desk(c.VoidCheckIn("Cy"))
    hall.key(1, "away Ann")
    assert hall.event.entrants == 5
    hall.mend()
    assert (list(hall.stacks(1)), hall.event.entrants, hall.conflicts) == (["Ann", "Bob"], 5, [])


def test_one_undo_takes_back_a_gesture_of_two_orders(hall):
    stacks = hall.stacks(1)
    hall.desk(c.Together((c.CountStack("Ann", 500_00), c.Out("Ann"))))
    assert "Ann" not in hall.stacks(1)
    assert hall.desk_view.undo
    hall.desk("undo")
    assert (hall.stacks(1), hall.conflicts) == (stacks, [])


def test_undo_is_not_offered_once_the_dealer_has_keyed_more(hall):
    hall.desk("away Ann")
    assert hall.desk_view.undo
    hall.key(1, "away Bob")
    assert hall.desk_view.undo == ""
