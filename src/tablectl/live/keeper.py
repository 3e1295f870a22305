"""Keeps a live night: its time, its random draws, and the opening of the next. One thread uses it."""

import random
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime

from msgspec.structs import replace

from tablectl.commands import At, Command, ConfirmShowdowns, Desk, Force, SetTime, Track, TrackNewTables
from tablectl.formats.backup import Backup
from tablectl.houses.settings import House
from tablectl.live.session import Session

TICK_SECONDS = 5.0


class Keeper:
    def __init__(
        self,
        session: Session,
        clock: Callable[[], float],
        rng: random.Random,
        local_time: Callable[[], datetime | None] = lambda: None,
        *,
        has_table: bool = True,
    ) -> None:
        """`clock` is monotonic. `local_time` gives None while the computer's own time cannot be trusted."""
        self.session, self.rng = session, rng
        self._clock, self._local_time, self.has_table = clock, local_time, has_table
        self._saved_at = clock()
        # The reading of `clock` at which the night's own time was 0.
        self.zero = clock() - (session.night.now / 1000 if session.night else 0)
        if session.night:
            self._go_live()

    def open_house(self, house: House) -> None:
        """Begins a night, and puts away any before it. Raises `Refusal`."""
        self.session.open_house(house)
        self.zero = self._clock()
        if not self.has_table:
            self.session.submit(Track("clock"), counted=False)
        self._go_live()

    def restore(self, backup: Backup) -> None:
        """It comes back as after a power cut, with the clock paused. Raises `Refusal`."""
        self.session.restore(backup)
        self.zero = self._clock() - backup.night.now / 1000
        self._go_live()

    def submit(self, command: Command) -> str:
        """Returns the command as it is read back. Raises `Refusal`."""
        echo = self.session.submit(self._seeded(command))
        self._saved_at = self._clock()
        return echo

    def set_now(self, milliseconds: float) -> None:
        """The night's time, from elsewhere. If that is earlier, the night waits for it to catch up."""
        self.zero = self._clock() - milliseconds / 1000

    def keep_time(self, *, idle: bool) -> None:
        """Call it before each input, and about once a second while there is none."""
        session, now = self.session, self._clock()
        if session.night is None:
            return
        session.pass_time(int((now - self.zero) * 1000) - session.night.now)
        if idle and now - self._saved_at >= TICK_SECONDS - 0.5:
            self._saved_at = now
            self._learn_the_time()
            if session.night.floor.terms.clock.status == "running" or session.not_saving:
                session.save()

    def _go_live(self) -> None:
        session = self.session
        session.wake()
        assert session.night
        if session.night.joined:
            return
        if session.night.new_tables != "clock":
            session.submit(TrackNewTables("clock"), counted=False)
        # A missed scan and a stray one can cancel out, so a live table never pays on the scans alone.
        if self.has_table and not session.night.table.felt.confirm:
            session.submit(ConfirmShowdowns(True), counted=False)
        self._learn_the_time()

    def _learn_the_time(self) -> None:
        night = self.session.night
        if (
            night is None
            or night.joined
            or night.floor.terms.daytime.trusted
            or not (now := self._local_time())
        ):
            return
        # A preset's times were never meant for whatever hour it is tried at. A date shows that they are.
        if night.house.schedule.date or not night.house.schedule.start:
            self.session.submit(Desk(time_command(night.house, now)), counted=False)

    def _seeded(self, command: Command) -> Command:
        if isinstance(command, At | Desk | Force):
            return replace(command, command=self._seeded(command.command))
        return (
            replace(command, seed=self.rng.getrandbits(52)) if getattr(command, "seed", 1) == 0 else command
        )


def time_command(house: House, now: datetime) -> SetTime:
    days = None
    with suppress(ValueError):
        days = (now.date() - date.fromisoformat(house.schedule.date)).days
    return SetTime(((now.hour * 60 + now.minute) * 60 + now.second) * 1000, days)
