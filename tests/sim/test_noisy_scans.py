"""The card-led benchmarks, on hands short enough to follow by eye."""

import random

import pytest

from benchmarks.bare_table import SHOE
from benchmarks.led_hand import LedHand
from benchmarks.led_hands import BOARD_AND_MUCK, MUCK, play, read_hand
from tablectl.rules.poker import cross_checks, proof

HOLES = ["2c7d", "AsAh", "3c8d", "4c9d", "5cTd", "KsKh"]
FOLDS = ["p3 f", "p4 f", "p5 f"]


def hand(actions, finishing, holes=HOLES):
    return read_hand(
        {
            "variant": "NT",
            "antes": [0] * 6,
            "blinds_or_straddles": [50, 100, 0, 0, 0, 0],
            "min_bet": 100,
            "starting_stacks": [1000] * 6,
            "actions": [*(f"d dh p{n} {cards}" for n, cards in enumerate(holes, 1)), *actions],
            "finishing_stacks": finishing,
        }
    )


def checked_down(*board):
    streets = [action for deal in board for action in (f"d db {deal}", "p2 cc", "p6 cc")]
    return [*FOLDS, "p6 cc", "p1 f", "p2 cc", *streets, "p2 sm -", "p6 sm -"]


STEAL = hand([*FOLDS, "p6 cbr 300", "p1 f", "p2 f"], [950, 900, 1000, 1000, 1000, 1150])
ACES_WIN = hand(checked_down("2h8sJc", "Qd", "4s"), [950, 1150, 1000, 1000, 1000, 900])
BOARD_PLAYS = hand(checked_down("5h6s7c", "8h", "9s"), [950, 1025, 1000, 1000, 1000, 1025])
FLOP_BET = hand(
    [*FOLDS, "p6 cbr 300", "p1 f", "p2 cc", "d db 2h8sJc", "p2 cbr 200", "p6 f"],
    [950, 1350, 1000, 1000, 1000, 700],
)
HANDS = [STEAL, ACES_WIN, BOARD_PLAYS, FLOP_BET]


def misreading(monkeypatch, **reads):
    """The shoe reads each of these cards, once, as the cards given for it."""
    real = LedHand._read

    def read(self, place, *cards):
        dealing = place == "shoe" and self._at.table.phase != "confirm"
        real(self, place, *(reads.get(f"_{cards[0]}", cards[0]).split() if dealing else cards))

    monkeypatch.setattr(LedHand, "_read", read)
    monkeypatch.setattr(random.Random, "sample", lambda _, among, count: sorted(among)[-count:][:count])


@pytest.mark.parametrize(
    ("recorded", "places", "presses"),
    [
        # 3 00 BET.
        (STEAL, MUCK, 3),
        # SEAT 6, 3 00 BET, FOLD held.
        (STEAL, SHOE, 6),
        # SHOW held, OK.
        (ACES_WIN, MUCK, 2),
        # SEAT 6 CALL, FOLD, SHOW held, OK.
        (ACES_WIN, SHOE, 6),
    ],
)
def test_every_press_is_counted(recorded, places, presses):
    (outcome,) = play([recorded], 1, places)
    assert (outcome.presses, outcome.wrong_stacks) == (presses, False)


def test_an_untidy_dealer_at_perfect_antennas_ends_with_the_recorded_stacks():
    played = list(play(HANDS, 40, BOARD_AND_MUCK, untidy=True))
    assert not any(each.wrong_stacks or each.paid_wrongly or each.given_up for each in played)
    assert any(each.repaired for each in played) and any(each.asked for each in played)


@pytest.mark.parametrize(("places", "proves"), [(BOARD_AND_MUCK, False), (SHOE, True)])
def test_far_worse_antennas_pay_nobody_wrongly(places, proves):
    played = list(play(HANDS, 40, places, noise=0.12, untidy=True, proves=proves))
    assert not any(each.paid_wrongly or each.given_up for each in played)
    assert any(each.asked for each in played)


@pytest.mark.parametrize("mended", [True, False])
def test_a_misread_hole_card_is_caught_by_the_muck_alone(monkeypatch, mended):
    misreading(monkeypatch, _As="3d")
    if not mended:
        monkeypatch.setattr(cross_checks, "muck_objects", lambda *_: "")
    (outcome,) = play([ACES_WIN], 1, MUCK)
    assert (outcome.asked, outcome.paid_wrongly) == (mended, not mended)


@pytest.mark.parametrize("mended", [True, False])
def test_a_split_that_a_misread_board_hides_is_caught_by_the_second_hand(monkeypatch, mended):
    misreading(monkeypatch, _9s="2d")
    if not mended:
        monkeypatch.setattr(proof, "may_be_split", lambda *_: False)
    (outcome,) = play([BOARD_PLAYS], 1, SHOE, proves=True)
    assert (outcome.asked, outcome.paid_wrongly) == (mended, not mended)
