"""FIX, BUY: correcting the money from the keypad."""

from tablectl.ui.keypad.pad import Pad
from tests.support.pad import table_of


def accounts(rig):
    return {
        a.name: (a.bought // 100, a.cashed_out // 100, a.net // 100) for a in rig.view().event.ledger.accounts
    }


def club():
    return table_of(2, house="club").run("seat 3 Zoe 2000")


def test_a_buy_in_shows_the_old_amount_and_the_new():
    rig = club().keys("FIX BUY 1")
    assert rig.screen.choices[2].label == "Zoe: $2,000"
    assert rig.keys("3 2 00 OK").screen.title == "Zoe's buy-in: $200, not $2,000?"
    assert rig.stacks[3] == 2000 and rig.keys("OK").stacks[3] == 200
    assert accounts(rig)["Zoe"] == (200, 0, 0)


def test_clr_asks_for_the_amount_again_and_the_same_amount_changes_nothing():
    rig = club().keys("FIX BUY 1 3 2 0 OK CLR")
    assert "already" in rig.refused("2 0 00 OK")


def test_both_amounts_of_one_who_has_left_are_corrected_after_the_close():
    rig = club().run("out Zoe; finish").keys("FIX BUY 1 00 1 2 00 OK OK")
    assert accounts(rig.keys("FIX BUY 2 00 1 1 9 0 OK OK"))["Zoe"] == (200, 190, -10)


def test_whoever_the_close_cashed_out_is_corrected_and_the_night_is_reopened():
    rig = club().run("finish").keys("FIX BUY 2 3 1 9 00 OK OK")
    assert accounts(rig)["Zoe"][2] == -100
    assert not rig.keys("FIX BUY 5 OK").view().event.finished


def test_undo_straight_after_a_correction_asks_before_it_reopens_the_hand_before():
    rig = club().run("hand; fold rest").keys("FIX BUY 1 3 2 00 OK OK UNDO")
    assert "FIX, BUY" in rig.screen.text and not rig.keys("CLR").table.in_hand
    assert rig.keys("UNDO OK").table.in_hand and accounts(rig)["Zoe"][0] == 200


def test_undo_does_not_ask_once_play_has_gone_on():
    rig = club().run("hand").keys("FIX BUY 1 3 2 00 OK OK CALL UNDO")
    assert rig.pad.at_rest and rig.table.echo.startswith("Undone")


def test_a_stack_that_is_in_a_hand_is_said_to_change_when_it_ends():
    rig = club().run("hand").keys("FIX BUY 1 3")
    assert "when this hand ends" in rig.screen.text
    assert rig.keys("2 00 OK OK").stacks[3] == 1998 and rig.run("fold rest").stacks[3] == 201


def test_a_rebuy_is_voided():
    rig = table_of(3, "clock", "charity")
    payouts = rig.view().event.payouts
    assert [each.label for each in rig.run("rebuy P2").keys("FIX BUY 3").screen.choices] == ["P2"]
    assert rig.keys("2 OK").view().event.payouts == payouts


def test_a_dealer_on_a_phone_corrects_only_their_own_table():
    rig = club().run("table 2; seat 1 Yan 300; out Yan; table 1")
    rig.pad = Pad(rig)
    assert rig.keys("FIX BUY 1 3 2 00 OK OK").stacks[3] == 200
    assert "played at table 2" in rig.refused("FIX BUY 2 1 5 OK")


def test_a_high_hand_is_voided():
    rig = club().run("side high-hand 5; highhand Zoe As Ks Qs Js Ts; highhand P1 2c 2d 2h 5s 5c")
    assert rig.keys("FIX BUY 4 3 OK").view().event.high_hand.names == ("P1",)
