"""Gets a table from any state to its next hand, by keys alone: no scan, no desk and no waiting."""

import random

from benchmarks.bare_table import BareTable, Fault
from tablectl.model.amounts import round_up
from tablectl.model.houses.settings import House
from tablectl.model.keys import Key
from tablectl.model.views import SeatView
from tablectl.sim import host, key_sequences

_MOST_STEPS = 60


class DeadEnd(Fault):
    kind = "dead ends"


def keys(words: str) -> list[Key]:
    return [Key(word) for word in words.split()]


class WayOut:
    """It begins a new night only when this one is finished, and finishes one only when it cannot go on."""

    def __init__(self, at: BareTable, house: House, rng: random.Random) -> None:
        self._at, self._house, self._rng = at, house, rng

    def reach_the_next_hand(self) -> None:
        at = self._at
        for _ in range(_MOST_STEPS):
            self.close_questions()
            if at.table.in_hand:
                self.end_hand()
            elif not self.get_ready() and self.deal():
                return
        raise DeadEnd(f"In the phase {at.table.phase}: {at.table.prompt} {at.pad.error}")

    def close_questions(self) -> None:
        # SEAT opens a question if none is open, so that UNDO only ever closes one.
        self._at.press(Key.SEAT, Key.UNDO)

    def overrule(self) -> bool:
        """If the house has just objected, the director allows it, on the same keypad."""
        error = self._at.pad.error
        # But not a re-buy of another size, since the ledger reckons the chips from the number sold.
        if objected := "can overrule" in error and "A re-buy is" not in error:
            self._at.press(*keys("FLOOR 1 OK"))
        return objected

    def pick_tracking(self) -> None:
        self._at.press(*keys(f"MENU 3 {self._rng.choice('122' if self._at.table.blackjack else '344')}"))

    def deal(self, call: host.Call | None = None) -> bool:
        at = self._at
        before = at.table.hand_number
        if call:
            at.press(*host.deal(at.view, call))
        elif at.table.dealer_calls:
            at.press(Key.DEAL, Key.D1)
        else:
            at.press(Key.DEAL)
            if at.table.blackjack and at.pad.choices:
                at.press(Key.OK)
            elif "Call another game" in at.pad.error:
                at.press(*keys("MENU 8 1 DEAL"))
        # The blinds alone can settle a hand.
        return at.table.in_hand or at.table.hand_number > before

    def open_night(self) -> None:
        at, rng = self._at, self._rng
        number = [offer.load() for offer in at.box.houses()].index(self._house) + 1
        if at.session.night:
            at.press(*keys(f"MENU 7 {number}"))
            at.press(Key.OK if at.pad.title.startswith("Close") else Key.D2, Key.OK)
        else:
            at.press(*keys(f"{number} OK"))
        players = " ".join(str(rng.randint(2, at.table.seat_count)))
        if at.table.blackjack:
            waiting = "1 OK " * rng.randint(0, 3)
            qualifier, final = f"1 00 {players} OK OK {waiting} OK", f"2 00 {players} OK OK"
            at.press(*keys(f"{rng.choice([qualifier, qualifier, final])} {rng.choice('122')}"))
        else:
            buy_in = "OK" if at.view.event.features.ledger else ""
            at.press(*keys(f"00 {players} OK {buy_in} OK OK {rng.choice('344')} OK"))

    def get_ready(self) -> bool:
        """Between hands, does one thing that must come before DEAL. False if nothing must."""
        at = self._at
        view, table = at.view, at.table
        players = [seat for seat in table.seats if seat.status != "out" or seat.stack or seat.deciding]
        if view.event.finished:
            self.open_night()
        elif view.clock.status != "running":
            at.press(Key.CLOCK)
        elif table.tracking not in ("bets", "cards"):
            self.pick_tracking()
        elif any(move.released and move.table == table.number for move in view.event.moves):
            at.press(Key.OK)
        elif uncounted := [seat for seat in players if not seat.counted]:
            self._count(uncounted[0])
        elif table.blackjack:
            return self._ready_for_blackjack(players)
        else:
            return self._ready_for_poker(players)
        return True

    def _count(self, seat: SeatView) -> None:
        self._at.press(*key_sequences.pick(seat.seat), *keys("OK 4 OK"), *[Key.OK] * (not seat.stack))
        self._at.press(*[Key.OK] * self._at.pad.title.endswith("anyway?"))

    def _ready_for_blackjack(self, players: list[SeatView]) -> bool:
        at, own = self._at, self._at.table.blackjack
        assert own
        if own.over:
            at.press(*keys("MENU 9 1"))
            self._or_finish(Key.OK)
        elif len(players) < 2:
            self._seat_another()
        elif away := [seat for seat in players if seat.away]:
            at.press(*key_sequences.pick(away[0].seat), Key.AWAY)
        else:
            return False
        return True

    def _ready_for_poker(self, players: list[SeatView]) -> bool:
        at = self._at
        view, event = at.view, at.view.event
        if view.clock.on_break:
            if view.clock.add_on == "open":
                self._buy("2", f"{self._rng.choice(['00', '1', '2'])} OK")
            at.press(*keys("MENU 4 3 0 OK"))
        elif event.may_reenter and view.clock.reentry_open and self._rng.random() < 0.3:
            self._buy("3", "1")
        elif event.features.rounds and view.clock.seconds_left == 0:
            at.press(*keys("MENU FLOOR 3"))
            for _ in range(2 * len(players) + 1):
                at.press(*[Key.OK] * bool(at.pad.choices))
            # A wrong count leaves the table short, and the dealer no longer knows whose it was.
            self.overrule()
        elif at.pad.reminder.endswith("MENU 6."):
            at.press(*keys("MENU 6 OK"))
        elif broke := [seat for seat in players if not seat.stack]:
            self._rebuy_or_leave(broke[0])
        elif away := [seat for seat in players if seat.away]:
            at.press(*key_sequences.pick(away[0].seat), Key.AWAY)
        elif resting := [seat for seat in players if seat.sitting_out == "Sits out"]:
            at.press(*key_sequences.pick(resting[0].seat), *keys("OK 5"))
        elif len(players) < 2:
            self._seat_another()
        elif at.table.held and event.hand_for_hand:
            at.press(*keys("MENU FLOOR 5"))
        else:
            return False
        return True

    def _buy(self, item: str, whom: str) -> None:
        at = self._at
        at.press(Key.BUY)
        at.press(*keys(item) * (at.pad.title == "Buy what?"))
        if at.pad.choices:
            at.press(*keys(whom))
        if at.pad.title.startswith("Which seat"):
            at.press(at.pad.choices[0].key)
        at.press(*[Key.OK] * bool(at.pad.choices))
        self.close_questions()

    def _rebuy_or_leave(self, seat: SeatView) -> None:
        at, event = self._at, self._at.view.event
        if self._rng.random() < 0.7:
            chips = key_sequences.amount(event.starting_stack, event.smallest_chip) * event.features.ledger
            at.press(*key_sequences.pick(seat.seat), *chips, Key.BUY, Key.OK)
            if not at.pad.error:
                return
            self.close_questions()
        at.press(*key_sequences.pick(seat.seat), *keys("OK 1 OK"))
        # A side game may hold a player whose re-buy the house also refuses.
        self.overrule()

    def _seat_another(self) -> None:
        at = self._at
        taken = {seat.seat for seat in at.table.seats}
        empty = [n for n in range(1, at.table.seat_count + 1) if n not in taken]
        empty += [seat.seat for seat in at.table.seats if seat.status == "out"]
        at.press(*key_sequences.pick(empty[0]), Key.OK, Key.OK)
        self._or_finish(*[Key.OK] * at.view.event.features.ledger)
        if "cannot be made with chips" in at.pad.text:
            # A slip has changed the smallest chip.
            chip, usual = at.view.event.smallest_chip, at.view.event.starting_stack
            at.press(*key_sequences.amount(round_up(usual, chip), chip), Key.OK)

    def _or_finish(self, *rest: Key) -> None:
        """If the house refused the last key, there is nobody to deal to, and the night is over."""
        if self._at.pad.error:
            self.close_questions()
            self._at.press(*keys("MENU 6 OK"))
        else:
            self._at.press(*rest)

    def end_hand(self) -> None:
        at, table = self._at, self._at.table
        stop = "9" if table.blackjack else "00"
        at.press(*keys(f"FIX {self._rng.choice(['1', stop])} OK"))
        if at.table.phase in ("showdown", "confirm") and not table.blackjack:
            # A pot that is partly paid cannot be called off.
            self.close_questions()
            name_a_winner(at, self._rng)


def name_a_winner(at: BareTable, rng: random.Random) -> None:
    at.press(Key.WIN)
    for _ in range(_MOST_STEPS):
        seats = [choice.key for choice in at.pad.choices if choice.key.isdigit()]
        if not seats:
            return
        at.press(*rng.sample(seats, min(len(seats), rng.choice([1, 1, 1, 2]))), Key.OK)
        at.press(*[Key.OK] * at.pad.title.endswith("anyway?"))
