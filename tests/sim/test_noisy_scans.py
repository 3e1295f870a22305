"""The noisy-scans benchmark in small, with a far worse shoe."""

import random
from types import SimpleNamespace

import pytest

from benchmarks.noisy_scans import paid_rightly, play
from tablectl.sim.felt import Felt

# In one of these hands a miss and a stray cancel out, and the scans name the wrong winner.
SEED, HANDS, NOISE = 22, 7, 0.15


def test_the_careful_dealer_refuses_the_ok_with_which_a_careless_one_pays_the_wrong_player():
    careless, careful = (play(HANDS, SEED, NOISE, careful=care) for care in (False, True))
    assert careless[-1].paid_wrongly
    assert careful[-1].ok_refused
    assert careful[-1].wrong_card_shown
    assert not any(hand.paid_wrongly for hand in careful)
    assert any(hand.noticed for hand in careful)


def test_a_perfect_shoe_raises_no_alarm():
    hands = play(HANDS, SEED, 0)
    assert any(hand.showdown for hand in hands)
    assert not any(h.noticed or h.wrong_card_shown or h.ok_refused or h.paid_wrongly for h in hands)


@pytest.mark.parametrize(
    ("won", "right"),
    [((350, 400, 0), True), ((750, 0, 0), False), ((350, 0, 400), False), ((325, 425, 0), False)],
)
def test_the_judge_works_out_the_side_pot_for_itself(won, right):
    felt = Felt(random.Random(0))
    felt.board = ["2c", "7d", "9h", "Js", "3s"]
    felt.hands = {1: ["As", "Ad"], 2: ["Ks", "Kd"], 3: ["Qs", "Qd"]}
    put_in = {1: 100, 2: 300, 3: 300, 4: 50}
    seats = [
        SimpleNamespace(seat=seat, stack=chips, won=chips) for seat, chips in enumerate((*won, 0), start=1)
    ]
    view = SimpleNamespace(table=SimpleNamespace(seats=seats), event=SimpleNamespace(smallest_chip=25))
    assert paid_rightly(felt, put_in, view) is right
