"""B10-B20: eliminations, qualifiers, finals and certificates."""

import pytest

from tablectl.files.script import parse_line
from tablectl.files.state_json import state_json
from tablectl.runtime.session import Session
from tests.support.blackjack import blackjack, hand, pushes
from tests.support.game import Game, house_with

AT_ONCE = "final_eliminations = [1]"
ONE_HAND = "final_hands = 1"


def eliminations(game, hands):
    """Everyone pushes, so the stacks must differ."""
    return [game["hand_number"] for _ in range(hands) if hand(game)["elimination_hand"]]


def tied(*stacks):
    return hand(blackjack(*stacks, rules=AT_ONCE))


def test_b10_the_lowest_stack_after_an_announced_hand_is_out():
    game = blackjack(4000, 4100, 4200, 4300, rules=AT_ONCE, then="hand")
    assert game["elimination_hand"]
    game.play("bet; bet; bet 1000; bet; result 3 lose; result all push")
    assert (game["places"], game["removed"]) == ({"Cy": 4}, 3200)
    assert game.play("undo")["places"] == {}


def test_b10_an_abandoned_elimination_hand_is_decided_by_the_count():
    game = blackjack(4000, 4000, 4000, 4000, rules=AT_ONCE, then="hand; bet; abandon")
    assert (game.refused("hand"), game.refused("out 1")) == ("not_counted", "in_playoff")
    game.play("stack 1 0; stack 2 3000; stack 3 5000")
    assert game["places"] == {}
    assert game.play("stack 4 4000; hand")["places"] == {"Ann": 4}
    assert game["hand_number"] == 2


def test_b11_a_bust_counts_as_the_elimination_only_on_that_hand():
    stacks = 200, 4100, 4200, 4300, 4400
    assert hand(blackjack(*stacks, rules=AT_ONCE), "1 lose")["places"] == {"Ann": 5}
    game = hand(blackjack(*stacks, rules="final_eliminations = [2]"), "1 lose")
    assert hand(game)["places"] == {"Ann": 5, "Bob": 4}


def test_b11_those_out_together_rank_by_the_stacks_that_they_began_with():
    game = hand(blackjack(300, 200, 300, 4000, 4000), "1 lose, 2 lose, 3 lose", {1: 300, 3: 300})
    assert game["places"] == {"Ann": 3, "Cy": 3, "Bob": 5}


def test_b11_if_everyone_busts_the_final_is_over():
    game = hand(blackjack(200, 150), "all lose")
    assert (game["places"], game["certificates"]) == ({"Ann": 1, "Bob": 2}, {"Ann": [1], "Bob": [2]})


def test_b12_a_playoff_keeps_the_hand_count_minimum_and_button():
    game = pushes(blackjack(4000, 9000, 4000, 9000), 10)
    assert (game["playoff"], game["button"], game.refused("out 1")) == ([1, 3], 2, "in_playoff")
    for _ in range(2):
        game.play("hand")
        assert [game[key] for key in ("to_act", "min_bet", "hand_number", "button")] == [3, 200, 10, 2]
        game.play("bet 500; bet; result 3 win; result 1 win")
    assert (game["places"], game.stacks) == ({"Ann": 4}, [9000, 4000, 9000])
    game.play("hand")
    assert [game[key] for key in ("hand_number", "button", "min_bet")] == [11, 3, 500]


def test_b12_only_the_tied_are_dealt_in():
    game = tied(9000, 4000, 9000, 4000).play("hand; bet; bet; card Kc 9c 7c Kd 9d Td")
    assert game["face_up"] == {"2": ["Kc", "Kd"], "4": ["9c", "9d"]}


def test_b12_those_still_tied_play_two_more():
    game = hand(hand(tied(4000, 4000, 4000, 9000), "1 win"))
    assert (game["playoff"], game.stacks) == ([2, 3], [4000, 4000, 4000, 9000])
    assert hand(game, "2 lose")["playoff"] == [2, 3]
    assert hand(game)["places"] == {"Bob": 4}


def test_b12_a_bust_ends_the_playoff_and_undo_brings_it_back():
    game = hand(tied(4000, 4000, 4000, 9000), "1 lose, 2 lose, 3 win", {2: 4000})
    assert (game["places"], game["playoff"], game.stacks) == ({"Bob": 4}, [], [4000, 4000, 9000])
    assert (game.play("undo")["playoff"], game["places"]) == ([1, 2, 3], {})


def test_b12_two_who_bust_together_in_a_playoff():
    game = hand(tied(200, 200, 9000, 9000), "all lose")
    assert (game["playoff"], game.stacks[:2]) == ([1, 2], [200, 200])
    assert hand(hand(game, "1 win"), "all lose", {1: 400})["places"] == {"Bob": 4}


def test_b12_a_corrected_count_breaks_the_tie():
    game = tied(4000, 4000, 9000, 9000).play("stack 1 4200")
    assert (game["playoff"], game["places"], game.stacks[0]) == ([], {"Bob": 4}, 4200)


def test_b13_the_list_takes_each_seat_as_it_empties():
    game = hand(blackjack(200, 4000, 200, 4000, stage="qualifier", queue="Gus Hal Ivy Jo"), "all lose")
    assert (game["seats"]["1"], game["seats"]["3"], game.stacks) == ("Gus", "Hal", [4000, 3800] * 2)
    assert game.play("out Bob")["seats"]["2"] == "Ivy"
    assert (game.play("seat 7 Jo")["waiting"], game["stacks"]["7"]) == ([], 4000)
    assert game.play("undo; undo; undo")["waiting"] == ["Gus", "Hal", "Ivy", "Jo"]
    assert game.attempt("queue Bob") and game.attempt("queue Gus")


def test_b13_seats_are_drawn():
    game = Game(
        "register Ann; register Bob; register Cy; checkin Ann; checkin Bob; checkin Cy", house="blackjack"
    )
    assert game.stacks == [4000] * 3
    assert game["seats"] != {"1": "Ann", "2": "Bob", "3": "Cy"}


@pytest.mark.parametrize(
    ("rules", "hands"), [("", [8, 16, 24]), ("elimination_hand_counts = true", [8, 15, 22])]
)
def test_b14_an_elimination_follows_each_round_of_the_button(rules, hands):
    game = blackjack(*range(1000, 1700, 100), stage="qualifier", queue="Q R S T", rules=rules)
    assert eliminations(game, 24) == hands


@pytest.mark.parametrize(
    "leaving", [lambda game: hand(game, "1 lose"), lambda game: hand(game).play("out 1")]
)
def test_b14_a_newcomer_has_the_button_first(leaving):
    game = leaving(blackjack(200, 1000, 1100, 1200, stage="qualifier", queue="Q R"))
    assert eliminations(game, 5) == [6]


def test_b14_the_smallest_table_still_lets_the_list_in():
    assert eliminations(blackjack(1000, 1100, stage="qualifier", queue="Q"), 3) == [3]


@pytest.mark.parametrize(
    ("out", "results", "places"),
    [
        (1, "", {"Ann": 6}),
        (2, "", {"Ann": 6, "Bob": 5}),
        (2, "2 lose", {"Ann": 6, "Bob": 5}),
        (2, "4 lose", {"Ann": 6, "Dee": 5}),
    ],
)
def test_b14_one_or_two_go_and_a_bust_is_one_of_them(out, results, places):
    game = blackjack(1000, 1100, 1200, 1300, stage="qualifier", queue="Q R", rules=f"out_each_time = {out}")
    assert hand(pushes(game, 4), results, {4: 1300})["places"] == places


def test_b14_with_two_to_go_only_a_tie_across_the_line_is_played_off():
    def after(*stacks, queue="Q R"):
        return pushes(blackjack(*stacks, stage="qualifier", queue=queue, rules="out_each_time = 2"), 5)

    assert after(1000, 1000, 1200, 1300)["places"] == {"Ann": 5, "Bob": 5}
    assert after(1000, 1100, 1200, 1300, queue="")["places"] == {"Ann": 4}
    game = after(1000, 1200, 1200, 1300)
    assert game["playoff"] == [2, 3]
    assert hand(hand(game, "2 win"))["places"] == {"Ann": 6, "Cy": 5}


@pytest.mark.parametrize(("rules", "rises_at"), [("", 23), ('minimums_count_from = "first-hand"', 13)])
def test_b15_the_minimum_waits_for_the_list(rules, rises_at):
    game = blackjack(*range(1000, 1500, 100), stage="qualifier", queue="Q R", rules=f"advance = 2\n{rules}")
    minimums = [hand(game)["min_bet"] for _ in range(rises_at)]
    assert minimums == [200] * (rises_at - 1) + [500]


@pytest.mark.parametrize("advance", [2, 3, 4])
def test_b16_a_qualifier_ends_with_those_who_advance(advance):
    game = blackjack(*range(1000, 1400, 100), stage="qualifier", queue="Q", rules=f"advance = {advance}")
    pushes(game, {4: 5, 3: 10, 2: 14}[advance])
    assert (len(game["seats"]), game.refused("hand")) == (advance, "contest_over")
    assert game.refused("queue R") == "no_waiting_list"


def test_b16_the_director_may_stop_once_the_list_is_empty():
    game = blackjack(5000, 4000, 4000, 6000, 1000, stage="qualifier", queue="Q")
    assert game.refused("advance") == "players_waiting"
    assert game.play("unseat Q; advance")["playoff"] == [2, 3]
    assert hand(hand(game, "3 win"))["places"] == {"Eve": 5, "Bob": 4}
    assert game.play("stage final; hand").stacks == [5000, 4000, 6000]


@pytest.mark.parametrize("table", [1, 3])
def test_b17_qualifiers_feed_the_final_with_their_chips(table):
    game = blackjack(1000, 2000, 3000, 4000, stage="qualifier", rules=ONE_HAND, then="advance; table 2")
    game.play("seat 1 Eve 500; seat 2 Fay 5000; seat 3 Gus 6000; seat 4 Hal 7000")
    assert game.refused("final 2") == "table_in_use"
    game.play(f"advance; final {table}; table {table}; arrive all")
    brought = {game["seats"][seat]: chips for seat, chips in game["stacks"].items()}
    assert brought == {"Bob": 2000, "Cy": 3000, "Dee": 4000, "Fay": 5000, "Gus": 6000, "Hal": 7000}
    assert (game["stage"], hand(game)["hand_number"]) == ("final", 1)
    assert list(game["places"]) == ["Hal", "Gus", "Fay", "Dee", "Cy", "Bob", "Eve", "Ann"]


def test_b17_players_may_also_be_moved_to_a_final_by_hand():
    game = blackjack(1000, 2000, 3000, 4000, stage="qualifier", then="advance; table 2; stage final")
    game.play("move Bob 2 5; move Dee 2 1; arrive Bob; arrive Dee; hand")
    assert (game["stacks"], game["hand_number"]) == ({"1": 4000, "5": 2000}, 1)


@pytest.mark.parametrize(("rules", "hands"), [("", [10]), ("final_keeps = 1", [10, 18, 24])])
def test_b17_an_elimination_that_would_leave_two_is_skipped(rules, hands):
    game = blackjack(4000, 4100, 4200, 4300, rules=rules)
    assert eliminations(game, hands[-1] if rules else 30) == hands
    assert (game["places"]["Dee"], game.refused("hand")) == (1, "contest_over")


def test_b17_only_a_tie_for_a_prize_is_played_off():
    game = hand(blackjack(9000, 9000, 5000, 5000, 1000, 1000, rules=ONE_HAND))
    assert game["playoff"] == [1, 2]
    assert hand(hand(game, "2 win"))["playoff"] == [3, 4]
    hand(game, "3 lose", {3: 5000})
    assert game["places"] == {"Bob": 1, "Ann": 2, "Dee": 3, "Cy": 4, "Eve": 5, "Fay": 5}


def test_b18_the_top_three_get_certificates_which_outlast_other_nights():
    game = hand(blackjack(9000, 8000, 7000, 6000, rules=f'{ONE_HAND}\nhost_prize = "A ham"'))
    assert (game.session.view().table.blackjack.host_prize, game["prizes"]) == ("A ham", {})
    game.session.open_house(house_with("club"))
    game.session.open_house(house_with("blackjack", f"[blackjack]\n{ONE_HAND}"))
    hand(game.play("stage final; seat 1 Cy 5000; seat 2 Eve"))
    assert game["certificates"] == {"Ann": [1], "Bob": [2], "Cy": [1, 3], "Eve": [2]}


@pytest.mark.parametrize(
    ("rules", "stacks"),
    [("", [6000, 5000]), ("grand_stack = 1000\ncertificates = [300, 200, 100]", [1400, 1200])],
)
def test_b19_holders_enter_with_all_their_certificates(rules, stacks):
    game = blackjack(stage="grand", rules=rules, then="certificates Ann 1 3; certificates Bob 2")
    assert game.refused("seat 1 Cy") == "no_certificate"
    assert (game.play("seat 1 Ann; seat 2 Bob").stacks, game["certificates"]) == (stacks, {})
    assert game.play("unseat Bob")["certificates"] == {"Bob": [2]}


def test_b19_a_grand_finals_finalists_hold_a_first_for_the_next():
    holders = ";".join(f"certificates {name} 3" for name in ("Ann", "Bob", "Cy", "Eve"))
    game = blackjack(
        stage="qualifier", rules="grand_final = true\nadvance = 2", then=f"{holders}; certificates Dee 1"
    )
    assert game.refused("queue Fay") == "no_certificate"
    game.play("seat 1 Ann; seat 2 Bob; seat 3 Cy; queue Dee; out Ann; out Bob; advance; stage final")
    assert game.stacks == [5500, 4500]
    assert hand(game)["certificates"] == {"Cy": [1], "Dee": [1], "Eve": [3]}


def test_b20_the_rules_of_conduct_are_shown():
    assert "Cards stay on the felt, untouched" in blackjack().session.view().event.conduct


def test_a_night_stopped_after_any_command_of_a_split_or_a_playoff_resumes_there(tmp_path):
    lines = (
        "stage final; seat 1 Ann 4000; seat 2 Bob 4000; seat 3 Cy 9000; seat 4 Dee 9000; hand; bets;"
        "result all push; hand; bets; card Ac 8c 9c Ad 8d Td; split; card Kc; card Qc; undo; split; split;"
        "card 3c; double; card 2c; card Ks; stand; show; hand; bet; bet; result all push"
    )
    rules = f"[blackjack]\n{AT_ONCE}"
    unbroken = Game(house="blackjack", overrides=rules)
    with Session(tmp_path) as session:
        session.open_house(house_with("blackjack", rules))
    for line in lines.split(";"):
        with Session(tmp_path) as session:
            assert state_json(session.view()) == unbroken.state
            session.submit(parse_line(line))
        unbroken.play(line)
    assert (unbroken["places"], unbroken.stacks) == ({"Bob": 4}, [4000, 9000, 9000])
