"""The level clock (S24). It is an anchor that anyone can read at any time, so nothing has to tick it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablectl.model.blinds import Blinds
from tablectl.model.houses.settings import House, Level
from tablectl.model.views import BlindsView, ClockView
from tablectl.rules.timetable import MINUTE


class Clock(Struct, frozen=True):
    """Where the schedule stood at the time `at`."""

    status: Literal["waiting", "running", "paused"]
    level: int
    on_break: bool
    # Milliseconds. None while the last level holds.
    left: int | None
    at: int
    # Blinds set by hand, and the level that they stand in for.
    set_blinds: tuple[int, Blinds] | None = None
    # How long it has run, breaks apart. Absences are timed by this.
    played: int = 0


class Period(NamedTuple):
    level: int
    on_break: bool
    length: int


def new_clock(house: House) -> Clock:
    return Clock("waiting", 1, False, house.levels[0].minutes * MINUTE or None, 0)


def read(clock: Clock, levels: Sequence[Level], now: int) -> Clock:
    """The same clock, anchored at `now`."""
    if clock.status != "running":
        return replace(clock, at=now)
    passed = now - clock.at
    if clock.left is None:
        return replace(clock, at=now, played=clock.played + passed)
    if passed < clock.left and not clock.on_break:
        return replace(clock, at=now, played=clock.played + passed, left=clock.left - passed)
    played = clock.played + passed - _in_breaks(clock, levels, passed)
    return wind(replace(clock, at=now, played=played), levels, clock.left - passed)


def until_break_ends(clock: Clock, levels: Sequence[Level], number: int) -> int | None:
    """0 once the break of that number is over, and None if there is no such break."""
    breaks = [level for level, each in enumerate(levels, 1) if each.break_minutes]
    if not 0 < number <= len(breaks):
        return None
    last = breaks[number - 1]
    if clock.left is None or clock.level > last:
        return 0
    return clock.left + sum(period.length for period in _periods_after(clock, levels) if period.level <= last)


def _in_breaks(clock: Clock, levels: Sequence[Level], passed: int) -> int:
    assert clock.left is not None
    total, passed = min(passed, clock.left) * clock.on_break, passed - clock.left
    for period in _periods_after(clock, levels):
        if passed <= 0:
            break
        total += min(passed, period.length) * period.on_break
        passed -= period.length
    return total


def wind(clock: Clock, levels: Sequence[Level], left: int) -> Clock:
    """Set the time left, running on into later periods if there is none."""
    if left > 0:
        return replace(clock, left=left)
    for period in _periods_after(clock, levels):
        left += period.length
        if left > 0:
            return replace(clock, level=period.level, on_break=period.on_break, left=left)
    return replace(clock, level=len(levels), on_break=False, left=None)


def next_hand_level(clock: Clock, levels: Sequence[Level]) -> int:
    return min(clock.level + clock.on_break, len(levels))


def blinds(clock: Clock, house: House) -> Blinds:
    """What a hand would start with."""
    number = next_hand_level(clock, house.levels)
    if clock.set_blinds and clock.set_blinds[0] == number:
        return clock.set_blinds[1]
    return _level_blinds(house, number)


def starting_stack(house: House, clock: Clock, *, late: bool) -> int:
    """L11: a walk-in gives up a round of blinds."""
    if not late or house.entry.walk_in_gives_up == "nothing":
        return house.chips.stack
    due = blinds(clock, house)
    return max(house.chips.smallest, house.chips.stack - due.small - due.big)


def is_overdue(house: House, clock: Clock, away_since: int | None, *, reserved: bool) -> bool:
    """Whether a player has been away, or a kept seat empty, for too long (C9, D7, L11)."""
    if reserved and not house.absence.minutes:
        return clock.level > 1
    return away_since is not None and 0 < house.absence.minutes * MINUTE < clock.played - away_since


def time_is_up(clock: Clock, house: House) -> bool:
    """D3: a round ends with its clock, where a tournament's last level holds."""
    return house.features.rounds and clock.left is None and bool(house.levels[-1].minutes)


def until_rebuys_close(clock: Clock, house: House) -> int | None:
    """C4, D2. 0 once they have, and None if the clock does not close them."""
    rules = house.rebuys
    if not rules.chips:
        return None
    limits = [until_break_ends(clock, house.levels, rules.until_break)]
    if rules.not_in_last_minutes and house.levels[-1].minutes:
        left = (clock.left or 0) + sum(each.length for each in _periods_after(clock, house.levels))
        limits.append(0 if clock.left is None else max(0, left - rules.not_in_last_minutes * MINUTE))
    return min((limit for limit in limits if limit is not None), default=None)


def add_on_window(clock: Clock, house: House) -> Literal["ahead", "open", "closed"]:
    """T1: it is sold during one break."""
    breaks = [level for level, each in enumerate(house.levels, 1) if each.break_minutes]
    if not house.addon.chips:
        return "closed"
    now, sold = (clock.level, clock.on_break), (breaks[house.addon.at_break - 1], True)
    return "ahead" if now < sold else "open" if now == sold else "closed"


def clock_view(anchor: Clock, house: House, now: int) -> ClockView:
    clock = read(anchor, house.levels, now)
    level, following = house.levels[clock.level - 1], next_hand_level(clock, house.levels) + 1
    to_break, closing = _time_to_break(clock, house.levels), until_rebuys_close(clock, house)
    return ClockView(
        status=clock.status,
        level=clock.level,
        on_break=clock.on_break,
        seconds_left=(0 if time_is_up(clock, house) else None)
        if clock.left is None
        else _seconds(clock.left),
        rebuy_seconds=None if closing is None else _seconds(closing),
        add_on=add_on_window(clock, house),
        reentry_open=bool(house.entry.reentries) and not 0 < house.entry.closes_at_level <= clock.level,
        seconds=60 * (level.break_minutes if clock.on_break else level.minutes),
        blinds=blinds_view(blinds(clock, house)),
        next_blinds=blinds_view(_level_blinds(house, following)) if following <= len(house.levels) else None,
        seconds_to_break=None if to_break is None else _seconds(to_break),
    )


def blinds_view(of: Blinds) -> BlindsView:
    return BlindsView(small=of.small, big=of.big, ante=of.ante, big_blind_ante=of.big_blind_ante)


def _level_blinds(house: House, number: int) -> Blinds:
    level = house.levels[number - 1]
    return Blinds(level.small, level.big, level.ante, house.betting.ante_from == "big-blind")


def _periods_after(clock: Clock, levels: Sequence[Level]) -> Iterator[Period]:
    for number, level in enumerate(levels[clock.level - 1 :], clock.level):
        if number > clock.level:
            yield Period(number, False, level.minutes * MINUTE)
        if level.break_minutes and (number > clock.level or not clock.on_break):
            yield Period(number, True, level.break_minutes * MINUTE)


def _time_to_break(clock: Clock, levels: Sequence[Level]) -> int | None:
    if clock.left is None or clock.on_break:
        return None
    until = clock.left
    for period in _periods_after(clock, levels):
        if period.on_break:
            return until
        until += period.length
    return None


def _seconds(milliseconds: int) -> int:
    # Rounded up, so that a level shows its whole length for its first second and never shows 0:00.
    return -(-milliseconds // 1000)
