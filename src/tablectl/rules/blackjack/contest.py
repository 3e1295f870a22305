"""What one table is playing for: a qualifier or a final, and where it has got to (B10-B17)."""

from collections.abc import Collection, Mapping
from itertools import groupby
from typing import Literal

from msgspec import Struct, field

from tablectl.model.commands import Stage
from tablectl.model.houses.settings import Blackjack
from tablectl.model.players import PlayerId
from tablectl.rules.blackjack.hand import Hand

# A stack, and then what each playoff made of it. The greater is better.
Merit = tuple[int, ...]


class Playoff(Struct):
    # The seats in it, with the stacks that they go back to.
    stacks: dict[int, int]
    hands: int = 0


class StackRanking(Struct, omit_defaults=True):
    """A decision by stack sizes, which waits until any tie that matters has been played off."""

    # `out`: the lowest `count` go out. `advance`: all but the best `count` do. `places`: the final is over.
    kind: Literal["out", "advance", "places"]
    count: int
    merit: dict[int, Merit]


class Shoe(Struct, omit_defaults=True):
    dealt: int = 0
    tags: list[str] = []
    burn_due: bool = False


class Contest(Struct, omit_defaults=True):
    stage: Stage = "qualifier"
    # In play or just ended.
    hand: Hand | None = None
    # Hands completed, playoffs apart; and of those, how many had nobody waiting (B15).
    hands: int = 0
    hands_unqueued: int = 0
    button: int | None = None
    had_button: list[int] = []
    # In order, with their names.
    waiting: list[tuple[PlayerId, str]] = []
    stack_ranking: StackRanking | None = None
    playoff: Playoff | None = None
    # A hand that decides something was abandoned, and so the real stacks must say what it decided.
    awaits_count: bool = False
    finalists: list[PlayerId] = []
    anyone_out: bool = False
    over: bool = False
    # A final's survivors, best first, those who tie together.
    ranking: list[list[PlayerId]] = []
    shoe: Shoe = field(default_factory=Shoe)

    @property
    def names_waiting(self) -> tuple[str, ...]:
        return tuple(name for _, name in self.waiting)

    @property
    def undecided(self) -> bool:
        return self.stack_ranking is not None or self.awaits_count


def next_minimum(contest: Contest, rules: Blackjack) -> int:
    """The next hand's minimum bet. A playoff keeps that of the hand before it (B2, B15)."""
    if contest.playoff and contest.hand:
        return contest.hand.minimum
    return minimum_at(contest, rules, 1)


def minimum_at(contest: Contest, rules: Blackjack, hands_ahead: int) -> int:
    counted = contest.stage == "qualifier" and rules.minimums_count_from == "empty-list"
    number = 1 if contest.waiting else (contest.hands_unqueued if counted else contest.hands) + hands_ahead
    return [each.bet for each in rules.minimums if each.from_hand <= number][-1]


def next_button(contest: Contest, seats: Collection[int]) -> int:
    """The next occupied seat after the button, going round the table (B1)."""
    return min(seats, key=lambda seat: (seat <= (contest.button or 0), seat))


def from_button(seats: Collection[int], button: int) -> list[int]:
    return sorted(seats, key=lambda seat: (seat < button, seat))


def may_eliminate(contest: Contest, rules: Blackjack, players: int) -> int:
    """How many an elimination hand would put out."""
    if contest.stage == "qualifier":
        # However small the table, those who are waiting get their turn.
        spare = max(players + len(contest.waiting) - rules.advance, bool(contest.waiting))
        return max(0, min(rules.out_each_time, players - 1, spare))
    return int(players > rules.final_keeps)


def hands_to_elimination(contest: Contest, rules: Blackjack, seats: Collection[int]) -> int | None:
    """1 if it is the next hand, and None if there is none to come (B14, B17)."""
    if not may_eliminate(contest, rules, len(seats)):
        return None
    if contest.stage != "qualifier":
        ahead = [number for number in rules.final_eliminations if contest.hands < number <= rules.final_hands]
        return min(ahead) - contest.hands if ahead else None
    order = from_button(seats, next_button(contest, seats))
    return 1 + max((n for n, seat in enumerate(order, 1) if seat not in contest.had_button), default=0)


def decides(contest: Contest, rules: Blackjack, hand: Hand) -> bool:
    """Whether the stacks after it put someone out, or give the places."""
    last = contest.stage != "qualifier" and hand.number >= rules.final_hands
    return last or hand.in_playoff or hand.eliminates > 0


def ranked(merit: Mapping[int, Merit]) -> list[list[int]]:
    """Best first, those who tie together."""
    order = sorted(sorted(merit), key=merit.__getitem__, reverse=True)
    return [list(tied) for _, tied in groupby(order, merit.__getitem__)]


def tie_that_matters(stack_ranking: StackRanking) -> list[int]:
    """The first group of tied players who would not all get the same result (B12, B17)."""
    lines = {
        "out": [len(stack_ranking.merit) - stack_ranking.count],
        "advance": [stack_ranking.count],
        "places": range(1, stack_ranking.count + 1),
    }[stack_ranking.kind]
    above = 0
    for tied in ranked(stack_ranking.merit):
        if any(above < line < above + len(tied) for line in lines):
            return tied
        above += len(tied)
    return []
