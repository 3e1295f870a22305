"""What the overlay says of a view."""

import msgspec
import pytest

from tablectl.model.views import AwardView
from tablectl.ui.overlay import BACK, PLACE, overlay_frame
from tests.support.scenes import CONFIRM, FLOP, SPLIT, STRESS, WON, vary


def players(scene, **given):
    return {player.seat: player for player in overlay_frame(scene.view, **given).players}


def test_a_flop():
    frame, seats = overlay_frame(FLOP.view), players(FLOP)
    assert (frame.headline, frame.figure) == ("Pot", "10,400")
    assert frame.boards[0].cards == ("Kh", "9s", "Td", PLACE, PLACE)
    assert (seats[5].action, seats[5].hands[0].cards) == ("Raise 3,600", (BACK, BACK))
    assert (seats[7].state, seats[7].action, seats[4].state) == ("acting", "3,600 to call", "folded")


@pytest.mark.parametrize(
    ("count", "button", "small", "big", "positions"),
    [
        (2, 1, 1, 2, "D BB"),
        (4, 1, 2, 3, "D SB BB CO"),
        (6, 5, 6, 1, "BB UTG HJ CO D SB"),
        (10, 1, 2, 3, "D SB BB UTG +1 +2 +3 LJ HJ CO"),
        (5, 9, None, 1, "BB UTG LJ HJ CO"),
    ],
)
def test_positions(count, button, small, big, positions):
    marks = {"button": button, "small_blind_seat": small, "big_blind_seat": big}
    scene = vary(STRESS, table=marks | {"seats": STRESS.view.table.seats[:count]})
    assert [each.position for each in players(scene).values()] == positions.split()


@pytest.mark.parametrize(
    ("scene", "switch", "figure"),
    [
        (FLOP, "show_pot", b"10,400"),
        (STRESS, "show_pot", b"6,250,000"),
        (WON, "show_pot", b"24,825"),
        (FLOP, "show_stacks", b"28,450"),
    ],
)
def test_what_the_house_keeps_off_the_wall_is_left_out(scene, switch, figure):
    assert figure in msgspec.json.encode(overlay_frame(scene.view))
    assert figure not in msgspec.json.encode(overlay_frame(vary(scene, event={switch: False}).view))


def test_nobody_has_won_until_the_dealer_has_paid():
    assert [each.seat for each in players(CONFIRM).values() if each.state == "won"] == []
    assert [each.seat for each in players(SPLIT).values() if each.state == "won"] == [3, 7]


def test_a_split_pot_says_who_won_which_half():
    halves = ((3, "high"), (3, "low"), (7, "low"))
    awards = tuple(AwardView(pot="Pot", seat=seat, name="", amount=1, half=half) for seat, half in halves)
    seats = players(vary(SPLIT, table={"halves": ("high", "low"), "awards": awards}))
    assert (seats[3].action, seats[7].action) == ("Scoop · +12,425", "Low · +12,400")


def test_hole_cards_and_odds_are_drawn_only_for_the_seats_given():
    seats = players(FLOP, hole={5: ("As", "??")}, odds={5: 0.251})
    assert (seats[5].hands[0].cards, seats[5].chance) == (("As", BACK), "25%")
    assert (seats[7].hands[0].cards, seats[7].chance) == ((BACK, BACK), "")
