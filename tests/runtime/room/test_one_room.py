"""What passes between a floor and its boxes while the network holds."""

import pytest

from tablectl.model import commands
from tablectl.model.refusal import Refusal
from tests.support.room import Hall


def test_every_wall_has_the_floors_clock_through_a_pause_and_a_level_change(hall):
    hall.switch_on("wall/1")
    hall.wait(30)
    hall.desk("pause")
    clocks = [computer.session.view().clock for computer in hall.on.values()]
    assert len(clocks) == 4
    assert {(each.status, each.seconds_left) for each in clocks} == {("paused", clocks[0].seconds_left)}
    assert 1160 < clocks[0].seconds_left < 1170
    hall.desk("level 4", "resume")
    assert {(c.status, c.level) for c in (each.session.view().clock for each in hall.on.values())} == {
        ("running", 4)
    }
    assert hall.on["wall/1"].session.view().event.players_left == 6


def test_the_clock_is_the_directors_alone(hall):
    with pytest.raises(Refusal, match="at the desk"):
        hall.key(1, "pause")


def test_rebuys_busts_and_calls_reach_the_floor_and_the_other_walls(hall):
    hall.key(1, "stack Ann 0", "rebuy Ann", "stack Bob 0", "out Bob", commands.CallFloor("a string bet"))
    assert hall.desk_view.money.purchases == 20_00
    assert [(each.name, each.place) for each in hall.wall(2).event.places] == [("Bob", 6)]
    assert "a string bet" in hall.desk_view.needs[0].text
    hall.desk(commands.AnswerCall(1))
    assert not hall.wall(1).table.floor_call


def test_an_undo_at_the_table_takes_the_bust_back_from_the_floor(hall):
    hall.key(1, "out Bob")
    hall.key(1, "undo")
    assert (hall.event.players_left, hall.event.places) == (6, ())


def test_a_move_waits_for_the_hand_and_brings_the_stack(hall):
    hall.key(1, "track bets", "button 1", "hand", "raise 200")
    hall.desk("move Ann 2 5")
    assert "Ann" in hall.stacks(1)
    hall.key(1, "fold", "fold")
    assert "Ann" not in hall.stacks(1) | hall.stacks(2)
    hall.key(2, "arrive Ann")
    assert hall.stacks(2)["Ann"] == 1575
    assert (hall.event.tables["Ann"], hall.event.moves) == (2, ())


def test_tables_with_and_without_boxes_trade_players(hall):
    hall.desk("move Ann 3 1", "move Di 3 2")
    hall.desk("arrive Ann", "arrive Di", "move Ann 2 7")
    hall.key(2, "arrive Ann")
    assert (hall.event.tables["Di"], hall.stacks(2)["Ann"]) == (3, 1500)


def test_hand_for_hand_holds_each_table_until_all_have_played(open_hall):
    hall = open_hall()
    for number in (1, 2):
        hall.key(number, "track bets", "button 1")
    hall.desk(commands.HandForHand("on"))
    hall.key(1, "hand", "fold", "fold")
    assert hall.wall(1).table.held
    hall.key(2, "hand", "fold", "fold")
    assert not hall.wall(1).table.held


def test_the_rooms_high_hand_and_the_reseating_cross_boxes(open_hall):
    hall = open_hall("dealers-choice", each=4)
    hall.key(1, "highhand Ann As Ad Ah Kc Kd")
    hall.key(2, "highhand Ed 9s 9d 9h 9c 2d", "adjust Flo Gus 5")
    assert hall.wall(1).event.high_hand.names == ("Ed",)
    hall.desk("round")
    assert next(iter(hall.stacks(1))) == "Gus"
    assert list(hall.stacks(2))[-1] == "Flo"
    assert list(hall.event.bonuses) == ["Ed"]


def test_the_desk_works_a_boxed_table_and_can_undo_that(hall):
    hall.desk("out Ed")
    assert "Ed" not in hall.stacks(2)
    hall.desk("undo")
    assert (hall.stacks(2)["Ed"], hall.event.players_left, hall.conflicts) == (1500, 6, [])


def test_a_rebuy_paid_at_the_desk_waits_for_the_hand_to_end(open_hall):
    hall = open_hall("dealers-choice")
    before = hall.stacks(1)["Ann"]
    hall.key(1, "track bets", "button 1", "hand")
    hall.desk("rebuy Ann")
    assert hall.desk_view.boxes[0].orders_waiting == 1
    hall.key(1, "fold", "fold")
    assert hall.stacks(1)["Ann"] > before
    assert hall.conflicts == []


def test_no_message_changes_with_the_hidden_cards(tmp_path):
    def overheard(folder, cards):
        hall, heard = Hall(tmp_path / folder), []
        hall.pipe.overhear = lambda *message: heard.append(message)
        hall.key(1, "button 1", "hand", f"card {cards}", "call", "call", "check")
        hall.key(1, "card 9h Kc Kd 7s", "bet", "fold", "fold")
        hall.close()
        return heard

    first = overheard("a", "As Ah 2c 2d 3c 3d")
    assert any(b"Kc" in payload for _, payload in first)
    assert first == overheard("b", "Qs Jh 4c 5d 6c 8d")
