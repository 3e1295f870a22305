"""The keys for whole nights: re-buys, moves, the director's tasks, and a dealer's page on a phone."""

import pytest
from msgspec.structs import replace

from tablectl.model import commands as c
from tablectl.rules.night import after_power_cut
from tablectl.ui.keypad.pad import Pad
from tests.support.pad import Rig, table_of


def broke():
    """P1 has just lost every chip, and may re-buy."""
    rig = table_of(3, house="charity").keys("DEAL ALL-IN OK CALL OK FOLD WIN 2 OK")
    assert rig.seat(1).deciding
    return rig


@pytest.mark.parametrize("keys", ["SEAT 1 BUY OK", "BUY OK"])
def test_c4_buy_sells_the_set_rebuy_and_says_what_to_take(keys):
    rig = broke().keys(keys)
    assert rig.stacks[1] == 1500
    assert "Take $20 and punch the stub" in rig.table.echo


def test_c4_fold_puts_a_deciding_player_out():
    assert [place.name for place in broke().keys("SEAT 1 FOLD OK").view().event.places] == ["P1"]


def test_d2_a_second_rebuy_is_refused_before_any_cash_is_asked_for():
    rig = table_of(3, house="dealers-choice").keys("SEAT 2 BUY OK")
    assert rig.stacks[2] == 70
    assert "Take" not in rig.keys("SEAT 2 BUY").screen.text
    assert "director" in rig.refused("OK")


def two_on_the_way():
    rig = table_of(3).run("table 2; seat 1 Ann; seat 2 Bob; seat 3 Cy; table 1")
    rig.submit(c.MovePlayer("Ann", 1, 5))
    rig.submit(c.MovePlayer("Bob", 1, 6))
    return rig


def test_ok_seats_everyone_who_is_on_the_way_and_a_seat_number_just_one():
    assert set(two_on_the_way().keys("OK").stacks) == {1, 2, 3, 5, 6}
    assert set(two_on_the_way().keys("SEAT 6 OK OK").stacks) == {1, 2, 3, 6}


@pytest.mark.parametrize(
    ("keep", "come"), [("SEAT 5 AWAY OK", "SEAT 5 AWAY"), ("MENU 1 AWAY 5 OK", "SEAT 5 MENU 5")]
)
def test_l11_a_seat_is_kept_until_its_player_comes(keep, come):
    rig = table_of(3, house="league").keys(keep)
    assert rig.seat(5).reserved
    assert not rig.keys(come).seat(5).reserved


def test_l1_a_tie_for_the_top_rank_has_everyone_draw_again():
    rig = table_of(3, house="league").keys("FIX 8 CARD").type("kskd2c")
    assert "draw again" in rig.screen.title
    rig.type("3c4d")
    rig.pad.press(None, "a")
    assert rig.type("h").table.next_button == 3
    assert not rig.screen.title


def test_l1_the_drawn_cards_can_be_scanned():
    rig = table_of(3, house="league").keys("FIX 8 CARD")
    for card in ("2c", "As", "9d"):
        rig.pad.scan(card)
    assert rig.keys("OK").table.next_button == 2


def test_l12_a_moved_player_posts_to_play_at_once():
    for seat in range(5, 9):
        rig = table_of(4, house="league").keys("DEAL FOLD+")
        rig.run("table 2; seat 1 Ann; seat 2 Bob; seat 3 Cy; button 1; hand; fold; fold; table 1")
        rig.submit(c.MovePlayer("Ann", 1, seat))
        if rig.keys("OK").seat(seat).may_post:
            break
    rig.keys(f"SEAT {seat} MENU 5 DEAL")
    assert rig.seat(seat).status == "live"


@pytest.mark.parametrize(("answer", "stack"), [("1", 4800), ("2", 5000)])
def test_l9_chips_out_of_turn_stay_in_and_words_do_not_bind(answer, stack):
    rig = table_of(4, house="league").keys(f"DEAL FIX 0 1 2 00 BET {answer}")
    assert rig.stacks[1] == stack


def test_l13_a_folded_hand_is_shown_after_the_hand():
    rig = table_of(3, house="league").keys("DEAL FOLD FOLD SEAT 1 SHOW OK").type("7c2d")
    assert rig.seat(1).face_up == ("7c", "2d")


def test_a_box_that_does_not_know_the_time_asks_until_it_is_told():
    rig = table_of(3, house="charity")
    directives = rig.night.floor.directives
    rig.night.floor.directives = replace(directives, daytime=replace(directives.daytime, trusted=False))
    assert "MENU, FLOOR, 1" in rig.screen.reminder
    assert "no time of day" in rig.keys("MENU FLOOR 1 1 9 7 5 OK").screen.text
    assert rig.keys("1 9 1 5 OK").sent[-1] == c.SetTime((19 * 60 + 15) * 60_000)
    assert not rig.screen.reminder


def test_a_house_with_no_deadlines_never_asks_the_time():
    rig = table_of(3, house="league")
    rig.night = after_power_cut(rig.night)
    assert not rig.screen.reminder


def test_l10_the_colour_up_is_asked_for_and_done_from_the_menu():
    rig = table_of(3, house="league").run("level 3")
    assert "MENU, FLOOR, 2" in rig.screen.reminder
    assert rig.keys("MENU FLOOR 2 OK").view().event.smallest_chip == 100_00


def test_d3_a_round_closes_only_on_a_count_that_balances():
    rig = table_of(3, "clock", "dealers-choice")
    assert "$10 over" in rig.keys("MENU FLOOR 3 6 0 00 OK OK OK OK", refusable=True).screen.error
    event = rig.keys("MENU FLOOR 3 OK 4 0 00 OK OK OK").view().event
    assert (event.round, [score.total for score in event.scores]) == (2, [60_00, 50_00, 40_00])
    assert "Press CLOCK" in rig.screen.reminder


@pytest.mark.parametrize("keys", ["1 OK", "2 OK", "3 1 0 OK 2 0 OK OK"])
def test_s30_a_deal_is_offered_and_agreed(keys):
    rig = table_of(3, house="charity").keys("MENU FLOOR 4")
    assert "P1: $" in rig.screen.choices[0].detail
    event = rig.keys(keys).view().event
    assert event.finished
    assert sum(place.prize for place in event.places) == sum(event.payouts)


@pytest.mark.parametrize("keys", ["MENU 5", "MENU 6", "MENU 7"])
def test_on_a_phone_the_directors_tasks_are_not_in_the_menu(keys):
    rig = table_of(3)
    rig.pad = Pad(rig)
    assert "one of the keys listed" in rig.refused(keys)


def test_only_a_keypad_that_can_start_a_new_night_says_to():
    rig = table_of(3).run("finish")
    assert "MENU 7" in rig.screen.reminder
    rig.pad = Pad(rig)
    assert "MENU" not in rig.table.prompt + rig.screen.reminder + rig.screen.text


def test_a_phone_sends_what_was_refused_with_its_call_for_the_director():
    rig = table_of(3)
    rig.pad = Pad(rig)
    rig.keys("DEAL CALL CALL CHECK FIX 1").refused("OK")
    assert rig.keys("FLOOR").sent[-1].refused == c.Misdeal()


def test_a_phone_offers_nothing_that_is_the_directors():
    rig = table_of(3, house="league")
    rig.pad = Pad(rig)
    assert [choice.label for choice in rig.keys("CLOCK").screen.choices] == ["Shot clock"]
    assert "Run the night" not in [choice.label for choice in rig.keys("UNDO MENU").screen.choices]
    assert "has been called" in rig.keys("UNDO FLOOR").refused("FLOOR")


def test_a_phone_with_no_event_says_who_opens_one():
    assert "director" in Pad(Rig()).view().text
