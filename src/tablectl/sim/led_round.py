"""One round of betting while the cards lead: the players act, and an untidy dealer keys little but bets."""

import random
from collections import deque

from msgspec.structs import replace

from tablectl.model.card import Card
from tablectl.model.views import PublicView, TableView, TurnView
from tablectl.sim import players
from tablectl.sim.felt import Felt
from tablectl.sim.real_betting import Action, RealBetting, Turn
from tablectl.sim.seat import DealerSeat

# How often a folded hand lies a while before it is mucked, or is dragged over another antenna on its way;
# a bet is keyed only after the next card; and the winner's cards are swept in before the pot is pushed.
MUCKS_LATE, DRAGS, KEYS_LATE, SWEEPS = 0.2, 0.1, 0.1, 0.2


class LedRound:
    def __init__(self, seat: DealerSeat, felt: Felt, rng: random.Random) -> None:
        self._seat, self._felt, self._rng = seat, felt, rng
        self._betting, table = RealBetting(seat, felt.hands), seat.table
        assert table.turn
        self._street, self._first = table.street, table.turn.seat
        self._is_last = len(felt.board) == table.board_size
        self._bets = {each.seat: each.bet for each in table.seats if each.seat in table.live}
        self._totals = {each.seat: each.bet + each.stack for each in table.seats}
        # S4: a short big blind still leaves a whole one to call.
        blind = table.blinds.big if any(self._bets.values()) and not felt.board else 0
        self._top = max(*self._bets.values(), blind)
        self._folded: dict[int, list[Card]] = {}

    def play(self) -> None:
        """Up to the next card, the showdown or the end of the hand."""
        queue, hands = self._with_chips(self._first), self._felt.hands
        while queue and len(hands) > 1:
            number = queue.popleft()
            alone = list(self._with_chips(number)) == [number]
            if alone and self._bets[number] >= max(self._bets[each] for each in hands):
                break
            if self._act(number).move == "bet":
                queue = deque(each for each in self._with_chips(number) if each != number)
        if len(hands) == 1:
            self._betting.key_through("bet")
            self._muck(sweep=self._rng.random() < SWEEPS)
            self._betting.end_hand()
            return
        self._muck()
        if not self.cards_close_it:
            self._betting.key_through("bet")
            if not self.was_checked_down:
                self.close()
        elif not self._seat.table.muck_folds:
            self._betting.key_through("fold", "call")

    @property
    def cards_close_it(self) -> bool:
        """Whether another street is dealt next, and nobody is all in."""
        hands = self._felt.hands
        return not self._is_last and len(self._with_chips(self._first)) == len(hands) > 1

    @property
    def was_checked_down(self) -> bool:
        return self._is_last and not self._top and self._seat.table.phase == "betting"

    def close(self) -> None:
        """Keys whatever the box has not supplied, and puts right what it should not have."""

        def is_past(table: TableView) -> bool:
            return self._betting.bets_are_keyed and (table.phase != "betting" or table.street != self._street)

        self._betting.key_until(is_past)
        for number in set(self._seat.table.live) - self._felt.hands.keys():
            self._betting.had_folded(number)

    def _with_chips(self, first: int) -> deque[int]:
        order = sorted(self._felt.hands, key=lambda number: (number < first, number))
        return deque(number for number in order if self._bets[number] < self._totals[number])

    def _act(self, number: int) -> Action:
        seat, betting, rng = self._seat, self._betting, self._rng
        turn = Turn(self._street, number, self._bets[number], self._top > self._bets[number])
        cards, board, mood = self._felt.hands[number], self._felt.board, rng.getrandbits(32)
        move, amount = players.decide(self._as_seen_by(number), cards, board, random.Random(mood))
        seat.wait(4.0, watched=0.5 if move == "fold" else 1.0)
        button = seat.has_buttons and betting.bets_are_keyed and number % 2 and move in ("check", "call")
        if move == "bet" or button:
            # The screen has the limits of the player to act alone.
            betting.reach(turn)
            move, amount = players.decide(seat.view, cards, board, random.Random(mood))
        assert move != "allin"
        betting.actions.append(action := Action(turn, move, amount))
        if button and (own := players.own_button(seat.table, move)):
            seat.push_button(number, own)
        if move == "fold":
            self._folded[number] = self._felt.hands.pop(number)
            if rng.random() > MUCKS_LATE:
                self._muck()
            return action
        self._top = max(self._top, amount)
        self._bets[number] = min(self._top, self._totals[number])
        if move == "bet" and rng.random() > KEYS_LATE:
            betting.key_through("bet")
        return action

    def _as_seen_by(self, number: int) -> PublicView:
        """The players go by the chips on the felt, which the box may be behind."""
        view, bet, total = self._seat.view, self._bets[number], self._totals[number]
        may_raise = total > self._top and self._betting.bets_are_keyed
        turn = TurnView(
            seat=number,
            to_call=min(self._top, total) - bet,
            min_raise_to=total if may_raise else None,
            max_raise_to=total if may_raise else None,
            raising=self._top > 0,
        )
        seats = tuple(replace(s, bet=bet, stack=total - bet) for s in view.table.seats if s.seat == number)
        return replace(view, table=replace(view.table, turn=turn, seats=seats))

    def _muck(self, *, sweep: bool = False) -> None:
        felt, rng = self._felt, self._rng
        thrown = list(self._folded.values()) + [*felt.hands.values()] * sweep
        self._folded = {}
        for cards in rng.sample(thrown, len(thrown)):
            if rng.random() < DRAGS:
                place, layout = rng.choice(["board", *(f"seat {n}" for n in felt.hands)]), felt.layout()
                self._seat.lay(layout | {place: (*layout[place], cards[0])})
            felt.muck += cards
            self._seat.lay(felt.layout())
