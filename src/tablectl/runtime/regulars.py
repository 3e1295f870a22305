"""Names for the keypad to offer. The register is read on a thread of its own, so no key waits for it."""

from concurrent.futures import Future, ThreadPoolExecutor

from tablectl.files import people, private_file
from tablectl.runtime.session import Session
from tablectl.storage.register import Known


class Regulars:
    def __init__(self, session: Session) -> None:
        self._session, self._worker = session, ThreadPoolExecutor(1, "register")
        self._read_for: object = None
        self.reading: Future[Known] | None = None

    def find(self, typed: str) -> list[str]:
        """Those who have no seat tonight. There are none while the register is being read, or cannot be."""
        folder, night = self._session.data, self._session.night
        if not (folder and night):
            return []
        tickets = [each.name for each in night.floor.roster.values()]
        now = self._session.journal_id, private_file.stamp(folder / people.NAME), tickets
        if self.reading is None or now != self._read_for:
            self._read_for, self.reading = now, self._worker.submit(Known, folder)
        if len(typed.strip()) < 2 or not self.reading.done() or self.reading.exception():
            return []
        seated = set(map(night.floor.name, night.floor.seats))
        return [each.plays_as for each in self.reading.result().find(typed) if each.plays_as not in seated]
