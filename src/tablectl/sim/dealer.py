"""A simulated dealer. They hold the real cards, and know the box only by its keys, shoe and screen."""

import random

from tablectl.cards.card import Card
from tablectl.keypad.keys import Key
from tablectl.poker.positions import clockwise
from tablectl.refusal import SetupError
from tablectl.sim import corrections, fingers, players
from tablectl.sim.felt import Felt
from tablectl.sim.seat import DealerSeat

_FLOP = 3
_MOST_CORRECTIONS = 5


class SimDealer:
    def __init__(self, seat: DealerSeat, seed: int, *, careful: bool = True) -> None:
        """One who is not `careful` presses OK whenever the box offers it, without a look at the felt."""
        self._seat, self._careful = seat, careful
        self._rng = random.Random(seed)
        self.felt = Felt(self._rng)
        self.refused_oks = 0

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
            self.start_hand()
            self.finish_hand()

    def start_hand(self) -> None:
        """Up to the first player's turn."""
        seat = self._seat
        if seat.table.phase == "break":
            seat.wait(seat.view.clock.seconds_left or 0, watched=5)
        self._press(Key.DEAL)
        order = clockwise([player.seat for player in seat.table.seats], seat.table.button or 0)
        self.felt = felt = Felt(self._rng, order)
        for hand in [*felt.hands.values()] * seat.table.hand_size:
            self._pull(hand)
        seat.lay(felt.layout())

    def finish_hand(self) -> None:
        seat = self._seat
        while seat.table.phase == "betting":
            self._deal_board()
            self._take_action()
        if self._at_showdown():
            self._turn_up_hands()
            self._deal_board()
            self._pay()
        # Stacking the pot and shuffling.
        seat.lay({})
        seat.wait(75, watched=4)

    def _press(self, *keys: Key) -> None:
        self._seat.press(*keys)
        if error := self._seat.pad.error:
            raise _stuck(error)

    def _pull(self, pile: list[Card]) -> None:
        self._seat.scan(self.felt.deal(pile))

    def _deal_board(self) -> None:
        felt = self.felt
        while len(felt.board) < self._seat.table.board_due:
            self._seat.wait(1.0)
            for pile in (felt.muck, *[felt.board] * (1 if felt.board else _FLOP)):
                self._pull(pile)
            self._seat.lay(felt.layout())

    def _take_action(self) -> None:
        seat, felt = self._seat, self.felt
        turn = seat.table.turn
        assert turn
        move, amount = players.decide(seat.view, felt.hands[turn.seat], felt.board, self._rng)
        seat.wait(4.0, watched=0.5 if move == "fold" else 1.0)
        if seat.has_buttons and (button := players.own_button(seat.table, move)):
            before = seat.table
            seat.push_button(turn.seat, button)
            if seat.table == before:
                raise _stuck(seat.pad.error or seat.table.prompt)
        else:
            digits = fingers.amount(amount, seat.view.event.smallest_chip) if move == "bet" else []
            self._press(*digits, Key(move.upper()))
        if seat.pad.choices:
            # It is their last chip.
            seat.wait(1.0)
            self._press(Key.OK)
        if move == "fold":
            felt.fold(turn.seat)
            seat.lay(felt.layout())

    def _at_showdown(self) -> bool:
        return self._seat.table.phase in ("showdown", "confirm")

    def _turn_up_hands(self) -> None:
        seat = self._seat
        for number in seat.table.to_show:
            seat.wait(1.0)
            self._press(*([] if seat.table.to_show[0] == number else fingers.pick(number)), Key.SHOW)
            if corrections.asks_for_cards(seat):
                # It is keyed with the other corrections, once the board is out.
                self._press(Key.UNDO)

    def _pay(self) -> None:
        seat = self._seat
        for _ in range(_MOST_CORRECTIONS):
            seat.wait(3.0)
            if seat.table.phase == "confirm":
                if not self._careful or corrections.matches(seat.table, self.felt):
                    return self._press(Key.OK)
                self.refused_oks += 1
            corrections.correct(seat, self.felt)
        raise _stuck(seat.pad.error or seat.table.prompt)


def _stuck(said: str) -> SetupError:
    return SetupError(f"The simulated dealer cannot go on, because the box said: {said}")
