"""A floor restored from a backup, while some tables have boxes and some do not."""

from tablectl.model import commands


def held(hall):
    return sum(table.chips for table in hall.desk_view.tables)


def test_a_player_who_left_a_table_with_no_box_is_not_at_both(hall):
    hall.desk(*(commands.CheckIn(name, 3, seat) for seat, name in enumerate(("Gus", "Hal", "Ivy"), 1)))
    saved, chips = hall.back_up(), held(hall)
    hall.desk("move Ivy 1 5")
    hall.key(1, "arrive Ivy")
    hall.restore(saved)
    assert [each.name for each in hall.event.seating].count("Ivy") == 1
    assert (hall.event.tables["Ivy"], held(hall)) == (1, chips)
    assert "Ivy left table 3 after the backup" in hall.conflicts[0]


def test_one_who_checked_in_there_after_the_backup_is_not_lost(hall):
    saved = hall.back_up()
    hall.desk(commands.CheckIn("Ivy", 3, 1), "move Ivy 1 5")
    hall.key(1, "arrive Ivy")
    hall.restore(saved)
    assert (hall.event.tables["Ivy"], hall.desk_view.money.tickets) == (1, 7)


def test_a_name_corrected_after_the_backup_stays_corrected(hall):
    saved = hall.back_up()
    hall.desk("rename Ann Anne")
    hall.restore(saved)
    assert "Anne" in hall.event.tables
    assert "Anne" in hall.stacks(1)


def test_a_table_that_is_cut_off_seats_a_ticket_holder_whose_name_was_corrected(hall):
    hall.desk("register Gsu")
    hall.cut(1)
    hall.desk("rename Gsu Gus")
    hall.key(1, "seat 5 Gus")
    hall.mend()
    hall.key(1, "stack Gus 0", "rebuy Gus")
    assert (hall.desk_view.money.tickets, hall.desk_view.players[-1].rebuys, hall.conflicts) == (7, 1, [])


def test_a_player_put_back_at_another_box_keeps_their_allowance(hall):
    hall.key(1, "stack Ann 0", "rebuy Ann", "stack Ann 0", "rebuy Ann", "out Ann")
    hall.key(2, "seat 5 Ann")
    hall.key(2, "stack Ann 0")
    assert "Ann" in {each.name for each in hall.event.places}


def test_a_dealers_correction_since_the_backup_is_not_made_twice(open_hall):
    hall = open_hall("club")
    hall.key(1, "track bets", "seat 4 Zoe 200", "rebuy Zoe 100", "rebuy Zoe 100")
    saved = hall.back_up()
    hall.key(1, commands.Request(commands.VoidLatest("rebuy", "Zoe")))
    chips = held(hall)
    hall.restore(saved)
    assert (hall.stacks(1)["Zoe"], held(hall), hall.event.ledger.gap) == (300, chips, 0)


def test_the_desks_correction_since_the_backup_is_asked_for_and_moves_no_chips_again(hall):
    hall.key(1, "track bets", "force rebuy Ann", "force rebuy Ann")
    saved = hall.back_up()
    hall.desk("void rebuy Ann")
    was = hall.stacks(1), hall.desk_view.money
    hall.restore(saved)
    assert any("corrected for Ann after the backup" in each for each in hall.conflicts)
    hall.desk("void rebuy Ann")
    assert (hall.stacks(1), hall.desk_view.money) == was
    hall.desk("void rebuy Ann")
    assert hall.stacks(1)["Ann"] < was[0]["Ann"]
