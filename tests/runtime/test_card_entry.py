"""The shoe and the seat buttons, in a game where cards are drawn."""

import pytest

from tablectl.model.keys import Key
from tablectl.runtime.session import Session
from tablectl.sim.dealer import SimDealer
from tablectl.sim.host import Call
from tablectl.sim.seat import DealerSeat


@pytest.fixture
def seat():
    with Session() as session, DealerSeat(session, "dealers-choice", 1, build="full") as seat:
        dealer = SimDealer(seat, 1)
        dealer.set_up(2)
        dealer.start_hand(Call("draw"))
        seat.held = dealer.felt.hands[1]
        yield seat


def test_a_card_over_the_shoe_fills_an_open_entry_unseen_and_is_no_part_of_the_deal(seat):
    seat.press(Key.SEAT, Key.D1, Key.CARD)
    before = seat.view.table
    seat.scan(*seat.held[:2])
    assert (seat.pad.cards, seat.pad.error, seat.view.table) == (("??", "??"), "", before)


@pytest.mark.parametrize("button", ["fold", "call"])
def test_a_seat_button_does_nothing_during_the_draw(seat, button):
    seat.press(Key.CHECK, Key.CHECK)
    before = seat.table
    seat.push_button(before.turn.seat, button)
    assert (before.phase, seat.table) == ("drawing", before)
    assert "ignored" in seat.pad.error
