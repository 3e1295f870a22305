"""Which tables are broadcast, and at what secret address.

None of it is in the night, so no undo, backup or USB copy can reach it. A table's own box records and
serves its own broadcast, as its floor orders.
"""

import hashlib
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.model.commands import At, CloseHand
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.link.broadcast import BroadcastOrder, BroadcastReport
from tablectl.rules.night import Night, public_view
from tablectl.runtime.broadcast.recording import Recording, Shown
from tablectl.runtime.faults import log_fault
from tablectl.runtime.odds_worker import OddsWorker
from tablectl.runtime.session import Session
from tablectl.ui.screens.scene import Odds

NAME, VERSION = "broadcast.json", 1
SHORTEST, USUAL, LONGEST = 2, 10, 60


class Switch(Struct, frozen=True):
    # The address's secret. A table's own box is told only the digest, so the link never carries it.
    key: str
    digest: str
    minutes: int
    # The journal of the night for which it is on, so that no other night is broadcast unasked.
    night: str | None = None
    closes: int = 0

    def __repr__(self) -> str:
        return "Switch(...)"

    @property
    def delay(self) -> float:
        return 60.0 * max(SHORTEST, self.minutes)


class _Stored(private_file.Versioned, frozen=True):
    tables: dict[int, Switch]


class Broadcasts:
    """Any thread may read it. Only the state thread may call `start` and the methods after that."""

    def __init__(self, session: Session, clock: Callable[[], float]) -> None:
        self._session, self._clock = session, clock
        self._path = session.data and session.data / NAME
        self.switches: dict[int, Switch] = {}
        # On a floor, the last word of each table's own box. On a box, where the room can reach its pages.
        self.reports: dict[int, BroadcastReport | None] = {}
        self.url: Callable[[], str] = lambda: ""
        self._playing: dict[int, tuple[Recording, OddsWorker]] = {}
        # The night as each table was last recorded in it, and that night's journal.
        self._recorded: dict[int, tuple[Night, str]] = {}
        # A file that cannot be read leaves every table off, and the next switch replaces it.
        with suppress(SetupError):
            if self._path and (stored := private_file.read_json(self._path, _Stored, VERSION, "")):
                self.switches = stored.tables

    def is_on(self, table: int) -> bool:
        """Whether this box is recording it."""
        order, night = self.order(table), self._session.night
        return bool(order and order.on and night and _is_here(night, table))

    def order(self, table: int) -> BroadcastOrder | None:
        if not (switch := self.switches.get(table)):
            return None
        return BroadcastOrder(
            switch.night == self._session.journal_id, switch.minutes, switch.digest, switch.closes
        )

    def report(self, table: int) -> BroadcastReport | None:
        return BroadcastReport(order, self.url()) if (order := self.order(table)) else None

    def notice(self, table: int) -> str:
        if not self.is_on(table):
            return ""
        return f"BROADCAST: hole cards go out {self.switches[table].delay / 60:.0f} min late"

    def table_at(self, key: str) -> int | None:
        given, switches = _digest(key).encode(), self.switches.items()
        found = [table for table, each in switches if secrets.compare_digest(given, each.digest.encode())]
        return found[0] if found else None

    def shown(self, table: int) -> tuple[Shown, Odds | None] | None:
        """What has been released, and its odds once they have been worked out."""
        if not ((playing := self._playing.get(table)) and (shown := playing[0].shown)):
            return None
        return shown, playing[1].odds_of(shown.race)

    def start(self, table: int, minutes: int) -> None:
        """Or changes the delay. Raises `Refusal` and `SetupError`."""
        if not SHORTEST <= minutes <= LONGEST:
            raise Refusal("bad_delay", f"The delay must be from {SHORTEST} to {LONGEST} minutes.")
        night = self._session.night
        if not night or table not in {*night.tables, *night.boxes}:
            raise Refusal("no_such_table", f"Table {table} is not in play. Seat its players first.")
        switch = self.switches.get(table) or Switch("", "", minutes)
        switch = switch if switch.key else _renewed(switch)
        self._set(table, replace(switch, minutes=minutes, night=self._session.journal_id))

    def stop(self, table: int) -> None:
        self._set(table, replace(self._switch(table), night=None))

    def renew(self, table: int) -> None:
        self._set(table, _renewed(self._switch(table)))

    def close_hand(self, table: int) -> None:
        switch, night = self._switch(table), self._session.night
        if night and table in night.boxes:
            self._set(table, replace(switch, closes=switch.closes + 1))
        else:
            command = CloseHand() if night and table == night.current else At(table, CloseHand())
            self._session.submit(command, counted=False)

    def obey(self, table: int, order: BroadcastOrder | None) -> None:
        """On a table's own box. A floor that has been replaced gives no order, which stops the broadcast."""
        had = self.order(table)
        order = order or (had and replace(had, on=False))
        if not order or order == had:
            return
        if had and had.on and order.closes > had.closes:
            with suppress(Refusal):
                self.close_hand(table)
        night = self._session.journal_id if order.on else None
        # The floor repeats its order after a restart.
        with suppress(SetupError):
            self._set(table, Switch("", order.digest, order.minutes, night, order.closes))

    def follow(self) -> None:
        """Call it on the state thread, once the screens have been woken, and about once a second."""
        for table, switch in self.switches.items():
            try:
                self._follow(table, switch.delay)
            except Exception as error:
                # Play goes on, and nothing that was waiting is shown.
                log_fault("a broadcast", error)
                self._drop(table)

    def close(self) -> None:
        for table in list(self._playing):
            self._drop(table)

    def _follow(self, number: int, delay: float) -> None:
        session, now, on = self._session, self._clock(), self.is_on(number)
        if number not in self._playing:
            if not on:
                return
            worker = OddsWorker(lambda: None)
            threading.Thread(target=worker.run, name="broadcast odds", daemon=True).start()
            self._playing[number] = Recording(), worker
        (recording, worker), night = self._playing[number], session.night
        last, journal = self._recorded.get(number, (None, ""))
        if last and not (on and journal == session.journal_id):
            # A night that is put away takes its undo with it, but a restored one may be in that very hand.
            put_away = journal != session.journal_id
            in_hand = night and night.table_numbered(number).state.in_hand
            recording.stop(now, delay, hand_is_closed=put_away and not in_hand)
            del self._recorded[number]
            last = None
        if on and night:
            if recording.waits_for_close(now, delay):
                # No deal will close the night's last hand, and it could still be undone.
                with suppress(Refusal):
                    self.close_hand(number)
                night = session.night or night
            table = night.table_numbered(number)
            if not last or last.tables is not night.tables:
                worker.stand_back()
            if not last or _has_changed(last, night, number):
                view = (session.view() if number == night.current else None) or public_view(night, number)
                recording.record(night, table, view, now, delay)
            self._recorded[number] = night, session.journal_id
        recording.release(now, delay)
        worker.work_on(recording.shown.race if recording.shown else None)
        if recording.is_over:
            self._drop(number)

    def _drop(self, table: int) -> None:
        self._recorded.pop(table, None)
        if playing := self._playing.pop(table, None):
            playing[1].stop()

    def _switch(self, table: int) -> Switch:
        if table not in self.switches:
            raise Refusal("not_broadcast", f"Table {table} is not being broadcast.")
        return self.switches[table]

    def _set(self, table: int, switch: Switch) -> None:
        """It takes effect even if the disk fails."""
        self.switches = self.switches | {table: switch}
        self.follow()
        if self._path:
            private_file.write_json(self._path, _Stored(VERSION, self.switches))


def _is_here(night: Night, table: int) -> bool:
    watching = night.joined and night.joined.watching
    return table in night.tables and table not in night.boxes and not watching


def _has_changed(last: Night, night: Night, table: int) -> bool:
    return (
        last.tables.get(table) is not night.tables.get(table)
        or last.floor is not night.floor
        or last.joined is not night.joined
    )


def _renewed(switch: Switch) -> Switch:
    key = secrets.token_hex(16)
    return replace(switch, key=key, digest=_digest(key))


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
