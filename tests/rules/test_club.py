import random
from itertools import combinations

import pytest

from tablectl.model.commands import CheckIn, Desk
from tablectl.model.refusal import Refusal
from tablectl.rules.floor.settling import fewest_payments
from tests.support.game import Game
from tests.support.streets import check_down, club, turn

WALK = "hand; fold; fold"
FOUR = (100, 100, 100, 100)


def showdown(game, script):
    return check_down(game.play("hand")).play(script)


def test_s6_a_newcomer_waits_for_the_big_blind():
    game = club(f"{WALK}; seat 4 Dee 100; hand")
    assert (game["big_blind_seat"], game["pot"]) == (3, 3)
    assert game.refused("kill 4") == "not_in_hand"
    assert game.play("fold; fold; hand")["big_blind_seat"] == 4


def test_s6_or_posts_it_live():
    game = club(f"{WALK}; seat 4 Dee 100; post 4; hand")
    assert (game["pot"], turn(game)[:3]) == (5, (4, 0, 4))


def test_s6_a_missed_small_blind_is_dead():
    game = club(f"{WALK}; fold; away 3; {WALK}; {WALK}; back 3; post 3; hand", FOUR)
    assert (game["pot"], game["stacks"]["3"], turn(game)[:2]) == (6, 97, (3, 0))


@pytest.mark.parametrize(("overrides", "size"), [("", 4), ("[betting]\nstraddle = 3", 6)])
def test_k1_a_straddle_is_live_and_sets_the_first_raise(overrides, size):
    game = club("hand; straddle 3", FOUR, overrides)
    assert turn(game)[:3] == (4, size, 2 * size)
    assert game.refused("straddle 4") == "cannot_straddle"
    assert turn(game.play("call; call; call"))[:3] == (3, 0, 2 * size)
    assert game.play("check")["min_raise_to"] == 2


def test_k1_no_straddle_after_a_card_or_where_it_is_off():
    assert club("hand; card Ac").refused("straddle 3") == "too_late"
    assert club("hand", overrides="[betting]\nstraddle = 0").refused("straddle 3") == "no_straddles"


def test_k2_silent_chips_are_standard_and_an_all_in_may_be_mucked():
    game = club("hand; push 5 5")
    assert game["to_call"] == 9
    assert game.play("allin; fold; call; muck 3").stacks == [202, 98, 0]


def test_k3_rebuys_are_between_hands_and_twenty_or_more():
    game = club("hand")
    assert game.refused("rebuy 1 50") == game.refused("out 1") == "hand_in_play"
    assert game.play("fold; fold").refused("rebuy 1 19") == "under_minimum"
    assert game.play("rebuy 1 20").stacks[0] == 119


def test_k3_a_player_comes_back_only_where_it_is_set_and_with_what_they_took():
    assert club(f"{WALK}; out 2").attempt("seat 2 Bob 101")
    game = club(f"{WALK}; out 2", overrides="[cash]\nmay_return = true")
    assert game.attempt("seat 2 Bob 100")
    assert game.play("seat 2 Bob 101; finish")["net"] == {"Ann": -1, "Bob": 1, "Cy": 0}


def test_k4_the_close_lists_the_payments_or_shows_the_gap():
    game = club(f"{WALK}; finish")
    assert (game["gap"], game["payments"]) == (0, [["Ann", "Bob", 1]])
    assert club("stack 1 95; finish")["gap"] == -5


def test_k4_the_rake_is_owed_to_the_house():
    game = club("hand; allin; call; fold; winner 3", overrides="[cash]\nrake_percent = 5\nrake_cap = 4")
    assert (game.play("finish")["net"], game["gap"]) == ({"Ann": -100, "Bob": -2, "Cy": 98}, 0)


def least_by_brute_force(nets):
    """Every group that the first player could settle within."""
    if not nets:
        return 0
    first, *rest = nets
    return min(
        size + least_by_brute_force([net for n, net in enumerate(rest) if n not in others])
        for size in range(len(rest) + 1)
        for others in combinations(range(len(rest)), size)
        if first + sum(rest[n] for n in others) == 0
    )


def test_k4_no_fewer_payments_would_settle_up():
    dice = random.Random(4)
    for _ in range(300):
        nets = [dice.randint(-12, 12) for _ in range(dice.randint(1, 8))]
        left = {str(n): net for n, net in enumerate([*nets, -sum(nets)])}
        least, payments = least_by_brute_force(list(left.values())), fewest_payments(tuple(left.items()))
        for payer, payee, amount in payments:
            left[payer] += amount
            left[payee] -= amount
        assert (len(payments), set(left.values())) == (least, {0})


@pytest.mark.parametrize(("score", "tokens"), [("main-pot-alone", 1), ("any-share", 0)])
def test_k5_a_split_pot_scores_only_where_any_share_does(score, tokens):
    game = club("side nit 10", FOUR, f'[side_games]\nscore = "{score}"')
    showdown(game, "board Ac Kc Qc Jc Tc; muck 3; muck 4; show 1 2d 3d; show 2 2h 3h")
    assert game["tokens"] == {"1": tokens, "2": tokens, "3": 1, "4": 1}


def test_k5_only_holdem_scores_and_undo_takes_a_score_back():
    game = club("side nit 10; hand plo; fold; fold; show 2 Ac Ad Kc Kd")
    assert game["tokens"]["2"] == 1
    assert game.play(f"{WALK}; show 3 Ac Ad")["tokens"]["3"] == 0
    assert game.play("undo")["tokens"]["3"] == 1


def test_k5_a_bounty_stays_with_one_who_has_just_lost_all_their_chips():
    game = club(f"side nit 10; {WALK}; show 2 Ac Ad; hand; allin; call; fold", (100, 51, 100))
    game.play("board 2c 7d 9h Jc Ks; show 2 3c 4d; show 1 Ac Ad")
    assert (game.stacks[1], sum(game.stacks)) == (10, 251)


def test_k5_a_newcomer_joins_at_the_next_round():
    game = club(f"side nit 10; {WALK}; show 2 Ac Ad; seat 4 Dee 100; {WALK}; show 3 Ac Ad")
    assert (game.stacks, game["tokens"]) == ([79, 110, 111, 100], dict.fromkeys("1234", 1))


@pytest.mark.parametrize(("ruling", "net"), [("void", -1), ("charge 1", -21)])
def test_k5_a_player_at_risk_leaves_once_the_director_has_ruled(ruling, net):
    game = club(f"side nit 10; {WALK}; show 2 Ac Ad")
    assert game.refused("out 1") == "at_risk"
    assert game.play(f"side nit {ruling}; out 1; finish")["net"]["Ann"] == net


@pytest.mark.parametrize(("rule", "stack"), [("each-player", 77), ("each-token", 67)])
def test_k6_the_last_without_a_token_pays(rule, stack):
    game = club(f"side stupid 10; {WALK}; show 2 Ac Ad", overrides=f'[side_games]\nstupid_bounty = "{rule}"')
    game.play(f"hand; fold; raise 6; fold; show 2 Ac Ad; {WALK}; show 1 Ac Ad")
    assert (game.stacks[2], game["tokens"]) == (stack, dict.fromkeys("123", 0))


def test_k7_only_participants_pay_and_only_once():
    game = club(f"side seven-deuce 5 1 2; {WALK}; show 2 2c 7c; show 2")
    assert game.stacks == [94, 106, 100]


def test_k7_what_a_stack_cannot_cover_is_a_debt():
    game = club("side seven-deuce 5; hand; allin; call; fold; board 7h 7d 2c 9s Jd; show 1 Ac Ad")
    assert game.play("show 3 7c 2d").stacks == [0, 93, 207]
    assert game.play("finish")["net"] == {"Ann": -105, "Bob": -7, "Cy": 112}


def test_k8_ties_share_and_outsiders_do_not_count():
    game = club("side high-hand 10 1 2 3", FOUR)
    showdown(game, "board 9c Td Jh 2s 3s; show 1 8c 7c; show 2 8d 7d; muck 3; show 4 Kc Qc")
    assert game.play("finish")["net"] == {"Ann": 3, "Bob": 3, "Cy": -12, "Dee": 6}


def test_k8_a_called_hand_counts_even_after_cashing_out():
    game = club("side high-hand 10; highhand 1 Ac Ad Ah Kc Kd; highhand 2 2c 2d 2h 2s 3c; out 2; finish")
    assert game["net"] == {"Ann": -10, "Bob": 20, "Cy": -10}


def test_k8_with_no_hand_shown_the_money_goes_back():
    assert set(club("side high-hand 10; finish")["net"].values()) == {0}


def test_k9_every_pot_is_halved_between_the_boards():
    game = check_down(club("hand bomb 45", (40, 100, 100)))
    game.play("board Ah 8c 4d Jd 6s; board2 Kh 8d 3c 9c 2s")
    assert game.play("show 1 Ac Ad 2h 7s; show 2 Kc Kd 3h Qs; show 3 Jc Jh 4h Qd").stacks == [60, 120, 60]


@pytest.mark.parametrize(("moves", "button"), [("false", 1), ("true", 2)])
def test_k9_the_button_goes_on_as_if_it_had_not_happened(moves, button):
    game = club(f"{WALK}; hand bomb 5", overrides=f"[games]\nbomb_moves_button = {moves}")
    assert (game["big_blind_seat"], game["to_act"]) == (None, 2)
    assert game.play("bet; fold; fold; hand")["button"] == button


def test_k3_a_buy_in_at_the_desk_is_in_whole_chips():
    with pytest.raises(Refusal, match="cannot be made with chips of 1"):
        Game(house="club").session.submit(Desk(CheckIn("Ann", chips=10_013)))


def test_k3_the_desk_offers_no_undo_of_a_buy_in():
    game = Game(house="club")
    game.session.submit(Desk(CheckIn("Ann", chips=10_000)))
    assert not game.desk.undo
