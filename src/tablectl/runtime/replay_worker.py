"""Keeps the night's hands ready for replays. Its own thread reads each journal entry once, between keys."""

import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec import DecodeError

from tablectl.model.events import HandRecorded
from tablectl.model.records import HandRecord
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night, story
from tablectl.runtime.faults import log_fault
from tablectl.runtime.session import Session
from tablectl.storage import stored_log
from tablectl.storage.journal import JournalReader

# While the journal is open to read it cannot forget a hand's hidden cards, so no rest is taken then.
_ENTRIES_AT_ONCE = 200


class Replays(NamedTuple):
    # By table and number, oldest first.
    hands: dict[tuple[int, int], HandRecord]
    newest: tuple[HandRecord, ...]
    biggest: tuple[HandRecord, ...]


class _Reading:
    """How far one journal has been read. An erasure rewrites the journal, and so starts another."""

    def __init__(self, opening: object) -> None:
        self.opening, self.entries = opening, 0
        self.logged: dict[tuple[int, int], HandRecord] = {}
        self.replays = Replays({}, (), ())


class ReplayWorker:
    def __init__(self, session: Session, rest: Callable[[], None]) -> None:
        self._session, self._rest = session, rest
        self.thread: threading.Thread | None = None
        self._worked_from: object = None
        self._reading = _Reading(None)

    @property
    def replays(self) -> Replays:
        """From any thread."""
        return self._reading.replays

    def follow(self) -> None:
        """Call it on the state thread. A key within a hand starts no work, nor does a box in a room."""
        session = self._session
        if self._reading.opening != session.opening:
            self._reading, self._worked_from = _Reading(session.opening), None
        night, busy = session.night, self.thread and self.thread.is_alive()
        if not night or night.joined or busy or not (view := session.view()):
            return
        for_wall = view.event.finished or view.clock.on_break or view.table.phase == "break"
        states = (each.state for each in night.tables.values())
        source = (
            [(state.showdowns, state.in_hand or state) for state in states],
            [night.floor.tables[number].heard for number in night.boxes if number in night.floor.tables],
            night.floor.roster,
            night.house,
            for_wall,
        )
        if source != self._worked_from and (journal := session.journal_now()):
            self._worked_from = source
            arguments = self._reading, night, journal, for_wall
            self.thread = threading.Thread(target=self._work, args=arguments, name="replays", daemon=True)
            self.thread.start()

    def _work(self, reading: _Reading, night: Night, journal: JournalReader, for_wall: bool) -> None:
        try:
            self._rest()
            # The hands that were read still follow every rename, and the next change tries again.
            with suppress(SetupError, DecodeError):
                self._read(reading, journal)
            hands, pots = {}, {}
            for hand in story.paid_hands(night, reading.logged):
                self._rest()
                hands[hand.table, hand.number], pots[hand.table, hand.number] = hand, hand.pot
            biggest = tuple(hands[key] for key in sorted(pots, key=pots.__getitem__, reverse=True))
            told = story.story(list(hands.values()), night.house, self._rest) if for_wall else None
            reading.replays = Replays(hands, tuple(reversed(hands.values())), biggest)
            self._session.show_story(reading.opening, told)
        except Exception as error:
            log_fault("the night's hands", error)

    def _read(self, reading: _Reading, journal: JournalReader) -> None:
        while reading.entries < journal.head.entries:
            entries = list(islice(journal.entries(reading.entries + 1), _ENTRIES_AT_ONCE))
            for entry in entries:
                self._rest()
                reading.entries += 1
                if b'"handrecorded"' in entry.events:
                    for _, event in stored_log.decode_events([(0, entry.events)], HandRecorded):
                        reading.logged[event.record.table, event.record.number] = event.record
