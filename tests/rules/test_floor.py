"""Seating, the bubble, colour-ups and deals (S26-S30), late busts, and the desk's undo."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from tablectl.model import commands as c
from tablectl.model.amounts import UNIT
from tests.support.game import NAMES, Game, room, table


def sizes(game):
    return Counter(game["tables"].values())


def seats(game):
    return {each.name: (each.table, each.seat) for each in game.session.view().event.seating}


def test_s27_the_draw_is_random_and_level():
    draws = []
    for seed in (1, 2):
        game = Game(";".join(f"register P{n}" for n in range(23)))
        for n in range(23):
            game.session.submit(c.CheckIn(f"P{n}", seed=seed))
        assert sorted(sizes(game).values()) == [7, 8, 8]
        draws.append(seats(game))
    assert draws[0] != draws[1]


@pytest.mark.parametrize(("lock", "who"), [("", "Cy"), ("lock Cy", "Dee")])
def test_s27_the_next_big_blind_moves_to_the_seat_that_is_big_blind_soonest(lock, who):
    played = "hand; fold rest; table 2; hand; fold rest; out 4"
    assert room(8, 6, then=f"{played}; {lock}; balance")["moves"] == {who: [2, 4]}


def test_s27_at_an_untracked_table_the_desk_asks():
    game = room(8, 5, then="track clock; table 2; track clock; start")
    assert game.refused("balance") == "who_moves"
    assert game.refused("balance Cy") == "which_seat"
    assert game.play("balance Cy 7")["moves"] == {"Cy": [2, 7]}
    assert game.refused("balance") == "balanced"


def test_s27_a_table_breaks_as_soon_as_the_rest_can_hold_it():
    game = room(7, 7, 7, then="start")
    assert "break" not in game.needs
    assert sizes(game.play("out Ann; balance")) == {1: 10, 2: 10}


def test_s27_the_final_table_is_redrawn_but_for_a_locked_seat():
    game = room(6, 5, then="start; lock Dee; out Ann")
    before = seats(game)
    assert game.play("balance").refused("hand")
    game.play("arrive all; hand")
    assert (sizes(game), sum(game.stacks) + game["pot"]) == ({1: 10}, 100_000)
    assert seats(game)["Dee"] == before["Dee"]
    assert any(seats(game)[name] != before[name] for name in ("Bob", "Cy", "Eve", "Fay"))


def test_s27_a_move_waits_for_the_hand_and_takes_the_stack():
    game = room(3, 3, then="hand; move Bob 2 9")
    assert game.refused("arrive Bob") == "not_released"
    assert game.play("fold; fold; arrive Bob; table 2")["stacks"]["9"] == 10_025


def test_a_player_who_has_moved_is_not_shown_as_knocked_out():
    game = room(3, 3, then="hand; move Bob 2 9; fold; fold")
    assert [seat.name for seat in game.session.view().table.seats if seat.left] == ["Bob"]


def test_s27_a_promised_seat_that_is_taken_back_is_swapped_for_another():
    game = room(3, 3, then="out Ann; move Dee 1 1; undo; arrive Dee")
    assert game["seats"] == {"1": "Ann", "2": "Bob", "3": "Cy", "4": "Dee"}


def test_s28_every_table_plays_one_hand_and_waits_and_busts_on_it_tie():
    game = room(3, 3, then="start", house="charity", overrides="seats = 3\nrebuys.chips = 0")
    assert "bubble" in game.needs
    game.play("handforhand on; hand; fold rest")
    assert game.refused("hand") == "hand_for_hand"
    game.play("table 2; hand; fold rest; stack 1 3000; stack 2 500")
    game.play("hand; allin; fold; call; winner 1; table 1; stack 1 3000; hand; allin; call; fold; winner 1")
    assert list(game["places"].values()) == [5, 5]
    assert list(game["prizes"].values()) == [4.8, 4.8]
    assert not game.session.view().event.hand_for_hand


def test_s28_at_untracked_tables_the_director_calls_each_hand():
    game = room(3, 3, then="track clock; table 2; track clock; handforhand on; handforhand next")
    game.play("out Ann; wait 1m; out Dee; handforhand next; out Bob")
    assert game["places"] == {"Ann": 5, "Dee": 5, "Bob": 4}


@pytest.mark.parametrize("seed", range(8))
def test_s29_a_race_gives_one_chip_at_most_and_races_nobody_out(seed):
    game = table(1075, 1075, 1025, 1025, 1000, then="level 3")
    assert game.refused("colorup") == "chip_needed"
    game.play("level 4").session.submit(c.ColourUp(seed))
    assert (sorted(game.stacks), game.stacks[4], game["removed"]) == ([1000] * 3 + [1100] * 2, 1000, 0)
    game = table(25, 1075, then="level 4")
    game.session.submit(c.ColourUp(seed))
    assert game.stacks[0] == 100


@pytest.mark.parametrize(("round_to", "payouts"), [(0.01, [60.66, 32.65]), (5, [63.31, 30])])
def test_s30_prizes_round_down_and_first_place_has_the_rest(round_to, payouts):
    assert room(7, overrides=f"prizes = {{ entry = 13.33, round_to = {round_to} }}")["payouts"] == payouts


def icm_over_every_order(stacks, prizes):
    shares = [Fraction()] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance, left = chance * Fraction(stacks[player], left), left - stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            shares[player] += chance * prize
    return shares


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_s30_icm_agrees_with_every_order_of_finishing(players):
    stacks = sorted(Random(players).sample(range(25, 9000, 25), players), reverse=True)
    counts = [f"stack {n} {chips}" for n, chips in enumerate([*stacks, *[0] * (7 - players)], 1)]
    game = room(7, then=";".join(["level 4", *counts]), house="charity")
    prizes = [round(prize * UNIT) for prize in game["payouts"]][:players]
    exact, offered = icm_over_every_order(stacks, prizes), game.desk.deals["icm"]
    assert all(abs(offered[name] - share) < 1 for name, share in zip(NAMES, exact, strict=False))
    assert sum(offered.values()) == sum(prizes)


def test_s30_a_deal_ends_the_event():
    game = room(5, then="out 5; out 4; out 3; stack 1 7500; stack 2 2500")
    assert game.refused("deal agreed Ann 50 Bob 49") == "bad_deal"
    assert game.play("deal chips; rename Bob Rob")["prizes"] == {"Ann": 57.5, "Rob": 42.5}
    assert (game["places"]["Rob"], game.refused("hand")) == (2, "finished")


@pytest.mark.parametrize(
    ("late", "places"),
    [
        ("out Cy 3m ago", [5, 3, 4]),
        ("out Cy; place Cy before Ann", [4, 3, 5]),
        ("out Cy; place Cy before Bob", [5, 3, 4]),
        ("out Cy; place Cy with Ann", [4, 3, 4]),
    ],
)
def test_s26_a_late_bust_goes_in_at_its_place(late, places):
    game = room(5, then=f"out Ann; wait 5m; out Bob; {late}")
    assert [game["places"][name] for name in NAMES[:3]] == places


def picture(game):
    state = game.state | {"announcement": None}
    return (
        state,
        replace(game.desk, undo="", tables=()),
        game.session.night.house,
        game.session.night.floor.decisions,
    )


@pytest.mark.parametrize(
    "action",
    [
        *("register Zed", "transfer Kim Zed", "unregister Kim", "checkin Kim", "checkin Zed 2 9", "tables 3"),
        *("event cancelled", "force ticket Kim refunded", "lock Ann", "warn Ann time-out"),
        *("out Ann", "out Dee", "rebuy Bob", "out Bob", "stack Ann 100", "away Eve", "rename Ann Anne"),
        *("pause", "level 3", "left 1m", "blinds 100 200", "chip 50", "finish"),
        *("place Fay before Gus", "move Hal 1 9"),
    ],
)
def test_the_desk_undoes_each_action(action):
    ready = "register Kim; start; out Gus; out Fay; stack Bob 0; table 2; hand; table 1"
    in_a_hand = action.startswith("move")
    script = ready if in_a_hand else ready.replace("hand;", "")
    game = room(
        3, 6, then=script.replace("stack Bob 0", "") if action == "finish" else script, house="charity"
    )
    before = picture(game)
    game.play(f"desk {action}")
    assert picture(game) != before
    assert picture(game.play("desk undo")) == before
    assert game.refused("desk undo") == "nothing_to_undo"


def test_the_desk_undoes_a_move_by_sending_the_player_back():
    game = room(3, 3, then="desk move Ann 2 9; arrive Ann; desk undo; arrive Ann")
    assert game["seats"]["1"] == "Ann"


def test_the_desk_undoes_a_deal_and_a_change_of_rules():
    game = room(3)
    before, house = picture(game), game.session.night.house
    game.session.submit(c.Desk(c.Amend(replace(house, seats=6))))
    assert picture(game.play("desk deal icm; desk undo; desk undo")) == before


def test_the_desks_undo_leaves_alone_what_others_did_since():
    assert room(3, then="start; desk warn Ann time-out; pause; desk undo")["clock"] == "paused"
    assert room(3, then="desk register Zed; seat 4 Zed").refused("desk undo") == "checked_in"
    assert room(3, then="desk lock Ann; register Zed").refused("desk undo") == "nothing_to_undo"
    assert room(3, then="desk out Ann; away Bob").refused("desk undo") == "table_moved_on"


def test_the_desk_undoes_past_a_check_in_at_the_same_table():
    game = room(3, then="desk out Ann; desk checkin Zed 1 9; desk undo; desk undo")
    assert (list(game["seats"].values()), game["places"]) == (["Ann", "Bob", "Cy"], {})


def test_an_overruled_undo_at_the_desk_is_not_the_dealers():
    game = room(3, then="track clock; start; desk checkin Zed 1 9; wait 20m; away Bob")
    assert game.refused("desk undo") == "has_played"
    game.play("desk force undo")
    seats = game.session.view().table.seats
    assert [(each.name, each.away) for each in seats] == [("Ann", False), ("Bob", True), ("Cy", False)]
    assert game.refused("desk undo") == "nothing_to_undo"


def test_a_colour_up_is_final():
    assert room(3, then="desk level 4; desk colorup").refused("desk undo") == "nothing_to_undo"


def test_an_unseated_player_comes_back_as_they_were():
    game = room(3, then="stack 1 0; unseat 1; undo; undo", house="charity")
    assert (game.stacks, game["places"]) == ([1500] * 3, {})


def test_uncounted_chips_stay_in_the_average_while_a_broken_table_walks():
    game = room(3, 3, then="table 2; track clock; start; out Dee")
    before = game.session.view().event.average_stack
    game.play("move Eve 1 8; move Fay 1 9")
    assert game.session.view().event.average_stack == before
