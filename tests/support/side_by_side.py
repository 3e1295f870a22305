"""One generated hand of any PHH variant, stepped through our engine and PokerKit together.

Where PokerKit departs from the standard rules, the departure is recognised from PokerKit's state and the
actions so far, never from our engine's answer, and our engine is held to the rule instead.
"""

import random
from dataclasses import dataclass, field

from pokerkit import Automation, ChipsPushing, HandHistory, Mode, parse_action

from tablectl.files.phh.history import read_action, read_history
from tablectl.files.phh.replay import Replay
from tablectl.model.amounts import UNIT
from tablectl.model.card import DECK
from tablectl.rules.poker import limits

AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)
STUD = ("F7S", "F7S/8", "FR")
# With more, PokerKit deals from the muck when the deck runs out, which S23 never does.
MOST_PLAYERS = dict.fromkeys(STUD, 7) | dict.fromkeys(("N2L1D", "F2L3D", "FB"), 6)


@dataclass
class Result:
    differences: set = field(default_factory=set)
    # Whether every turn and the exact final stacks were compared.
    in_full: bool = False
    side_pots: int = 0


def table(rng, variant):
    players, big = rng.randint(2, MOST_PLAYERS.get(variant, 10)), rng.choice([2, 10, 100])
    blinds = [big // 2, big] + [0] * (players - 2)
    if players > 3 and variant[0] != "F" and rng.random() < 0.15:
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
    if variant in STUD:
        antes, forced = [ante] * players, {"bring_in": big // 2}
    else:
        forced = {"blinds_or_straddles": blinds}
    return {
        "variant": variant,
        "ante_trimming_status": trim,
        "antes": antes,
        **forced,
        **({"small_bet": big, "big_bet": 2 * big} if variant[0] == "F" else {"min_bet": big}),
        "starting_stacks": [rng.randint(1, depth * big) for depth in depths],
        "actions": [],
    }


class SideBySide:
    def __init__(self, seed, variant):
        self.rng = rng = random.Random(f"{variant} {seed}")
        self.fields = fields = table(rng, variant)
        self.result = Result()
        self.fixed, self.stud = variant[0] == "F", variant in STUD
        self.deck = [card for card in DECK if variant != "NS" or card[0] not in "2345"]
        rng.shuffle(self.deck)
        if rng.random() < 0.4:
            # Few ranks on top make for many ties, and for many lows.
            thin = rng.choice(["9TJQKA2", "A234578"])
            self.deck.sort(key=lambda card: card[0] in thin)
        self.wildness = rng.choice([0.03, 0.15, 0.4])
        self.replay = Replay(read_history(fields))
        self.ours = self.replay.hand
        _, *stakes, stacks, _ = fields.values()
        game = HandHistory.game_types[variant]
        self.theirs = game.create_state(AUTOMATIC, *stakes, stacks, len(stacks), mode=Mode.TOURNAMENT)
        self.blind = max(fields.get("blinds_or_straddles", [0]))
        self.pots = []
        self.new_street()

    def new_street(self):
        theirs = self.theirs
        self.size = theirs.street.min_completion_betting_or_raising_amount if theirs.street else 0
        blind = 0 if theirs.street_index else self.blind
        # The largest full bet or raise, how many there have been, and the bet that reopens each player.
        self.full_raise, self.full_bets, self.reopens = max(blind, self.size), int(blind > 0), {}

    def run(self):
        theirs = self.theirs
        if self.forced_bets_differ():
            return self.result
        while theirs.status:
            if theirs.actor_index is not None:
                if self.bring_in_is_short():
                    return self.result
                self.take_turn()
            elif theirs.showdown_index is not None:
                assert self.ours.to_act is None
                # Before PokerKit kills the losing hands, and merges the pots that they kept apart.
                self.pots = self.pots or list(theirs.pots)
                self.step(f"p{theirs.showdown_index + 1} sm -")
            elif (index := theirs.stand_patter_or_discarder_index) is not None:
                cards = list(map(repr, self.rng.sample(theirs.hole_cards[index], self.rng.randint(0, 4))))
                self.deck[:0] = cards
                self.step(f"p{index + 1} sd {''.join(cards)}")
            elif theirs.can_burn_card("??"):
                self.new_street()
                theirs.burn_card("??")
            elif (index := theirs.hole_dealee_index) is not None:
                self.step(f"d dh p{index + 1} {self.draw(len(theirs.hole_dealing_statuses[index]))}")
            else:
                self.step(f"d db {self.draw(theirs.board_dealing_count)}")
        self.compare_stacks()
        return self.result

    def draw(self, count):
        return "".join(self.deck.pop() for _ in range(count))

    def bring_in_is_short(self):
        theirs = self.theirs
        if theirs.can_post_bring_in() and theirs.stacks[theirs.actor_index] < self.fields["bring_in"]:
            self.result.differences.add("lowers the call to a short bring-in")  # S4
            return True
        return False

    def step(self, action):
        self.fields["actions"].append(action)
        parse_action(self.theirs, action)
        self.replay.take(read_action(action))

    def forced_bets_differ(self):
        """Whether the two engines differ before anybody acts."""
        fields, theirs = self.fields, self.theirs
        big = 0 if theirs.player_count == 2 else 1
        ante_only_from_big = fields["antes"][1] and not fields["antes"][0]
        if ante_only_from_big and fields["starting_stacks"][big] < fields["antes"][1] + self.size:
            self.result.differences.add("takes a big-blind ante before the blind")  # S5
        elif max(theirs.bets) < self.blind:
            self.result.differences.add("lowers the call to a short big blind")  # S4
        return bool(self.result.differences)

    def take_turn(self):
        theirs, ours = self.theirs, self.ours
        index, bringing_in = theirs.actor_index, theirs.can_post_bring_in()
        owed = self.fields["bring_in"] if bringing_in else theirs.checking_or_calling_amount
        opponents = [i for i in theirs.player_indices if i != index and theirs.statuses[i]]
        if not owed and not any(theirs.stacks[i] for i in opponents):
            self.result.differences.add("asks the last player with chips to act")  # S9
            assert ours.stage != "betting"
            self.step(f"p{index + 1} cc")
            return

        # In stud, the replay keys the up cards with the street's first action, and refuses it out of turn.
        assert ours.to_act == index + 1 or (self.stud and not self.reopens)
        player = ours.players[index]
        assert limits.to_call(ours, player) == owed * UNIT
        bet, chance = max(*theirs.bets, owed * bringing_in), self.rng.random()
        expected, playable = self.raise_range(index, opponents, bet)
        assert limits.raise_range(ours, player) == (expected and (expected[0] * UNIT, expected[1] * UNIT))

        if playable and chance < self.wildness + 0.15:
            least, most = expected
            modest = self.rng.choice([least, self.rng.randint(least, min(most, 2 * least))])
            total = most if chance < self.wildness else modest
            self.full_bets += total >= self.reopening(bet)
            self.full_raise, bet = max(self.full_raise, total - bet), total
            move = f"cbr {total}"
        else:
            move = "pb" if bringing_in else "f" if owed and chance > 0.7 else "cc"
        self.reopens[index] = self.reopening(bet)
        self.step(f"p{index + 1} {move}")

    def least_raise(self, bet):
        completing = self.stud and not self.theirs.street_index and bet < self.size
        return self.size if completing else bet + self.full_raise

    def reopening(self, bet):
        return min(self.least_raise(bet), bet + self.size // 2) if self.fixed else self.least_raise(bet)

    def raise_range(self, index, opponents, bet):
        """The range that we must offer, and whether PokerKit would take a raise from it too."""
        theirs, note = self.theirs, self.result.differences.add
        everything = theirs.stacks[index] + theirs.bets[index]
        least = theirs.min_completion_betting_or_raising_to_amount
        most = theirs.max_completion_betting_or_raising_to_amount
        reopened = bet >= self.reopens.get(index, 0)
        pot_limit = 2 * bet + theirs.total_pot_amount - theirs.bets[index]
        limit = {"F": 0, "P": pot_limit, "N": everything}[self.fields["variant"][0]]
        by_the_rule = (
            min(self.least_raise(bet), everything),
            min(max(limit, self.least_raise(bet)), everything),
        )

        if everything <= bet:
            return None, False
        if least is None:
            capped = self.fixed and self.full_bets == 5
            if capped or not reopened or not any(theirs.stacks[i] for i in opponents):
                return None, False
            if all(theirs.stacks[i] + theirs.bets[i] <= bet for i in opponents):
                note("offers no raise when no opponent could call more")  # S9 needs them all in
            elif self.fixed and theirs.completion_betting_or_raising_count == 4:
                note("caps a street at a bet and three raises, short ones included")  # S11
            else:
                assert self.fixed
                assert not all(theirs.stacks[i] for i in opponents)
                note("ignores the half-bet rule in limit")  # S8
            return by_the_rule, False
        if self.fields["variant"] == "FO/8" and self.full_bets == 5:
            note("plays fixed-limit Omaha hi-lo as pot limit")  # S11
            return None, False
        if not reopened:
            note("lets a limper or checker re-raise a short all-in")  # S8
            return None, False
        first_street = theirs.street_index == 0
        if first_street and self.full_raise == self.blind > self.size and least < by_the_rule[0]:
            note("allows a raise of less than the straddle")  # S7
            return (by_the_rule[0], max(most, by_the_rule[0])), most >= by_the_rule[0]
        if first_street and self.stud and bet < self.size < least:
            note("adds a whole bet to a short completion")  # S11
            return by_the_rule, False
        if self.fields["variant"] == "FO/8" and most > least:
            note("plays fixed-limit Omaha hi-lo as pot limit")  # S11
            most = least
        return (least, most), True

    def compare_stacks(self):
        theirs, result = self.theirs, self.result
        assert self.ours.stage == "paid"
        stacks = [player.stack / UNIT for player in self.ours.players]
        assert sum(stacks) == sum(self.fields["starting_stacks"])
        result.side_pots = max(0, sum(len(pot.player_indices) > 1 for pot in self.pots) - 1)
        if stacks == theirs.stacks:
            result.in_full = True
            return

        # All that may be left is how pots are divided. Share PokerKit's pots by S15 and S16.
        pushes = [each for each in theirs.operations if isinstance(each, ChipsPushing)]
        expected = [stack - sum(push.amounts[i] for push in pushes) for i, stack in enumerate(theirs.stacks)]
        for pot in self.pots:
            halves = [winners for kind in theirs.hand_type_indices if (winners := self.winners(pot, kind))]
            low = pot.amount // 2 if len(halves) == 2 else 0
            for winners, amount in zip(halves, (pot.amount - low, low), strict=False):
                each, odd = divmod(amount, len(winners))
                for place, i in enumerate(winners):
                    expected[i] += each + (place < odd)
        assert stacks == expected
        result.differences.add("merges tied pots, halves one with no low, or gives odd chips otherwise")

    def winners(self, pot, kind):
        """In the order that they get odd chips."""
        theirs = self.theirs
        hands = {i: hand for i in pot.player_indices if (hand := theirs.get_hand(i, 0, kind))}
        winners = [i for i, hand in hands.items() if hand == max(hands.values())]
        if self.stud:
            winners.sort(key=lambda i: -max(DECK.index(repr(card)) for card in theirs.hole_cards[i]))
        return winners
