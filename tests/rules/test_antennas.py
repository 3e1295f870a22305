import pytest

from tablectl.model.card import Scan
from tablectl.model.commands import Scans, Sense
from tablectl.model.refusal import Refusal
from tests.support.game import table

HOLES = "sense 1 Ac; sense 2 Kh; sense 3 7c; sense 1 Ad; sense 2 Kd; sense 3 2c"
TO_THE_FLOP = "fold; call; check"
BOARD = "board 9c 8d 3h Jc 2d"
ALL_IN = f"fold; allin; call; {BOARD}"


def dealt(script=""):
    return table(1000, 1000, 1000).play(f"{HOLES}; {script}")


def test_a_hand_is_played_from_the_seat_and_board_antennas_alone():
    game = dealt(f"{TO_THE_FLOP}; sense board 9c; sense board 8d")
    assert game["board"] == []
    game.play("sense board 3h; check round; sense board Jc; check round; sense board 2d; check round")
    assert game["board"] == ["9c", "8d", "3h", "Jc", "2d"]
    assert game["face_up"] == {}
    assert game.play("show all").stacks == [1050, 950, 1000]


@pytest.mark.parametrize("script", ["sense 1 7c; sense 1 2c; fold", "fold; sense 1 7c; sense 1 2c"])
def test_folded_cards_sliding_past_do_not_change_a_live_hand(script):
    game = dealt(f"{script}; allin; call; {BOARD}; show all")
    assert game["face_up"] == {"1": ["Ac", "Ad"], "2": ["Kh", "Kd"]}


def test_a_third_card_makes_the_hand_unknown_until_the_muck_accounts_for_it():
    game = dealt(f"sense 1 Qs; {ALL_IN}")
    assert game.refused("show 1") == "cards_unknown"
    assert game.play("sense muck Qs; show 1")["face_up"] == {"1": ["Ac", "Ad"]}


def test_a_card_at_two_live_seats_belongs_to_neither():
    game = table(1000, 1000, 1000).play(f"sense 1 Ac; sense 1 Kh; sense 2 Kh; sense 2 Kd; {ALL_IN}")
    assert game.refused("show 1") == game.refused("show 2") == "cards_unknown"


def test_a_folded_card_cannot_stand_in_for_one_that_was_missed():
    game = table(1000, 1000, 1000).play(f"sense 1 Ac; sense 3 7c; sense 1 7c; {ALL_IN}")
    assert game.refused("show 1") == "cards_unknown"


def test_the_antennas_make_good_a_missed_scan_in_the_shoe():
    game = dealt(f"card Kh 7c Ad Kd 2c; {ALL_IN}; show all")
    assert game["face_up"] == {"1": ["Ac", "Ad"], "2": ["Kh", "Kd"]}


def test_a_miss_and_a_stray_that_cancel_are_caught_by_the_antennas():
    game = dealt(f"card Qs Ac Kh 7c Ad Kd; {ALL_IN}")
    assert game.refused("show 1") == "cards_unknown"


def test_the_board_antenna_never_publishes_a_surplus_card():
    game = dealt(f"sense board Qs; {TO_THE_FLOP}; sense board 9c; sense board 8d; sense board 3h")
    game.play("sense board 4c; check round")
    assert game["board"] == ["9c", "8d", "3h"]


def test_a_card_passing_over_the_board_is_not_part_of_the_flop():
    game = dealt(f"{TO_THE_FLOP}; sense board 7c; sense board Qs; sense board Qs gone")
    assert game.play("sense board 9c; sense board 8d")["board"] == []
    assert game.play("sense board 3h")["board"] == ["9c", "8d", "3h"]


def test_undo_keeps_what_the_antennas_saw():
    game = table(1000, 1000, 1000).play(f"call; {HOLES}; undo; {ALL_IN}; show all")
    assert game["face_up"]["1"] == ["Ac", "Ad"]


def test_a_keyed_card_cannot_probe_what_an_antenna_saw():
    game = dealt(f"hole 1 Kd Qs; {ALL_IN}")
    assert game.refused("show 2") == "cards_unknown"


def test_a_hand_binds_to_the_deck_of_its_first_card_through_the_shoe():
    session = table(1000, 1000).session
    session.submit(Sense(1, Scan("Ac", "B1", "blue")))
    session.submit(Scans((Scan("Ac", "A1", "red"),)))
    for command in (Scans((Scan("Ac", "B1", "blue"),)), Sense(2, Scan("Kd", "B2", "blue"))):
        with pytest.raises(Refusal) as refusal:
            session.submit(command)
        assert refusal.value.code == "other_deck"
