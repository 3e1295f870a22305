import random

import pytest

from tablectl.devices.inputs import KeyPress, SeatPress, TagArrived, TagLeft
from tablectl.files.deck_file import save_deck
from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.files.table_settings import PepperSettings, TableSettings
from tablectl.model.keys import Key
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.sim.bench import new_deck
from tablectl.sim.clock import SimClock
from tests.support.game import table

DECK = new_deck("red", random.Random(1))
TAGS = {entry.card: entry.tag for entry in DECK.cards}
ROLES = ("seat 1", "seat 2", "board", "desk", "shoe")


@pytest.fixture
def settings(tmp_path):
    save_deck(tmp_path / "red.toml", DECK)
    return TableSettings(
        decks=(str(tmp_path / "red.toml"),), readers=(PepperSettings(name="felt", port="x", antennas=ROLES),)
    )


def box_for(game, settings):
    return TableBox(game.session, settings, SimClock(), random.Random(0))


def lay(box, role, *cards, kind=TagArrived):
    return [box.take(kind(TAGS[card], 0, "felt", ROLES.index(role) + 1)).scene for card in cards][-1]


def test_each_antenna_does_what_its_role_says(settings):
    game = table(1000, 1000)
    box = box_for(game, settings)
    lay(box, "seat 1", "Ac", "Ad")
    lay(box, "seat 2", "Kc", "Kd")
    assert lay(box, "desk", "2s").view.table.scans_seen == 4
    game.play("call; check")
    lay(box, "board", "Qs")
    lay(box, "board", "Qs", kind=TagLeft)
    assert lay(box, "board", "9c", "8d", "3h").view.table.board == ("9c", "8d", "3h")


def test_cards_on_the_felt_between_hands_are_no_error_and_no_part_of_the_next(settings):
    game = table(1000, 1000, then="")
    box = box_for(game, settings)
    assert lay(box, "seat 1", "Ac", "Ad").pad.error == ""
    assert game.play("hand; allin; call").refused("show 1") == "cards_unknown"


def test_a_deck_that_is_not_enrolled_is_a_fault_until_it_is(settings, tmp_path):
    (tmp_path / "red.toml").unlink()
    box = box_for(table(1000, 1000), settings)
    assert "red.toml" in box.take(None).scene.faults["decks"]
    save_deck(tmp_path / "red.toml", DECK)
    scene = lay(box, "shoe", "Ac")
    assert (scene.faults, scene.view.table.scans_seen) == ({}, 1)


def test_a_seat_button_works_only_in_turn_and_never_for_a_last_chip(settings):
    game = table(1000, 1000, 1000)
    box = box_for(game, settings)
    assert "out of turn" in box.take(SeatPress(1, "fold", 0)).scene.pad.error
    for seat, button in ((3, "fold"), (1, "call"), (2, "call")):
        box.take(SeatPress(seat, button, 0))
    assert (game["pots"], game["to_act"]) == ([100], 1)
    game.play("allin")
    assert "all in" in box.take(SeatPress(2, "call", 0)).scene.pad.error
    assert "Seat 2" in box.take(SeatPress(2, "floor", 0)).scene.view.table.floor_call


@pytest.mark.parametrize(("readers", "tracking"), [(True, "cards"), (False, "bets")])
def test_a_night_opened_at_the_desk_expects_scans_only_where_there_is_a_reader(settings, readers, tracking):
    box = TableBox(Session(), settings if readers else TableSettings(), SimClock(), random.Random(0))
    box.runner.open_house(load_house("charity"))
    assert box.view().table.tracking == tracking


def test_a_dealer_whose_table_was_seated_from_the_desk_is_reminded_of_the_button():
    box = TableBox(Session(), TableSettings(), SimClock(), random.Random(0), "standard")
    for line in ("seat 1 Ann", "seat 2 Bob", "start"):
        box.submit(parse_line(line))
    assert "FIX, 8" in box.take(None).scene.pad.reminder
    for key in (Key.FIX, Key.D8, Key.OK):
        pad = box.take(KeyPress(key, 0)).scene.pad
    assert (pad.reminder, pad.error) == ("", "")
