import pytest

from tablectl.model.commands import DrawButton
from tablectl.model.keys import Key
from tests.support.pad import Rig, table_of


def names(rig):
    return {seat.seat: seat.name for seat in rig.table.seats}


def test_the_keypad_alone_starts_a_night_with_every_step_prompted():
    rig, titles = Rig(), []
    for keys in ("1", "OK", "00", "6 OK", "OK", "OK", "3", "OK"):
        titles.append(rig.screen.title)
        rig.keys(keys)
    assert titles == [
        "Whose rules are you playing tonight?",
        "No-Limit Hold'em",
        "Who sits where?",
        "How many players in all?",
        "Who sits where?",
        "Who has the button?",
        "How much should the box track?",
        "Ready to play?",
    ]
    assert names(rig) == {seat: f"Player {seat}" for seat in range(1, 7)}
    assert (rig.view().clock.status, rig.table.tracking) == ("running", "bets")
    drawn = rig.table.next_button
    assert any(isinstance(command, DrawButton) for command in rig.sent)
    assert rig.keys("DEAL").table.button == drawn


def test_names_come_from_a_keyboard_from_the_digits_or_by_default():
    rig = Rig().keys("1 OK 2").type("Zoë  du Mas 2nd\r").keys("5 2 6 6 00 6 6 0 5 5 5 9 CLR OK 0 OK")
    assert names(rig) == {2: "Zoë du Mas 2nd", 5: "Ann L", 10: "Player 10"}


def test_a_refused_name_stays_to_be_corrected():
    rig = Rig().keys("1 OK 1").type("Ann\r").keys("2").type("Ann\r")
    assert rig.screen.error
    assert names(rig.type(" B\r")) == {1: "Ann", 2: "Ann B"}


def test_set_up_steps_back_and_can_be_left_and_taken_up_again():
    rig = Rig().keys("1 OK 1 OK CLR")
    assert rig.screen.title == "Seat the players"
    rig.keys("OK 00 1 OK 3 OK OK 2")
    assert "Player 2 (seat 2) has the button" in rig.screen.text
    assert rig.keys("CLR").screen.title == "Who has the button?"
    assert rig.keys("3 1 0").view().clock.status == "waiting"
    assert "CLOCK starts" in rig.screen.text
    assert rig.keys("CLOCK").view().clock.status == "running"


@pytest.mark.parametrize("key", [key for key in Key if key is not Key.D1])
def test_only_a_house_can_be_picked_at_first(key):
    rig = Rig(houses=[("standard", "Hold'em")]).keys(key, refusable=True)
    assert rig.view() is None
    assert rig.screen.choices[0].label == "Hold'em"


def test_a_long_list_of_houses_has_more_pages():
    rig = Rig(houses=[*((f"h{n}", f"House {n}") for n in range(12)), ("standard", "Ours")]).keys("00")
    assert [choice.label for choice in rig.screen.choices] == ["House 10", "House 11", "Ours"]
    assert rig.keys("3 OK").screen.title == "Who sits where?"


def test_players_are_seated_late_renamed_and_unseated_from_the_menu():
    rig = table_of(3).keys("MENU 1 7 OK MENU 1 8 OK SEAT 2 MENU 2").type("Bo\r").keys("MENU 1 8 3")
    assert names(rig) == {1: "P1", 2: "Bo", 3: "P3", 7: "Player 7"}


def test_a_default_name_is_never_that_of_a_player_who_went_out():
    rig = table_of(3, "clock").keys("SEAT 4 MENU OK SEAT 4 FOLD OK SEAT 4 MENU OK")
    assert names(rig)[4] == "Player 4 (2)"


def test_a_new_night_waits_for_ok():
    rig = table_of(3).keys("MENU 7 1 2")
    assert len(names(rig)) == 3
    assert (names(rig.keys("OK")), rig.screen.title) == ({}, "Who sits where?")
