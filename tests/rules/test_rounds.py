"""The dealer's choice night: entries, counts, reseating and prizes."""

import pytest

from tablectl.model import commands as c
from tablectl.model.amounts import UNIT
from tests.support.game import room

QUADS, FULL_HOUSE = "9c 9d 9h 9s 2c", "Ac Ad Ah Kc Kd"
CHECKED_DOWN = "hand holdem" + "; check round" * 4


def night(script="", *sizes, overrides=""):
    return room(*sizes or (3,), then=f"start; {script}", house="dealers-choice", overrides=overrides)


def test_d1_five_of_each_55_goes_to_the_house_and_every_round_starts_with_50():
    game = night("adjust 1 2 7.25; round", 7, 7, 7)
    assert (game.desk.money.fees, game.desk.money.prizes) == (105 * UNIT, 1050 * UNIT)
    assert game.stacks == [50] * 7


@pytest.mark.parametrize(("most", "stack"), [(1, 70), (0, 110)])
def test_d2_one_rebuy_a_round_or_any_number(most, stack):
    game = night(overrides=f"rebuys.most = {most}")
    for _ in range(3):
        game.attempt("rebuy Ann")
    assert game.stacks[0] == stack
    assert game.desk.money.prizes == (100 + stack) * UNIT
    assert game.play("round; start; rebuy Ann").stacks[0] == 70


def test_d2_only_between_hands_and_not_in_the_last_15_minutes():
    game = night("hand")
    assert game.refused("rebuy 1") == "hand_in_play"
    assert game.play("bet; fold; fold").refused("rebuy 1 10") == "other_amount"
    assert game.play("wait 104m59s; rebuy 1 20; wait 1s").refused("rebuy 2") == "rebuys_closed"


def test_d2_nobody_is_eliminated():
    game = night("adjust 1 2 50; hand; bet; fold")
    assert (game["places"], game["seats"]["1"]) == ({}, "Ann")
    assert game.play("round")["scores"]["Ann"] == 0


def test_d3_the_last_hand_is_finished_and_no_other_starts():
    game = night("hand; wait 2h")
    assert game.refused("round") == "hand_in_play"
    assert game.play("bet; fold; fold").refused("hand") == "time_is_up"
    assert game.play("round")["scores"] == {"Ann": 51, "Bob": 49.5, "Cy": 49.5}
    assert game.play("start")["seconds_left"] == 7200


def test_d3_each_table_must_balance_by_itself():
    game = night("rebuy Dee; wait 2h; stack Ann 51; stack Dee 69", 3, 3)
    said = game.attempt("round").message
    assert "Table 1 is $1 over: it must total $150" in said
    assert "Table 2 is $1 short: it must total $170" in said
    assert game.play("stack Bob 49; stack Eve 51; round")["scores"]["Dee"] == 69


def test_d3_an_untracked_table_is_counted_in_full():
    game = night("track clock; rebuy 1; stack 1 0; stack 2 120")
    assert "Cy" in game.attempt("round").message
    assert game.play("stack 3 50; round")["scores"] == {"Ann": 0, "Bob": 120, "Cy": 50}


@pytest.mark.parametrize("then", ["", "out Ann"])
@pytest.mark.parametrize(("rule", "score"), [("count", 70), ("less-rebuys", 50)])
def test_d3_the_score_is_the_count_or_the_count_less_rebuys(rule, score, then):
    assert night(f"rebuy 1; {then}; round", overrides=f'rounds.score = "{rule}"')["scores"]["Ann"] == score


def test_d4_reseating_is_by_the_total_so_far_and_ties_are_drawn():
    at_the_top = set()
    for seed in range(6):
        game = night("adjust Ann Bob 10; round; start", 7, 7, 7)
        game.session.submit(c.CloseRound(seed))
        assert (game["tables"]["Bob"], game["tables"]["Ann"]) == (1, 3)
        assert sorted(game["tables"].values()) == [1] * 7 + [2] * 7 + [3] * 7
        at_the_top.add(frozenset(game["seats"].values()))
    assert len(at_the_top) > 1


def test_d4_a_table_opened_in_a_later_round_keeps_its_players():
    assert night("round; table 2; seat 1 Zed")["seats"] == {"1": "Zed"}


@pytest.mark.parametrize(("source", "purse"), [("purse", 125), ("house", 150)])
def test_d5_the_high_hand_comes_out_of_the_purse_unless_set(source, purse):
    game = night(
        f"highhand 1 {QUADS}; highhand 2 {FULL_HOUSE}; round; start; round",
        overrides=f'high_hand.paid_from = "{source}"',
    )
    assert (game["bonuses"], game.desk.money.prizes) == ({"Ann": 25}, purse * UNIT)


def test_d5_ties_across_the_room_share():
    game = night(f"highhand Ann {FULL_HOUSE}; highhand Dee As Ad Ah Ks Kh; round", 3, 3)
    assert game["bonuses"] == {"Ann": 12.5, "Dee": 12.5}


def test_d5_only_a_called_showdown_counts():
    game = night("hand holdem; check round; board 9c 9d 9h; bet; fold; fold; show 1 9s 2c; round")
    assert game["bonuses"] == {}
    game = night(f"{CHECKED_DOWN}; board 9c 9d 4h 5s Kd; show 1 9h 9s; show 2 Kc Kh; muck 3; round")
    assert game["bonuses"] == {"Ann": 25}


def test_d6_ties_share_the_prizes_of_their_places():
    game = night("adjust Ann Bob 10; adjust Cy Dee 10; round; start; round; start", 7, 7, 7)
    assert game["places"] == {}
    game.play("round")
    assert [game["places"][name] for name in ("Bob", "Dee", "Eve", "Ann", "Cy")] == [1, 1, 3, 20, 20]
    assert game["prizes"]["Eve"] == 32.12
    assert min(game["prizes"]["Bob"], game["prizes"]["Dee"]) == 252
    assert sum(game["prizes"].values()) == pytest.approx(1050)
    assert game.refused("hand") == "finished"


def test_d7_ten_minutes_in_all_each_round():
    game = night("away Ann; wait 6m; back Ann; wait 20m; away Ann; wait 4m")
    assert game["overdue"] == []
    assert game.play("wait 1s")["overdue"] == [1]
    assert "official" in game.desk.needs[0].text
    assert game.play("round; start; away Ann; wait 9m")["overdue"] == []


@pytest.mark.parametrize(("rule", "stack"), [("dealt-in", 49.5), ("dealt-out", 50)])
def test_d7_an_absent_player_antes_unless_set(rule, stack):
    assert night("away 1; hand", overrides=f'dealing.absent_players = "{rule}"').stacks[0] == stack


def test_d8_each_table_has_an_official_of_its_own_each_round():
    game = night("", 7, 7, 7)
    for _ in range(2):
        officials = game.session.view().event.officials
        assert {table: game["tables"][name] for table, name in officials.items()} == {1: 1, 2: 2, 3: 3}
        game.play("round; start")
