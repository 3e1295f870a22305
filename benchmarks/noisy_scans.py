"""Whether a shoe that misses cards, and reads others that were not dealt, can get the wrong player paid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from phevaluator import evaluate_cards

from benchmarks.figures import Figure
from tablectl.model.keys import Key
from tablectl.model.views import PublicView
from tablectl.runtime.session import Session
from tablectl.sim.corrections import asks_for_cards
from tablectl.sim.felt import Felt
from tablectl.ui.screens.scene import Scene
from tests.support.sim.counting_dealer import CountingDealer, misplaced
from tests.support.sim.noisy_seat import NoisySeat

SEED, HANDS, PLAYERS, NOISE = 1, 1000, 8, 0.02
# A whole tournament is mostly short-handed, with few cards to misread.
HANDS_A_NIGHT = 40


@dataclass
class Hand:
    scans: int = 0
    faults: int = 0
    showdown: bool = False
    noticed: bool = False
    wrong_card_shown: bool = False
    ok_refused: bool = False
    paid_wrongly: bool = False


def measure() -> list[Figure]:
    hands = play(HANDS)
    spoilt = [hand for hand in hands if hand.faults]

    def tally(what: str, among: list[Hand], field: str, at_most: int | None = None) -> Figure:
        return Figure(what, sum(getattr(hand, field) for hand in among), "", at_most)

    return [
        tally(f"cards pulled in {len(hands):,} hands", hands, "scans"),
        tally("scans dropped or stray", hands, "faults"),
        Figure("hands with such a scan", len(spoilt), ""),
        tally("  that reached a showdown", spoilt, "showdown"),
        tally("  in which the box noticed", spoilt, "noticed"),
        tally("hands with a false alarm", [hand for hand in hands if not hand.faults], "noticed", 0),
        tally("hands with a wrong card displayed", hands, "wrong_card_shown"),
        tally("  that the box never noticed", [h for h in hands if not h.noticed], "wrong_card_shown"),
        tally("hands in which the dealer refused OK", hands, "ok_refused"),
        tally("hands that paid the wrong player", hands, "paid_wrongly", 0),
    ]


def play(hands: int, seed: int = SEED, noise: float = NOISE, *, careful: bool = True) -> list[Hand]:
    """As many tournaments as it takes, each with the next seed."""
    played: list[Hand] = []
    seeds = count(seed)
    while len(played) < hands:
        with Session() as session, WatchedSeat(session, next(seeds), noise, careful) as seat:
            seat.dealer.set_up(PLAYERS)
            end = min(hands, len(played) + HANDS_A_NIGHT)
            while len(played) < end and not seat.view.event.finished:
                played.append(seat.play_hand())
    return played


class WatchedSeat(NoisySeat):
    """Compares every scene with the real cards, without telling the dealer."""

    def __init__(self, session: Session, seed: int, noise: float, careful: bool) -> None:
        super().__init__(session, "standard", seed, self._watch, noise)
        self.dealer = CountingDealer(self, seed, careful=careful)
        self._hand = Hand()
        self._counted = 0

    def play_hand(self) -> Hand:
        self._hand = hand = Hand()
        stacks = {player.seat: player.stack for player in self.table.seats if player.stack}
        pulls, faults, refused = self.pulls, self.dropped + self.strays, self.dealer.refused_oks
        self.dealer.start_hand()
        self.dealer.finish_hand()
        hand.scans, hand.faults = self.pulls - pulls, self.dropped + self.strays - faults
        hand.showdown = len(self.dealer.felt.hands) > 1
        hand.ok_refused = self.dealer.refused_oks > refused
        hand.paid_wrongly = not paid_rightly(self.dealer.felt, stacks, self.view)
        return hand

    def press(self, *keys: Key) -> None:
        # In the middle of a deal the count is always short, so it is read when the dealer turns to the keys.
        if self._counted != self.pulls:
            self._counted = self.pulls
            dealt = len(self.dealer.felt.board) == self.table.board_due
            self._hand.noticed |= dealt and self.table.scans_seen != self.table.scans_expected
        super().press(*keys)
        self._hand.noticed |= keys[-1] is Key.SHOW and asks_for_cards(self)

    def _watch(self, scene: Scene, seconds: float) -> None:
        self._hand.noticed |= self.table.in_doubt or (self._counted != self.pulls and bool(scene.pad.error))
        self._hand.wrong_card_shown |= misplaced(self.table, self.dealer.felt)


def paid_rightly(felt: Felt, stacks_before: dict[int, int], view: PublicView) -> bool:
    """By phevaluator on the real cards, with the side pots worked out afresh from what each player put in."""
    players = [player for player in view.table.seats if player.seat in stacks_before]
    put_in = {player.seat: stacks_before[player.seat] - player.stack + player.won for player in players}
    owed: Counter[int] = Counter()
    odd_chips: Counter[int] = Counter()
    for amount, seats in _pots(put_in, list(felt.hands)):
        if len(seats) > 1:
            ranks = {seat: evaluate_cards(*felt.hands[seat], *felt.board) for seat in seats}
            seats = [seat for seat in seats if ranks[seat] == min(ranks.values())]
        for seat in seats:
            owed[seat] += Fraction(amount, len(seats))
            odd_chips[seat] += view.event.smallest_chip * (len(seats) > 1)
    return all(abs(player.won - owed[player.seat]) <= odd_chips[player.seat] for player in players)


def _pots(put_in: dict[int, int], live: list[int]) -> Iterator[tuple[int, list[int]]]:
    floor = 0
    for level in sorted({put_in[seat] for seat in live}):
        amount = sum(min(chips, level) - min(chips, floor) for chips in put_in.values())
        yield amount, [seat for seat in live if put_in[seat] >= level]
        floor = level
