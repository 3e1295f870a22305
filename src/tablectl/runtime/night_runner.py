"""Keeps a live night: its time, its random draws, and the opening of the next. One thread uses it."""

import random
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from tablectl.model.commands import (
    At,
    Careful,
    Command,
    ConfirmShowdowns,
    Desk,
    DropBox,
    Force,
    SetTime,
    Together,
    Track,
    TrackNewTables,
)
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.timetable import DAY, MINUTE
from tablectl.runtime.broadcast.tables import Broadcasts
from tablectl.runtime.club import Club
from tablectl.runtime.session import Session
from tablectl.storage import nights, seasons
from tablectl.storage.backup import Backup
from tablectl.storage.saved_events import SavedEvents

TICK_SECONDS = 5.0
# The computer's time has been changed if it moves this far against the monotonic clock between two looks.
_STEP = timedelta(seconds=2)
# A time that was keyed in to the minute is the computer's own if it is this near.
_AGREEMENT = 2 * MINUTE


class NightRunner:
    def __init__(
        self,
        session: Session,
        clock: Callable[[], float],
        rng: random.Random,
        local_time: Callable[[], datetime | None] = lambda: None,
        *,
        has_table: bool = True,
        has_reader: bool = True,
    ) -> None:
        """`clock` is monotonic. `local_time` gives None while the computer's own time cannot be trusted."""
        self.session, self.rng = session, rng
        self._clock, self._local_time, self.has_table = clock, local_time, has_table
        self.has_reader, self.saved_events = has_reader, SavedEvents(session.data)
        self.club = Club(session.data)
        self.broadcasts = Broadcasts(session, clock)
        self._saved_at = self._looked_at = clock()
        # The computer's time when `clock` read 0, as of the last look.
        self._epoch: datetime | None = None
        # The reading of `clock` at which the night's own time was 0.
        self.zero = clock() - (session.night.now / 1000 if session.night else 0)
        if session.night:
            self._go_live()
        with suppress(Refusal):
            self.saved_events.gather(self._own_house(), session.journal_id)
        if session.data and not (session.data / seasons.NAME).exists():
            self._file_in_seasons()

    def open_house(self, house: House) -> None:
        """Begins a night, and puts away any before it. Raises `Refusal`."""
        self.session.open_house(house)
        self.zero = self._clock()
        if not (self.has_table and self.has_reader):
            self.session.submit(Track("bets" if self.has_table else "clock"), counted=False)
        self._go_live()
        self.keep_event()

    def keep_event(self) -> None:
        """Saves tonight's rules if they are the organiser's own. A failing disk must not stop the night."""
        if house := self._own_house():
            with suppress(Refusal):
                self.saved_events.keep(house, self.session.journal_id)

    def restore(self, backup: Backup) -> None:
        """It comes back as after a power cut, with the clock paused. Raises `Refusal`."""
        self.session.restore(backup)
        assert self.session.night
        self.zero = self._clock() - self.session.night.now / 1000
        self._go_live()
        self.keep_event()

    def resume(self) -> None:
        """The night on the stick comes back as after a power cut. Raises `SetupError`."""
        self.session.resume()
        self._file_in_seasons()
        assert self.session.night
        self.zero = self._clock() - self.session.night.now / 1000
        self._go_live()
        self.keep_event()

    def submit(self, command: Command) -> str:
        """Returns the command as it is read back. Raises `Refusal`."""
        echo = self.session.submit(self._seeded(command))
        if isinstance(command, DropBox):
            self._confirm_showdowns()
        # A busy table must not put off the next try for ever.
        if not self.session.not_saving:
            self._saved_at = self._clock()
        return echo

    def set_now(self, milliseconds: float) -> None:
        """The night's time, from elsewhere. If that is earlier, the night waits for it to catch up."""
        self.zero = self._clock() - milliseconds / 1000

    def say(self, message: str, seconds: float) -> None:
        """Puts the director's message on the wall."""
        self.club.say(message, self._clock() + seconds)
        self.refresh_look()

    def refresh_look(self) -> None:
        night = self.session.night
        self.club.refresh(self._clock(), joined=bool(night and night.joined))

    def keep_time(self, *, idle: bool) -> None:
        """Call it before each input, and about once a second while there is none."""
        session, now = self.session, self._clock()
        if session.night:
            session.pass_time(int((now - self.zero) * 1000) - session.night.now)
        if idle:
            self.refresh_look()
        # Before an input too: the first key after a sleep must not be judged by the time of falling asleep.
        if not idle or now - self._looked_at >= TICK_SECONDS - 0.5:
            self._learn_the_time()
        if idle and now - self._saved_at >= TICK_SECONDS - 0.5:
            self._saved_at = now
            if session.not_saving or (
                session.night and session.night.floor.directives.clock.status == "running"
            ):
                session.save()

    def _file_in_seasons(self) -> None:
        """Before anyone can change a title by which a night from version 1 is known."""
        if self.session.data:
            with suppress(SetupError):
                tonight = self.session.documents()
                nights.file_in_seasons(self.session.data, tonight.nights() if tonight else None)

    def _own_house(self) -> House | None:
        """In a room, the event is the floor's."""
        night = self.session.night
        return night.house if night and not night.joined else None

    def _go_live(self) -> None:
        session = self.session
        session.pause_after_restart()
        assert session.night
        if session.night.joined:
            return
        if session.night.new_tables != "clock":
            session.submit(TrackNewTables("clock"), counted=False)
        self._confirm_showdowns()
        self._learn_the_time()

    def _confirm_showdowns(self) -> None:
        """A missed scan and a stray one can cancel out, so a live table never pays on the scans alone."""
        night = self.session.night
        # In a night that came from a room's floor, this table may still belong to another box.
        if night and self.has_table and night.current not in night.boxes and not night.table.state.confirm:
            self.session.submit(ConfirmShowdowns(True), counted=False)

    def _learn_the_time(self) -> None:
        """When it is not known, and when it steps: a correction, daylight saving, or waking from sleep."""
        night, now, self._looked_at = self.session.night, self._local_time(), self._clock()
        if now is None:
            return
        before, self._epoch = self._epoch, now - timedelta(seconds=self._looked_at)
        if night is None or night.joined:
            return
        daytime, step = night.floor.directives.daytime, self._epoch - (before or self._epoch)
        if daytime.trusted and abs(step) < _STEP:
            return
        command = time_command(night.house, now)
        # A preset's times were never meant for whatever hour it is tried at. A date shows that they are.
        wanted = bool(night.house.schedule.date or not night.house.schedule.start)
        if daytime.trusted:
            apart = (command.milliseconds - step.total_seconds() * 1000 - daytime.opened - night.now) % DAY
            wanted = wanted or min(apart, DAY - apart) < _AGREEMENT
        if wanted:
            self.session.submit(Desk(command), counted=False)

    def _seeded(self, command: Command) -> Command:
        if isinstance(command, At | Careful | Desk | Force):
            return replace(command, command=self._seeded(command.command))
        if isinstance(command, Together):
            return Together(tuple(map(self._seeded, command.commands)))
        return (
            replace(command, seed=self.rng.getrandbits(52)) if getattr(command, "seed", 1) == 0 else command
        )


def time_command(house: House, now: datetime) -> SetTime:
    days = None
    with suppress(ValueError):
        days = (now.date() - date.fromisoformat(house.schedule.date)).days
    return SetTime(((now.hour * 60 + now.minute) * 60 + now.second) * 1000, days)
