"""Faults that random play found, each cut down to a few commands."""

from tablectl import commands as c
from tablectl.night import open_night, step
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
