"""T8."""

import re

import pytest

from tablectl.model.points import Facts, evaluate
from tablectl.model.refusal import SetupError
from tests.support.game import room


def night(formula, script="", more=""):
    return room(4, then=script, overrides=f"[league]\npoints = 'formula'\nformula = '''{formula}'''\n{more}")


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        ("10 * sqrt(players / place)", 21.21),
        ("round(2.5) + round(0.125, 2) + round(149, -1)", 153.13),
        ("1.005", 1.01),
        ("log(1) + log10(100) + floor(1.9) + ceil(1.1) + min(1, 2, 3) + max(1, 2)", 8),
        ("5 if 1 < place <= 2 else 0", 5),
        ("-2 ** 2 + (place == 2)", -3),
        (" entries + entry\n + pool + rebuys + knockouts", 234.5),
    ],
)
def test_arithmetic(formula, points):
    found = evaluate(formula, Facts(9, 10, 2, 20.5, 200, 1, 3))
    assert (found, type(found)) == (points, type(points))


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("", "give `formula`"),
        ("10 * (players", "brackets"),
        ("plyers", "`plyers` is not one of players"),
        ("1 if players else abs(1)", "`abs` is not one of sqrt"),
        ("sqrt", "`sqrt` is not one of players"),
        ("sqrt(1, 2)", "too many"),
        ("max(1)", "too few"),
        ("place ^ 2", "write **"),
        ("place.real", "only numbers"),
        ("'a' * 9", "only numbers"),
        ("place % 2", "only numbers"),
        ("round(1, decimals=2)", "only numbers"),
        ("10 / (place - 1)", "place 1 of 20"),
        ("log(players - place)", "logarithm"),
        ("(-place) ** 0.5", "does not exist"),
        ("9 ** 9 ** 9 ** 9", "too large"),
        ("1e999 - 1e999", "too large"),
        ("-" * 299 + "1", "too many parts"),
        ("1+" * 200 + "1", "300"),
    ],
)
def test_a_formula_that_cannot_be_worked_out_is_refused_with_the_reason(formula, reason):
    with pytest.raises(SetupError, match=re.escape(reason)):
        night(formula)


def test_a_formula_that_fails_for_one_place_gives_it_nothing_and_the_night_goes_on():
    game = night("12 / (place - 3)", "start; out 4; out 3; out 2")
    assert game["points"] == {"Ann": -6, "Bob": -12, "Cy": 0, "Dee": 12}
    assert game.session.view().event.points_faults == (
        "The formula gives no points for place 3 of 4: it divides by zero.",
    )


def test_each_player_has_their_own_rebuys_and_knockouts_and_money_is_in_whole_units():
    more = "[prizes]\nentry = 10\nshares = [{ players = 2, percent = [100] }]\n"
    more += "[rebuys]\nchips = 100\nprice = 5\nmost = 2\nonly_when_broke = false"
    script = "start; rebuy Bob; out Dee by Ann; out Cy by Ann; out Bob by Ann"
    game = night("pool + entry / 100 + 100 * rebuys + 1000 * knockouts", script, more)
    assert game["points"] == {"Ann": 3045.1, "Bob": 145.1, "Cy": 45.1, "Dee": 45.1}
    assert game.session.night.house.counts_knockouts
