"""The pub league, rule by rule."""

import pytest

from tablectl.model.events import Ruling
from tests.support.game import room, table

TO_THE_END = "check round; check round; check round"
DEALT = "hand; card Ac Kh 7c Ad Kd 2c"


def league(script="", *sizes, overrides=""):
    return room(*sizes or (4,), then=script, house="league", overrides=overrides)


def test_the_stack_and_levels():
    game = league("start")
    assert game.stacks == [5000] * 4
    for small in (25, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 5000):
        assert game["blinds"] == [small, 2 * small]
        game.play("wait 15m")


@pytest.mark.parametrize(
    ("setting", "points"),
    [("", [1, 2, 3, 4]), ('league = { points = "by-place", by_place = [10, 6] }', [0, 0, 6, 10])],
)
def test_points_follow_the_place_and_no_money_is_played_for(setting, points):
    game = league("out 1; out 2; out 3", overrides=setting)
    assert [game["points"][name] for name in ("Ann", "Bob", "Cy", "Dee")] == points
    assert (game["payouts"], game["prizes"]) == ([], {})


def test_l1_a_tie_for_the_top_rank_makes_everyone_draw_again():
    game = league("cut Ks 4d Kh 9c")
    assert "everyone draws again" in game.session.view().table.echo
    assert game.play("cut 2c Ad 2h Kc; hand")["button"] == 2
    assert league("cut; hand")["button"] in (1, 2, 3, 4)


@pytest.mark.parametrize(("rule", "least"), [("big-blind", 100), ("one-chip", 75)])
def test_l2_the_first_raise_is_to_twice_the_big_blind_unless_set(rule, least):
    assert league("hand", overrides=f'betting.raise_before_flop = "{rule}"')["min_raise_to"] == least


def test_l2_each_street_starts_afresh():
    game = league("hand; raise 100; raise 125; raise 150; call", 2)
    assert game.refused("bet 25")
    assert game.play("bet 300")["min_raise_to"] == 350
    assert game.play("raise 350")["min_raise_to"] == 375
    assert game.play("raise 375")["min_raise_to"] == 400


@pytest.mark.parametrize(("stack", "call"), [(75, 75), (25, 50), (100, 100)])
def test_l3_a_short_big_blind_sets_the_call_but_not_below_the_small(stack, call):
    game = table(1000, stack, 1000, blinds="50 100", house="league")
    assert (game["to_call"], game["min_raise_to"]) == (call, 2 * call)


@pytest.mark.parametrize("gone", [1, 2, 3, 4])
def test_l4_nobody_skips_the_big_blind(gone):
    game = league(f"hand; fold rest; out {gone}; hand")
    assert game["big_blind_seat"] == (4 if gone == 3 else 3)


def test_l5_odd_chips_go_one_each_from_the_buttons_left():
    game = league(f"hand; call; call; call; check; {TO_THE_END}; winner 2 3 4")
    assert (game.stacks, game["removed"]) == ([4950, 5025, 5025, 5000], 0)


@pytest.mark.parametrize(
    "cards", ["card 7c; exposed 1; card 8d 2c Ad 3c 2d Ac", "card 7c 8d; exposed 2; card 2c Ad 3c 2d Ac"]
)
def test_l6_an_exposed_first_card_is_the_burn(cards):
    assert league(f"hand; {cards}; fold; call; check; card 9c Jd 4h", 3)["board"] == ["9c", "Jd", "4h"]


def test_l7_an_early_turn_goes_back_with_its_burn():
    game = league(f"{DEALT}; fold; call; check; card 4c 9c 8d 3d; check; card 5s 6s; premature; check", 3)
    assert game.play("card 6s 5s")["board"] == ["9c", "8d", "3d", "5s"]


def test_l8_no_redeal_after_substantial_action():
    assert league("hand; fold; misdeal").stacks == [5000] * 4
    assert league("hand; call; call").attempt("misdeal").policy


def test_l9_words_out_of_turn_earn_a_warning_and_do_not_bind():
    game = league("hand; outofturn 4 said 400; call")
    assert (game["to_act"], game["to_call"], game["stacks"]["4"]) == (4, 50, 5000)
    assert [each.name for each in game.desk.sanctions] == ["Dee"]


def test_l9_chips_out_of_turn_count_toward_the_bet():
    game = league("hand; outofturn 4 200; raise 600; call")
    assert (game["stacks"]["4"], game["to_act"]) == (4400, 1)


def test_l10_one_odd_chip_is_forfeited_and_leaves_play():
    game = table(1025, 1050, 25, 125, house="league", then="level 2")
    assert game.refused("colorup") == "chip_needed"
    assert (game.play("level 3; colorup").stacks, game["removed"]) == ([1000, 1100, 100, 100], 50)
    assert game.play("level 5").refused("colorup") == "chip_needed"
    assert game.play("level 6; colorup").stacks == [1000, 1000, 500, 500]


@pytest.mark.parametrize(("rule", "stack"), [("blinds", 4925), ("nothing", 5000)])
def test_l11_a_walk_in_gives_up_the_blinds_unless_set(rule, stack):
    game = league(
        "start; wait 14m; seat 5 Eve; seat 6 Fay 4000", overrides=f'entry.walk_in_gives_up = "{rule}"'
    )
    assert game.stacks[4:] == [stack, 4000]
    assert game.play("wait 1m").refused("seat 7 Gus") == "entry_closed"


def test_l11_a_late_player_takes_what_is_left_and_scores():
    game = league("reserve 4 Dee; button 2; start; hand; fold; fold; back 4; wait 20m", 3)
    assert (game["overdue"], game["stacks"]["4"]) == ([], 4950)
    assert game.play("out 4")["points"] == {"Dee": 1}


@pytest.mark.parametrize("end", ["out 4; out 2", "stack 4 0; out 2", "out 2; finish"])
def test_l11_one_who_never_came_has_no_place_whenever_they_are_retired(end):
    game = league(f"reserve 4 Dee; start; out 1; wait 15m; {end}", 3)
    assert game["places"] == {"Cy": 1, "Bob": 2, "Ann": 3}
    assert game["points"] == {"Cy": 3, "Bob": 2, "Ann": 1}


def moved_to(seat, overrides=""):
    """Cy was the next big blind. At table 2 seat 3 is, and seat 9 is far from it."""
    played = "hand; fold rest; table 2; hand; fold rest"
    return league(f"{played}; move Cy 2 {seat}; arrive Cy", 4, 4, overrides=overrides)


def test_l12_a_player_whose_seat_does_not_fit_waits_for_their_position():
    game = moved_to(9)
    for _ in range(2):
        assert 9 not in game.play("hand").session.view().table.live
        game.play("fold rest")
    assert game.play("hand")["big_blind_seat"] == 9


def test_l12_or_posts_an_extra_big_blind():
    game = moved_to(9).play("post Cy; hand")
    assert (game["pot"], game["stacks"]["9"]) == (125, 4950)


def test_l12_s27_elsewhere_a_moved_player_plays_at_once():
    game = moved_to(9, 'moves.seat = "big-blind-soonest"')
    assert game.refused("post Cy") == "nothing_to_post"
    assert 9 in game.play("hand").session.view().table.live


def test_l12_where_the_box_does_not_know_the_old_position_the_dealer_says():
    script = "table 2; seat 1 Eve; table 1; hand; fold rest; move Eve 1 9; arrive Eve"
    assert league(f"{script}; post Eve; hand")["pot"] == 125
    assert 9 in league(f"{script}; hand").session.view().table.live


def test_l13_a_hand_need_be_shown_only_to_claim_a_contested_pot():
    assert league("hand; allin; call; muck 1", 2)["places"] == {"Bob": 1, "Ann": 2}


def test_l13_a_folded_hand_may_be_shown_to_all():
    assert league(f"{DEALT}; fold; fold; show 3", 3)["face_up"] == {"3": ["7c", "2c"]}


def test_l13_cards_turned_up_by_an_early_all_in_stay_up_and_live():
    game = league(f"{DEALT}; allin; show 3; fold", 3)
    assert (game["face_up"], game["to_act"]) == ({"3": ["7c", "2c"]}, 2)
    assert game.play("fold")["stacks"]["3"] == 5075


def test_l13_a_hand_shown_to_a_live_player_is_killed():
    assert league("hand; call; kill 3; fold", 3).stacks == [4975, 5075, 4950]


def test_l14_a_look_at_the_folded_cards_is_a_ruling_and_shows_nobody_else():
    game = league(f"{DEALT}; fold", 3)
    assert game.attempt("look").policy
    game.play("force look")
    assert any(isinstance(event, Ruling) for event in game.events)
    assert "7c" not in str(game.state)


def test_l15_a_warning_then_five_minutes_out_then_expulsion():
    game = league("warn Bob; warn Bob no-bar; warn Bob; hand")
    assert (2 in game.session.view().table.live, game["stacks"]["2"]) == (False, 4950)
    assert 2 in game.play("fold rest; wait 5m; hand").session.view().table.live
    game.play("warn Bob")
    assert [each.penalty for each in game.desk.sanctions] == ["warning", "no-bar", "time-out", "expulsion"]
    assert "expel" in game.needs


def test_l16_the_conduct_is_public():
    assert "Staff have the last word" in league().session.view().event.conduct
