"""One generated no-limit hold'em hand, stepped through our engine and PokerKit together.

Where PokerKit departs from the standard rules, the departure is recognised from PokerKit's state and the
actions so far, never from our engine's answer, and our engine is held to the rule instead.
"""

import random
from dataclasses import dataclass, field

from pokerkit import Automation, ChipsPushing, Mode, NoLimitTexasHoldem, parse_action

from tablectl.amounts import UNIT
from tablectl.cards.card import DECK
from tablectl.formats.phh.history import read_action, read_history
from tablectl.formats.phh.replay import Replay
from tablectl.poker import limits

AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)
# Few ranks make for many ties.
THIN_DECK = [card for card in DECK if card[0] in "9TJQKA2"]


@dataclass
class Result:
    differences: set = field(default_factory=set)
    # Whether every turn and the exact final stacks were compared.
    in_full: bool = False
    side_pots: int = 0


def table(rng):
    players, big = rng.randint(2, 10), rng.choice([2, 10, 100])
    blinds = [big // 2, big] + [0] * (players - 2)
    if players > 3 and rng.random() < 0.15:
        blinds[2] = 2 * big
    ante = rng.randint(1, big)
    antes, trim = rng.choice(
        [
            ([0] * players, True),
            ([ante] * players, True),
            ([ante] * players, False),
            ([0, big] + [0] * (players - 2), False),
        ]
    )
    depths = rng.choices([2, 8, 30, 100], weights=[1, 3, 4, 4], k=players)
    return {
        "variant": "NT",
        "ante_trimming_status": trim,
        "antes": antes,
        "blinds_or_straddles": blinds,
        "min_bet": big,
        "starting_stacks": [rng.randint(1, depth * big) for depth in depths],
        "actions": [],
    }


class SideBySide:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.fields = fields = table(rng)
        self.result = Result()
        self.deck = rng.sample(THIN_DECK if rng.random() < 0.25 else DECK, 25)
        self.wildness = rng.choice([0.03, 0.15, 0.4])
        self.replay = Replay(read_history(fields))
        self.ours = self.replay.hand
        self.theirs = NoLimitTexasHoldem.create_state(
            AUTOMATIC,
            fields["ante_trimming_status"],
            fields["antes"],
            fields["blinds_or_straddles"],
            fields["min_bet"],
            fields["starting_stacks"],
            len(fields["starting_stacks"]),
            mode=Mode.TOURNAMENT,
        )
        # This street's largest full bet or raise, and the least raise just after each player acted.
        self.full_raise = max(fields["blinds_or_straddles"])
        self.least_after = {}
        self.pots = []

    def run(self):
        theirs = self.theirs
        if self.forced_bets_differ():
            return self.result
        for index in theirs.player_indices:
            self.step(f"d dh p{index + 1} {self.draw(2)}")
        while theirs.status:
            if theirs.actor_index is not None:
                self.take_turn()
            elif theirs.showdown_index is not None:
                assert self.ours.to_act is None
                # Before PokerKit kills the losing hands, and merges the pots that they kept apart.
                self.pots = self.pots or list(theirs.pots)
                self.step(f"p{theirs.showdown_index + 1} sm -")
            else:
                theirs.burn_card("??")
                self.full_raise, self.least_after = self.fields["min_bet"], {}
                self.step(f"d db {self.draw(theirs.board_dealing_count)}")
        self.compare_stacks()
        return self.result

    def draw(self, count):
        return "".join(self.deck.pop() for _ in range(count))

    def step(self, action):
        self.fields["actions"].append(action)
        parse_action(self.theirs, action)
        self.replay.take(read_action(action))

    def forced_bets_differ(self):
        """Hands that part ways before anybody acts."""
        fields, theirs = self.fields, self.theirs
        big = 0 if theirs.player_count == 2 else 1
        ante_only_from_big = fields["antes"][1] and not fields["antes"][0]
        if ante_only_from_big and fields["starting_stacks"][big] < fields["antes"][1] + fields["min_bet"]:
            self.result.differences.add("takes a big-blind ante before the blind")  # S5
        elif max(theirs.bets) < max(fields["blinds_or_straddles"]):
            self.result.differences.add("lowers the call to a short big blind")  # S4
        return bool(self.result.differences)

    def take_turn(self):
        theirs, ours = self.theirs, self.ours
        index, owed = theirs.actor_index, theirs.checking_or_calling_amount
        opponents = [i for i in theirs.player_indices if i != index and theirs.statuses[i]]
        if not owed and not any(theirs.stacks[i] for i in opponents):
            self.result.differences.add("asks the last player with chips to act")  # S9
            assert ours.to_act is None
            self.step(f"p{index + 1} cc")
            return

        assert ours.to_act == index + 1
        player = ours.players[index]
        assert limits.to_call(ours, player) == owed * UNIT
        expected, playable = self.raise_range(index, opponents)
        assert limits.raise_range(ours, player) == (expected and (expected[0] * UNIT, expected[1] * UNIT))

        bet, chance = max(theirs.bets), self.rng.random()
        if playable and chance < self.wildness + 0.15:
            least, most = expected
            modest = self.rng.choice([least, self.rng.randint(least, min(most, 2 * least))])
            total = most if chance < self.wildness else modest
            self.full_raise, bet = max(self.full_raise, total - bet), total
            move = f"cbr {total}"
        else:
            move = "f" if owed and chance > 0.7 else "cc"
        self.least_after[index] = bet + self.full_raise
        self.step(f"p{index + 1} {move}")

    def raise_range(self, index, opponents):
        """The range that we must offer, and whether PokerKit would take a raise from it too."""
        theirs, note = self.theirs, self.result.differences.add
        bet, everything = max(theirs.bets), theirs.stacks[index] + theirs.bets[index]
        least = theirs.min_completion_betting_or_raising_to_amount
        reopened = bet >= self.least_after.get(index, 0)
        by_the_rule = min(bet + self.full_raise, everything), everything

        if least is None:
            if everything <= bet or not reopened or not any(theirs.stacks[i] for i in opponents):
                return None, False
            if all(theirs.stacks[i] + theirs.bets[i] <= bet for i in opponents):
                note("offers no raise when no opponent could call more")  # S9 needs them all in
                return by_the_rule, False
            return None, False
        if not reopened:
            note("lets a limper or checker re-raise a short all-in")  # S8
            return None, False
        straddle = max(self.fields["blinds_or_straddles"])
        straddled = theirs.street_index == 0 and self.full_raise == straddle > self.fields["min_bet"]
        if straddled and least < by_the_rule[0]:
            note("allows a raise of less than the straddle")  # S7
            return by_the_rule, True
        return (least, theirs.max_completion_betting_or_raising_to_amount), True

    def compare_stacks(self):
        theirs, result = self.theirs, self.result
        assert self.ours.stage == "paid"
        stacks = [player.stack / UNIT for player in self.ours.players]
        assert sum(stacks) == sum(self.fields["starting_stacks"])
        result.side_pots = max(0, sum(len(pot.player_indices) > 1 for pot in self.pots) - 1)
        if stacks == theirs.stacks:
            result.in_full = True
            return

        # All that may be left is who has the odd chips of tied pots. Share PokerKit's pots by S15 and S16.
        pushes = [each for each in theirs.operations if isinstance(each, ChipsPushing)]
        expected = [stack - sum(push.amounts[i] for push in pushes) for i, stack in enumerate(theirs.stacks)]
        for pot in self.pots:
            hands = {i: theirs.get_hand(i, 0, 0) for i in pot.player_indices if theirs.statuses[i]}
            winners = [i for i, hand in hands.items() if hand == max(hands.values())]
            each, odd = divmod(pot.amount, len(winners))
            for place, i in enumerate(winners):
                expected[i] += each + (place < odd)
        assert stacks == expected
        result.differences.add("merges tied pots, or gives all odd chips to one winner")
