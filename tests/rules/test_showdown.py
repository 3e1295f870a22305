"""Pots (S15-S17), places (S26), prizes (S30) and rulings (S31)."""

import pytest

from tablectl.model.events import Ruling
from tests.support.game import table

TO_THE_RIVER = "hand; call; call; check; check round; check round"


def test_s15_each_pot_is_judged_among_its_own_contenders():
    game = table(100, 300, 1000, 1000, then="hand; raise 500; call; call; call; allin; fold")
    assert game["pots"] == [400, 600, 400]
    game.play("board 2c 7d 9h Js 3d; show 1 Ac Ad; show 2 Kc Kd; show 3 Qc Qd")
    assert game.stacks == [400, 600, 900, 500]


def test_s15_a_winner_takes_each_unpaid_pot_that_they_are_in():
    game = table(100, 300, 1000, 1000, then="hand; allin; call; call; call; winner 2")
    assert (game.stacks, game["pot"]) == ([0, 1000, 0, 0], 1400)
    assert game.refused("winner 1") == "not_in_pot"
    assert game.play("winner 4")["stacks"] == {"2": 1000, "4": 1400}


def test_s16_odd_chips_go_one_each_from_the_buttons_left():
    game = table(*[1000] * 4, then="button 2; hand; call; call; call; check; check round; check round")
    assert game.play("check round; winner 1 2 4").stacks == [1025, 1000, 950, 1025]


@pytest.mark.parametrize(
    ("river", "order"), [("check round", [1, 2, 3]), ("bet; raise; call; call", [2, 3, 1])]
)
def test_s17_who_shows_first(river, order):
    assert table(1000, 1000, 1000, then=f"{TO_THE_RIVER}; {river}")["to_show"] == order


def test_s17_the_last_contender_takes_the_pot_unseen():
    game = table(1000, 1000, 1000, then=f"{TO_THE_RIVER}; check round; muck 1; muck 3")
    assert (game.stacks, game["face_up"]) == ([950, 1100, 950], {})


def test_s17_nobody_mucks_once_a_player_is_all_in():
    game = table(500, 1000, then="hand; allin; call")
    assert game.refused("muck 1") == game.refused("muck 2") == "must_show"


def test_s26_equal_stacks_tie_and_share_their_prizes():
    game = table(200, 200, 1000, 100, 100, then="hand; allin; call; call; call; call; winner 3")
    assert game["places"] == {"Cy": 1, "Ann": 2, "Bob": 2, "Dee": 4, "Eve": 4}
    assert game["prizes"] == {"Cy": 65, "Ann": 17.5, "Bob": 17.5}


def test_s26_a_later_bust_places_higher_whatever_the_stacks():
    assert table(900, 100, 500, 500, then="out 1; stack 2 0")["places"] == {"Bob": 3, "Ann": 4}


def test_s26_a_count_during_the_hand_corrects_the_starting_stack():
    game = table(300, 400, 1000, then="hand; stack 1 475; allin; call; call; winner 3")
    assert game["places"] == {"Cy": 1, "Ann": 2, "Bob": 3}


@pytest.mark.parametrize(("setting", "prizes"), [("", [25.02, 16.65, 8.33]), ("round_to = 5", [30, 15, 5])])
def test_s30_prizes_round_down_and_first_place_takes_the_rest(setting, prizes):
    house = (
        f"[prizes]\nentry = 10\n{setting}\nshares = [{{ players = 1, percent = [50.015, 33.315, 16.67] }}]"
    )
    assert table(*[1000] * 5, overrides=house)["payouts"] == prizes


def test_s30_a_tie_that_does_not_divide_still_sums_to_the_pool():
    game = table(200, 200, 1000, 200, 100, then="hand; allin; call; call; call; call; winner 3")
    assert game["prizes"] == {"Cy": 65, "Ann": 11.67, "Bob": 11.67, "Dee": 11.66}


def test_s31_policy_can_be_overruled_and_is_recorded():
    game = table(1000, 1000, 1000, then="hand; force by Meg raise 75 because misheard")
    assert game["to_call"] == 50
    assert [(e.by, e.reason) for e in game.events if isinstance(e, Ruling)] == [("Meg", "misheard")]


def test_s31_arithmetic_cannot_be_overruled():
    assert table(1000, 1000).refused("force raise 2000") == "over_stack"
