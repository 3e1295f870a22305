import pytest

from tablectl.model.commands import Act, Push
from tablectl.model.keys import Key
from tests.support.pad import table_of


def test_a_nine_handed_hand_won_by_one_raise_takes_seven_presses():
    rig = table_of(9)
    rig.keys("DEAL SEAT 7 6 00 BET")
    assert rig.table.echo == "Seat 7 raises TO 600"
    rig.keys("FOLD+")
    assert rig.presses == 7
    assert rig.stacks[7] == 10_075
    assert rig.table.phase == "ready"


def test_a_jump_and_a_long_press_are_one_undo_each():
    rig = table_of(9).keys("DEAL SEAT 7 6 00 BET FOLD+ UNDO")
    assert (rig.table.turn.seat, rig.table.turn.to_call) == (8, 60_000)
    assert rig.keys("UNDO").table.turn.seat == 4


def test_holding_check_checks_one_street_round():
    rig = table_of(3).keys("DEAL CALL CALL CHECK CHECK+")
    assert (rig.table.board_due, rig.table.turn.seat) == (4, 2)


def test_a_hold_does_not_run_on_into_the_next_street():
    rig = table_of(3).keys("DEAL CALL CALL CHECK+")
    assert (rig.table.board_due, rig.table.turn.seat) == (3, 2)


def test_a_hold_after_a_refused_press_or_of_another_key_does_nothing():
    rig = table_of(6).keys("DEAL")
    assert "takes no number" in rig.refused("5 FOLD+")
    assert rig.keys("FOLD").table.turn.seat == 5
    rig.pad.hold(Key.CHECK)
    assert rig.table.turn.seat == 5


def test_bet_alone_is_the_minimum_and_names_its_seat():
    rig = table_of(3).keys("DEAL BET")
    assert rig.sent[-1] == Act("bet", seat=1, trim=True)
    assert rig.seat(1).bet == 10_000


@pytest.mark.parametrize("keys", ["ALL-IN", "MAX", "1 00 00 BET", "1 00 00 CALL"])
def test_a_last_chip_waits_for_ok(keys):
    rig = table_of(3).keys(f"DEAL {keys}")
    assert rig.screen.title.startswith("P1 (seat 1)")
    assert rig.stacks[1] == 10_000
    rig.keys("CLR")
    assert (rig.screen.title, rig.table.turn.seat) == ("", 1)
    assert rig.keys(f"{keys} OK").table.turn.seat == 2


@pytest.mark.parametrize("keys", ["CALL", "BET", "SEAT 1 CALL", "SEAT 1 MAX"])
def test_a_short_stack_is_asked_whichever_key_puts_it_in(keys):
    chips = 50 if "CALL" in keys else 75
    rig = table_of(4 if "SEAT" in keys else 3).run(f"stack 1 {chips}").keys(f"DEAL {keys}")
    assert rig.screen.title == f"P1 (seat 1) is all in for {chips}?"
    assert rig.keys("OK").seat(1).status == "all-in"


def test_a_key_typed_past_the_question_acts_for_nobody():
    rig = table_of(3).keys("DEAL ALL-IN")
    assert "OK" in rig.refused("FOLD")
    assert rig.keys("OK").seat(1).status == "all-in"


@pytest.mark.parametrize(("before", "after"), [("ALL-IN", "OK"), ("6 00", "BET"), ("SEAT 6", "CALL")])
def test_s14_the_shot_clock_cannot_pass_a_half_typed_action_to_the_next_player(before, after):
    rig = table_of(6).keys(f"DEAL CLOCK 1 {before}").run("wait 31s")
    assert rig.seat(4).status == "folded"
    assert "moved on" in rig.refused(after)


def test_s12_silent_chips_go_in_one_by_one():
    rig = table_of(3).keys("DEAL 1 0 00 CALL")
    assert rig.seat(1).bet == 5_000
    rig.keys("1 00 OK 1 00 OK 2 5 CALL")
    assert rig.sent[-1] == Push((10_000, 10_000, 2_500), seat=2)
    assert rig.seat(2).bet == 25_000


def test_s12_silent_chips_made_up_to_an_all_in_wait_for_ok():
    rig = table_of(3).run("stack 1 100").keys("DEAL 2 5 OK 2 5 OK 2 5 CALL")
    assert rig.stacks[1] == 100
    assert rig.keys("OK").seat(1).status == "all-in"


def test_an_amount_then_ok_by_mistake_can_still_be_bet():
    assert table_of(3).keys("DEAL 6 00 OK BET").seat(1).bet == 60_000


def test_digits_are_hundredths_when_the_smallest_chip_is_a_fraction():
    rig = table_of(3).keys("MENU 5 2 5 MAX DEAL 1 5 0 2 5")
    assert rig.screen.entry == "150.25"
    assert rig.keys("BET").seat(1).bet == 15_025


def test_clr_rubs_out_and_undo_drops_what_is_half_typed():
    rig = table_of(6).keys("DEAL CALL SEAT 6 1 2 5")
    entries = [rig.screen.entry, *(rig.keys("CLR").screen.entry for _ in range(4))]
    assert entries == ["Seat 6: 125", "Seat 6: 12", "Seat 6: 1", "Seat 6", ""]
    rig.keys("6 00 UNDO")
    assert (rig.screen.entry, rig.table.turn.seat) == ("", 5)
    assert rig.screen.last_keys == ("6", "00", "UNDO")


def test_seat_ten_is_seat_zero():
    rig = table_of(10).keys("DEAL")
    assert "SEAT and then 0" in rig.refused("SEAT 1 0")
    assert rig.keys("SEAT 0 CALL").seat(10).bet == 5_000


@pytest.mark.parametrize("keys", ["BUY", "DRAW", "FOLD", "OK", "CARD", "SHOW", "WIN", "MAX", "SEAT 9 FOLD"])
def test_a_key_with_no_meaning_now_says_so_until_the_next_press(keys):
    rig = table_of(3)
    assert rig.refused(keys)
    assert rig.keys("CLR").screen.error == ""


def test_a_complaint_keeps_what_is_typed():
    rig = table_of(3).keys("DEAL 6 00")
    rig.pad.complain("That tag is not in the deck.")
    assert (rig.screen.error, rig.screen.entry) == ("That tag is not in the deck.", "600")
    assert rig.keys("BET").seat(1).bet == 60_000
