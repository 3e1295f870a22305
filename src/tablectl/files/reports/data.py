"""All that a report is made from. None of it is a hidden card."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from msgspec import Struct

from tablectl.files.hands import ended_hands
from tablectl.files.season import Season
from tablectl.model.desk_views import DeskView
from tablectl.model.events import HandRecorded, Ruling, Undone
from tablectl.model.records import HandRecord
from tablectl.model.views import EventView
from tablectl.rules import timetable
from tablectl.rules.link.messages import LedgerLine, Retraction
from tablectl.rules.night import Night, desk_view, public_view

Kept = LedgerLine | Retraction | Ruling | Undone | HandRecorded


class Logged(Struct, frozen=True, array_like=True):
    """An event from the journal, and the night's time when it happened."""

    at: int
    event: Kept


class ReportData:
    def __init__(
        self,
        night: Night,
        date: str,
        log: Callable[[], Sequence[Logged]] = tuple,
        season: Callable[[], Season] = Season,
    ) -> None:
        """The log and the season take reading, so only the reports that need them ask."""
        self._night, self.house = night, night.house
        self.date, self.log, self.season = date, cache(log), season

    @cached_property
    def event(self) -> EventView:
        return public_view(self._night).event

    @cached_property
    def desk(self) -> DeskView:
        return desk_view(self._night)

    @cached_property
    def hands(self) -> list[HandRecord]:
        events = (each.event for each in self.log())
        return ended_hands(self._night, (each.record for each in events if isinstance(each, HandRecorded)))

    def name(self, line: LedgerLine) -> str:
        """As it has since been corrected."""
        floor = self._night.floor
        return floor.name(line.player) if line.player and line.player in floor.roster else line.name

    def time(self, at: int) -> str:
        """While the box does not know the time of day, how long after the night was opened."""
        said = self._night.floor.directives.daytime.say(at)
        return said or "{}h{:02}".format(*divmod(at // timetable.MINUTE, 60))
