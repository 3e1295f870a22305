"""The keys while the cards lead. Seat 4 has the button, 1 and 2 post 25 and 50, and 3 is first to act."""

import pytest

from tablectl.devices.signals import Signal, seat_signals
from tablectl.model.commands import Antennas
from tablectl.model.keys import Key
from tablectl.ui.screens.scene import Scene
from tests.support.pad import table_of
from tests.support.pixels import drawn, pixels, wording

# Seat 1 has aces, 2 kings, 3 7c 2d and 4 nines.
DEAL = "card As Kd 7c 9h Ah Kh 2d 9s"
FLOP, TURN, RIVER = "card Tc 2c 8d 3s", "card Td Jh", "card Th 4s"
MUCK = {
    seat: f"sense muck {one}; sense muck {other}"
    for seat, (one, other) in {1: ("As", "Ah"), 2: ("Kd", "Kh"), 3: ("7c", "2d"), 4: ("9h", "9s")}.items()
}
TO_THE_RIVER = f"{DEAL}; {MUCK[3]}; {MUCK[4]}; {FLOP}; {TURN}; {RIVER}"


def led(script="", *, muck=True):
    rig = table_of(4, "cards").run("button 4")
    rig.submit(Antennas(muck))
    return rig.run(script)


def sizes(rig):
    return {size.key.value: size.amount // 100 for size in rig.screen.sizes}


def scene(rig):
    return Scene(view=rig.view(), pad=rig.screen)


def test_ok_confirms_a_last_fold_on_the_river():
    rig = led(TO_THE_RIVER).keys("BET").run(MUCK[2])
    assert (rig.table.fold_waits, sizes(rig)) == (2, {})
    assert rig.keys("OK").stacks[1] == 10_050


@pytest.mark.parametrize("keys", ["SHOW+ OK", "SHOW SHOW OK", "00 SHOW OK", "WIN 1 OK", "SEAT 1 WIN OK"])
def test_a_showdown_checks_the_river_round(keys):
    assert led(f"{TO_THE_RIVER}; {MUCK[2]}").keys(keys).stacks[1] == 10_050


def test_one_show_turns_up_one_hand():
    rig = led(TO_THE_RIVER).keys("SHOW")
    assert (rig.seat(1).face_up, rig.seat(2).face_up) == (("As", "Ah"), ())


@pytest.mark.parametrize("key", ["SHOW", "WIN"])
def test_a_bet_on_the_river_must_be_answered_before_the_showdown(key):
    assert led(TO_THE_RIVER).keys("BET").refused(key)


def test_a_second_ok_does_not_answer_the_question_that_the_first_raised():
    rig = led(TO_THE_RIVER).keys("SHOW+").run(MUCK[1]).keys("OK")
    assert "P1's cards are in the muck" in rig.screen.text
    assert rig.refused("OK OK")
    assert rig.keys("1").stacks[1] == 10_050


def test_that_question_can_be_answered_with_the_other_player():
    rig = led(TO_THE_RIVER).keys("SHOW+").run(MUCK[1]).keys("OK 2")
    assert rig.screen.title == "Pay P2 (seat 2) anyway?"
    assert rig.keys("OK").stacks[2] == 10_050


@pytest.mark.parametrize("keys", ["SEAT 4 FOLD", "FIX FOLD 4"])
def test_a_missed_fold_takes_three_presses_and_gives_the_call_back(keys):
    rig = led(f"{DEAL}; {MUCK[3]}; {FLOP}").keys(keys.rpartition(" ")[0])
    assert "gets 50 back" in rig.screen.note + rig.screen.text
    rig.keys(keys.split()[-1])
    assert (rig.seat(4).status, rig.stacks[4], rig.table.turn.seat) == ("folded", 10_000, 1)


@pytest.mark.parametrize(("answer", "stack"), [("FOLD", 9_950), ("1", 10_000)])
def test_at_a_showdown_a_muck_and_a_missed_fold_are_told_apart(answer, stack):
    rig = led(f"{DEAL}; {MUCK[3]}; {FLOP}; {TURN}; {RIVER}").keys(f"SHOW SEAT 4 FOLD {answer}")
    assert (rig.seat(4).status, rig.stacks[4]) == ("folded", stack)


@pytest.mark.parametrize(("answer", "status", "bet"), [("OK", "live", 5_000), ("FOLD", "folded", 0)])
def test_a_jump_past_a_hand_that_is_not_in_the_muck_asks(answer, status, bet):
    rig = led(f"{DEAL}; {MUCK[4]}").keys("SEAT 1 3 00 BET")
    assert rig.screen.title == "What did seat 3 do?"
    assert rig.refused("CALL")
    rig.keys(answer)
    assert (rig.seat(3).status, rig.seat(3).bet, rig.seat(4).status) == (status, bet, "folded")
    assert rig.table.echo == "Seat 1 raises TO 300"


def test_a_jump_calls_nobody_all_in():
    rig = led(f"stack 3 50; {DEAL}").keys("SEAT 4 3 00 BET")
    assert "all in" in rig.refused("OK")


def test_with_no_muck_antenna_a_jump_folds_as_ever():
    assert led(DEAL, muck=False).keys("SEAT 1 3 00 BET").table.live == (1, 2)


def test_a_jump_does_not_check_for_a_hand_in_the_muck():
    rig = led(f"{DEAL}; {FLOP}; {MUCK[1]}").keys("SEAT 3 BET")
    assert (rig.table.live, rig.seat(2).action, rig.seat(3).action) == ((2, 3, 4), "check", "bet")


def test_a_hand_in_the_muck_is_offered_no_size_and_is_named_before_it_bets():
    rig = led(f"{DEAL}; {FLOP}; {MUCK[1]}")
    assert (rig.table.turn.seat, sizes(rig)) == (1, {})
    assert rig.keys("3 00").screen.note == "BET: P1 (seat 1, in the muck) bets 300"


def test_a_fold_swept_in_while_typing_moves_no_amount_to_another_player():
    assert "moved on" in led(DEAL).keys("3 00").run(MUCK[3]).refused("BET")
    assert led(DEAL).keys("SEAT 4 3 00").run(MUCK[3]).keys("BET").seat(4).bet == 30_000


@pytest.mark.parametrize("swept", [(3,), (4, 3), (4, 1, 3), (4, 1, 2, 3)])
def test_one_undo_brings_back_a_bettor_who_was_swept_in_before_the_bet_was_keyed(swept):
    rig = led("; ".join([DEAL, *(MUCK[seat] for seat in swept)]))
    assert rig.seat(3).status != "live"
    assert (rig.keys("UNDO").table.turn.seat, rig.seat(3).status) == (3, "live")
    rig.keys("3 00 BET")
    assert rig.seat(3).status == "live"
    assert rig.seat(3).bet == 30_000 or rig.stacks[3] == 10_075


def test_a_bet_after_a_short_deal_starts_the_hand_but_not_after_one_stray():
    assert led(DEAL[:-3]).keys("3 00 BET").seat(3).bet == 30_000
    assert led("card As").refused("CALL")


def test_a_deal_that_is_waiting_can_be_repaired():
    assert led("card As Kd 5c").keys("FIX 5 OK").table.scans_seen == 2
    misdealt = led("card As Kd 5c").keys("FIX 1 OK")
    assert (misdealt.table.scans_seen, misdealt.run(DEAL).table.hand_number) == (0, 1)
    exposed = led("card As Kd 7c").keys("FIX 2 3 1").run("card 9h Ah Kh 2d 9s 5c")
    assert (exposed.table.scans_seen, exposed.table.scans_expected, exposed.table.in_doubt) == (9, 9, False)


def test_the_menu_switches_between_cards_and_keys():
    rig = led().keys("MENU DEAL 2")
    assert not rig.table.cards_lead
    assert rig.keys("MENU DEAL 1").run(DEAL).table.in_hand


def test_a_leading_0_only_offers_the_pot():
    rig = led(DEAL).keys("0")
    assert (rig.seat(3).bet, rig.screen.note) == (0, "BET: P3 (seat 3) raises to 175, the pot")
    assert rig.keys("1 5 0 BET").seat(3).bet == 15_000
    assert led(DEAL, muck=False).keys("SEAT 4 0 BET").seat(4).bet == 17_500
    assert "moved on" in led(DEAL).keys("0").run(MUCK[3]).refused("BET")


@pytest.mark.parametrize("digits", ["00", "0 0", "SEAT 3 00"])
def test_other_noughts_bet_nothing(digits):
    assert led(DEAL).keys(digits).refused("BET")


def test_the_sizes_are_whole_chips():
    rig = led(DEAL)
    assert sizes(rig) == {"0": 175}
    rig.keys("0 BET").run(f"{MUCK[4]}; {MUCK[1]}; {FLOP}")
    assert (rig.table.pot, sizes(rig)) == (37_500, {"DRAW": 175, "0": 375})
    assert rig.keys("DRAW").table.echo == "Seat 2 bets 175"
    assert sizes(rig) == {"DRAW": 525, "0": 900}


def test_the_last_open_follows_the_blinds_and_forgets_an_all_in():
    rig = table_of(4).keys("DEAL 1 5 0 BET FOLD+ DEAL ALL-IN OK FOLD+").run("blinds 100 200").keys("DEAL")
    assert sizes(rig)["CARD"] == 600
    assert "raises TO 600" in rig.keys("CARD").table.echo
    assert "CARD" not in sizes(rig)


def test_no_size_takes_a_last_chip_or_a_key_that_means_something_else():
    assert sizes(led(f"stack 3 175; {DEAL}")) == {}
    assert sizes(led(DEAL).keys("SEAT 1")) == {}
    assert table_of(3).keys("MENU 5 2 5 MAX DEAL 0 5 0").screen.entry == "0.50"
    assert led(DEAL).keys("2 0 0 BET").seat(3).bet == 20_000


def test_the_screen_says_whose_bet_it_will_be_and_what_one_key_bets():
    rig = led(f"{DEAL}; {MUCK[3]}")
    assert "175" in wording(drawn(scene(rig), "dealer")).splitlines()
    assert "P4 (seat 4) raises to 300" in " ".join(wording(drawn(scene(rig.keys("3 00")), "dealer")).split())


def test_screens_and_lights_agree_on_what_the_box_supplied_and_holds():
    rig = led(f"{DEAL}; {MUCK[2]}")
    assert "In the muck, not yet folded: seat 2" in wording(drawn(scene(rig), "dealer"))
    assert "In the muck" in wording(drawn(scene(rig)))
    assert seat_signals(rig.table)[2] is Signal.FOLDED
    rig.run(FLOP).pad.press(Key.CLR)
    assert "Flop: 3, 4 and 1 called, 2 folded" in wording(drawn(scene(rig), "dealer"))


def test_the_next_deal_is_counted_while_the_last_winner_is_still_shown():
    rig = led(TO_THE_RIVER).keys("WIN 1 OK").run("card 5c 6c 7d")
    assert "Scans 3 of 8" in wording(drawn(scene(rig), "dealer"))


@pytest.mark.parametrize("muck", ["sense muck {2}", "sense muck {3}"])
def test_a_fold_from_the_muck_looks_the_same_whatever_the_cards(muck):
    pictures = set()
    for deal in (DEAL, "card 2s 3d 4c 5h 6h 7h 8d Qs"):
        rig = led(f"{deal}; {muck.format(*deal.split())}")
        assert rig.seat(2).fold_held or rig.seat(3).status == "folded"
        pictures.add(pixels(drawn(scene(rig), "both").surface))
    assert len(pictures) == 1


def test_a_bet_keyed_after_the_next_street_goes_in_once_the_checks_are_undone():
    rig = led(f"{DEAL}; {MUCK[3]}; {MUCK[4]}; {FLOP}; {TURN}").keys("UNDO 1 00 BET CALL")
    assert (rig.table.pot, rig.table.street, rig.table.board) == (30_000, "Turn", ("2c", "8d", "3s", "Jh"))
