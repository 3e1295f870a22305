"""Every game on the full build with nothing pulled through its shoe, dealt as docs/devices.md says."""

import pytest

from tablectl.model.keys import Key
from tablectl.rules.poker.games import GAMES
from tablectl.runtime.session import Session
from tablectl.sim import corrections, host, key_sequences
from tablectl.sim.dealer import SimDealer
from tablectl.sim.seat import DealerSeat


class NoShoe(DealerSeat):
    """Up cards lie beside a seat's antenna, and the muck's feels only what has just been thrown."""

    stud, thrown = False, frozenset()

    def scan(self, *cards):
        """They come off the top of the deck instead."""

    def lay(self, layout):
        muck = layout.get("muck", ())
        down = {
            place: cards[:2] + cards[6:] for place, cards in layout.items() if self.stud and "seat" in place
        }
        super().lay(layout and layout | down | {"muck": [each for each in muck if each not in self.thrown]})
        self.thrown = set(muck)


class Dealer(SimDealer):
    """Everyone calls, so that each hand is shown down. `asked` counts the hands that had to be keyed."""

    asked = 0

    def _take_action(self):
        seat = self._seat
        unseen = [
            self.felt.hands[player.seat][place]
            for number in seat.table.live
            for player in seat.table.seats
            for place in player.up_places[len(player.face_up) :]
            if player.seat == number and self._call.game.is_stud
        ]
        if unseen:
            self._press(Key.CARD, *key_sequences.cards(*unseen))
        self._press(Key.CALL if seat.table.turn.to_call else Key.CHECK)

    def _show(self, number):
        seat = self._seat
        self._press(Key.SHOW)
        if corrections.asks_for_cards(seat):
            self.asked += 1
            self._press(*key_sequences.cards(*self.felt.hands[number][len(seat.pad.cards) :]))

    def _pay(self):
        assert corrections.matches(self._seat.table, self.felt)
        self._press(Key.OK)


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_shown_down_and_paid_with_no_shoe(name):
    house = "dealers-choice" if name == "anaconda" else "club"
    with Session() as session, NoShoe(session, house, 1, build="full") as seat:
        dealer, seat.stud = Dealer(seat, 1), GAMES[name].is_stud
        dealer.set_up(3)
        dealer.start_hand(host.Call(name))
        dealer.finish_hand()
        assert (seat.table.history[-1].game, seat.table.history[-1].ending) == (name, "paid")
        assert dealer.asked == (3 if name == "anaconda" else 0)
