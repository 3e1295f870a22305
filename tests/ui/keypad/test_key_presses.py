"""The key-press benchmark, on hands short enough to count by eye."""

import pytest

from benchmarks import key_presses
from benchmarks.bare_table import bare_table
from benchmarks.keyed_hand import NotKeyed

HOLES = ["2c7d", "AsAh", "3c8d", "4c9d", "5cTd", "KsKh"]
BOARD = ["d db 2h8sJc", "d db Qd", "d db 4s"]
STEAL = ["p3 f", "p4 f", "p5 f", "p6 cbr 300", "p1 f", "p2 f"]
CHECKED_DOWN = [
    *["p3 f", "p4 f", "p5 f", "p6 cc", "p1 f", "p2 cc"],
    *(action for deal in BOARD for action in (deal, "p2 cc", "p6 cc")),
    *["p2 sm AsAh", "p6 sm KsKh"],
]


def presses(actions, finishing, shortcuts):
    fields = {
        "variant": "NT",
        "antes": [0] * 6,
        "blinds_or_straddles": [50, 100, 0, 0, 0, 0],
        "min_bet": 100,
        "starting_stacks": [1000] * 6,
        "actions": [*(f"d dh p{n} {cards}" for n, cards in enumerate(HOLES, 1)), *actions],
        "finishing_stacks": finishing,
    }
    with bare_table() as at:
        return key_presses.presses(at, fields, shortcuts=shortcuts)


@pytest.mark.parametrize(
    ("actions", "finishing", "practised", "plain"),
    [
        # DEAL, SEAT 6, 3 00 BET, FOLD held.
        (STEAL, [950, 900, 1000, 1000, 1000, 1150], 7, 9),
        # DEAL, SEAT 6 CALL, FOLD, CHECK, CHECK held three times, SHOW, SHOW, OK.
        (CHECKED_DOWN, [950, 1150, 1000, 1000, 1000, 900], 12, 16),
    ],
)
def test_every_press_from_deal_to_the_paid_pot_is_counted(actions, finishing, practised, plain):
    assert presses(actions, finishing, shortcuts=True) == practised
    assert presses(actions, finishing, shortcuts=False) == plain


def test_a_hand_that_ends_with_other_stacks_is_not_counted():
    with pytest.raises(NotKeyed, match="The box ends with"):
        presses(STEAL, [951, 900, 1000, 1000, 1000, 1149], shortcuts=True)


def test_real_hands_of_nine_games_are_keyed_to_their_recorded_stacks():
    file = key_presses.FOLDER / "wsop-2023.phhs"
    if not file.is_file():
        pytest.skip("The recorded hands are outside data, in ../shared/phh.")
    *_, unmatched = key_presses.measure_file("mixed", file)
    assert unmatched.value == 0
