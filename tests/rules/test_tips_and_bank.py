"""T12 and T14."""

import pytest

from tablectl.model import commands
from tablectl.rules.night.viewing import history_view
from tests.support.game import Game

SEATS = "seat 1 Ann 100; seat 2 Bob 100; seat 3 Cy 100; button 3"


def club(script, overrides=""):
    return Game(f"{SEATS}; {script}", house="club", overrides=overrides)


def bank(script):
    return club(script, "cash.bank = true")


def the_tip(game):
    return next(line.number for line in history_view(game.session.night) if line.kind == "tip")


def test_t12_a_tip_is_paid_to_the_house():
    game = club("tip Ann 5; finish")
    assert (game["net"]["Ann"], game["tips"], game["gap"], game["removed"]) == (-5, 5, 0, 0)
    assert game["payments"] == [["Ann", None, 5]]


@pytest.mark.parametrize(
    ("script", "line", "code"),
    [
        ("hand", "tip Ann 1", "hand_in_play"),
        ("", "tip Ann 101", "over_stack"),
        ("", "tip Ann 0", "bad_amount"),
        ("", "tip Ann 0.5", "not_whole_chips"),
        ("", "cashbox 300", "no_bank"),
    ],
)
def test_refusals(script, line, code):
    assert club(script).refused(line) == code


def test_t12_a_tournament_takes_no_tips_and_a_nought_too_many_is_questioned():
    assert Game("seat 1 Ann; seat 2 Bob").refused("tip Ann 25") == "cash_only"
    assert "large tip" in club("").asked("tip Ann 50")
    assert not club("").asked("tip Ann 5")


@pytest.mark.parametrize("then", ["", "hand; fold; chop", "finish"])
def test_t12_a_tip_is_corrected_passed_on_and_voided_and_each_is_undone(then):
    game = club(f"tip Ann 5; {then}")
    for fix, stacks in [
        (commands.CorrectEntry(the_tip(game), 2_00), [98, 100, 100]),
        (commands.CorrectEntry(the_tip(game), None, "Bob"), [100, 95, 100]),
        (commands.VoidLatest("tip", "Ann"), [100, 100, 100]),
    ]:
        assert not game.attempt(commands.Desk(fix))
        assert (game.stacks, game.session.view().event.ledger.gap) == (stacks, 0)
        assert game.play("desk undo").stacks == [95, 100, 100]
    assert game.session.view().table.seats[0].last_bought == 100_00


def test_t12_the_dealer_undoes_a_tip():
    game = club("tip Ann 5; undo")
    assert (game.stacks, game["tips"]) == ([100, 100, 100], 0)


def test_t14_the_house_owes_those_still_seated_and_keeps_the_tips():
    game = bank("hand; fold; fold; tip Bob 3; out Cy; finish")
    assert game["payments"] == [[None, "Ann", 99], [None, "Bob", 98]]
    assert (game["net"], game["gap"]) == ({"Ann": -1, "Bob": -2, "Cy": 0}, 0)
    assert game["cash_box"] == {"due": 200, "counted": None}
    assert game.session.view().event.ledger.cash_box.house_keeps == 3_00


def test_t14_the_jackpot_is_in_the_cash_box_until_the_close():
    game = bank("side high-hand 5; finish")
    assert (game["cash_box"]["due"], [amount for *_, amount in game["payments"]]) == (315, [105] * 3)
    game = bank("side high-hand 5; highhand Bob As Ks Qs Js Ts; finish")
    assert [amount for *_, amount in game["payments"]] == [100, 115, 100]


def test_t14_a_count_of_the_cash_box_follows_a_correction_but_not_a_later_sale():
    game = bank("cashbox 280")
    assert "$20 short" in history_view(game.session.night)[0].title
    assert game.play("correct buyin Ann 80")["cash_box"] == {"due": 280, "counted": 280}
    assert game.play("rebuy Ann 50")["cash_box"] == {"due": 330, "counted": None}
    assert game.play("finish; desk cashbox 330; desk cashbox 3300; desk undo")["cash_box"]["counted"] == 330
