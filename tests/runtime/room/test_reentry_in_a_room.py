"""Re-entries and add-ons at tables with boxes of their own, cut off or not (T1, T2)."""

import pytest

from tablectl.model import commands


@pytest.fixture
def hall(open_hall, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('extends = "standard"\nentry.reentries = 1\naddon = { chips = 5000, price = 10 }')
    hall = open_hall(str(path))
    hall.key(1, "out Ann")
    return hall


def standing(hall):
    return hall.event.entries, [each.name for each in hall.event.places], sorted(hall.event.tables)


def test_the_draw_passes_over_a_table_that_is_cut_off_and_the_desk_can_undo_it(hall):
    was = standing(hall)
    hall.cut(1)
    hall.wait(20)
    hall.desk("reenter Ann")
    assert (hall.stacks(2)["Ann"], hall.event.entries) == (10_000, 7)
    hall.desk("undo")
    hall.mend()
    assert (standing(hall), hall.conflicts, "Ann" in hall.stacks(2)) == (was, [], False)


def test_a_bust_that_is_undone_and_keyed_again_while_cut_off_is_one_bust(hall):
    hall.cut(1)
    hall.desk("reenter Ann 1 5")
    hall.key(1, "undo", "out Ann")
    hall.mend()
    assert (hall.stacks(1)["Ann"], hall.event.places, hall.event.entries) == (10_000, (), 7)


@pytest.mark.parametrize("table", [1, 2])
def test_a_bust_that_is_undone_while_cut_off_is_flagged_and_the_void_puts_it_right(hall, table):
    hall.cut(1)
    hall.desk(f"reenter Ann {table} 5")
    hall.key(1, "undo")
    hall.mend()
    assert "voids the re-entry" in hall.conflicts[0] and len(hall.box(1).night.table.state.seats) == 3
    hall.desk("void reentry Ann")
    assert (hall.event.entries, hall.event.places, hall.event.tables["Ann"]) == (6, (), 1)
    assert ("Ann" in hall.stacks(1), "Ann" in hall.stacks(2)) == (True, False)
    assert hall.desk_view.chips_in_play == 60_000_00


def test_a_dealer_asks_for_it_and_a_second_request_is_flagged(hall):
    hall.cut(2)
    hall.key(2, commands.Request(commands.Reenter("Ann", 2, 7)))
    hall.key(1, commands.Request(commands.Reenter("Ann", 1, 1)))
    hall.mend()
    assert (hall.event.tables["Ann"], hall.event.entries) == (1, 7)
    assert "re-entry for Ann could not be made" in hall.conflicts[0]


def test_a_floor_restored_from_before_it_still_has_the_money(hall):
    data = hall.back_up()
    hall.desk("reenter Ann")
    was = standing(hall), hall.event.payouts
    hall.restore(data)
    assert (standing(hall), hall.event.payouts) == was


def test_add_ons_are_sold_at_a_box_that_is_cut_off_and_from_the_desk(hall):
    hall.desk("level 4", "left 0s")
    hall.cut(1)
    hall.key(1, "addon Bob")
    hall.desk("addon Di")
    hall.mend()
    assert (hall.stacks(1)["Bob"], hall.stacks(2)["Di"]) == (15_000, 15_000)
    assert (hall.desk_view.money.purchases, hall.conflicts) == (20_00, [])


def test_a_restored_floor_that_hears_of_it_before_the_bust_still_has_the_money(hall):
    data = hall.back_up()
    hall.key(2, "out Di")
    hall.desk("reenter Di 1 7")
    was = hall.desk_view.money, hall.event.tables
    hall.cut(2)
    hall.restore(data)
    hall.mend()
    assert (hall.desk_view.money, hall.event.tables, hall.conflicts) == (*was, [])


def test_a_restored_floor_sells_none_until_it_has_heard_every_box(hall):
    data = hall.back_up()
    hall.desk("reenter Ann 2 7")
    hall.cut(2)
    hall.restore(data)
    assert hall.desk_refuses("reenter Ann 1 7") == "table_cut_off"
    hall.mend()
    assert (hall.event.entries, hall.event.tables["Ann"]) == (7, 2)
