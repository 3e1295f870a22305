"""Keeps `Session.season` up to date on a thread of its own, in the gaps between keys."""

import threading
import time
from pathlib import Path

from tablectl.files import private_file
from tablectl.files.standings import Standings
from tablectl.model.refusal import SetupError
from tablectl.runtime.faults import log_fault
from tablectl.runtime.session import Session
from tablectl.storage import nights
from tablectl.storage.documents import NightDocuments

# How long it may keep the interpreter before it rests, and the time for an input to reach the screen.
_SLICE_SECONDS = 0.0005
_REST_SECONDS = 0.0001
_STAND_BACK_SECONDS = 0.05


class SeasonWorker:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.thread: threading.Thread | None = None
        self._worked_from: object = None
        self._resume_at = self._slice_ends = 0.0

    def stand_back(self) -> None:
        self._resume_at = time.monotonic() + _STAND_BACK_SECONDS

    def follow(self) -> None:
        """Call it on the state thread. A box in a room is given the standings by its floor."""
        session = self._session
        night, folder = session.night, session.data
        if not (night and folder) or night.joined or night.house.league.points == "none":
            self._worked_from = None
            return
        if (self.thread and self.thread.is_alive()) or not (view := session.view()):
            return
        event = view.event
        tonight = night.house.league, night.house.schedule.date, event.places, event.finished, event.bounties
        # Past nights, seasons and people all change by replacing a file, which changes the folder's stamp.
        source = session.journal_id, tonight, private_file.stamp(folder)
        if source != self._worked_from and (documents := session.documents()):
            self._worked_from = source
            arguments = documents, folder, session.journal_id
            self.thread = threading.Thread(target=self._work, args=arguments, name="season", daemon=True)
            self.thread.start()

    def _work(self, documents: NightDocuments, folder: Path, journal: str) -> None:
        found = None
        try:
            for _ in nights.read_ahead(folder):
                self.rest()
            self.rest()
            found = Standings(documents.season(), self.rest).view()
        except SetupError:
            # The desk's Seasons page says what is wrong.
            pass
        except Exception as error:
            log_fault("the season's standings", error)
        self._session.show_season(journal, found)

    def rest(self) -> None:
        if time.monotonic() >= self._slice_ends:
            time.sleep(_REST_SECONDS)
            while (wait := self._resume_at - time.monotonic()) > 0:
                time.sleep(wait)
            self._slice_ends = time.monotonic() + _SLICE_SECONDS
