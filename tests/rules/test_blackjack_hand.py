"""B1-B9: one hand, and its repairs."""

import gc
import sys

import pytest
from msgspec import json

from tablectl.model import commands as c
from tablectl.model.card import RANKS
from tablectl.rules.night import step
from tablectl.storage import backup
from tests.support.blackjack import blackjack, dealt, hand, pushes


def test_b1_the_button_bets_and_acts_first_but_first_base_gets_the_first_card():
    game = hand(blackjack(4000, 4000, 4000)).play("hand")
    assert (game["button"], game["to_act"]) == (2, 2)
    game.play("bet; bet; bet; card 2c 3c 4c 9d 5c 6c 7c Kd")
    assert game["face_up"] == {"1": ["2c", "5c"], "2": ["3c", "6c"], "3": ["4c", "7c"]}
    assert [game["to_act"], game.play("stand")["to_act"], game.play("stand")["to_act"]] == [2, 3, 1]


def test_b1_the_button_passes_over_an_empty_seat_and_waits_for_a_misdeal():
    game = hand(blackjack(4000, 4000, 4000, 4000)).play("out 2; hand; bet; misdeal; hand")
    assert (game["hand_number"], game["button"], game.stacks) == (2, 3, [4000] * 3)


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("bet 175", "under_minimum", "from 200 to 4,000"),
        ("bet 4025", "over_stack", "from 200 to 4,000"),
        ("bet 210", "not_whole_chips", "chips of 25"),
        ("@2 bet", "not_your_turn", "seat 1's turn"),
        ("stand", "not_playing", "seat 1's turn to bet"),
        ("result all push", "bets_not_in", "seat 1's turn to bet"),
    ],
)
def test_b2_a_bad_bet_is_refused_with_what_would_be_accepted(line, code, said):
    refusal = blackjack(4000, 4000, then="hand").attempt(line)
    assert (refusal.code, said in refusal.message) == (code, True)


@pytest.mark.parametrize(
    ("rules", "minimums"),
    [
        ("", [200] * 10 + [500] * 8 + [1000]),
        ("minimums = [{ from_hand = 1, bet = 50 }, { from_hand = 3, bet = 75 }]", [50, 50, 75]),
    ],
)
def test_b2_the_minimum_rises(rules, minimums):
    game = blackjack(4000, 4000, rules=rules)
    assert [hand(game)["min_bet"] for _ in minimums] == minimums


def test_b2_a_short_stack_goes_all_in():
    game = blackjack(150, 4000, then="hand")
    assert "must bet all 150" in game.attempt("bet 100").message
    assert game.play("bet; allin; result all win").stacks == [300, 8000]


@pytest.mark.parametrize(("rules", "places"), [("", {}), ('short_stack = "out"', {"Ann": 3})])
def test_b2_or_a_short_stack_is_out(rules, places):
    assert hand(blackjack(350, 4000, 4000, rules=rules), "1 lose")["places"] == places


@pytest.mark.parametrize(("rules", "stack"), [("", 4200), ('absent_player = "surrenders"', 3900)])
def test_b2_an_absent_player_bets_the_minimum_and_stands(rules, stack):
    game = blackjack(4000, 4000, rules=rules, then="away 1; hand; bet; card Kc Th 9c Kd 9h Td")
    assert game["to_act"] == 2
    assert game.play("stand; show").stacks == [stack, 4000]


def test_b2_a_player_who_is_back_plays_the_forced_bet():
    game = blackjack(4000, 4000, then="away 1; hand; back 1; bet; card 5c Th 9c 6d 9h Td")
    assert (game["to_act"], game.stacks[0]) == (1, 3800)


@pytest.mark.parametrize(
    ("dealer", "draws", "stack"),
    [("6c Ad", "", 4400), ("5c Ad", "Kc 2c", 4000), ("2c 4d", "Ac", 4400), ("Tc 6d", "Kc", 4400)],
)
def test_b3_the_dealer_stands_on_every_17(dealer, draws, stack):
    game = dealt("Tc 8d", dealer, then="stand; stand; show")
    for card in draws.split():
        assert game["phase"] == "dealer"
        game.play(f"card {card}")
    assert (game["phase"], game.stacks[0]) == ("ready", stack)


@pytest.mark.parametrize(("own", "keys"), [("Ac Kd", ""), ("Tc 6d", "surrender"), ("Tc 6d", "card Kc")])
def test_b3_the_dealer_does_not_draw_for_nothing(own, keys):
    game = dealt(own, "2c 3d", then=f"{keys}; card Qs; show")
    assert (game["phase"], game.refused("card 2s")) == ("ready", "no_hand")


@pytest.mark.parametrize(
    ("own", "dealer", "keys", "stack"),
    [
        ("Ac Kd", "9c 2d", "stand; show; card Ks", 4325),
        ("Ac Kd", "Tc Ad", "", 4000),
        ("Kc Kd", "Tc Ad", "", 3775),
        ("Tc 6d", "Tc 9d", "surrender", 3875),
    ],
)
def test_b4_blackjack_pays_three_to_two_rounded_down(own, dealer, keys, stack):
    assert dealt(own, dealer, bet=225, then=keys).stacks[0] == stack


def test_b4_with_no_check_a_dealer_blackjack_takes_the_double_and_beats_21():
    game = dealt("5c 6d", "Tc Ad", rules="dealer_checks = false", then="double; card Kc; stand")
    assert game["board"] == ["Tc"]
    assert game.play("show").stacks == [3200, 3800]


def test_b4_the_peek_does_the_same_work_whatever_is_in_the_hole():
    def lines_run(hole, until=""):
        night, lines = dealt("Tc 8d", f"As {hole}", then="insure 1").session.night, []

        def trace(frame, event, _):
            lines.append((frame.f_code.co_name, frame.f_lineno))
            return trace

        before = sys.gettrace()
        # A collection would put other tests' finalisers and callbacks in the trace.
        gc.disable()
        sys.settrace(trace)
        try:
            step(night, c.Peek())
        finally:
            sys.settrace(before)
            gc.enable()
        return tuple(lines[: next((n for n, line in enumerate(lines) if line[0] == until), None)])

    lines_run("2c")
    assert len({lines_run(f"{rank}c") for rank in "A23456789"}) == 1
    # From there on, what differs is the answer itself.
    until_answered = {lines_run(f"{rank}c", "is_blackjack") for rank in RANKS}
    assert len(until_answered) == 1


@pytest.mark.parametrize(
    ("hole", "rules", "keys", "stack"),
    [
        ("Kd", "", "peek", 3975),
        ("8d", "", "peek; stand; stand; show", 4125),
        ("Kd", "dealer_checks = false", "peek; stand; stand; show", 3975),
        ("Kd", "", "result all lose", 3975),
        ("??", "", "peek blackjack", 3975),
        ("8d", "", "peek; stand; stand; board As Kd", 3975),
    ],
)
def test_b5_insurance_is_half_the_bet_rounded_down_and_pays_two_to_one(hole, rules, keys, stack):
    game = dealt("Tc Td", f"As {hole}", bet=225, rules=rules, then="insure 1")
    assert (game.stacks[0], game.refused("insure 1")) == (3675, "already_insured")
    assert game.play(keys).stacks[0] == stack


def test_b5_insurance_for_less():
    assert dealt("Tc Td", "As Kd", stack=450, then="insure 1; peek").stacks[0] == 150
    game = dealt("Tc Td", "As Kd", stack=450, rules="insure_for_less = false")
    assert game.refused("insure 1") == "cannot_insure"


def test_b5_insurance_is_only_against_an_ace_and_before_the_peek():
    assert dealt("Tc Td", "Ks 8d").refused("insure 1") == "no_insurance"
    assert dealt("Tc Td", "As 8d", then="peek").refused("insure 1") == "no_insurance"
    assert dealt("Tc Td", "As 8d").refused("stand") == "not_playing"
    assert dealt("Tc Td", "?? Kd", then="board As; insure 1; peek").stacks[0] == 4000
    assert dealt("Tc Td", "9s Kd").refused("board As") == "wrong_card_count"


@pytest.mark.parametrize("hole", ["Kd", "8d"])
def test_b5_even_money_is_paid_at_once(hole):
    game = dealt("Ac Kc", f"As {hole}", then="even 1")
    assert (game.stacks[0], game.refused("even 2")) == (4400, "no_blackjack")
    assert game.play("peek").stacks[0] == 4400


@pytest.mark.parametrize(
    ("stack", "key", "after"), [(4000, "double", 4800), (4000, "double 25", 4425), (500, "double", 1000)]
)
def test_b6_a_double_is_for_the_bet_or_less_and_gets_one_card(stack, key, after):
    game = dealt("5c 4d", "7c Td", stack=stack)
    assert game.refused("double 425") == "bad_amount"
    assert game.play(key).refused("stand") == "card_owed"
    assert game.play("card 9c; stand; show").stacks[0] == after


def test_b6_only_two_cards_are_doubled_and_only_with_chips():
    assert dealt("2c 4d", "7c Td", then="card 5c").refused("double") == "cannot_double"
    assert dealt("5c 6d", "7c Td", stack=400).refused("double") == "cannot_double"


@pytest.mark.parametrize(
    ("own", "stack", "keys", "last", "rules"),
    [
        ("8c 8d", 4000, "split; card 3c", "double", "double_after_split = false"),
        ("Kc Qd", 4000, "", "split", 'split_by = "rank"'),
        ("8c 8d", 500, "", "split", "split_for_less = false"),
        ("8c 8d", 4000, "split; card 8s", "split", "most_hands = 2"),
    ],
)
def test_b6_b7_each_setting_forbids_what_the_preset_allows(own, stack, keys, last, rules):
    assert dealt(own, "7c Td", stack=stack, then=keys).attempt(last) is None
    assert dealt(own, "7c Td", stack=stack, then=keys, rules=rules).attempt(last).policy


def test_b7_up_to_four_hands_each_played_out_in_turn():
    game = dealt("8c 8d", "7c Td", then="split; card 8h; split; card 8s; split; card 8c")
    assert game.refused("split") == "too_many_hands"
    game.play("stand; card Tc; stand; card 9c; stand; card 3c; double; card Kc; stand; show")
    assert game.stacks[0] == 4000 - 400 + 400 + 0 + 800
    assert dealt("8c 9d", "7c Td").refused("split") == "cannot_split"


def test_b7_split_aces_stay_down_until_the_dealer_is_done_and_21_is_no_blackjack():
    game = dealt("Ac Ad", "6c Td", then="split; card As Kd; stand; show")
    assert game["face_up"]["1"] == ["Ac", "Ad"]
    assert game.play("card 2c")["face_up"]["1"] == ["Ac", "Ad", "As", "Kd"]
    assert game.stacks[0] == 4000


def test_b7_split_aces_stay_down_while_the_dealers_total_is_unknown():
    assert dealt("Ac Ad", "6c ??", then="split; card As Kd; stand; show")["face_up"]["1"] == ["Ac", "Ad"]


def test_b7_undoing_a_split_of_aces_keeps_their_cards_down():
    game = dealt("Ac Ad", "9c Td", then="split; card Ks Kd; undo")
    assert (game["face_up"]["1"], game["to_act"], game.stacks[0]) == (["Ac", "Ad"], 1, 3600)
    assert game.refused("undo") == "cards_are_out"
    assert game.play("split; stand; show").stacks[0] == 4800
    game = dealt("Ac Ad", "9c Td", then="split; card Ks Kd; undo; unscan; unscan; card 5c")
    assert game["face_up"]["1"] == ["Ac", "Ad", "5c"]


def test_b8_surrender_is_for_the_first_two_cards_after_the_check():
    assert dealt("Tc 6d", "As 8d").refused("surrender") == "not_playing"
    assert dealt("Tc 6d", "As 8d", then="peek; surrender").stacks[0] == 3800
    assert dealt("Tc 6d", "9s 8d").refused("@2 surrender") == "not_your_turn"
    assert dealt("8c 8d", "9s 8d", then="split; card 7c").refused("surrender") == "cannot_surrender"


def test_b9_21_stands_by_itself_or_may_be_doubled():
    assert dealt("Ac Kd", "7c Td")["to_act"] == 2
    rules = 'twenty_one = "may-double"'
    assert dealt("Ac Kd", "7c Td", rules=rules, then="double; card 9c; stand; show").stacks[0] == 4800
    assert dealt("Ac Kd", "7c Td", rules=rules, then="stand; stand; show").stacks[0] == 4600


def test_with_no_reader_each_split_hand_gets_a_result():
    game = blackjack(4000, 4000, then="hand; bet; bet; split; double 100; result 1 win")
    assert game.refused("result 1 blackjack") == "no_blackjack"
    assert game.play("result 1 lose; result 2 blackjack").stacks == [4100, 4300]


def test_a_keyed_win_is_not_given_to_a_bust_hand():
    game = dealt("8c 8d", "7c Td", then="split; card 7d Kc ??; result 1 win; result 2 push")
    assert game.stacks == [4000, 4000]


def test_a_forgotten_stand_moves_the_card_on():
    game = dealt("Tc 8d", "7c Td", then="card 2c; forgot")
    assert game["face_up"] == {"1": ["Tc", "8d"], "2": ["Th", "9h", "2c"]}


def test_a_missed_scan_and_a_wrong_bet_are_put_right():
    game = blackjack(4000, 4000, then="hand; bet; bet; card Kc 7c Kd 9h Td")
    assert game["face_up"] == {}
    assert game.play("missed 2 1 Th; stand; rebet 1 1000; stand; show").stacks == [5000, 4200]


def test_undo_goes_back_through_each_phase():
    game, states = blackjack(4000, 4000, then="hand; bet; bet; card 8c Th As 8d 9h 7d"), []
    for key in ("insure 1", "peek", "surrender", "stand", "show"):
        states.append(game.state)
        game.play(key)
    for state in reversed(states):
        assert game.play("undo").state | {"announcement": None} == state


def test_an_undo_that_would_move_the_hole_card_is_refused():
    game = blackjack(4000, 4000, then="hand; bet; bet; card 2s; unscan; card Kc Th 7c Kd 9h Td")
    assert game.refused("undo") == "cards_are_out"


def test_the_shoe_expects_its_burn_and_flags_a_tag_that_comes_twice():
    game = blackjack(4000, 4000, then="shuffle; hand; bet; bet; card 2s@01 Kc@02 Kc@03 7c Kd 9h Td")
    assert (game["board"], game.refused("card Kc@02")) == (["7c"], "tag_twice")
    assert game.play("result all push; shuffle").attempt("card Kc@02") is None


@pytest.mark.parametrize(("rules", "due"), [("", False), ("decks = 1\ncards_behind_cut = 46", True)])
def test_the_shuffle_is_called_at_the_cut(rules, due):
    game = dealt("Tc 8d", "7c Td", rules=rules, then="stand; stand; show")
    assert game.session.view().table.blackjack.shuffle_due is due


def test_a_hand_from_a_backup_is_finished_by_keys():
    game = pushes(blackjack(4000, 4000), 2).play("hand; bet; bet; card Ac Th 9c Ad 9h Td; split; card Ks Qs")
    saved = backup.encode(backup.Backup(backup.Origin("id", "2027-01-01"), game.session.night, ()))
    assert not any(json.encode(card) in saved for card in ("Td", "Ks", "Qs"))
    state, game.session.night = game.state, backup.decode(saved).night
    assert (game.state, game.refused("unscan")) == (state, "restored")
    assert game.play("stand; board 9c Td; hole 1 Ac Ks; hole 1 Ad Qs").stacks == [4400, 4000]
