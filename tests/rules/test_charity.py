"""The charity tournament, rule by rule."""

import pytest

from tablectl.model import commands as c
from tablectl.model.amounts import UNIT
from tests.support.game import Game, room, table

TO_THE_END = "check; check; check; check; check; check"


def charity(script="", *sizes, overrides=""):
    return room(*sizes or (4,), then=script, house="charity", overrides=overrides)


@pytest.mark.parametrize(("seats", "code"), [(10, None), (9, "no_such_seat")])
def test_tables_are_of_ten_unless_set(seats, code):
    refusal = Game(house="charity", overrides=f"seats = {seats}").attempt("seat 10 Jo")
    assert (refusal and refusal.code) == code


def test_c1_the_first_120_are_in():
    game = Game(";".join(f"register P{n}" for n in range(1, 121)), house="charity")
    assert game.refused("register Late") == game.refused("seat 1 Late") == "sold_out"
    assert [player.ticket for player in game.desk.players] == list(range(1, 121))
    assert game.play("seat 1 P120")["payouts"] == [960, 576, 432, 240, 192]


def test_c1_a_ticket_keeps_its_number_its_buyer_and_every_holder():
    game = Game(house="charity")
    game.session.submit(c.Register("Ann", 17, "555 0100", bought_by="Bob"))
    (player,) = game.play("transfer Ann Cy; transfer Cy Dee; checkin 17").desk.players
    assert (player.name, player.ticket, player.bought_by) == ("Dee", 17, "Bob")
    assert player.passed_from == ("Ann", "Cy")
    assert game["tables"] == {"Dee": 1}
    assert game.refused("transfer Dee Eve") == "checked_in"
    assert game.refused("transfer Ann Eve") == "no_ticket"
    assert game.refused("register Dee") == "name_taken"


@pytest.mark.parametrize("hour", [19, 14])
def test_c1_the_deadlines_move_with_the_start(hour):
    game = Game(
        f"time {hour - 2}:59; register Ann", house="charity", overrides=f'schedule.start = "{hour}:00"'
    )
    assert game.refused("seat 1 Ann") == "check_in_not_open"
    game.play("wait 1m; seat 1 Ann; wait 29m; register Bob; register Cy; wait 1m")
    assert {game.refused(line) for line in ("register Dee", "transfer Cy Dee", "seat 4 Dee")} == {
        "sales_closed"
    }
    game.play("wait 14m; seat 2 Bob; wait 1m")
    assert game.refused("seat 3 Cy") == "check_in_closed"
    assert "start" not in game.needs
    assert "start" in game.play("force seat 3 Cy; wait 15m").needs


def test_c1_no_refunds_unless_the_event_is_called_off():
    game = Game("register Ann; register Bob", house="charity")
    assert game.refused("ticket Ann refunded") == "no_refunds"
    game.play("event postponed; ticket Ann refunded; ticket Bob carried")
    assert [player.fate for player in game.desk.players] == ["refunded", "carried"]
    assert game.desk.money.entries == 40 * UNIT


def test_c2_the_desk_says_how_many_chips_the_field_needs():
    game = Game(house="charity")
    stacks = {chip.colour: chip.stacks for chip in game.desk.chips_needed if chip.stacks}
    assert stacks == {"white": 1200, "blue": 600, "red": 600, "green": 120}
    assert game.play("seat 1 Ann").stacks == [1500]


def test_c3_every_level_and_break():
    game = charity("start")
    smalls = [25, 50, 75, 100, 150, 200, 300, 500, 1000, 1500, 2000, 3000, 5000, 10000, 20000]
    for level, small in enumerate(smalls, 1):
        assert (game["level"], game["blinds"], game["ante"]) == (level, [small, 2 * small], 0)
        assert game.play("wait 20m")["on_break"] == (level % 3 == 0)
        if game["on_break"]:
            assert game["seconds_left"] == 900
            game.play("wait 15m")
    assert (game.play("wait 3h")["level"], game["on_break"]) == (15, False)


@pytest.mark.parametrize(("only_when_broke", "stack"), [("true", 1500), ("false", 3000)])
def test_c4_a_rebuy_needs_no_chips_unless_set(only_when_broke, stack):
    game = charity(overrides=f"rebuys.only_when_broke = {only_when_broke}")
    game.attempt("rebuy 1")
    assert game["stacks"]["1"] == stack


@pytest.mark.parametrize(("lapses", "places"), [("true", {"Ann": 4}), ("false", {})])
def test_c4_the_next_hand_puts_a_busted_player_out_unless_set(lapses, places):
    game = charity(
        "start; hand; fold; fold; allin; call; winner 2", overrides=f"rebuys.lapses_at_next_hand = {lapses}"
    )
    assert (game["places"], game["stacks"]["1"]) == ({}, 0)
    assert game.play("hand")["places"] == places
    assert bool(game.attempt("rebuy Ann")) == bool(places)
    assert game.play("undo")["places"] == {}


def test_c4_those_who_decline_place_by_when_they_lost_their_chips():
    assert charity("start; stack 1 0; stack 2 0; out 2; out 1")["places"] == {"Ann": 4, "Bob": 3}


def test_c4_the_last_opponent_may_still_rebuy():
    game = charity("start; hand; allin; call; winner 1", 2)
    assert game["places"] == {}
    assert game.play("wait 75m")["places"] == {"Ann": 1, "Bob": 2}


def test_c4_the_limit_follows_a_player_to_another_table():
    game = charity(
        "stack Ann 0; rebuy Ann; move Ann 2 9; arrive Ann; stack Ann 0; rebuy Ann; stack Ann 0", 3, 3
    )
    assert game["places"] == {"Ann": 6}


def test_c4_the_ledger_has_who_took_the_cash_and_the_prompt_says_to_punch_the_stub():
    game = charity("stack 1 0; rebuy 1")
    assert "punch the stub" in game.session.view().table.echo
    game.play("stack 2 0; desk rebuy Bob")
    taken = [(each.amount, each.taken_by) for each in game.desk.receipts]
    assert taken == [(20 * UNIT, "dealer at table 1"), (20 * UNIT, "director")]


@pytest.mark.parametrize(("rule", "least"), [("double", 400), ("last-raise", 350)])
def test_c5_before_the_flop_a_raise_doubles_the_bet_unless_set(rule, least):
    game = charity("hand; raise 200", overrides=f'betting.raise_before_flop = "{rule}"')
    assert game["min_raise_to"] == least


def test_c5_after_the_flop_raises_add_a_big_blind_and_are_not_capped():
    game = charity("hand; call; check; bet 300" + "; raise" * 8, 2)
    assert game["min_raise_to"] == 750


@pytest.mark.parametrize(
    ("chips", "to_call"), [("500", 200), ("100 100 100 50 25", 200), ("100 100 100 100", 400)]
)
def test_c6_silent_chips(chips, to_call):
    assert charity(f"hand; raise 200; push {chips}")["to_call"] == to_call - 25


def test_c7_every_odd_chip_leaves_play_and_an_undo_brings_it_back():
    game = charity(f"hand; call; call; call; check; {TO_THE_END}; {TO_THE_END}; winner 1 2 3")
    assert (game.stacks, game["removed"]) == ([1500, 1500, 1500, 1450], 50)
    assert game.play("undo")["removed"] == 0


@pytest.mark.parametrize(("up_to", "stacks"), [(0, [50, 1550, 500]), (500, [500, 2000, 500])])
def test_c8_stacks_round_up_to_the_next_chip_or_to_500(up_to, stacks):
    game = table(
        25, 1525, 500, then="level 4; colorup", house="charity", overrides=f"chips.round_up_to = {up_to}"
    )
    assert (game.stacks, game["removed"]) == (stacks, 0)


def test_c8_each_chip_leaves_in_turn_and_no_sooner():
    game, gone = charity("start"), {}
    for level in range(1, 16):
        game.play(f"level {level}")
        while not game.attempt("colorup"):
            gone[game["chip"]] = level
    assert gone == {50: 4, 100: 6, 500: 8, 1000: 11, 5000: 13, 10000: 14}


def test_c8_a_player_between_tables_is_coloured_up_too():
    game = charity("stack Ann 1525; move Ann 2 9; level 4; colorup; table 2; arrive Ann", 3, 3)
    assert game["stacks"]["9"] == 1550


def test_c8_a_hand_in_play_is_finished_first():
    game = charity("hand; level 4; colorup; fold; fold")
    assert game.stacks[0] == 1475
    assert game.play("fold").stacks == [1500, 1550, 1500, 1500]


def test_c9_only_more_than_15_minutes_on_end_is_overdue():
    game = charity("start; away 2; wait 14m; back 2; away 2; wait 15m")
    assert game["overdue"] == []
    assert game.play("wait 1s")["overdue"] == [2]
    assert "overdue" in game.needs
    assert game.play("hand; fold; fold")["stacks"]["1"] == 1600
    assert (game.play("out 2")["places"], game["removed"]) == ({"Bob": 4}, 1400)


@pytest.mark.parametrize("meanwhile", ["level 2", "left 5m", "move Bob 1 9; arrive Bob"])
def test_c9_nothing_restarts_an_absence(meanwhile):
    assert len(charity(f"start; wait 1m; away Bob; wait 10m; {meanwhile}; wait 6m")["overdue"]) == 1


def test_c9_a_reserved_seat_is_an_absence_like_any_other():
    game = charity("reserve 9 Ivy; start; wait 15m")
    assert game["overdue"] == []
    assert game.play("wait 1s")["overdue"] == [9]


@pytest.mark.parametrize(("rule", "places"), [("by-chips", [1, 2, 2]), ("share", [1, 1, 1])])
def test_c10_at_the_curfew_survivors_rank_by_chips_unless_set(rule, places):
    game = charity(
        "start; time 01:59; hand; wait 1m; fold; call; check", 3, overrides=f'prizes.survivors = "{rule}"'
    )
    assert game.refused("finish") == "hand_in_play"
    game.play("bet; fold; adjust 2 1 50; adjust 3 1 100")
    assert game.refused("hand") == "curfew"
    assert [game.play("finish")["places"]["Ann"], game["places"]["Bob"], game["places"]["Cy"]] == places
    assert sum(game["prizes"].values()) == pytest.approx(60)
    assert len(set(game["prizes"].values())) == len(set(places))


def test_c11_half_of_all_takings_is_the_organisers():
    game = charity("register Absent; stack 1 0; rebuy 1; level 4; out 1; out 2; out 3; out 4; out 5", 6)
    assert game["prizes"] == {"Fay": 60, "Eve": 36, "Dee": 27, "Cy": 15, "Bob": 12}
    assert game.desk.money.organiser == 150 * UNIT


def test_c12_c13_the_licence_and_the_conduct_are_public():
    game = charity("warn Ann No string bets", overrides='licence = "RL-4471"')
    event = game.session.view().event
    assert event.licence == "RL-4471"
    assert len(event.conduct) == 9
    assert game.desk.sanctions[0].reason in event.conduct
