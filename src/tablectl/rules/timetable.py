"""The time of day, and the deadlines that hang on it (C1, C10)."""

import re
from typing import Literal

from msgspec import Struct

from tablectl.model.houses.settings import Schedule
from tablectl.rules.context import RuleContext

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
Deadline = Literal["sales close", "check-in opens", "check-in closes", "start", "curfew"]


class Daytime(Struct, frozen=True):
    """How long after the midnight that began the event's day the night was opened."""

    opened: int = 18 * HOUR
    # After a boot with no trusted time, deadlines only warn.
    trusted: bool = True
    # Each earlier `opened`, and until when it held, so that setting the time changes no earlier receipt.
    earlier: tuple[tuple[int, int], ...] = ()
    # Each change made after the night was put away: its time by the night's own, and its real date and time.
    afterwards: tuple[tuple[int, str], ...] = ()

    def say(self, at: int, known: int | None = None) -> str:
        """Empty if the box has yet to learn it. `known` is the time of day that was recorded then."""
        if self.afterwards and (when := dict(self.afterwards).get(at)):
            return when
        known = self.time_at(at) if known is None else known
        return "" if known is None else say_time(known)

    def time_at(self, at: int) -> int | None:
        """None for a time that the box has yet to learn."""
        opened = next((opened for opened, until in self.earlier if at <= until), None)
        return self.time_now(at) if opened is None else opened + at

    def time_now(self, now: int) -> int | None:
        return self.opened + now if self.trusted else None

    def changed(self, now: int, opened: int | None) -> "Daytime":
        """With None, the time is no longer known."""
        earlier = (*self.earlier, (self.opened, now)) if self.trusted and now else self.earlier
        return Daytime(
            self.opened if opened is None else opened, opened is not None, earlier, self.afterwards
        )


def set_time(daytime: Daytime, schedule: Schedule, now: int, time_of_day: int, days: int | None) -> Daytime:
    if days is None:
        # A night runs on past midnight for longer than anyone sets up before it.
        earliest = _time(schedule.start or "19:00") - 10 * HOUR
        return daytime.changed(now, earliest + (time_of_day - earliest) % DAY - now)
    return daytime.changed(now, days * DAY + time_of_day - now)


def deadline(schedule: Schedule, which: Deadline) -> int | None:
    """From the same midnight."""
    if not schedule.start:
        return None
    start = _time(schedule.start)
    if which == "start":
        return start
    if which == "curfew":
        return start + (_time(schedule.curfew) - start) % DAY if schedule.curfew else None
    before = {
        "sales close": schedule.sales_close_minutes,
        "check-in opens": schedule.check_in_opens_minutes,
        "check-in closes": schedule.check_in_closes_minutes,
    }[which]
    return start - before * MINUTE if before else None


def has_passed(daytime: Daytime, schedule: Schedule, which: Deadline, now: int) -> bool:
    at = deadline(schedule, which)
    return at is not None and daytime.opened + now >= at


def enforce(daytime: Daytime, which: Deadline, context: RuleContext, code: str, message: str) -> None:
    """`message` has a `{}` for the time. For `check-in opens` the fault is being early."""
    schedule = context.house.schedule
    at = deadline(schedule, which)
    if at is None or has_passed(daytime, schedule, which, context.now) == (which == "check-in opens"):
        return
    if daytime.trusted:
        context.disallow(code, message.format(say_time(at)))
    else:
        context.warnings.append(f"The time is not set, so check: {message.format(say_time(at))}")


def read_time(text: str) -> int | None:
    """HH:MM, in milliseconds after midnight."""
    return _time(text) if re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text) else None


def say_time(at: int) -> str:
    return "{:02}:{:02}".format(*divmod(at % DAY // MINUTE, 60))


def _time(text: str) -> int:
    hours, minutes = map(int, text.split(":"))
    return hours * HOUR + minutes * MINUTE
