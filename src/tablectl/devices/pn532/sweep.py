"""Looks for tags through a PN532, however it is attached.

The conversation is a generator that yields whenever it must wait, so it reads in order and never sleeps.
"""

from abc import abstractmethod
from collections.abc import Generator
from typing import TypeVar

from tablectl.devices.arrivals import Arrivals
from tablectl.devices.driver import NEVER, Driver, Wiring
from tablectl.devices.pn532 import commands
from tablectl.files.table_settings import OneAntenna

# Between looks. It trades the quickest card that is caught against the processor's time.
REST_SECONDS = 0.02
# For tags to start up once the field is on.
POWER_SECONDS = 0.005
REPLY_SECONDS = 0.15
# Without a whole sweep for this long, the dealer is told.
SILENT_SECONDS = 1.0
MOST_TAGS = 8

T = TypeVar("T")
# Yields when to go on, at the latest.
Steps = Generator[float, None, T]


class NoAnswer(Exception):
    """The reply never came, or made no sense."""


class ChipReader(Driver):
    def __init__(self, settings: OneAntenna, wiring: Wiring, when_silent: str) -> None:
        self._arrivals = Arrivals(settings.name, 1, settings.gone_after, wiring.post)
        self._when_silent = when_silent
        self._now = -NEVER
        self._worked_at = -NEVER
        self._present: list[str] = []
        self._steps = self._run()

    def poll(self, now: float) -> float:
        self._now = now
        return next(self._steps)

    @abstractmethod
    def _wake(self) -> Steps[None]:
        """Bring the chip, from any state, to where it takes commands."""

    @abstractmethod
    def _ask(self, command: bytes) -> Steps[bytes]:
        """The chip's reply to this command, or `NoAnswer`."""

    def _run(self) -> Steps[None]:
        self._worked_at = self._now
        while True:
            try:
                yield from self._wake()
                yield from self._ask(commands.THREE_TRIES)
                yield from self._ask(commands.NO_SESSIONS)
                yield from self._cycle_field()
                while True:
                    yield from self._sweep()
                    self.problem, self._worked_at = None, self._now
                    yield from self._cycle_field() if self._present else self._pause(REST_SECONDS)
            except NoAnswer:
                # Not a SetupError: the port would reopen at once, and a dead reader would seem to work.
                if self._now - self._worked_at >= SILENT_SECONDS:
                    self.problem = self._when_silent
                yield from self._pause(REST_SECONDS)

    def _sweep(self) -> Steps[None]:
        """Lists every tag in the field. Each one found is halted, so that the next can answer."""
        found: list[str] = []
        while len(found) < MOST_TAGS and (uids := (yield from self._list(commands.LIST_ONE))):
            if uids[0] in found:
                # A tag that will not halt would hide the one lying with it.
                found += yield from self._list(commands.LIST_TWO)
                break
            found += uids
            yield from self._ask(commands.DESELECT)
        self._present = list(dict.fromkeys(found))
        self._arrivals.swept(self._present, self._now)

    def _list(self, command: bytes) -> Steps[list[str]]:
        uids = commands.listed((yield from self._ask(command)))
        if uids is None:
            raise NoAnswer
        # Report a new tag at once: the rest of the sweep takes time, and may fail after it has gone.
        if new := [uid for uid in uids if uid not in self._present]:
            self._present = [*self._present[-MOST_TAGS:], *new]
            self._arrivals.swept(self._present, self._now)
        return uids

    def _cycle_field(self) -> Steps[None]:
        """Switches the field off and on, since a halted tag answers again only after losing power."""
        yield from self._ask(commands.FIELD_OFF)
        yield from self._pause(REST_SECONDS - POWER_SECONDS)
        yield from self._ask(commands.FIELD_ON)
        yield from self._pause(POWER_SECONDS)

    def _pause(self, seconds: float) -> Steps[None]:
        until = self._now + seconds
        while self._now < until:
            yield until
