"""Add-ons and re-entries, with their corrections (T1, T2)."""

import pytest
from msgspec.structs import replace

from tablectl.model import commands as c
from tablectl.model.refusal import SetupError
from tablectl.rules.night import history_view
from tests.support.game import house_with, room

RULES = "[addon]\nchips = 5000\nprice = 10\n[entry]\nreentries = 2\n"
REBUYS = "[rebuys]\nchips = 2000\nprice = 5\nmost = 1\nonly_when_broke = false\n"


def night(then="", *sizes, rules=""):
    return room(*sizes or (4,), overrides=RULES + rules, then=f"start; {then}")


def lines(game, kind):
    return [each for each in history_view(game.session.night) if each.kind == kind]


def standing(game):
    money = game.desk.money
    return game["places"], game["entries"], money.entries + money.purchases, game["stacks"]


@pytest.mark.parametrize(
    ("house", "rules", "reason"),
    [
        ("club", "[entry]\nreentries = 1", "only a tournament"),
        ("dealers-choice", "[addon]\nchips = 100", "only a tournament"),
        ("standard", "[addon]\nchips = 100\nat_break = 40", "no such break"),
    ],
)
def test_a_house_that_could_never_sell_them_is_refused(house, rules, reason):
    with pytest.raises(SetupError, match=reason):
        house_with(house, rules)


def test_t1_only_in_its_own_break_and_only_for_those_still_in():
    game = room(4, overrides="[addon]\nchips = 5000\nat_break = 2", then="start; out Dee; wait 81m")
    assert game.refused("addon Ann") == "addon_not_open"
    game.play("level 8; left 0s; pause; addon Ann")
    assert (game.refused("addon Ann"), game.refused("addon Dee")) == ("had_addon", "no_such_player")
    assert game.play("resume; left 0s").refused("addon Bob") == "addon_closed"


def test_t1_it_follows_a_move_and_a_void_frees_it():
    game = night("wait 81m; addon Ann; move Ann 2 5; arrive Ann", 3, 2)
    assert game.refused("addon Ann") == "had_addon"
    assert game.play("void addon Ann; addon Ann").desk.money.purchases == 10_00


def test_t1_a_correction_cannot_give_anyone_a_second():
    game = night("wait 81m; addon Ann; addon Bob")
    assert game.attempt(c.CorrectEntry(lines(game, "addon")[0].number, name="Ann")).code == "had_addon"


def test_t2_it_is_paid_at_the_price_of_its_time_with_its_fee():
    game = night("out Dee")
    house = game.session.night.house
    game.session.submit(c.Amend(replace(house, prizes=replace(house.prizes, entry=30_00, fee=5_00))))
    money = game.play("reenter Dee").desk.money
    assert (money.tickets, money.entries, money.purchases, money.fees) == (4, 80_00, 30_00, 5_00)
    assert sum(game["payouts"]) == 105


def test_t2_every_allowance_is_fresh():
    game = night("wait 81m; rebuy Dee; addon Dee; out Dee; reenter Dee 1 4", rules=REBUYS)
    assert game.play("rebuy Dee; addon Dee")["stacks"]["4"] == 17_000
    assert game.refused("rebuy Dee") == "no_rebuys_left"


def test_t2_a_full_event_has_room_and_a_latecomer_gives_up_nothing():
    game = night("out Dee; reenter Dee 1 4", rules='most_players = 4\nwalk_in_gives_up = "blinds"')
    assert (game["stacks"]["4"], game["entries"], game.refused("seat 5 Eve")) == (10_000, 5, "sold_out")


@pytest.mark.parametrize(
    ("before", "code"),
    [
        ("", "not_out"),
        ("stack Dee 0", "deciding"),
        ("warn Dee expulsion; out Dee", "expelled"),
        ("out Dee; reenter Dee; out Dee; reenter Dee; out Dee", "no_reentries_left"),
        ("out Dee; deal chips", "finished"),
        ("out Bob; out Cy; out Dee", "finished"),
    ],
)
def test_t2_refusals(before, code):
    assert night(before, rules=REBUYS).refused("reenter Dee") == code


def test_t2_the_director_can_let_the_last_one_out_play_on():
    game = night("out Bob; out Cy; out Dee; force reenter Dee")
    assert (game["places"], game.session.night.floor.results) == ({"Cy": 3, "Bob": 4}, None)


def test_t2_the_seat_is_drawn_at_the_emptiest_table_and_the_bust_is_then_fixed():
    game = night("out Ann; reenter Ann", 5, 2)
    assert (game["tables"]["Ann"], game.refused("undo"), game.refused("void out Ann")) == (
        2,
        "reentered",
        "not_out",
    )
    assert game.play("void reentry Ann; void out Ann")["tables"]["Ann"] == 1


@pytest.mark.parametrize("back", ["desk undo", "unseat Dee", "void reentry Dee"])
def test_t2_taking_it_back_gives_back_the_money_and_the_place(back):
    game = night("out Dee; wait 1m; out Cy")
    was, chips = standing(game), game.desk.chips_in_play
    assert standing(game.play(f"desk reenter Dee; {back}")) == was
    assert (game.desk.chips_in_play, game.play("reenter Dee")["entries"]) == (chips, 5)


def test_t2_undoing_an_unseating_charges_it_again():
    game = night("out Dee; reenter Dee")
    was = standing(game)
    assert standing(game.play("unseat Dee; undo")) == was


@pytest.mark.parametrize("since", ["", "hand; fold; fold; fold", "out Dee", "out Bob; out Dee", "finish"])
def test_t2_a_void_takes_later_purchases_too_and_can_be_undone(since):
    game = night(f"rebuy Dee; out Dee; out Cy; reenter Dee; seat 9 Eve; rebuy Dee; {since}", rules=REBUYS)
    was, chips = standing(game), game.desk.chips_in_play
    game.play("desk void reentry Dee")
    assert (game["places"]["Dee"], game["entries"], game.desk.money.purchases) == (5, 5, 5_00)
    assert (standing(game.play("desk undo")), game.desk.chips_in_play) == (was, chips)
    assert game.refused("rebuy Dee")


def test_t2_the_later_of_two_is_voided_first():
    game = night("out Dee; reenter Dee; wait 1m; out Dee; reenter Dee")
    assert game.attempt(c.VoidEntry(lines(game, "reentry")[-1].number)).code == "reentered"
    assert len(lines(game, "earlier-out")) == 2
    assert game.play("void reentry Dee; void reentry Dee")["entries"] == 4


def test_t2_correcting_what_went_into_the_old_stack_leaves_the_new_one_alone():
    game = night("rebuy Dee; stack Dee 9000; out Dee; reenter Dee 1 4; void rebuy Dee", rules=REBUYS)
    game.session.submit(c.VoidEntry(lines(game, "count")[0].number))
    assert (game["stacks"]["4"], game["unverified"], game.desk.money.purchases) == (10_000, [], 20_00)


@pytest.mark.parametrize("back", ["void out Dee", "correct winner Dee", "force seat 4 Dee 500"])
def test_t2_voiding_it_does_not_unseat_them_again_once_they_are_put_back(back):
    game = night("hand; fold; allin; call; fold; winner Ann; reenter Dee 1 4; void reentry Dee")
    assert game.play(back)["seats"].get("4") == "Dee"
    assert game.play("hand")["stacks"]["4"] > 0


def test_t2_a_wrong_winner_is_not_paid_on_top_of_a_reentry():
    game = night("hand; fold; allin; call; fold; winner Ann; reenter Dee 1 4")
    assert "voids the re-entry first" in game.attempt("correct winner Dee").message
    assert game.play("void reentry Dee; correct winner Dee")["places"] == {"Ann": 4}


def test_the_chips_to_bring_cover_every_add_on_and_reentry():
    chips = (
        "[chips]\nset = [{ value = 25, each = 8 }, { value = 100, each = 8 }, { value = 1000, each = 9 }]\n"
    )
    needed = night(rules=REBUYS + chips).desk.chips_needed
    assert sum((each.stacks + each.rebuys) * each.value for each in needed) == 4 * 3 * 17_000_00


def test_t2_a_reentry_puts_up_a_new_head_and_a_void_takes_it_away():
    game = night("out Dee by Ann; reenter Dee; out Dee by Bob", rules="[bounty]\namount = 5\n")
    assert (game["bounties"], sum(game["payouts"])) == ({"Ann": 5, "Bob": 5}, 75)
    assert game.play("void reentry Dee")["bounties"] == {"Ann": 5}


@pytest.mark.parametrize("line", ["register Dee", "checkin Dee", "seat 7 Dee"])
def test_t2_the_door_points_a_player_who_is_out_to_the_reentry(line):
    assert "re-enter" in night("out Dee").attempt(line).message.lower()
