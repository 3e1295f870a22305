"""One recorded hold'em hand with the cards leading, through antennas that may miss or add a reading."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from phevaluator import evaluate_cards

from benchmarks.bare_table import QuickTable
from tablectl.files.phh.history import History
from tablectl.model.card import DECK, Card
from tablectl.model.keys import Key
from tablectl.model.views import TableView
from tablectl.rules.poker.games import GAMES
from tablectl.rules.poker.proof import PAUSE
from tablectl.sim import key_sequences, led_round
from tablectl.sim.real_betting import Action, RealBetting, Stuck, Turn, stuck
from tablectl.ui.keypad.card_entry import is_keying_cards

_STREETS = [street.name for street in GAMES["holdem"].streets]
_MOST_REQUESTS = 4


class Street(NamedTuple):
    board: tuple[Card, ...]
    actions: list[Action]
    # Whether someone is all in by its end.
    all_in: bool


class RealHand(NamedTuple):
    """Player `pN` sits in seat N."""

    holes: dict[int, tuple[Card, ...]]
    streets: list[Street]
    # Those left at the end, in the order that they show or muck, and whether they show.
    shows: dict[int, bool]
    winners: set[int]


def real_hand(history: History) -> RealHand:
    """Raises `ValueError` unless it is hold'em with every card known, and equal stacks for a single pot."""
    actions = [action for _, action in history.actions if action]
    holes = {action.player: action.cards for action in actions if action.verb == "dh"}
    known = all(card in DECK for cards in holes.values() for card in cards)
    if history.game != "holdem" or len(set(history.stacks)) > 1 or len(holes) < 3 or not known:
        raise ValueError("This takes only hold'em hands of three or more, with known cards and one pot.")
    streets, live, shows = [Street((), [], False)], set(holes), {}
    bets, behind = dict(enumerate(history.blinds, 1)), (history.stacks[0] or 0) - max(history.antes)
    for each in actions:
        seat, top = each.player, max(bets.values())
        if each.verb == "db":
            streets.append(Street(each.cards, [], streets[-1].all_in))
            bets, behind = dict.fromkeys(bets, 0), behind - top
        elif each.verb in ("show", "muck"):
            shows[seat] = each.verb == "show"
        elif each.verb != "dh":
            turn = Turn(_STREETS[len(streets) - 1], seat, bets[seat], top > bets[seat])
            if each.verb == "f":
                live.remove(seat)
                streets[-1].actions.append(Action(turn, "fold"))
                continue
            bets[seat] = max(top, each.amount)
            passive = Action(turn, "call" if turn.owes else "check")
            streets[-1].actions.append(Action(turn, "bet", each.amount) if each.amount else passive)
            streets[-1] = streets[-1]._replace(all_in=bets[seat] >= behind)
    if len(live) == 1:
        return RealHand(holes, streets, {}, live)
    board = [card for street in streets for card in street.board]
    ranks = {seat: evaluate_cards(*holes[seat], *board) for seat in live if shows[seat]}
    return RealHand(holes, streets, shows, {seat for seat in ranks if ranks[seat] == min(ranks.values())})


@dataclass
class Outcome:
    presses: int = 0
    bad_scans: int = 0
    # The box would not pay until the dealer had looked at the felt.
    asked: bool = False
    # The screen had the wrong player to act, and the dealer used UNDO or took back a call.
    repaired: bool = False
    given_up: bool = False
    paid_wrongly: bool = False
    # Whoever was paid, the stacks are not those recorded.
    wrong_stacks: bool = False


class _PaidEarly(Exception):
    pass


class LedHand:
    """`noise` is the chance for each card at each antenna, shared equally between a miss and a stray."""

    def __init__(
        self,
        at: QuickTable,
        hand: RealHand,
        rng: random.Random,
        *,
        noise: float = 0,
        untidy: bool = False,
        proves: bool = False,
    ) -> None:
        self._at, self._hand, self._rng = at, hand, rng
        self._noise, self._untidy, self._proves = noise, untidy, proves
        self._holding, self._unmucked = set(hand.holes), set(hand.holes)
        self._betting, self._outcome = RealBetting(at, self._holding), Outcome()
        self._stub = list(DECK)
        dealt = {card for cards in (*hand.holes.values(), *(s.board for s in hand.streets)) for card in cards}
        self._burns = rng.sample([card for card in DECK if card not in dealt], len(hand.streets))
        self._mucks_burns = rng.random() < 0.5
        self._folded: list[int] = []

    def play(self) -> Outcome:
        at, outcome, before = self._at, self._outcome, self._at.presses
        try:
            for cards in zip(*self._hand.holes.values(), strict=True):
                self._pull(*cards)
            for number, street in enumerate(self._hand.streets):
                self._deal(street)
                self._bet(street, last=number == len(self._hand.streets) - 1)
            if self._hand.shows:
                self._show_down()
            else:
                self._muck(*self._folded, *self._swept())
                self._start()
                self._betting.end_hand()
            outcome.paid_wrongly = {award.seat for award in at.table.awards} != self._hand.winners
        except _PaidEarly:
            outcome.paid_wrongly = True
        except Stuck:
            outcome.given_up, outcome.paid_wrongly = at.table.in_hand, not at.table.in_hand
        outcome.presses, outcome.repaired = at.presses - before, self._betting.repairs > 0
        outcome.asked |= self._betting.questions > 0
        return outcome

    def _sometimes(self, chance: float) -> bool:
        return self._untidy and self._rng.random() < chance

    def _read(self, place: str, *cards: Card) -> None:
        """At the shoe a stray is from the stub, which the box cannot refuse. Elsewhere it is any card."""
        if place not in self._at.places:
            return
        rng, strays = self._rng, []
        for card in cards:
            luck, read = rng.random(), [card]
            self._outcome.bad_scans += luck < self._noise
            if luck < self._noise / 2:
                read = []
            elif luck < self._noise:
                strays.append(rng.choice(self._stub if place == "shoe" else DECK))
                read.insert(rng.randrange(2), strays[-1])
            for each in read:
                self._at.read(place, each)
        for stray in strays if place == "board" else ():
            self._at.read(place, stray, gone=True)

    def _pull(self, *cards: Card) -> None:
        for card in cards:
            self._stub.remove(card)
            self._read("shoe", card)

    def _deal(self, street: Street) -> None:
        if not street.board:
            return
        self._pull(burn := self._burns.pop())
        self._read("muck", *[burn] * self._mucks_burns)
        self._pull(*street.board)
        self._read("board", *street.board)
        if not self._betting.bets_are_keyed:
            self._key_through("bet")

    def _bet(self, street: Street, *, last: bool) -> None:
        for action in street.actions:
            if self._at.has_paid:
                raise _PaidEarly
            self._betting.actions.append(action)
            if action.move == "fold":
                self._holding.remove(action.turn.seat)
                self._folded.append(action.turn.seat)
                if action is not street.actions[-1] and not self._sometimes(led_round.MUCKS_LATE):
                    self._muck(*self._folded)
            elif action.move == "bet" and (last or street.all_in or not self._sometimes(led_round.KEYS_LATE)):
                self._key_through("bet")
        if last and not self._hand.shows:
            return
        self._muck(*self._folded)
        if "muck" not in self._at.places:
            self._key_through("fold", "call")
        elif street.actions and (last or street.all_in):
            self._key_through("call")

    def _muck(self, *seats: int) -> None:
        self._folded = []
        for seat in self._rng.sample(seats, len(seats)) if self._untidy else seats:
            self._unmucked.discard(seat)
            cards = self._hand.holes[seat]
            dragged = "board" in self._at.places and self._sometimes(led_round.DRAGS)
            self._read("board", *cards[:dragged])
            self._read("muck", *cards)
            if dragged:
                self._at.read("board", cards[0], gone=True)

    def _swept(self) -> set[int]:
        return self._hand.winners if self._sometimes(led_round.SWEEPS) else set()

    def _start(self) -> None:
        """A deal that is short of a scan has started nothing."""
        if not self._at.table.hand_number:
            self._at.press(Key.DEAL)

    def _key_through(self, *moves: str) -> None:
        if self._at.has_paid:
            raise _PaidEarly
        self._start()
        self._betting.key_through(*moves)

    def _show_down(self) -> None:
        at, hand = self._at, self._hand
        self._key_through("bet")
        self._betting.key_until(_can_show)
        if all(hand.shows.values()):
            at.hold(Key.SHOW)
        else:
            self._show_in_turn()
        if is_keying_cards(at.pad) or at.pad.choices:
            at.press(Key.UNDO)
        self._muck(*(self._unmucked - hand.winners), *self._swept())
        if at.table.phase == "confirm":
            self._prove() if self._proves else at.press(Key.OK)
        if at.table.in_hand:
            self._outcome.asked = True
            self._name_the_winner()

    def _show_in_turn(self) -> None:
        at = self._at
        for seat, shows in self._hand.shows.items():
            table = at.table
            due = table.to_show[:1] or (table.shows_first,)
            if not table.in_hand or at.pad.title or seat not in table.live:
                return
            if not shows:
                self._muck(seat)
                self._betting.key_until(lambda table: table.phase != "betting")
            at.press(*key_sequences.pick(seat) * (due != (seat,)), Key.SHOW if shows else Key.FOLD)
            at.press(*[Key.FOLD] * at.pad.title.startswith("When did"))

    def _prove(self) -> None:
        """Each hand that really wins, one after the other, and then whatever the screen asks for."""
        at, holes = self._at, self._hand.holes
        for seat in self._rng.sample(sorted(self._hand.winners), len(self._hand.winners)):
            self._read("shoe", *holes[seat])
        for _ in range(_MOST_REQUESTS):
            for seat in self._hand.shows:
                if f"just one of p{seat}'s" in at.table.prompt:
                    self._read("shoe", self._rng.choice(holes[seat]))
                elif f"If p{seat} wins" in at.table.prompt and seat in self._hand.winners:
                    self._read("shoe", *holes[seat])
        at.wait(PAUSE // 1000 + 1)

    def _name_the_winner(self) -> None:
        """Only now does the dealer compare the screen with the felt."""
        at, live = self._at, self._hand.shows.keys()
        if at.pad.choices:
            at.press(Key.UNDO)
        self._betting.bring_back()
        self._betting.key_until(lambda table: table.phase != "betting")
        for seat in set(at.table.live) - live:
            self._betting.had_folded(seat)
        if at.table.in_hand:
            at.press(Key.WIN, *map(key_sequences.seat, self._hand.winners), Key.OK)
            at.press(*[Key.OK] * at.pad.title.endswith("anyway?"))
        if at.table.in_hand:
            raise stuck(at.pad.error or at.table.prompt)


def _can_show(table: TableView) -> bool:
    return table.phase != "betting" or (table.street == _STREETS[-1] and not any(s.bet for s in table.seats))
