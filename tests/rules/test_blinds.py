"""Chips, the button, blinds and antes (S1-S5), levels (S24) and absent players (S25)."""

import pytest

from tests.support.game import table

ANTES = "levels = [{ minutes = 20, small = 50, big = 100, ante = 100 }]\n"
BIG_BLIND_ANTE = ANTES + '[betting]\nante_from = "big-blind"'


def positions(game):
    return game["button"], game["small_blind_seat"], game["big_blind_seat"]


def test_s1_bets_are_whole_chips_but_an_all_in_is_any_amount():
    game = table(1000, 1000, 130)
    assert game.refused("raise 110") == "not_whole_chips"
    assert game.play("raise 130")["min_raise_to"] == 225
    assert game.play("call").stacks == [870, 950, 0]


def test_s1_stacks_and_pot_equal_the_ledger():
    game = table(1000, 1000, 1000)
    for line in ("stack 3 1200", "raise 200", "fold", "fold", "out 1", "undo", "adjust 3 2 75", "out 2"):
        game.play(line)
        assert 100 * (sum(game.stacks) + game["pot"]) == game.session.night.floor.tables[1].chips
    assert game["removed"] == 1025


@pytest.mark.parametrize(
    ("leaving", "hands"),
    [
        ("", [(1, 2, 3), (2, 3, 4)]),
        ("out 1", [(1, 2, 3), (2, 3, 4)]),
        ("out 2", [(1, None, 3), (2, 3, 4)]),
        ("out 3", [(1, 2, 4), (2, 4, 5)]),
        ("out 1; out 2", [(1, None, 3), (2, 3, 4)]),
        ("out 1; out 2; out 3", [(1, None, 4), (2, 4, 5), (4, 5, 6), (5, 6, 4)]),
    ],
)
def test_s2_dead_button(leaving, hands):
    game = table(*[1000] * 6, then=f"hand; fold rest; {leaving}")
    for expected in hands:
        assert positions(game.play("hand; fold rest")) == expected


def test_s2_the_two_players_after_a_button_set_by_hand_post():
    game = table(1000, 1000, None, 1000, 1000, then="hand; fold rest; button 3; hand")
    assert positions(game) == (3, 4, 5)


def test_s2_the_blind_seats_stay_those_of_the_hand_just_ended():
    game = table(*[1000] * 5, then="track button; hand; out 1; out 2")
    assert positions(game) == (5, 1, 2)
    assert positions(game.play("hand; seat 2 Zed")) == (1, None, 3)


def test_s2_a_small_blind_of_nothing_is_not_posted():
    assert positions(table(1000, 1000, 1000, blinds="0 50")) == (3, None, 2)


def test_s3_the_button_posts_small_gets_the_last_card_and_acts_first_then_last():
    game = table(1000, 1000, then="hand; card Ac Kh Ad Kd")
    assert (positions(game), game["to_act"]) == ((2, 2, 1), 2)
    assert game.play("call; check")["to_act"] == 1
    assert game.play("allin; call; show all")["face_up"] == {"1": ["Ac", "Ad"], "2": ["Kh", "Kd"]}


@pytest.mark.parametrize(("out", "expected"), [(1, (2, 2, 3)), (2, (1, 1, 3)), (3, (2, 2, 1))])
def test_s3_on_going_to_two_the_big_blind_moves_on(out, expected):
    assert positions(table(1000, 1000, 1000, then=f"hand; fold rest; out {out}; hand")) == expected


@pytest.mark.parametrize(("seat", "expected"), [(2, (4, 1, 2)), (5, (5, 1, 4))])
def test_s3_a_third_player_ends_heads_up(seat, expected):
    assert positions(table(1000, None, None, 1000, then=f"hand; fold; seat {seat} Zed; hand")) == expected


def test_s4_the_others_call_the_full_big_blind():
    game = table(1000, 20, 1000)
    assert (game["to_call"], game["min_raise_to"]) == (50, 100)
    assert game.play("call; call")["pots"] == [60, 60]


def test_s4_a_short_ante_wins_only_its_share():
    game = table(1000, 1000, 10, blinds="25 50 25", then="hand; call; check")
    assert game["pots"] == [30, 130]


@pytest.mark.parametrize(("house", "stacks"), [(ANTES, [850, 800, 900]), (BIG_BLIND_ANTE, [950, 800, 1000])])
def test_s5_antes_are_dead_money(house, stacks):
    game = table(1000, 1000, 1000, blinds=None, overrides=house)
    assert (game.stacks, game["to_call"]) == (stacks, 100)


def test_s5_a_short_big_blind_pays_the_blind_before_the_ante():
    game = table(1000, 125, 1000, blinds=None, overrides=BIG_BLIND_ANTE, then="hand; call; call")
    assert game["pots"] == [325]


def test_s24_the_clock_waits_for_the_director():
    game = table(1000, 1000, blinds=None, then="wait 2h; hand")
    assert (game["level"], game["seconds_left"]) == (1, 1200)
    assert game.play("start; wait 90s; pause; wait 1h; resume; wait 10s")["seconds_left"] == 1100


def test_s24_a_new_level_applies_from_the_next_hand_and_ends_blinds_set_by_hand():
    game = table(1000, 1000, blinds="100 200", then="start; hand; wait 20m")
    assert (game["level"], game["blinds"]) == (2, [100, 200])
    assert game.play("fold")["blinds"] == [50, 100]


def test_s24_no_hand_starts_during_a_break():
    game = table(1000, 1000, then="start; wait 80m")
    assert game.refused("hand") == "on_break"
    assert game.play("wait 10m; hand")["blinds"] == [200, 400]


def test_s24_the_last_level_holds():
    game = table(1000, 1000, then="start; wait 20h")
    assert (game["level"], game["blinds"], game["on_break"]) == (16, [20000, 40000], False)


def test_s25_absent_players_post_are_dealt_in_and_are_skipped():
    game = table(1000, 1000, 1000, then="away 2; hand; card Ac Kh 7c Ad Kd 2c; call; call")
    assert (game["pots"], game["to_act"]) == ([150], 1)
    assert game.play("allin; call; show all")["face_up"] == {"1": ["Ac", "Ad"], "3": ["7c", "2c"]}


@pytest.mark.parametrize(("cards", "to_act"), [("Ac Kh", 3), ("Ac Kh 7c Ad Kd 2c", 1)])
def test_s25_the_hand_is_dead_only_once_the_deal_is_complete(cards, to_act):
    assert table(1000, 1000, 1000, then=f"away 3; hand; card {cards}; back 3")["to_act"] == to_act


def test_s25_an_absent_player_is_blinded_out():
    game = table(1000, 50, 1000, then="away 2; hand; fold")
    assert (game.stacks, game["places"]) == ([1050, 1000], {"Bob": 3})
