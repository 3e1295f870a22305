"""Too many chips, a nought too many, a refused key, a missed scan and a restart."""

import pytest

from tablectl.model.refusal import Refusal
from tablectl.ui.keypad.pad import Pad
from tablectl.ui.screens.scene import Scene
from tests.support.pad import table_of
from tests.support.pixels import drawn, wording


def on_screen(rig):
    return wording(drawn(Scene(view=rig.view(), pad=rig.screen), "dealer"))


def facing_an_all_in():
    return table_of(3).run("blinds 25 50; stack 1 500").keys("DEAL ALL-IN OK")


def omaha():
    return table_of(3, house="club").run("hand plo")


@pytest.mark.parametrize("keys", ["FOLD ALL-IN OK", "FOLD MAX OK", "FOLD 2 0 00 BET", "SEAT 3 ALL-IN OK"])
def test_chips_that_cover_an_all_in_are_a_call(keys):
    rig = facing_an_all_in().keys(keys)
    assert (rig.table.phase, rig.table.pot) == ("showdown", 102_500)
    assert "Seat 3 calls 450" in rig.table.echo


def test_the_question_says_that_it_will_be_a_call():
    assert "a call of 450" in facing_an_all_in().keys("FOLD ALL-IN").screen.text


@pytest.mark.parametrize("keys", ["ALL-IN OK", "1 00 BET", "9 00 BET"])
def test_a_pot_limit_overbet_is_a_raise_of_the_pot(keys):
    rig = omaha()
    pot = rig.table.turn.max_raise_to
    assert rig.keys(keys).seat(1).bet == pot < 10_000
    assert "give the rest back" in rig.table.echo


def test_a_script_is_still_refused_for_either():
    for rig, line, code in (
        (omaha(), "raise 100", "over_limit"),
        (facing_an_all_in().keys("FOLD"), "allin", "nobody_to_raise"),
    ):
        with pytest.raises(Refusal) as refused:
            rig.run(line)
        assert refused.value.code == code


def test_undo_after_a_refusal_only_clears_it():
    rig = table_of(3).keys("DEAL CALL")
    assert rig.refused("CHECK")
    assert not rig.refused("UNDO")
    assert rig.keys("UNDO").table.turn.seat == 1


def test_a_deal_that_was_short_of_scans_stays_marked_until_its_cards_are_keyed():
    rig = table_of(3, "cards").run("hand; card Ac Kd Qh Js Tc").keys("CALL CALL CHECK")
    assert "SHORT OF SCANS: pre-flop (5 of 6)" in on_screen(rig)
    rig.run("card 2c 3c 4c").keys("CHECK")
    assert rig.table.short_deals == ("pre-flop (5 of 6)", "flop (3 of 4)")
    assert rig.run("board 3c 4c 5c").table.short_deals == ("pre-flop (5 of 6)",)
    assert not rig.keys("FOLD FOLD DEAL").table.short_deals


def test_no_deal_is_marked_at_a_table_with_no_reader():
    assert not table_of(3).keys("DEAL CALL").table.short_deals


def test_a_side_pots_number_does_not_run_into_its_amount():
    rig = table_of(3).run("blinds 25 50; stack 1 500").keys("DEAL ALL-IN OK 1 9 00 BET CALL")
    assert "Side pot 1: 2,800" in on_screen(rig)


def test_once_the_main_pot_is_paid_only_those_in_the_side_pot_are_offered():
    rig = table_of(3).run("blinds 25 50; stack 1 500").keys("DEAL ALL-IN OK ALL-IN OK CALL OK WIN 1 OK")
    assert "Side pot 1: 19,000" in on_screen(rig)
    assert rig.keys("WIN").screen.title == "Who wins side pot 1?"
    assert [choice.label for choice in rig.screen.choices] == ["P2", "P3"]
    assert rig.keys("3 OK").stacks[3] == 19_000


def test_the_first_bare_bet_after_a_restart_is_asked_about():
    rig = table_of(3).keys("DEAL 2 0")
    rig.pad = Pad(rig, rig)
    assert not rig.refused("BET")
    assert "restarted" in rig.screen.text
    assert rig.keys("CLR 2 0 00 BET BET").table.turn.seat == 3


@pytest.mark.parametrize("keys", ["SEAT 1 2 0 00 BUY OK", "SEAT 1 BUY 2 0 00 OK", "SEAT 4 OK OK 2 0 00 OK"])
def test_a_buy_in_with_a_nought_too_many_shows_both_figures_and_waits(keys):
    rig = table_of(3, house="club")
    assert not rig.refused(keys)
    assert "2,000" in rig.screen.text
    assert "200." in rig.screen.text
    assert sum(rig.keys("OK").stacks.values()) == 2600


def test_no_asks_for_the_amount_again():
    assert table_of(3, house="club").keys("SEAT 1 BUY 2 0 00 OK CLR 2 00 OK").stacks[1] == 400


def test_a_count_in_a_hand_says_to_leave_out_what_is_bet():
    rig = table_of(3).keys("DEAL 6 00 BET SEAT 1 FIX 6")
    assert "NOT yet bet" in rig.screen.title
    assert "Leave out the 600" in rig.screen.text


def test_a_paused_box_in_a_room_does_not_say_to_press_clock():
    rig = table_of(3).run("pause")
    assert "PAUSED: press CLOCK" in on_screen(rig)
    rig.pad = Pad(rig)
    assert "CLOCK" not in on_screen(rig)
