"""Faults that random play found, each cut down to a few commands."""

from tablectl.model import commands as c
from tablectl.rules.night import open_night, public_view, step
from tests.support.game import room
from tests.support.random_houses import STANDARD
from tests.support.random_play import attempt


def test_one_hand_given_for_every_player_is_refused_without_naming_a_card():
    night = open_night(STANDARD)
    for command in (
        c.SeatPlayer(1, "Ann"),
        c.SeatPlayer(2, "Bo"),
        c.NewHand(),
        c.Act("allin"),
        c.Act("call"),
    ):
        night = step(night, command).night
    refusal = attempt(night, c.Show(None, ("Kh", "8c"))).refusal
    assert refusal.code == "whose_cards"
    assert "8c" not in refusal.message


def _night_after(players, *commands):
    night = open_night(STANDARD)
    for command in (*(c.SeatPlayer(seat, f"Player {seat}") for seat in range(1, players + 1)), *commands):
        night = step(night, command).night
    return night


def test_undoing_a_new_hand_keeps_the_oldest_hand_in_the_history():
    night = _night_after(2, *[c.NewHand(), c.Act("fold")] * 12)
    undone = attempt(step(night, c.NewHand()).night, c.Undo())
    assert undone.view.table.history == public_view(night).table.history


def test_an_unseated_players_high_hand_wins_nothing():
    hands = "highhand Ann Ac Ad Ah As Kd; highhand Bob 2c 2d 2h 3s 3d"
    assert room(3, then=f"{hands}; unseat Ann; start; round", house="dealers-choice")["bonuses"] == {
        "Bob": 25
    }


def test_stud_deals_eight_players_but_not_nine():
    assert not attempt(_night_after(8), c.NewHand("stud")).refusal
    assert attempt(_night_after(9), c.NewHand("stud")).refusal.code == "too_few_cards"


def test_a_player_who_went_all_in_out_of_turn_can_still_bring_it_in():
    night = _night_after(3, c.NewHand("stud"))
    late = public_view(night).table.live[-1]
    for command in (c.OutOfTurn(late, "allin"), c.Open(late)):
        night = step(night, command).night
    assert not attempt(night, c.Act("call")).refusal
