import pytest

from tablectl.model.card import DECK
from tablectl.model.commands import Hole
from tablectl.ui.keypad.card_entry import RANK_KEYS, SUIT_KEYS
from tests.support.pad import table_of

TO_THE_RIVER = "DEAL CALL CALL CHECK CHECK+ CHECK+ CHECK+"


def keys_for(card):
    return " ".join(
        next(key for key, symbol in table.items() if symbol == part)
        for table, part in zip((RANK_KEYS, SUIT_KEYS), card, strict=True)
    )


def scanned():
    rig = table_of(3, "cards").keys("DEAL").run("card Ac Kc Qc Ad Kd Qd").keys("CALL CALL CHECK")
    for deal in ("2c 3h 7s 9d", "2d Jh", "2h 4s"):
        rig.run(f"card {deal}").keys("CHECK+")
    return rig


def test_s17_show_takes_the_hands_in_order_and_ok_pays():
    rig = scanned().keys("SHOW")
    assert [seat.face_up for seat in rig.table.seats] == [(), ("Ac", "Ad"), ()]
    rig.keys("FOLD SEAT 1 SHOW")
    assert (rig.seat(3).status, rig.table.phase, rig.stacks[2]) == ("folded", "confirm", 9_950)
    assert rig.keys("OK").stacks[2] == 10_100


def test_double_zero_show_turns_up_every_hand():
    assert scanned().keys("00 SHOW").table.phase == "confirm"


def test_a_tabled_hand_can_be_corrected_before_it_is_paid():
    rig = scanned().keys("00 SHOW SEAT 2 CARD").type("5c6c").keys("OK")
    assert rig.seat(2).face_up == ("5c", "6c")
    assert rig.stacks[2] == 10_100


def test_two_hands_that_the_box_has_swapped_can_be_put_right():
    rig = scanned().keys("00 SHOW SEAT 3 CARD 00 00 SEAT 2 CARD").type("kckd").keys("SHOW").type("acad")
    assert rig.keys("OK").stacks[3] == 10_100


def test_unknown_hands_are_asked_for_in_turn():
    rig = table_of(3).keys(f"{TO_THE_RIVER} CARD").type("3h7s9djh4s").keys("00 SHOW")
    assert rig.screen.title == "P2 (seat 2) shows"
    rig.keys("1 0 FOLD 0 BET").type("ASad").keys("WIN BET DRAW CHECK")
    assert [seat.face_up for seat in rig.table.seats] == [("Js", "Qd"), ("Tc", "Ts"), ("As", "Ad")]
    assert rig.keys("OK").stacks[3] == 10_100


def test_an_uncontested_winner_may_show():
    rig = table_of(3).keys("DEAL FOLD FOLD SHOW").type("7c2d")
    assert rig.seat(3).face_up == ("7c", "2d")


@pytest.mark.parametrize(
    ("keys", "stacks"),
    [
        ("WIN 3", [9_950, 9_950, 10_100]),
        ("SEAT 1 WIN", [10_100, 9_950, 9_950]),
        ("WIN 1 SEAT 2 3 1", [9_950, 10_025, 10_025]),
    ],
)
def test_win_names_one_or_tied_winners_and_waits_for_ok(keys, stacks):
    rig = table_of(3).keys(f"{TO_THE_RIVER} {keys}")
    assert set(rig.stacks.values()) == {9_950}
    assert list(rig.keys("OK").stacks.values()) == stacks


def test_the_board_carries_on_from_what_is_known_and_can_be_corrected():
    rig = table_of(3).keys("DEAL CALL CALL CHECK CARD").type("ah").keys("00").type("10c")
    assert rig.table.board == ("Ah", "??", "Tc")
    assert rig.keys("CHECK+ CARD").screen.cards == ("Ah",)
    assert rig.type("kd2s").table.board == ("Ah", "Kd", "Tc", "2s")
    assert rig.keys("CARD CLR").type("3s").table.board == ("Ah", "Kd", "Tc", "3s")


def test_a_card_keyed_twice_loses_no_typing():
    rig = table_of(3).keys("DEAL CALL CALL CHECK CARD").type("ahkdah")
    assert "twice" in rig.screen.error
    assert rig.keys("CLR").type("as").table.board == ("Ah", "Kd", "As")


def screens_while_keying(hand, *, keyboard):
    rig = table_of(3).keys("DEAL CALL CALL CHECK CARD").type("2h3h4h").keys("SEAT 1 CARD")
    presses = "".join(hand).lower() if keyboard else " ".join(map(keys_for, hand)).split()
    screens = [(rig.type(press) if keyboard else rig.keys(press, refusable=True)).screen for press in presses]
    return rig, screens


@pytest.mark.parametrize("keyboard", [False, True])
def test_every_card_can_be_keyed_into_a_hidden_hand_and_none_changes_the_screen(keyboard):
    _, expected = screens_while_keying(("As", "Ah"), keyboard=keyboard)
    for card in set(DECK) - {"As", "2h", "3h", "4h"}:
        rig, screens = screens_while_keying((card, "As"), keyboard=keyboard)
        assert rig.sent[-1] == Hole(1, (card, "As"))
        assert screens == expected


def test_a_refused_hidden_card_is_not_named():
    first, second = (screens_while_keying(("As", card), keyboard=False)[1] for card in ("2h", "3h"))
    assert first[-1].error
    assert first == second
