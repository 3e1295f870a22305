"""The games beyond hold'em, and a cash night, by the keys alone."""

import pytest

from tablectl.files.keymap_file import DEFAULT, load_keymap
from tablectl.model.commands import Exposed, NewHand, PostBlind, SitOut
from tablectl.model.refusal import SetupError
from tests.support.pad import Rig, table_of


def choice():
    return table_of(3, house="dealers-choice")


def club():
    return table_of(3, house="club")


def check_down(rig):
    while rig.table.phase == "betting":
        rig.keys("CALL" if rig.table.turn.to_call else "CHECK")
    return rig


def scan(rig, cards):
    for card in cards.split():
        rig.pad.scan(card)
    return rig


def test_a_game_is_one_digit_the_joker_one_more_key_and_ok_repeats_it():
    rig = choice().keys("DEAL CARD 3 FOLD FOLD DEAL OK")
    assert rig.sent[0] == rig.sent[-1] == NewHand("draw", joker=True)


def test_a_draw_hand_is_drawn_to_and_shown_with_the_joker():
    rig = check_down(choice().keys("DEAL CARD 3")).keys("3")
    assert rig.screen.entry == "Draws 3"
    assert rig.keys("DRAW DRAW").seat(3).did == "Stands pat"
    check_down(rig.keys("FOLD")).keys("SHOW").type("asahadacx").keys("SHOW").type("ksqsjsts9s").keys("OK")
    assert rig.stacks == {1: 49.5, 2: 51, 3: 49.5}


def test_scanned_cards_stay_off_the_screen_until_ok_and_cannot_test_a_guess():
    rig = check_down(check_down(choice().keys("DEAL 3")).keys("DRAW DRAW DRAW")).keys("SHOW").type("as")
    assert scan(rig, "As").screen.error == scan(rig, "Kd").screen.error != ""
    scan(rig.keys("CLR"), "As As Kd 9c 4h 2s")
    assert rig.screen.cards == ("??",) * 5
    assert not rig.seat(2).face_up
    assert rig.keys("OK").seat(2).face_up == ("As", "Kd", "9c", "4h", "2s")


def test_anaconda_is_passed_rolled_and_shown_from_what_is_face_up():
    rig = check_down(choice().keys("DEAL 5")).keys("OK OK OK")
    for cards in ("askd9c", "2dkh9d", "3cks5h", "4hqd7s"):
        check_down(rig.keys("CARD").type(cards))
    rig.keys("00 SHOW").type("6sqcjc").keys("OK")
    assert rig.stacks == {1: 49.5, 2: 50.25, 3: 50.25}


def test_d16_a_show_that_kills_a_hand_asks_first():
    rig = check_down(choice().keys("DEAL 4")).keys("1 2 3 SEAT 2 SHOW")
    assert [rig.seat(n).declared for n in (2, 3, 1)] == ["high", "low", "both"]
    assert "dead hand" in rig.screen.title
    assert rig.keys("CLR").seat(2).status == "live"
    assert rig.keys("SEAT 2 SHOW OK").type("asksqsjs").seat(2).status == "folded"


@pytest.mark.parametrize(
    ("keys", "stacks"), [("WIN 2 OK 3 OK", (49.5, 50.25, 50.25)), ("WIN 1 WIN", (51, 49.5, 49.5))]
)
def test_win_names_each_half_or_the_whole(keys, stacks):
    rig = check_down(check_down(choice().keys("DEAL 4")).keys("1 2 3")).keys(keys)
    assert tuple(rig.stacks.values()) == stacks


def test_stud_opens_by_the_keyed_up_cards_or_by_the_seat_named():
    rig = club().keys("MENU 8 8 DEAL")
    assert rig.table.opener_unknown
    assert rig.keys("CARD").type("ks2c9d").table.turn.seat == 3
    rig.keys("CALL CALL CALL SEAT 1 MAX")
    assert rig.seat(1).did == "Bet"


def test_a_bomb_pot_has_its_own_players_and_two_boards():
    rig = club().keys("MENU 8 2 5 OK 3 OK CARD").type("2c3c4c2d3d4d")
    assert (rig.table.live, rig.table.board2) == ((2, 1), ("2d", "3d", "4d"))
    assert check_down(rig).keys("WIN 1 OK 1 OK").stacks == {1: 205, 2: 195, 3: 200}


def test_cents_are_typed_and_echoed_as_on_a_till():
    rig = choice().keys("DEAL 1 1 00")
    assert rig.screen.entry == "1.00"
    assert rig.keys("BET").seat(2).bet == 100


def test_d18_the_player_keeps_an_exposed_card_and_d19_sits_out():
    assert choice().keys("DEAL 2 FIX 2 3 1 2").sent[-1] == Exposed(3, 1, keep=True)
    assert choice().keys("SEAT 2 OK 5").sent[-1] == SitOut(2)


def test_a_cash_night_from_first_start_to_the_ledger():
    rig = Rig([("club", "Club")]).keys("1 OK 00 3 OK OK 4 OK 5 OK")
    assert "least is 40" in rig.screen.text
    rig.keys("5 0 OK OK 1 3 OK MENU 9 3 5 OK OK DEAL DRAW")
    assert rig.seat(4).did == "Straddle"
    rig.keys("FOLD FOLD FOLD SHOW").type("7c2d").keys("SEAT 2 2 0 BUY OK")
    assert rig.stacks == {1: 195, 2: 214, 3: 193, 4: 68}
    assert rig.keys("BUY 5 OK OK SEAT 5 OK 5").sent[-1] == PostBlind(5)
    assert rig.keys("MENU 0").screen.review.number == 1
    rig.keys("OK SEAT 4 OK 1 OK MENU 6 OK")
    assert rig.keys("MENU 00").screen.ledger
    assert [account.cashed_out for account in rig.view().event.ledger.accounts][3] == 6800


@pytest.mark.parametrize(("keys", "first"), [("3 OK", 200), ("4 1 OK", 190)])
def test_a_round_is_voided_or_charged(keys, first):
    assert club().keys(f"MENU 9 1 5 OK OK MENU 9 1 {keys}").stacks[1] == first


def test_a_high_hand_is_entered():
    rig = choice().keys("MENU 9 1 2").type("asahadacx")
    assert rig.view().event.high_hand.names == ("P2",)


def test_a_misspelt_keyboard_name_is_refused_with_the_nearest(tmp_path):
    path = tmp_path / "keys.toml"
    path.write_text(DEFAULT.read_text().replace("\nreturn =", "\nReturn ="))
    with pytest.raises(SetupError, match='Did you mean "return"'):
        load_keymap(path)
