"""Voiding and correcting entries, whatever has happened since (M1-M6, M8)."""

import pytest

from tablectl.model import commands as c
from tablectl.model.events import Ruling
from tablectl.rules.night import history_view
from tests.support.game import Game, room, table
from tests.support.paperwork import Kept

CASH = "seat 1 Ann 200; seat 2 Bob 2000; seat 3 Cy 200; button 3"
ANY_TIME = "[rebuys]\nonly_when_broke = false"
COUNTED = "stack Ann 30; stack Bob 20; stack Cy 10"


def line(game, kind, name):
    return next(each for each in history_view(game.session.night) if (each.kind, each.name) == (kind, name))


def charity(then=""):
    return table(3000, 3000, 3000, house="charity", overrides=ANY_TIME, blinds="", then=f"start; {then}")


def rounds(then):
    return room(3, house="dealers-choice", then=f"track clock; start; {then}")


def totals(game):
    return {each.name: each.total // 100 for each in game.session.view().event.scores}


def test_m3_the_chips_come_off_a_known_stack_and_out_of_play():
    game = charity("rebuy Ann; void rebuy 1")
    assert (game.stacks, game["unverified"], game.desk.chips_in_play) == ([3000] * 3, [], 9000_00)
    assert (game.desk.money.purchases, game.desk.players[0].rebuys) == (0, 0)


def test_m3_a_stack_with_too_few_stays_and_is_marked_for_counting():
    game = charity("rebuy Ann; adjust Ann Bob 4000; void rebuy Ann")
    assert (game["unverified"], game.desk.chips_in_play) == ([1], 9000_00)
    assert game.stacks == charity("rebuy Ann; adjust Ann Bob 4000").stacks


def test_m3_a_stack_that_is_in_a_hand_changes_once_the_hand_has_ended():
    game = charity("rebuy Cy; hand; void rebuy Cy")
    assert game.desk.money.purchases == 0
    assert game.play("fold; fold").stacks[2] == 3000


def test_m3_a_player_who_had_only_those_chips_must_decide_again():
    game = charity("stack Ann 0; rebuy Ann; void rebuy Ann")
    assert game.desk.players[0].status == "deciding"
    assert game.play("desk rebuy Ann; desk void rebuy Ann; desk undo").desk.players[0].status == "playing"


def test_m3_the_dealer_cannot_undo_it_a_second_time():
    game = charity("rebuy Ann; away Bob; desk void rebuy Ann; undo")
    assert (game.refused("undo"), game.stacks) == ("nothing_to_undo", [3000] * 3)


def test_m3_it_follows_a_player_to_another_table_and_past_a_colour_up():
    game = room(
        3,
        3,
        house="charity",
        overrides=ANY_TIME,
        then="start; rebuy Ann; move Ann 2 5; arrive Ann; force colorup",
    )
    start = game.session.night.house.chips.stack
    assert game.play("void rebuy Ann").desk.players[0].stack == start


def test_m2_a_ruling_keeps_the_old_value_the_new_who_and_why():
    game = Game(CASH, house="club")
    game.attempt(
        c.Desk(c.CorrectEntry(line(game, "buy-in", "Bob").number, 200_00, reason="A slip"), by="Maud")
    )
    [ruling] = [each for each in game.events if isinstance(each, Ruling)]
    note = history_view(game.session.night)[0]
    assert (ruling.text, ruling.by, ruling.reason) == (note.title, note.by, note.detail)
    assert (note.title, note.by, note.detail) == ("Bob's buy-in of $2,000 was really $200", "Maud", "A slip")


def test_m2_a_person_is_first_shown_who_gains_and_who_loses():
    game = room(3, then="start; out Cy; wait 1m; out Bob")
    asked = game.asked("void out Bob")
    assert "Prizes: Ann from $60 to none" in asked
    assert "Places: Ann from 1 to none; Bob from 2 to none" in asked
    assert game["phase"] == "finished"


def test_m4_a_cash_out_that_is_void_makes_no_money():
    game = Game(f"{CASH}; out Ann; void out 1; finish", house="club")
    assert (game["net"], game["gap"], game["removed"]) == ({"Ann": 0, "Bob": 0, "Cy": 0}, 0, 0)


def test_m4_after_the_finish_the_last_round_is_not_scored_twice():
    game = rounds(f"{COUNTED}; out Cy; force finish; void out Cy; {COUNTED}; force finish")
    assert totals(game) == {"Ann": 30, "Bob": 20, "Cy": 10}


def test_m4_one_who_went_home_in_an_earlier_round_starts_this_one_afresh():
    game = rounds(f"{COUNTED}; out Cy; force round; void out Cy")
    assert (len(set(game.stacks)), totals(game)["Cy"]) == (1, 10)


def test_m5_the_close_cashed_a_counted_stack_out_as_it_was():
    game = Game(f"{CASH}; stack Bob 2500; finish; correct buyin Bob 2500", house="club")
    assert (game["net"]["Bob"], game["gap"]) == (0, 0)
    assert game.play("correct cashout Bob 2400")["net"]["Bob"] == -100


def test_m5_the_table_is_not_asked_to_count_again_once_it_adds_up():
    game = Game(f"{CASH}; stack Bob 200; out Bob", house="club")
    assert "count" in game.needs
    assert "count" not in game.play("correct buyin Bob 200").needs


def test_m5_an_earlier_sitting_leaves_the_new_stack_alone():
    game = Game(f"{CASH}; stack Bob 200; out Bob; force seat 2 Bob 300", house="club")
    game.attempt(
        c.CorrectEntry(
            min(n for n, e in game.session.night.floor.money.items() if e.amount == 2000_00), 200_00
        )
    )
    assert (game["stacks"]["2"], game.play("finish")["gap"]) == (300, 0)


@pytest.mark.parametrize(
    ("house", "command", "code"),
    [
        ("club", "correct buyin Bob 2000", "no_change"),
        ("club", "correct buyin Bob 0", "bad_amount"),
        ("club", "correct cashout Bob 5", "no_such_entry"),
        ("club", "correct buyin Zed 5", "no_such_player"),
        ("club", "void rebuy 9", "no_such_player"),
        ("club", "void highhand Ann", "no_high_hand"),
        ("club", "reopen", "not_finished"),
        ("standard", "correct buyin Bob 200", "no_ledger"),
    ],
)
def test_what_cannot_be_meant_is_refused(house, command, code):
    assert Game(CASH, house=house).refused(command) == code


def test_m6_one_who_could_still_have_re_bought_still_can():
    game = charity("stack Ann 0; finish; reopen")
    assert (game.desk.players[0].status, game["places"]) == ("deciding", {})
    assert game.play("rebuy Ann").desk.players[0].status == "playing"


def test_m6_the_last_round_is_played_on_and_closed_again():
    game = rounds(f"{COUNTED}; force finish; reopen; stack Ann 35; force finish")
    assert totals(game) == {"Ann": 35, "Bob": 20, "Cy": 10}


def test_m6_an_event_that_its_last_bust_ended_points_to_that_bust():
    assert room(2, then="start; out Bob").refused("reopen") == "ended_by_play"


def test_m8_the_next_best_stands_in_a_round_that_has_closed():
    game = rounds(f"highhand Ann As Ks Qs Js Ts; highhand Bob 2c 2d 2h 5s 9c; {COUNTED}; force round")
    assert list(game["bonuses"]) == ["Ann"]
    assert list(game.play("desk void highhand Ann")["bonuses"]) == ["Bob"]
    assert list(game.play("desk undo")["bonuses"]) == ["Ann"]


def test_a_stack_that_the_box_followed_can_be_corrected_after_its_round():
    game = room(3, house="dealers-choice", then="start; round")
    stack = line(game, "round", "Ann")
    game.attempt(c.CorrectStack("Ann", stack.number, stack.amount + 5_00))
    assert totals(game)["Ann"] == totals(game)["Bob"] + 5


def test_a_check_in_is_void_with_all_that_was_bought_on_it():
    game = charity("rebuy Cy; hand; fold; fold")
    assert game.attempt(c.VoidCheckIn("Cy")) is None
    assert (list(game["seats"].values()), game.desk.money.purchases) == (["Ann", "Bob"], 0)


def test_undo_is_not_offered_once_it_would_fail():
    game = room(4, then="desk out Dee")
    assert game.desk.undo == "Dee is out"
    assert game.play("away Ann").desk.undo == ""
    assert game.play("undo").desk.undo == "Dee is out"
    assert game.play("hand").desk.undo == ""


def test_the_desks_undo_survives_a_restart(tmp_path):
    game = Kept(tmp_path).night(
        "standard", "track clock; seat 1 Ann; seat 2 Bob; seat 3 Cy; start; desk out Cy"
    )
    game.session.close()
    again = Kept(tmp_path)
    again.session.pause_after_restart()
    assert again.desk.undo == "Cy is out"
    assert again.play("desk undo")["places"] == {}
