"""One seed's run of hands at one house, with all the slips that a tired dealer could make."""

import random
import traceback
from collections import Counter, deque
from contextlib import closing
from typing import NamedTuple

from benchmarks.bare_table import SHOE, BareTable, Crash, Fault, bare_table
from benchmarks.clumsy_dealer.accounting import Allowances, check_decisions
from benchmarks.clumsy_dealer.play import Play
from benchmarks.clumsy_dealer.way_out import DeadEnd, WayOut, keys
from benchmarks.led_hands import BOARD_AND_MUCK
from benchmarks.mixed_houses import MIXES, house_file, house_for
from tablectl.model.card import JOKER
from tablectl.model.keys import Key
from tablectl.rules.night import Night
from tablectl.rules.poker.games import GAMES
from tablectl.sim import host, key_sequences
from tablectl.sim.bench import packs_for

# Before each thing that the dealer means to do.
SLIP_CHANCE = 0.08
# After a slip: how often the way out is tried, and the night then put back as the slip left it.
PROBE_CHANCE = 0.25
# Between hands.
CORRECTION_CHANCE = 0.08
# Gestures with no new hand, after which the dealer gives the hand up.
_PATIENCE = 150
_KEYS = tuple(Key)


class Outcome(NamedTuple):
    tally: Counter[str]
    # Empty if there was no fault. A sitting stops at its first.
    fault: str = ""


def sit(house: str, seed: int, hands: int) -> Outcome:
    places = random.Random(seed).choice([BOARD_AND_MUCK, BOARD_AND_MUCK, SHOE])
    packs, text = packs_for(house_for(house, seed)), house_file(house, seed) if house in MIXES else ""
    with (
        bare_table(f"{house} {seed}", packs, places, house=text) as at,
        closing(at.box.runner.broadcasts),
    ):
        dealer = ClumsyDealer(at, house, seed)
        try:
            dealer.deal(hands)
        except Fault as fault:
            kind, said = fault.kind, str(fault)
        except Exception:
            kind, said = Crash.kind, traceback.format_exc()
        else:
            return Outcome(dealer.tally)
        return Outcome(dealer.tally + Counter([kind]), f"{kind}: {said}\nAfter: {' '.join(dealer.trail)}")


class ClumsyDealer:
    def __init__(self, at: BareTable, house: str, seed: int) -> None:
        rules = house_for(house, seed)
        self._at, self._house, self._title = at, house, rules.title
        self._broadcast = seed % 4 == 3
        self._rng = rng = random.Random(f"clumsy {house} {seed}")
        self._play, self._way_out = Play(at, rng), WayOut(at, rules, rng)
        self._counts = Counter[str]()
        self.trail = deque[str](maxlen=60)
        self._checked: Night | None = None
        self._supplied = ""
        self._allowances = Allowances()
        # Whether a slip, or a refusal, may have left a question open.
        self._lost = False
        at.after_each = self._check
        self._slips = {
            "wrong keys": (self._wrong_keys, 6),
            "wrong menus": (self._wander, 4),
            "undos": (self._undo, 4),
            "misdeals": (lambda: at.press(*keys("FIX 1 OK")), 1),
            "other repairs": (self._repair, 3),
            "stray scans": (self._stray_scan, 2),
            "cards on the wrong antenna": (self._wrong_antenna, 2),
            "long waits": (lambda: at.wait(rng.choice([31, 31, 120, 600])), 1),
        }

    @property
    def tally(self) -> Counter[str]:
        at = self._at
        inputs = {"keys": at.presses, "scans": at.scans, "missed scans": self._play.missed_scans}
        return self._counts + Counter(inputs)

    def deal(self, hands: int) -> None:
        at, rng = self._at, self._rng
        self._way_out.open_night()
        self._play.shuffle(list(at.tags))
        gestures = 0
        while self._counts["hands"] < hands or at.table.in_hand:
            gestures += 1
            if rng.random() < SLIP_CHANCE:
                self._slip()
            if rng.random() < 0.5 and self._way_out.overrule():
                self._counts["overrules"] += 1
            if self._lost or at.pad.error or at.pad.choices:
                self._way_out.close_questions()
                self._lost = False
            if gestures % _PATIENCE == 0:
                self._counts["hands given up"] += 1
                self._way_out.reach_the_next_hand()
            elif gestures > 20 * _PATIENCE:
                raise DeadEnd(f"No hand is ever finished: {at.table.prompt}")
            elif at.table.in_hand:
                self._play.step()
                self._counts["hands played to the end"] += not at.table.in_hand
            elif at.night.house.title != self._title:
                self._way_out.open_night()
            elif at.view.event.finished:
                self._counts["nights finished"] += 1
                self._way_out.open_night()
            elif rng.random() < CORRECTION_CHANCE:
                self._correct()
            elif not self._way_out.get_ready() and self._start_hand():
                gestures = 0

    def _start_hand(self) -> bool:
        """True only of a new hand: one that is dealt again after a misdeal has been counted."""
        at, rng = self._at, self._rng
        at.wait(rng.randint(20, 200))
        if self._broadcast and not at.box.runner.broadcasts.is_on(at.night.current):
            at.box.runner.broadcasts.start(at.night.current, 2)
        if rng.random() < 0.1:
            self._way_out.pick_tracking()
        view, call = at.view, None
        if view.event.features.ledger and not view.table.side_games and rng.random() < 0.1:
            at.press(*host.start_side_games(view))
            self._way_out.close_questions()
        if not view.table.blackjack and (calls := host.programme(view)):
            call = rng.choice(calls)
        cut = view.table.blackjack and (
            view.table.blackjack.shuffle_due or not view.table.blackjack.cards_left
        )
        by_the_deal = view.table.cards_lead and rng.random() < 0.3 and self._deal_first()
        if not by_the_deal and not self._way_out.deal(call):
            return False
        hand = at.night.table.state.hand
        if by_the_deal:
            self._counts["hands started by the deal"] += 1
        elif hand:
            self._play.shuffle([*GAMES[hand.game.name].deck, *[JOKER] * hand.game.joker])
        elif cut:
            self._play.shuffle(list(at.tags))
        if at.table.hand_number <= view.table.hand_number and not (at.table.blackjack and self._in_playoff()):
            return False
        self._counts.update(["hands", f"{self._house}: {hand.game.name if hand else 'blackjack'}"])
        self._counts["hands broadcast"] += self._broadcast
        return True

    def _deal_first(self) -> bool:
        at, game = self._at, self._at.table.next_game
        if game and not at.table.blackjack:
            self._play.shuffle(list(GAMES[game.name].deck))
            self._play.pull()
            for _ in range(at.table.scans_expected - at.table.scans_seen):
                self._play.pull()
        return at.table.in_hand

    def _in_playoff(self) -> bool:
        own = self._at.table.blackjack
        return bool(own and own.playoff)

    def _check(self, did: str) -> None:
        self.trail.append(did)
        night = self._at.session.night
        if night is not None and night is not self._checked:
            self._at.box.runner.broadcasts.follow()
            self._at.check_log("the broadcast")
            self._checked, supplied = night, self._at.table.supplied
            self._counts["times the box supplied an action"] += supplied not in ("", self._supplied)
            self._supplied = supplied
            check_decisions(night, self._at.view, self._allowances)

    def _slip(self) -> None:
        at, rng = self._at, self._rng
        [name] = rng.choices(list(self._slips), [weight for _, weight in self._slips.values()])
        self._counts[name] += 1
        self._slips[name][0]()
        if rng.random() < PROBE_CHANCE:
            with at.rewinding():
                self._way_out.reach_the_next_hand()
            self._counts["ways out found"] += 1
        elif at.table.in_hand and rng.random() < 0.3:
            # They have not noticed, and key the next action into whatever is open.
            self._play.step()
        self._lost = True

    def _wrong_keys(self) -> None:
        at, rng = self._at, self._rng
        for _ in range(rng.choice([1, 1, 2, 3])):
            self._press(rng.choice(_KEYS))
        if at.pad.choices:
            self._answer_blindly()

    def _wander(self) -> None:
        at, rng = self._at, self._rng
        if rng.random() < 0.5:
            at.press(*key_sequences.pick(rng.randint(1, at.table.seat_count)))
            self._press(rng.choice([Key.OK, *_KEYS[12:]]))
        else:
            at.press(*keys(rng.choice(["MENU", "MENU", "MENU FLOOR", "CLOCK", "FLOOR"])))
        self._answer_blindly()

    def _repair(self) -> None:
        self._at.press(Key.FIX)
        self._answer_blindly()

    def _correct(self) -> None:
        """Between hands, FIX opens the corrections."""
        at, rng = self._at, self._rng
        self._counts["corrections and tips tried"] += 1
        if at.view.event.ledger and rng.random() < 0.5:
            at.press(*key_sequences.pick(rng.randint(1, at.table.seat_count)), *keys("OK 6 2 OK"))
        else:
            self._repair()
        self._lost = True

    def _answer_blindly(self) -> None:
        at, rng = self._at, self._rng
        for _ in range(rng.randint(1, 9)):
            offered = [choice.key for choice in at.pad.choices]
            if not offered and not at.pad.typing:
                return
            self._press(rng.choice(offered if offered and rng.random() < 0.7 else _KEYS[:11] + _KEYS[-4:]))

    def _press(self, key: Key) -> None:
        # A night at another house would need another shoe, and would be counted under the wrong name.
        if key is Key.OK and self._at.pad.title.startswith("Close this night"):
            key = Key.CLR
        (self._at.hold if self._rng.random() < 0.1 else self._at.press)(key)

    def _undo(self) -> None:
        self._at.press(*[Key.UNDO] * self._rng.choice([1, 1, 1, 2, 3, 8]))

    def _wrong_antenna(self) -> None:
        """A live hand is swept into the muck, or any card passes over the muck or the board."""
        at, rng = self._at, self._rng
        if at.table.live and rng.random() < 0.5:
            self._play.muck(rng.choice(at.table.live))
            return
        place, card = rng.choice(["board", "muck"]), rng.choice(list(at.tags))
        at.read(place, card)
        if rng.random() < 0.8:
            at.read(place, card, gone=True)

    def _stray_scan(self) -> None:
        """A card from the stub, any card at all, or a tag that was never enrolled."""
        rng = self._rng
        self._at.scan(rng.choice([self._play.draw(), rng.choice(list(self._at.tags)), "stranger"]))
