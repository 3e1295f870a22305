"""Makes a blind structure that ends a tournament in about the time available."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tablectl.model.amounts import LARGEST, say
from tablectl.model.houses.settings import Level
from tablectl.model.refusal import Refusal

# A tournament is about over once all its chips come to this many big blinds.
FINAL_BIG_BLINDS = 20
# For a night that runs late.
SPARE_LEVELS = 3
BREAK_MINUTES = 10
SHORTEST_SITTING, LONGEST_SITTING = 60, 120

_OPENING_BIG_BLINDS = 100
_GROWTH = 1.45
_LENGTHS = (5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60)
_ROUND = (10, 15, 20, 25, 30, 40, 50, 60, 80)


class Structure(NamedTuple):
    levels: tuple[Level, ...]
    # The level in which play should end, and the minutes from the start to that level's end.
    last_level: int
    minutes: int


def generate(players: int, stack: int, chips: Sequence[int], minutes: int) -> Structure:
    """`chips` are the values in the set. Count each expected re-buy as a player."""
    chips = sorted({*chips})
    if not 2 <= players <= 2000:
        raise Refusal("bad_players", "Give from 2 to 2,000 players.")
    if not 30 <= minutes <= 24 * 60:
        raise Refusal("bad_hours", "Give from half an hour to 24 hours.")
    if not chips or chips[0] <= 0:
        raise Refusal("bad_chips", "Give the value of each kind of chip, such as 25 100 500.")
    if not 20 * chips[0] <= stack <= LARGEST // 10**5:
        raise Refusal(
            "bad_stack", f"With these chips, give from {say(20 * chips[0])} to {say(LARGEST // 10**5)}."
        )

    ladder = _round_blinds(chips[0], players * stack * 100)
    first = _nearest(ladder, stack / _OPENING_BIG_BLINDS / 2)
    last = max(first + 1, _nearest(ladder, players * stack / FINAL_BIG_BLINDS / 2))
    wanted = math.log(ladder[last] / ladder[first], _GROWTH) + 1
    fitting = []
    for length in _LENGTHS:
        for count in range(2, min(last - first + 1, minutes // length) + 1):
            levels = _with_breaks(_small_blinds(ladder, first, last, count), length, chips)
            total = count * length + sum(level.break_minutes for level in levels[: count - 1])
            if total <= minutes:
                # Filling the time matters more than the ideal step between levels.
                cost = 4 * (1 - total / minutes) + abs(math.log(count / wanted))
                fitting.append((cost, Structure(levels, count, total)))
    return min(fitting, key=lambda each: each[0])[1]


def _round_blinds(chip: int, most: int) -> list[int]:
    # No round number can be paid in a chip such as 3, so there the count of chips is what is round.
    unit = 1 if 10**12 % chip == 0 else chip
    figures = {unit * each * 10**power // 10 for power in range(len(str(most))) for each in _ROUND}
    return sorted({each for each in figures if each % chip == 0} | {chip, 2 * chip, 3 * chip})


def _nearest(ladder: list[int], target: float) -> int:
    return min(range(len(ladder)), key=lambda at: abs(math.log(ladder[at] / target)))


def _small_blinds(ladder: list[int], first: int, last: int, count: int) -> list[int]:
    rungs = [first]
    for left in range(count - 1, 0, -1):
        now = ladder[rungs[-1]]
        ideal = _nearest(ladder, now * (ladder[last] / now) ** (1 / left))
        rungs.append(min(max(ideal, rungs[-1] + 1), last - left + 1))
    for _ in range(SPARE_LEVELS):
        rungs.append(max(rungs[-1] + 1, _nearest(ladder, ladder[rungs[-1]] * _GROWTH)))
    return [ladder[rung] for rung in rungs]


def _with_breaks(smalls: list[int], length: int, chips: list[int]) -> tuple[Level, ...]:
    # The smallest chip that each level, and all those after it, can do with.
    needed = [
        max(chip for chip in chips if all(small % chip == 0 for small in smalls[at:]))
        for at in range(len(smalls))
    ]
    levels, sat, in_play = [], 0, needed[0]
    for at, small in enumerate(smalls):
        sat += length
        rest = at + 1 < len(smalls) and (
            sat + length > LONGEST_SITTING or (sat >= SHORTEST_SITTING and needed[at + 1] > in_play)
        )
        levels.append(Level(minutes=length, small=small, big=2 * small, break_minutes=BREAK_MINUTES * rest))
        if rest:
            sat, in_play = 0, needed[at + 1]
    return tuple(levels)
