"""A simulated blackjack dealer, who runs a whole night from one box: qualifiers in turn, then the final."""

import random
from collections import Counter

from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.card import Card
from tablectl.model.houses.settings import House
from tablectl.model.keys import Key
from tablectl.sim import blackjack_players, key_sequences, players
from tablectl.sim.bench import face_of
from tablectl.sim.real_betting import stuck
from tablectl.sim.seat import DealerSeat

_KEYS = {"stand": Key.CHECK, "double": Key.MAX, "split": Key.DRAW, "surrender": Key.FOLD}


class BlackjackDealer:
    def __init__(self, seat: DealerSeat, house: House, seed: int) -> None:
        self._seat, self._house, self._rng = seat, house, random.Random(seed)
        self._shoe: list[str] = []
        self._on_felt: list[Card] = []
        self._to_come: list[list[str]] = []
        self.hands_dealt = 0

    def set_up(self, player_count: int) -> None:
        names = [_name(number) for number in range(player_count)]
        if self._own.grand:
            for name in names:
                self._press(Key.MENU, Key.D0, Key.D1, *key_sequences.name(name), Key.OK)
                self._press(Key.D1, Key.OK, Key.OK)
        self._to_come = blackjack_players.qualifiers(self._house, names)
        self._open_qualifier()

    def play(self, hands: int | None = None) -> None:
        """Plays to the end of the night, or until `hands` have been dealt in all."""
        while not self._seat.view.event.finished and (hands is None or self.hands_dealt < hands):
            if self._seat.view.event.players_left < 2 and not self._to_come:
                # Nobody is left to play a final against.
                self._press(Key.MENU, Key.D6, Key.OK)
                return
            if not self._own.over:
                self.play_hand()
                continue
            self._seat.wait(30, watched=5)
            self._press(Key.OK, Key.D2 if self._to_come else Key.D1)
            if self._to_come:
                self._open_qualifier()
            else:
                self._seat.wait(60, watched=5)
                self._press(Key.OK)

    def play_hand(self) -> None:
        seat = self._seat
        self._press(Key.DEAL)
        if seat.pad.choices:
            self._shoe = self._rng.sample(list(seat.bench.tags), len(seat.bench.tags))
            seat.wait(90, watched=2)
            self._press(Key.OK)
            self._pull()
        self._on_felt = []
        self.hands_dealt += 1
        steps = {
            "wagering": self._take_bet,
            "dealing": self._pull,
            "insurance": self._offer_insurance,
            "playing": self._take_decision,
            "dealer": self._play_own_hand,
            "confirm": self._pay,
        }
        while seat.table.phase in steps:
            steps[seat.table.phase]()
        seat.wait(15, watched=3)

    @property
    def _own(self) -> BlackjackView:
        assert self._seat.table.blackjack
        return self._seat.table.blackjack

    def _open_qualifier(self) -> None:
        names, seats = self._to_come.pop(0), self._house.seats
        # So few that all would advance go straight to the final.
        final = not self.hands_dealt and not self._to_come and len(names) <= self._house.blackjack.advance
        self._press(Key.OK, Key.D2 if final else Key.D1)
        for number, name in enumerate(names[:seats], 1):
            self._press(key_sequences.seat(number), *key_sequences.name(name), Key.OK)
        self._seat.wait(1.0)
        self._press(Key.OK)
        for name in names[seats:]:
            self._press(Key.D1, *key_sequences.name(name), Key.OK)
        self._seat.wait(1.0)
        # The list is complete; the shoe has a reader.
        self._press(*[Key.OK] * (not final), Key.D2)

    def _press(self, *keys: Key) -> None:
        self._seat.press(*keys)
        self._check()

    def _check(self) -> None:
        if error := self._seat.pad.error:
            raise stuck(error)

    def _pull(self) -> None:
        if not self._shoe:
            raise stuck("deal a card, but the shoe is empty. Leave more cards behind the cut.")
        card = self._shoe.pop()
        self._on_felt.append(face_of(card))
        self._seat.scan(card)
        self._check()

    def _take_bet(self) -> None:
        seat, turn = self._seat, self._seat.table.turn
        assert turn
        amount = blackjack_players.bet(seat.view, self._rng)
        seat.wait(3.0, watched=0.6)
        if amount != turn.min_raise_to:
            self._press(*key_sequences.amount(amount, seat.view.event.smallest_chip), Key.BET)
            self._press(*[Key.OK] * bool(seat.pad.choices))
        elif not self._by_own_button():
            self._press(Key.BET)

    def _offer_insurance(self) -> None:
        self._seat.wait(5.0, watched=2)
        for number, even_money in blackjack_players.insurers(self._seat.view, self._rng):
            self._press(*key_sequences.pick(number), Key.BUY, *[Key.WIN] * even_money)
        self._press(Key.OK)

    def _take_decision(self) -> None:
        decision = blackjack_players.decide(self._seat.table)
        self._seat.wait(3.0, watched=0.9)
        if decision == "hit":
            self._pull()
        elif decision != "stand" or not self._by_own_button():
            self._press(_KEYS[decision])

    def _by_own_button(self) -> bool:
        """Players in odd seats press their own button. Returns whether this one did."""
        seat, turn = self._seat, self._seat.table.turn
        if not (turn and turn.seat % 2 and seat.has_buttons):
            return False
        before = seat.table
        seat.push_button(turn.seat, "call")
        if seat.table == before:
            raise stuck(seat.pad.error or seat.table.prompt)
        return True

    def _play_own_hand(self) -> None:
        self._seat.wait(1.0)
        if self._own.hole_face_down:
            self._press(Key.SHOW)
        else:
            self._pull()

    def _pay(self) -> None:
        table = self._seat.table
        shown = [*table.board, *(card for spot in self._own.spots for card in spot.cards)]
        if Counter(shown) != Counter(self._on_felt):
            raise stuck("pay, but its cards are not those on the felt.")
        self._seat.wait(10.0, watched=3)
        self._press(Key.OK)


def _name(number: int) -> str:
    """A player's name that the digit keys can spell."""
    again, index = divmod(number, len(players.NAMES))
    return f"{players.NAMES[index]} {again + 1}" if again else players.NAMES[index]
