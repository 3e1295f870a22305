"""A simulated dealer. They hold the real cards, and know the box only by its keys, shoe and screen."""

import random

from tablectl.model.card import JOKER, Card
from tablectl.model.keys import Key
from tablectl.rules.poker.positions import clockwise
from tablectl.sim import corrections, host, key_sequences, players
from tablectl.sim.felt import Felt
from tablectl.sim.led_round import SWEEPS, LedRound
from tablectl.sim.real_betting import stuck
from tablectl.sim.seat import DealerSeat

_FLOP = 3
_MOST_CORRECTIONS = 5
_STRADDLE_CHANCE = 0.4


class SimDealer:
    def __init__(self, seat: DealerSeat, seed: int) -> None:
        self._seat = seat
        self._rng = random.Random(seed)
        self.felt = Felt(self._rng)
        self._call = host.Call("holdem")
        self._burnt_for = ""

    def set_up(self, player_count: int) -> None:
        self._press(Key.OK)
        for number, name in enumerate(players.NAMES[:player_count], 1):
            self._press(key_sequences.seat(number), *key_sequences.name(name), Key.OK)
            if self._seat.view.event.features.ledger:
                self._press(*host.buy_in(self._seat.view, number))
        # Everyone is seated; draw for the button; track bets and cards; start the clock.
        for key in (Key.OK, Key.OK, Key.D4, Key.OK):
            self._seat.wait(1.0)
            self._press(key)

    def play(self, hands: int | None = None) -> None:
        seat = self._seat
        if not seat.view.event.features.plays_to_one:
            self._play_each_game(hands)
            return
        while not seat.view.event.finished and (hands is None or seat.table.hand_number < hands):
            self.start_hand()
            self.finish_hand()

    def start_hand(self, call: host.Call | None = None) -> None:
        """Deals a new hand, up to the first player's turn."""
        seat = self._seat
        if seat.table.phase == "break":
            seat.wait(seat.view.clock.seconds_left or 0, watched=5)
        assert seat.table.next_game
        self._call = call = call or host.Call(seat.table.next_game.name, seat.table.next_game.joker)
        order, number = self._begin(call), seat.table.hand_number
        started = seat.table.in_hand
        self.felt, self._burnt_for = Felt(self._rng, order, call.game.deck + (JOKER,) * call.joker), ""
        for hand in [*self.felt.hands.values()] * call.game.hand_size(0):
            self._pull(hand)
        if not started and seat.table.hand_number == number:
            # The shoe missed a card.
            self._press(Key.DEAL)
        for player in seat.table.seats:
            # S25: whoever is away is dealt in, and their hand is dead at once.
            if player.status == "folded" and player.seat in self.felt.hands:
                self.felt.fold(player.seat)
        seat.lay(self.felt.layout())

    def finish_hand(self) -> None:
        seat = self._seat
        steps = {
            "betting": self._take_action,
            "drawing": self._draw,
            "passing": self._pass,
            "rolling": self._roll,
            "declaring": self._declare,
        }
        while seat.table.phase in steps:
            self._deal_due()
            steps[seat.table.phase]()
        if seat.table.phase in ("showdown", "confirm"):
            self._turn_up_hands()
            self._deal_due()
            self._pay()
        elif seat.table.side_games and self._call.game.is_holdem:
            seat.wait(1.0)
            self._show(*self.felt.hands)
        # Stacking the pot and shuffling.
        seat.lay({})
        seat.wait(75, watched=4)

    def _begin(self, call: host.Call) -> list[int]:
        """Presses DEAL if the deal itself will not do. Returns the seats, in the order of dealing."""
        seat, keys = self._seat, host.deal(self._seat.view, call)
        table = seat.table
        straddles = seat.view.event.features.ledger and self._rng.random() < _STRADDLE_CHANCE
        settled = all(each.counted and not (each.sitting_out or each.deciding) for each in table.seats)
        if table.cards_lead and keys == [Key.DEAL] and settled and not straddles:
            return clockwise([each.seat for each in table.seats if each.stack], table.next_button or 0)
        self._press(*keys)
        if (turn := seat.table.turn) and turn.may_straddle and straddles:
            player = next(player for player in seat.table.seats if player.seat == turn.seat)
            self._press(*[Key.DRAW] * (player.stack > seat.view.event.starting_stack // 2))
        dealt_in = [player.seat for player in seat.table.seats if player.status not in ("waiting", "out")]
        return clockwise(dealt_in, seat.table.button or 0)

    def _play_each_game(self, hands: int | None) -> None:
        """Plays each of the house's games in turn, and then closes the night."""
        seat, features = self._seat, self._seat.view.event.features
        if features.side_games and not seat.table.side_games:
            self._press(*host.start_side_games(seat.view))
        for call in host.programme(seat.view)[seat.table.hand_number :]:
            if hands is not None and seat.table.hand_number >= hands:
                return
            if features.ledger:
                self._press(*host.rebuys(seat.view))
            if sum(bool(player.stack) for player in seat.table.seats) < 2:
                break
            self.start_hand(call)
            self.finish_hand()
        if features.ledger:
            self._press(*host.cash_out(seat.table))
            seat.wait(3.0)
        self._press(Key.MENU, Key.D6, Key.OK)
        if features.ledger and self._seat.view.event.finished:
            self._press(Key.MENU, Key.D00)
            if not seat.pad.ledger:
                self._press(Key.OK)

    def _press(self, *keys: Key) -> None:
        self._seat.press(*keys)
        if error := self._seat.pad.error:
            raise stuck(error)

    def _pull(self, pile: list[Card]) -> None:
        self._seat.scan(self.felt.deal(pile))

    def _burn(self) -> None:
        self._pull(self.felt.muck)
        self.felt.burns.append(self.felt.muck[-1])

    def _deal_due(self) -> None:
        seat, felt, game = self._seat, self.felt, self._call.game
        hands = list(felt.hands.values())
        while True:
            if game.is_stud and len(hands[0]) < seat.table.hand_size:
                piles = hands
            elif len(felt.board) < seat.table.board_due:
                piles = self._next_board()
            else:
                return
            if game.is_stud and felt.left <= len(hands):
                felt.shuffle_in(felt.burns)
                felt.burns.clear()
            self._deal_to(piles)

    def _next_board(self) -> list[list[Card]]:
        felt, game = self.felt, self._call.game
        count = 1 if felt.board or game.is_stud else _FLOP
        return [board for board in (felt.board, felt.board2)[: game.boards] for _ in range(count)]

    def _deal_to(self, piles: list[list[Card]]) -> None:
        self._seat.wait(1.0, watched=3.0 if self._seat.table.race else None)
        self._burn()
        for pile in piles:
            self._pull(pile)
        self._seat.lay(self.felt.layout())

    def _draw(self) -> None:
        seat, felt = self._seat, self.felt
        assert seat.table.turn
        number = seat.table.turn.seat
        if self._burnt_for != seat.table.street:
            self._burnt_for = seat.table.street
            if not felt.left:
                felt.shuffle_in(felt.muck)
            self._burn()
        discards = players.discards(felt.hands[number], self._rng)
        seat.wait(3.0, watched=1.0)
        self._press(*[Key(str(len(discards)))] * bool(discards), Key.DRAW)
        for _ in discards:
            if not felt.left:
                felt.shuffle_in(felt.muck)
            self._pull(felt.hands[number])
        felt.discard(number, discards)
        seat.lay(felt.layout())

    def _pass(self) -> None:
        seat, hands = self._seat, list(self.felt.hands.values())
        count = next(street.passes for street in self._call.game.streets if street.name == seat.table.street)
        passed = [players.worst_first(hand)[:count] for hand in hands]
        for nth, hand in enumerate(hands):
            hand[:] = [card for card in hand if card not in passed[nth]] + passed[nth - 1]
        seat.lay(self.felt.layout())
        seat.wait(10.0, watched=3.0)
        self._press(Key.OK)

    def _roll(self) -> None:
        seat, felt = self._seat, self.felt
        for number, hand in felt.hands.items():
            felt.discard(number, players.worst_first(hand)[: len(hand) - seat.table.hand_size])
        seat.lay(felt.layout())
        rolled = {player.seat: len(player.up_places) for player in seat.table.seats}
        seat.wait(3.0)
        self._press(
            Key.CARD, *key_sequences.cards(*(felt.hands[each][rolled[each]] for each in seat.table.live))
        )

    def _declare(self) -> None:
        turn = self._seat.table.turn
        assert turn
        self._seat.wait(3.0, watched=1.5)
        self._press(players.declaration(self.felt.hands[turn.seat], self._rng))

    def _take_action(self) -> None:
        game = self._call.game
        if not (self._seat.table.cards_lead and game.board_size()) or game.is_stud or game.swaps_cards:
            return self._key_action()
        betting = LedRound(self._seat, self.felt, self._rng)
        betting.play()
        if betting.cards_close_it:
            self._deal_to(self._next_board())
            betting.close()
        elif betting.was_checked_down:
            self._show(next(iter(self.felt.hands)))
            betting.close()
        return None

    def _key_action(self) -> None:
        seat, felt = self._seat, self.felt
        turn = seat.table.turn
        assert turn
        move, amount = players.decide(seat.view, felt.hands[turn.seat], felt.board, self._rng)
        seat.wait(4.0, watched=0.5 if move == "fold" else 1.0)
        if move == "fold" and self._muck_folds(turn.seat):
            return
        if seat.has_buttons and (button := players.own_button(seat.table, move)):
            before = seat.table
            seat.push_button(turn.seat, button)
            if seat.table == before:
                raise stuck(seat.pad.error or seat.table.prompt)
        else:
            digits = key_sequences.amount(amount, seat.view.event.smallest_chip) if move == "bet" else []
            self._press(*digits, Key(move.upper()))
        if seat.pad.choices:
            # It is their last chip.
            seat.wait(1.0)
            self._press(Key.OK)

    def _muck_folds(self, number: int) -> bool:
        seat = self._seat
        self.felt.fold(number)
        seat.lay(self.felt.layout())
        self._press(*[Key.OK] * (seat.table.fold_waits == number))
        return any(player.seat == number and player.status == "folded" for player in seat.table.seats)

    def _turn_up_hands(self) -> None:
        seat = self._seat
        for number in seat.table.to_show:
            seat.wait(1.0)
            self._show(number)

    def _show(self, number: int) -> None:
        seat, hand = self._seat, self.felt.hands[number]
        self.felt.discard(number, players.worst_first(hand)[: max(0, len(hand) - seat.table.hand_size)])
        self._press(
            *([] if seat.table.to_show[:1] in ((), (number,)) else key_sequences.pick(number)), Key.SHOW
        )
        if not corrections.asks_for_cards(seat):
            return
        if self._call.game.swaps_cards:
            seat.scan(*hand)
            self._press(Key.OK)
        else:
            # It is keyed with the other corrections, once the board is out.
            self._press(Key.UNDO)

    def _agrees_with_screen(self) -> bool:
        return corrections.matches(self._seat.table, self.felt)

    def _pay(self) -> None:
        seat = self._seat
        for _ in range(_MOST_CORRECTIONS):
            seat.wait(3.0)
            if seat.table.phase == "confirm" and self._agrees_with_screen():
                return self._push_the_pot()
            corrections.correct(seat, self.felt)
        raise stuck(seat.pad.error or seat.table.prompt)

    def _push_the_pot(self) -> None:
        """The losing hands go to the muck first, and now and then the winner's with them."""
        seat, felt = self._seat, self.felt
        winners = [award.seat for award in seat.table.awards]
        kept = [] if self._rng.random() < SWEEPS else winners
        layout = felt.layout()
        for number in (number for number in felt.hands if number not in kept):
            layout["muck"] += layout.pop(f"seat {number}")
        seat.lay(layout)
        self._press(Key.OK)
        if seat.pad.choices:
            seat.wait(2.0)
            self._press(key_sequences.seat(winners[0]))
