"""When the deal goes wrong (S18-S22)."""

import pytest

from tests.support.game import table

DEALT = "hand; card Ac Kh 7c Ad Kd 2c"


@pytest.mark.parametrize("actions", ["", "raise 200", "fold; fold", "outofturn 5 200"])
def test_s18_blinds_and_antes_go_back(actions):
    game = table(*[1000] * 5, blinds="25 50 25", then=f"hand; {actions}; misdeal")
    assert (game.stacks, game["pot"]) == ([1000] * 5, 0)


@pytest.mark.parametrize("actions", ["call; fold", "fold; call", "fold; fold; fold", "fold; outofturn 5 200"])
def test_s18_not_after_substantial_action(actions):
    assert table(*[1000] * 5, then=f"hand; {actions}").refused("misdeal") == "substantial_action"


def test_s18_the_redeal_has_the_same_button_players_and_level():
    game = table(1000, 1000, 1000, blinds=None, then="start; hand; wait 20m; misdeal; seat 4 Dee 1000; hand")
    assert (game["button"], game["blinds"]) == (3, [25, 50])
    assert game.refused("kill 4") == "not_in_hand"
    game.play("fold rest; hand")
    assert (game["button"], game["blinds"]) == (1, [50, 100])


def test_s18_the_redeal_keeps_a_dead_small_blind():
    game = table(*[1000] * 4, then="hand; fold rest; out 2; hand; misdeal; hand")
    assert (game["button"], game["small_blind_seat"], game["big_blind_seat"]) == (1, None, 3)


@pytest.mark.parametrize("exposures", ["exposed 1 1", "exposed 2 1", "exposed 3 1; exposed 1 2"])
def test_s19_the_first_two_cards_or_a_second_exposure_are_a_misdeal(exposures):
    assert table(1000, 1000, 1000, then=f"{DEALT}; {exposures}")["pot"] == 0


def test_s19_the_player_gets_the_last_card_and_the_flop_has_no_burn():
    game = table(1000, 1000, 1000, then="hand; card Ac Kh 7c Ad; exposed 1; card Kd 2c Qs")
    game.play("fold; allin; call; card 9c 8d 3h; show all")
    assert (game["face_up"]["1"], game["board"]) == (["Ac", "Qs"], ["9c", "8d", "3h"])


def test_s20_an_early_turn_keeps_its_burn_and_may_come_again():
    game = table(1000, 1000, 1000, then=f"{DEALT}; fold; call; check; card 4c 9c 8d 3h; check")
    game.play("card 5d Jc; premature; check")
    assert game.refused("card 5d") == "card_already_out"
    assert game.play("card Jc")["board"] == ["9c", "8d", "3h", "Jc"]


def test_s21_a_killed_hand_leaves_its_chips_in_the_pot():
    assert table(1000, 1000, 1000, then="hand; raise 300; fold; kill 3").stacks == [975, 1325, 700]


def test_s21_a_killed_all_in_wins_nothing():
    game = table(100, 500, 500, then="hand; allin; call; call; kill 1")
    assert game.refused("winner 1") == "folded"
    assert game.play("winner 2")["stacks"] == {"2": 1100}


def test_s22_two_tags_with_one_face_foul_the_deck_and_the_hand_may_be_voided():
    game = table(1000, 1000, then="hand; card Ac@04A1B2C3 Kh Ad Kd; call; check")
    assert game.refused("card Ac@04A1B2C3") == "card_already_out"
    assert game.refused("card Ac@04A1B2C4") == "fouled_deck"
    assert game.play("force misdeal").stacks == [1000, 1000]


def test_s19_the_replacement_in_a_short_deal_never_reaches_the_board():
    game = table(1000, 1000, 1000, then="hand; card Ac Kh 7c Ad Kd; fold; exposed 1; card Qs; call; check")
    assert game.play("card 9c 8d 3h")["board"] == ["9c", "8d", "3h"]


def test_s20_a_board_that_went_back_leaves_no_scan_to_forget():
    game = table(1000, 1000, 1000, then=f"{DEALT}; fold; call; card 4c 9c 8d 3h; premature")
    assert game.refused("unscan") == "no_scan"
