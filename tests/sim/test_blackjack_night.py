"""Blackjack through the simulated devices, and in a room."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from tablectl.files.deck_file import load_deck
from tablectl.files.house_file import load_house
from tablectl.model.commands import Queue, SeatPlayer
from tablectl.model.keys import Key
from tablectl.runtime.session import Session
from tablectl.sim.basic_strategy import basic_strategy
from tablectl.sim.blackjack_dealer import BlackjackDealer
from tablectl.sim.builds import BUILDS
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat

ALL = ("stand", "double", "split", "surrender")


@pytest.fixture
def short_house(tmp_path):
    path = tmp_path / "short.toml"
    path.write_text(
        'version = 1\ntitle = "Short"\nformat = "blackjack"\nseats = 4\nlevels = [{ minutes = 0 }]\n'
        "[chips]\nsmallest = 25\nstack = 600\n"
        "[blackjack]\nadvance = 2\nfinal_hands = 3\nfinal_eliminations = [2]\nout_each_time = 2\n"
    )
    return str(path)


@contextmanager
def two_players(build="line"):
    with Session() as session, DealerSeat(session, "blackjack", 1, build=build) as seat:
        for command in (SeatPlayer(1, "Ann"), SeatPlayer(2, "Bob"), Queue("Cy")):
            seat.runner.submit(command)
        seat.press(Key.CLOCK)
        yield seat


@pytest.mark.parametrize(
    ("cards", "up", "may", "decision"),
    [
        ("8c 8d", "As", ALL, "split"),
        ("9c 9d", "7s", ALL, "stand"),
        ("5c 5d", "9s", ALL, "double"),
        ("Tc 6d", "9s", ("stand", "surrender"), "surrender"),
        ("Tc 6d", "9s", ("stand",), "hit"),
        ("6c 5d", "As", ("stand", "double"), "hit"),
        ("Ac 7d", "3s", ("stand", "double"), "double"),
        ("Ac 3d 4h", "3s", ("stand",), "stand"),
        ("Ac 7d", "9s", ("stand",), "hit"),
        ("Tc 2d", "3s", ("stand",), "hit"),
        ("Tc 2d", "4s", ("stand",), "stand"),
    ],
)
def test_basic_strategy_at_its_edges(cards, up, may, decision):
    assert basic_strategy(cards.split(), up, may) == decision


def test_one_box_plays_two_qualifiers_with_waiting_lists_and_a_final(short_house):
    with Session() as session, DealerSeat(session, short_house, 1) as seat:
        dealer = BlackjackDealer(seat, load_house(short_house), 1)
        dealer.set_up(10)
        assert seat.table.blackjack.waiting
        dealer.play()
        event = seat.view.event
    assert event.finished
    assert (len(event.places), seat.table.blackjack.stage) == (10, "final")
    assert event.certificates[event.places[0].name] == (1,)


def test_a_room_plays_its_qualifiers_side_by_side(short_house):
    with Session() as session, DealerSeat(session, short_house, 2) as seat:
        room = SimRoom(session, seat, 2)
        room.set_up(10)
        assert set(seat.view.event.tables.values()) == {1, 2}
        room.play()
        assert (seat.view.event.finished, len(seat.view.event.places)) == (True, 10)


def test_every_build_plays_the_same_hands():
    stacks = []
    for build in BUILDS:
        with two_players(build) as seat:
            BlackjackDealer(seat, load_house("blackjack"), 3).play(2)
            assert not seat.scene.faults
            stacks.append([player.stack for player in seat.table.seats])
    assert stacks == [stacks[0]] * len(BUILDS)
    assert stacks[0] != [400_000] * 2


def test_a_face_may_come_six_times_but_a_tag_only_once_in_a_shoe():
    with two_players() as seat:
        assert len(load_deck(Path(seat.bench.settings.decks[0])).cards) == 312
        seat.press(Key.DEAL, Key.D0, Key.D00, Key.BET)
        seat.scan("5c", "5c2", "5c3", "5c4", "5c5", "5c6")
        assert (seat.table.phase, seat.pad.error) == ("playing", "")
        seat.scan("5c3")
        assert "already come out of this shoe" in seat.pad.error
        assert seat.table.blackjack.spots[0].total == 10
        seat.press(Key.MENU, Key.D5, Key.OK)
        seat.scan("5c3")
        assert seat.table.blackjack.spots[0].total == 15


def test_seat_buttons_bet_insure_stand_and_surrender_in_turn():
    with two_players("full") as seat:
        seat.press(Key.DEAL, Key.D0)
        seat.push_button(2, "call")
        assert "out of turn" in seat.pad.error
        seat.push_button(1, "fold")
        assert "must bet" in seat.pad.error
        seat.push_button(1, "call")
        seat.push_button(2, "call")
        seat.scan("Tc", "Td", "As", "9c", "6d", "7s")
        seat.push_button(2, "call")
        seat.press(Key.OK)
        seat.push_button(1, "call")
        seat.push_button(2, "fold")
        own = seat.table.blackjack
        assert [spot.says for spot in own.spots] == ["Stands", "Surrender"]
        assert [each.seat for each in own.insurance] == [2]


def test_two_players_go_straight_to_a_final(short_house):
    with Session() as session, DealerSeat(session, short_house, 1) as seat:
        dealer = BlackjackDealer(seat, load_house(short_house), 1)
        dealer.set_up(2)
        assert seat.table.blackjack.stage == "final"
        dealer.play()
        assert seat.view.event.finished
