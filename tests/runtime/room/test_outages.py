"""Cut links, dead boxes and a lost floor."""

import pytest

from tablectl.model import commands
from tablectl.model.players import player_id
from tablectl.model.seat import Seat
from tablectl.rules.link.messages import Busted, TableSnapshot
from tablectl.rules.night.joining import _is_done_already, _report
from tablectl.runtime.room.host import FLOOR
from tablectl.storage.journal import NotSaved
from tests.support.game import room


def test_cut_off_a_table_plays_on_and_catches_up(hall):
    hall.cut(1)
    hall.jump(21 * 60)
    hall.key(1, "stack Ann 0", "rebuy Ann")
    assert (hall.wall(1).clock.level, hall.box(1).link.online) == (2, False)
    assert hall.desk_view.money.purchases == 0
    assert [box.online for box in hall.desk_view.boxes] == [False, True]
    hall.mend()
    assert (hall.desk_view.money.purchases, hall.box(1).link.online) == (20_00, True)


def test_busts_rank_by_when_they_happened(hall):
    hall.cut(1)
    hall.key(1, "out Ann")
    hall.key(2, "out Di")
    hall.mend()
    assert {each.name: each.place for each in hall.event.places} == {"Ann": 6, "Di": 5}


def test_a_rebuy_keyed_at_both_ends_is_taken_once_and_flagged(hall):
    hall.key(1, "stack Ann 0")
    hall.cut(1)
    hall.desk("rebuy Ann")
    assert hall.desk_refuses("rebuy Ann") == "already_sent"
    hall.key(1, "rebuy Ann", "stack Ann 0")
    hall.mend()
    assert hall.desk_view.money.purchases == 20_00
    assert "Ann has re-bought there since" in hall.conflicts[0]
    hall.desk(commands.DismissConflicts(1))
    assert hall.conflicts == []


def test_a_late_order_does_not_fall_on_a_later_hand(hall):
    hall.key(1, "track bets", "button 1", "hand")
    hall.cut(1)
    hall.desk("misdeal", table=1)
    hall.key(1, "fold", "fold", "hand")
    hall.mend()
    assert hall.wall(1).table.phase == "betting"
    assert "another hand" in hall.conflicts[0]


def test_a_name_taken_while_cut_off_makes_a_second_player_and_a_conflict(hall):
    hall.cut(1)
    hall.key(1, "force seat 5 Di")
    hall.mend()
    assert hall.event.tables["Di"] == 2
    assert hall.event.tables["Di (table 1)"] == 1
    assert "Di (table 1)" in hall.stacks(1)
    assert "second Di" in hall.conflicts[0]


def test_a_box_comes_back_in_its_hand_and_on_the_rooms_clock(hall):
    hall.key(1, "track bets", "button 1", "hand", "raise 200")
    hall.pull_plug("table/1")
    hall.jump(25 * 60)
    hall.switch_on("table/1")
    hall.wait(3)
    wall = hall.wall(1)
    assert (wall.table.turn.seat, wall.clock.status, wall.clock.level) == (2, "running", 2)


def test_a_floor_that_was_off_takes_the_time_from_its_tables(hall):
    hall.pull_plug(FLOOR)
    hall.jump(25 * 60)
    hall.key(1, "out Ann")
    hall.switch_on(FLOOR)
    hall.wait(6)
    clock = hall.floor.session.view().clock
    assert (clock.status, clock.level, hall.event.players_left) == ("running", 2, 5)
    assert abs(clock.seconds_left - hall.wall(2).clock.seconds_left) <= 1


def test_after_a_power_cut_in_the_whole_hall_the_room_is_paused(hall):
    names = list(hall.on)
    hall.close()
    hall.jump(600)
    for name in names:
        hall.switch_on(name)
    hall.wait(6)
    assert {each.session.view().clock.status for each in hall.on.values()} == {"paused"}


def test_a_spare_has_the_seats_button_and_stacks_of_the_last_hand_heard(hall):
    hall.key(1, "track bets", "button 1", "hand", "raise 200", "fold", "fold")
    stacks, button = hall.stacks(1), hall.wall(1).table.next_button
    hall.cut(1)
    hall.key(1, "hand", "allin", "fold", "fold")
    old = hall.on.pop("table/1")
    hall.switch_on("table/1", spare=True)
    hall.mend()
    assert (hall.stacks(1), hall.wall(1).table.next_button) == (stacks, button)
    hall.key(1, "hand", "fold", "fold", "out Cy")
    assert hall.event.players_left == 5
    old.session.close()


def test_a_floor_restored_from_its_backup_catches_up_from_the_tables(hall):
    saved = hall.back_up()
    hall.key(1, "stack Ann 0", "rebuy Ann", "out Bob")
    hall.desk("move Di 1 7", "level 3")
    hall.key(1, "arrive Di")
    before = hall.event
    hall.restore(saved)
    assert hall.event == before
    assert (hall.desk_view.money.purchases, hall.floor.session.view().clock.level) == (20_00, 3)
    hall.desk("out Ed")
    assert "Ed" not in hall.stacks(2)


def test_the_desk_can_take_over_a_table_whose_box_is_gone(hall):
    hall.pull_plug("table/2")
    hall.floor.runner.submit(commands.DropBox(2))
    hall.desk("out Di")
    assert (hall.event.players_left, len(hall.desk_view.boxes)) == (5, 1)


def test_a_floor_that_cannot_save_acknowledges_nothing(hall, monkeypatch):
    def full(*_, **__):
        raise NotSaved("the disk is full")

    monkeypatch.setattr(hall.floor.session._journal, "commit", full)
    hall.key(1, "out Ann")
    assert hall.event.players_left == 5
    hall.pull_plug(FLOOR)
    hall.switch_on(FLOOR)
    assert hall.event.players_left == 6
    hall.wait(6)
    assert hall.event.players_left == 5


@pytest.mark.parametrize(
    ("payload", "why"),
    [
        (b"{not json", "well-formed"),
        (b"[" * 5000, "well-formed"),
        (b'{"version": 2, "asked": "soon"}', "well-formed"),
        (b'{"version": 1}', "version 1"),
        (b" " * 2_000_000, "the most is"),
    ],
    ids=["malformed", "nested", "mistyped", "version", "oversized"],
)
def test_a_bad_message_is_refused_and_logged_and_the_night_goes_on(hall, caplog, payload, why):
    hall.floor.turn(("tablectl/1/table/1/up", payload))
    hall.box(1).turn(("tablectl/1/table/1/down", payload))
    assert [why in each.getMessage() for each in caplog.records] == [True, True]
    hall.key(1, "out Ann")
    assert hall.event.players_left == 5


def test_a_table_cannot_speak_for_another_tables_player(hall):
    box = hall.box(1)
    box.session.hear(_report(box.night, [Busted({player_id("Di", {}): 100}, 0)]), [], durable=True)
    hall.wait(3)
    assert hall.event.players_left == 6
    assert "Di is at table 2" in hall.conflicts[0]


def test_a_seated_player_whom_the_floor_never_had_is_flagged_and_the_desk_still_works(hall):
    box = hall.box(1)
    box.session.hear(
        _report(box.night, [TableSnapshot({9: Seat("0" * 12, "Nobody", 100)})]), [], durable=True
    )
    hall.wait(3)
    assert "seat 9" in hall.desk_view.needs[0].text


def test_a_spare_makes_no_conflict_of_an_arrival_that_is_already_in_its_seats():
    table = room(3).session.night.table
    assert _is_done_already(commands.Arrive("Ann"), table, None)
    assert not _is_done_already(commands.Arrive("Zed"), table, None)
