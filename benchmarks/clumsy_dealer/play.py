"""What a dealer means to do next. It goes by the screen alone, so it can go on after any slip."""

import random

from benchmarks.bare_table import BareTable
from benchmarks.clumsy_dealer.way_out import keys, name_a_winner
from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.rules.poker.positions import clockwise
from tablectl.sim import blackjack_players, key_sequences
from tablectl.sim.bench import face_of
from tablectl.ui.keypad.card_entry import is_keying_cards

_MISSED_SCAN = 0.004
_BLACKJACK_KEYS = {"double": Key.MAX, "split": Key.DRAW, "surrender": Key.FOLD}
_MOST_CARDS = 30


class Play:
    def __init__(self, at: BareTable, rng: random.Random) -> None:
        self._at, self._rng = at, rng
        self.stub: list[Card] = []
        self._deck: list[Card] = []
        self.missed_scans = 0
        # The first deal of this hand, in order, from which the dealer knows whose cards to muck.
        self._dealt: list[Card] = []

    def shuffle(self, deck: list[Card]) -> None:
        self._deck, self.stub, self._dealt = deck, self._rng.sample(deck, len(deck)), []

    def draw(self) -> Card:
        if not self.stub:
            self.shuffle(self._deck)
        return self.stub.pop()

    def pull(self) -> None:
        self._dealt.append(card := self.draw())
        if self._rng.random() < _MISSED_SCAN:
            self.missed_scans += 1
        else:
            self._at.scan(card)

    def step(self) -> None:
        table = self._at.table
        if table.blackjack:
            self._blackjack()
        elif (table.may_chop or table.may_run_twice) and self._rng.random() < 0.3:
            self._at.press(Key.DRAW)
        elif table.scans_seen < table.scans_expected and self._rng.random() < 0.98:
            for _ in range(table.scans_expected - table.scans_seen):
                self.pull()
        elif table.fold_waits:
            self._at.press(self._rng.choice([Key.OK, Key.OK, Key.CALL]))
        elif table.phase == "betting" and table.cards_lead and self._rng.random() < 0.5:
            self._let_the_cards_lead()
        elif table.phase == "confirm" and table.cards_lead:
            self._push_the_pot()
        elif table.phase == "betting":
            self._bet()
        elif table.phase == "drawing":
            self._at.press(*keys(self._rng.choice(["", "1", "2", "3"])), Key.DRAW)
        elif table.phase == "declaring":
            self._at.press(Key(self._rng.choice("11223")))
        elif table.phase == "showdown":
            self._showdown()
        elif table.phase == "rolling" and self._rng.random() < 0.5:
            self._key_cards(Key.CARD)
        else:
            self._at.press(Key.OK)

    def muck(self, seat: int) -> None:
        table = self._at.table
        dealt_in = [each.seat for each in table.seats if each.status != "waiting"]
        order = clockwise(dealt_in, table.button or 0)
        for card in self._dealt[order.index(seat) :: len(order)][:2] if seat in order else ():
            self._at.read("muck", card)

    def _let_the_cards_lead(self) -> None:
        at, rng, table = self._at, self._rng, self._at.table
        assert table.turn
        if table.turn.to_call and table.muck_folds and rng.random() < 0.6:
            self.muck(rng.choice([table.turn.seat, table.turn.seat, *table.live]))
        elif table.shows_first:
            at.hold(Key.SHOW)
        elif table.board_due < table.board_size:
            for _ in range(1 + (1 if table.board_due else 3) * (1 + ("board2" in table.halves))):
                self.pull()
            for card in at.table.board[table.board_due :]:
                at.read("board", card)
        elif not table.board_size:
            for _ in range(1 + len(table.live)):
                self.pull()

    def _push_the_pot(self) -> None:
        at, rng, table = self._at, self._rng, self._at.table
        paid, proves = {award.seat for award in table.awards}, rng.random() < 0.3
        for seat in table.seats:
            if seat.seat in paid:
                at.scan(*seat.face_up * proves)
            elif seat.seat in table.live:
                for card in seat.face_up:
                    at.read("muck", card)
        at.wait(5)
        if at.table.phase == "confirm":
            at.press(Key.OK)
            at.press(*[choice.key for choice in at.pad.choices[:1]])

    def _bet(self) -> None:
        at, rng, turn = self._at, self._rng, self._at.table.turn
        assert turn
        luck, chip = rng.random(), at.view.event.smallest_chip
        if turn.may_straddle and luck < 0.1:
            at.press(Key.DRAW)
        elif turn.min_raise_to and turn.max_raise_to and luck < 0.17:
            size = min(turn.max_raise_to, turn.min_raise_to + chip * rng.randint(0, 12))
            sized = [*key_sequences.amount(size, chip), Key.BET]
            at.press(*rng.choices([[Key.BET], sized, [Key.MAX], [Key.ALL_IN]], [8, 8, 1, 1])[0])
        elif not turn.to_call:
            (at.hold if luck > 0.6 else at.press)(Key.CHECK)
        elif turn.bringing_in or luck < 0.55:
            at.press(Key.CALL)
        else:
            (at.hold if luck > 0.9 else at.press)(Key.FOLD)
        self._agree()

    def _agree(self) -> None:
        if any(choice.key is Key.OK for choice in self._at.pad.choices):
            self._at.press(Key.OK)

    def _showdown(self) -> None:
        table, luck = self._at.table, self._rng.random()
        if luck < 0.15 or (table.tracking == "bets" and luck < 0.7):
            name_a_winner(self._at, self._rng)
        elif not table.to_show:
            self._key_cards(Key.CARD)
        elif luck > 0.92:
            self._at.press(Key.FOLD)
        else:
            self._key_cards(*keys("00 SHOW" if luck > 0.5 else "SHOW"))

    def _key_cards(self, *opening: Key) -> None:
        at = self._at
        at.press(*opening)
        by_reader = self._rng.random() < 0.5
        for _ in range(_MOST_CARDS):
            if not is_keying_cards(at.pad) or at.pad.error:
                return
            if at.pad.choices:
                at.press(Key.OK)
            elif by_reader:
                at.scan(self.draw())
            else:
                at.press(*key_sequences.cards(face_of(self.draw())))

    def _blackjack(self) -> None:
        at, rng = self._at, self._rng
        table, own = at.table, at.table.blackjack
        assert own
        if own.burn_due or table.phase == "dealing":
            self.pull()
        elif table.phase == "wagering":
            chips = key_sequences.amount(blackjack_players.bet(at.view, rng), at.view.event.smallest_chip)
            at.press(*([Key.D00] if rng.random() < 0.3 else chips), Key.BET)
            self._agree()
        elif table.phase == "insurance" and own.may_insure and rng.random() < 0.4:
            at.press(*key_sequences.pick(rng.choice(own.may_insure)), Key.BUY)
            at.press(*[rng.choice([Key.BUY, Key.WIN])] * bool(at.pad.choices))
        elif table.phase == "playing":
            self._decide()
        elif table.phase != "dealer":
            at.press(Key.OK)
        elif own.blind:
            at.press(*keys(rng.choice(["WIN", "WIN", "FOLD", "FOLD", "CHECK", "MAX", "00 FOLD", "00 WIN"])))
            at.press(*[Key(rng.choice("01"))] * bool(at.pad.choices))
        elif own.hole_face_down:
            at.press(Key.SHOW)
        else:
            self.pull()

    def _decide(self) -> None:
        at, rng, own = self._at, self._rng, self._at.table.blackjack
        assert own
        total = next((spot.total for spot in own.spots if spot.acting), None)
        extras = [_BLACKJACK_KEYS[move] for move in own.may if move in _BLACKJACK_KEYS]
        if extras and rng.random() < (0.6 if "split" in own.may and not own.blind else 0.15):
            at.press(rng.choice(extras))
        elif own.blind:
            at.press(rng.choice([Key.CHECK, Key.CHECK, Key.SHOW]))
        elif not own.may or (total or 0) < rng.randint(12, 17):
            self.pull()
        else:
            at.press(Key.CHECK)
