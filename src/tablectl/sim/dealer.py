"""A simulated dealer. They hold the real cards, and know the box only by its keys, shoe and screen."""

import random

from tablectl.cards.card import DECK, Card
from tablectl.keypad.keys import Key
from tablectl.poker.positions import clockwise
from tablectl.refusal import SetupError
from tablectl.sim import fingers, players
from tablectl.sim.seat import DealerSeat


class SimDealer:
    def __init__(self, seat: DealerSeat, seed: int) -> None:
        self._seat = seat
        self._rng = random.Random(seed)
        # The felt, which is the truth.
        self._stub: list[Card] = []
        self.holes: dict[int, list[Card]] = {}
        self.board: list[Card] = []

    def set_up(self, player_count: int) -> None:
        self._press(Key.OK)
        for number, name in enumerate(players.NAMES[:player_count], 1):
            self._press(fingers.seat(number), *fingers.name(name), Key.OK)
        # Everyone is seated; draw for the button; track bets and cards; start the clock.
        for key in (Key.OK, Key.OK, Key.D4, Key.OK):
            self._seat.wait(1.0)
            self._press(key)

    def play(self, hands: int | None = None) -> None:
        seat = self._seat
        while not seat.view.event.finished and (hands is None or seat.table.hand_number < hands):
            if seat.table.phase == "break":
                seat.wait(seat.view.clock.seconds_left or 0, watched=5)
            self.play_hand()
            # Stacking the pot and shuffling.
            seat.wait(75, watched=4)

    def play_hand(self) -> None:
        seat = self._seat
        self._press(Key.DEAL)
        self._deal_holes()
        while seat.table.phase == "betting":
            self._deal_board()
            self._take_action()
        if seat.table.phase == "showdown":
            self._show_down()

    def _press(self, *keys: Key) -> None:
        self._seat.press(*keys)
        if error := self._seat.pad.error:
            raise SetupError(f"The simulated dealer cannot go on, because the box said: {error}")

    def _pull(self) -> Card:
        card = self._stub.pop()
        self._seat.scan(card)
        return card

    def _deal_holes(self) -> None:
        table = self._seat.table
        self._stub = self._rng.sample(DECK, len(DECK))
        order = clockwise([seat.seat for seat in table.seats], table.button or 0)
        self.holes, self.board = {number: [] for number in order}, []
        for number in order * table.hand_size:
            self.holes[number].append(self._pull())

    def _deal_board(self) -> None:
        while len(self.board) < self._seat.table.board_due:
            self._seat.wait(1.0)
            self._pull()
            self.board += [self._pull() for _ in range(1 if self.board else 3)]

    def _take_action(self) -> None:
        seat = self._seat
        turn = seat.table.turn
        assert turn
        move, amount = players.decide(seat.view, self.holes[turn.seat], self.board, self._rng)
        seat.wait(4.0, watched=0.5 if move == "fold" else 1.0)
        if move == "bet":
            self._press(*fingers.amount(amount, seat.view.event.smallest_chip))
        self._press(Key(move.upper()))
        if seat.pad.title:
            # It is their last chip.
            seat.wait(1.0)
            self._press(Key.OK)

    def _show_down(self) -> None:
        seat = self._seat
        while seat.table.to_show:
            seat.wait(1.0)
            self._press(Key.SHOW)
        self._deal_board()
        seat.wait(3.0)
        self._press(Key.OK)
