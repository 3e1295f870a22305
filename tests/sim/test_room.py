from collections import Counter
from contextlib import contextmanager

import pytest

from tablectl.rules.night import public_view
from tablectl.runtime.session import Session
from tablectl.sim.players import names
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat

QUICK = """levels = [
    { minutes = 12, small = 125, big = 250, break_minutes = 5 },
    { minutes = 6, small = 200, big = 400 },
    { minutes = 0, small = 1000, big = 2000 },
]"""


@contextmanager
def room_of(folder, house, overrides, players, seed):
    path = folder / "house.toml"
    path.write_text(f'extends = "{house}"\n{overrides}')
    with Session() as session, DealerSeat(session, str(path), seed) as seat:
        room = SimRoom(session, seat, seed)
        room.set_up(players)
        yield room, session


def play_and_watch(room, session):
    """After each turn the tables are level, and each holds what its ledger says. Gives what was seen."""
    seen = set()
    for _ in range(200):
        room.take_turn()
        event = session.view().event
        if event.finished:
            return seen
        sizes = Counter(event.tables.values())
        assert max(sizes.values()) - min(sizes.values()) <= 1
        for table in room.desk().tables:
            seats = public_view(session.night, table.number).table.seats
            assert sum(seat.stack for seat in seats) == table.chips
            assert table.corrections == 0
            seen |= {table.tracking} if table.players else set()
        seen |= {f"{len(sizes)} tables"} | ({"hand for hand"} if event.hand_for_hand else set())
    pytest.fail("The night did not end")


def test_a_charity_night_places_everyone_and_pays_half_the_takings(tmp_path):
    with room_of(tmp_path, "charity", f"seats = 4\n{QUICK}", 15, seed=3) as (room, session):
        seen = play_and_watch(room, session)
        event, desk = session.view().event, room.desk()
    assert seen >= {"cards", "bets", "clock", "4 tables", "2 tables", "1 tables"}
    assert sorted(place.name for place in event.places) == sorted(names(15))
    rebuys = sum(player.rebuys for player in desk.players)
    assert rebuys > 0
    assert 2 * sum(place.prize for place in event.places) == 15 * 40_00 + rebuys * 20_00
    assert event.smallest_chip > 25_00


def test_the_bubble_is_played_hand_for_hand(tmp_path):
    with room_of(tmp_path, "charity", "seats = 3", 6, seed=1) as (room, session):
        room.play(hands=4)
        assert session.view().event.hand_for_hand
        assert [table.hand_number for table in room.desk().tables] == [4, 4]


def test_a_league_night_gives_everyone_points(tmp_path):
    with room_of(tmp_path, "league", f"seats = 4\n{QUICK}", 9, seed=1) as (room, session):
        play_and_watch(room, session)
        places = session.view().event.places
    assert len(places) == 9
    assert all(place.points == 10 - place.place for place in places)


def test_a_dealers_choice_night_scores_three_rounds(tmp_path):
    overrides = "seats = 3\nlevels = [{ minutes = 5, ante = 0.50 }]"
    with room_of(tmp_path, "dealers-choice", overrides, 9, seed=1) as (room, session):
        play_and_watch(room, session)
        event = session.view().event
    assert [len(score.rounds) for score in event.scores] == [3] * 9
    assert sum(score.total for score in event.scores) == 3 * 9 * 50_00
    assert sum(place.prize for place in event.places) + sum(event.bonuses.values()) == 9 * 50_00


def test_a_player_who_wanders_off_is_put_out_once_overdue(tmp_path):
    overrides = "seats = 3\n[absence]\nminutes = 3"
    with room_of(tmp_path, "charity", overrides, 6, seed=1) as (room, _):
        (name,) = (player.name for player in room.desk().players if player.status == "away")
        for _ in range(3):
            room.take_turn()
        assert {player.name: player.status for player in room.desk().players}[name] == "out"


def test_any_number_of_players_have_different_names():
    assert len(set(names(400))) == 400
