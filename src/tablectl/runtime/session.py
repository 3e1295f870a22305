"""A night and its journal: each command is stepped, then committed, and only then seen."""

import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Self

import msgspec

from tablectl.files import people
from tablectl.model.commands import Command, Wait
from tablectl.model.events import Event
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal, SetupError
from tablectl.model.season_views import SeasonView
from tablectl.model.story_views import StoryView
from tablectl.model.views import PublicView
from tablectl.rules.night import Night, Outcome, after_power_cut, open_night, public_view, step
from tablectl.runtime.faults import log_fault
from tablectl.runtime.spare import REDACTOR, take_from_stick
from tablectl.storage import erasing, held_certificates, hidden_cards, stored_log, stored_night
from tablectl.storage.backup import Backup
from tablectl.storage.documents import NightDocuments, restored_entries
from tablectl.storage.journal import Entry, Journal, JournalReader, NotSaved
from tablectl.storage.journal.mirror import Erase, Mirror, Stick


def _season_of(house: House) -> str | None:
    return None if house.league.points == "none" else house.league.season


class Session:
    """Without a data folder, the night is kept in memory alone. Use it from one thread at a time."""

    def __init__(self, data: Path | None = None, *, live: bool = False, stick: Path | None = None) -> None:
        """A `live` one starts even on a full or read-only disk. `stick` is where to keep a mirror."""
        self.night: Night | None = None
        self._data = data
        self._season: tuple[str, SeasonView | None] = "", None
        self._story: tuple[object, StoryView | None] = None, None
        self._encoder, self._stick_encoder = stored_night.NightEncoder(), stored_night.NightEncoder()
        self._viewed: tuple[Night, PublicView] | None = None
        self._journal = Journal.open(data, self._load, anyway=live, redactor=REDACTOR) if data else None
        # Why the journal cannot be written, while it cannot.
        self.not_saving = self._journal.trouble if self._journal else ""
        self._mirror: Mirror | None = None
        self._erase_from_stick: Erase | None = None
        self._on_disk: Night | None = self.night
        self._finish_erasing()
        self._mirror = Mirror(Stick(stick, data, REDACTOR)) if stick and data else None
        # This stores any migration, and erases any hidden cards that a power cut left.
        self.save()

    @property
    def saved_night(self) -> Night | None:
        """All that may be acknowledged to another box: what a power cut would leave."""
        return self._on_disk if self.not_saving else self.night

    @property
    def data(self) -> Path | None:
        return self._data

    @property
    def journal_id(self) -> str:
        """It changes when another night begins."""
        return self._journal.id if self._journal else ""

    @property
    def not_mirroring(self) -> str | None:
        """Why the stick's copy is not being kept up, while it is not. None if no copy is wanted."""
        return self._mirror.problem if self._mirror else None

    @property
    def season(self) -> SeasonView | None:
        """The standings of tonight's season, once they have been worked out and anyone has points."""
        journal, found = self._season
        in_a_league = self.night and self.night.house.league.points != "none"
        return found if in_a_league and journal == self.journal_id and found and found.leaders else None

    def show_season(self, journal: str, season: SeasonView | None) -> None:
        """From any thread."""
        self._season = journal, season

    @property
    def opening(self) -> object:
        """It changes when another night begins, and when an erasure rewrites this one."""
        return self._journal, self.journal_id

    @property
    def story(self) -> StoryView | None:
        opening, found = self._story
        return found if opening == self.opening else None

    def show_story(self, opening: object, story: StoryView | None) -> None:
        """From any thread."""
        self._story = opening, story

    def journal_now(self) -> JournalReader | None:
        """For another thread to read."""
        return self._journal.snapshot() if self._journal else None

    def copy_to(self, stick: Path | None) -> None:
        """Starts the copy on a stick, unless it is on. None stops it."""
        if stick and self._data and not self._mirror:
            self._mirror = Mirror(Stick(stick, self._data, REDACTOR))
            self._feed_mirror()
        elif self._mirror and not stick:
            # Closing waits for the stick, and play must not.
            threading.Thread(target=self._mirror.close, daemon=True).start()
            self._mirror = None

    def view(self) -> PublicView | None:
        if self.night is None:
            return None
        if self._viewed is None or self._viewed[0] is not self.night:
            self._viewed = self.night, public_view(self.night)
        return self._viewed[1]

    def open_house(self, house: House) -> None:
        """Begins a night. The journal of any night before it is kept, under a dated name."""
        certificates = held_certificates.for_next_night(self.night, self._journal)
        self._put_away()
        self.night = open_night(house, certificates)
        self._commit({"do": "house", "house": house}, [], is_command=True)
        self._file_in_season()

    def restore(self, backup: Backup) -> None:
        """Opens its own night. The night before it is kept, as by `open_house`. `whole_box` adds the rest."""
        if (tonight := self.documents()) and tonight.is_unplayed_restore_of(backup):
            return
        digest = backup.digest()
        backup = held_certificates.brought_up_to_date(backup, self.night, self._journal)
        self._put_away()
        self.night = backup.night
        self.save(*restored_entries(backup, digest, time.time_ns() // 1_000_000))

    def resume(self) -> None:
        """Takes up the night on the stick. The night before it is kept. Raises `SetupError`."""
        if not (self._mirror and self._journal and self._data):
            raise SetupError(
                "This box has no USB stick set up. Turn its USB copy on, or start it with --mirror."
            )
        self.save()
        if self.not_saving:
            raise SetupError(f"This box is not saving: {self.not_saving}. Use another box.")
        with self._mirror.lent() as stick:
            self._journal.close()
            try:
                take_from_stick(stick, self._data)
            finally:
                self._journal = Journal.open(self._data, self._load, anyway=True, redactor=REDACTOR)
                self._encoder, self._on_disk = stored_night.NightEncoder(), self.night
                self._finish_erasing()
                self.save()

    def erase_tonight(self) -> tuple[str, ...]:
        """Carries out unfinished erasures on the open night, and passes every erasure on to the stick.

        Returns the journal's name if it cannot be gone through. Raises `SetupError`.
        """
        if not (self._journal and self._data):
            return ()
        known = people.read(self._data)
        unread: tuple[str, ...] = ()
        if (due := erasing.unfinished(known)) and self.night:
            self.save()
            if self.not_saving:
                raise SetupError(f"This box is not saving: {self.not_saving}.")
            self._journal.close()
            try:
                for each in erasing.from_journal(self._journal.path, due, known):
                    self.night = each.value(self.night)
            except erasing.Unreadable:
                unread = (self._journal.path.name,)
            finally:
                self._journal = Journal.open(self._data, anyway=True)
                self._encoder, self._on_disk = stored_night.NightEncoder(), self.night
        if known.erasures:
            self._erase_from_stick = partial(erasing.from_stick, known)
            self.save()
        return unread

    def join(self, night: Night) -> None:
        """Begins a night that a floor has handed over. The night before it is kept, as by `open_house`."""
        self._put_away()
        self.night = night
        self._commit({"do": "join"}, [], is_command=False)

    def close_night(self) -> None:
        """It is kept, as by `open_house`, and no other begins."""
        self._put_away()
        self.night = None
        self.save()

    def hear(self, night: Night, events: list[Event], *, durable: bool) -> None:
        """What the link has made of its messages. A heartbeat alone is not worth a write."""
        self.night = night
        if events:
            self._commit({"do": "link"}, events, is_command=False)
        elif durable:
            self.save()

    def documents(self) -> NightDocuments | None:
        return NightDocuments(self.night, self._journal) if self.night else None

    def submit(self, command: Command, *, counted: bool = True) -> str:
        """Returns the command as it is read back to the dealer. Raises `Refusal`."""
        outcome, before = self._step(command), self.night
        self.night = outcome.night
        self._commit(command, outcome.events, is_command=counted)
        if before and _season_of(before.house) != _season_of(self.night.house):
            self._file_in_season()
        return outcome.echo

    def pass_time(self, milliseconds: int) -> None:
        """Saved at once only if something came of it. Otherwise it goes with the next commit."""
        if self.night and milliseconds > 0:
            self.night, events, _ = self._step(Wait(milliseconds))
            if events:
                self._commit(Wait(milliseconds), events, is_command=False)

    def pause_after_restart(self) -> None:
        """Pauses the night as after a power cut. Call it when a live box has just been switched on."""
        if self.night and (paused := after_power_cut(self.night)) != self.night:
            self.night = paused
            self._commit({"do": "restart"}, [], is_command=False)

    def save(self, *entries: Entry) -> None:
        """With no entries this is the clock's tick, and the retry of any failed write."""
        if self._journal is None:
            return
        try:
            parts = self._encoder.encode(self.night) if self.night else {}
            self._journal.commit(entries, parts, forget=self._encoder.forgot and bool(parts))
            self.not_saving, self._on_disk = "", self.night
        except NotSaved as error:
            self.not_saving = str(error)
        self._feed_mirror()

    def emptying_log_afterwards(self) -> AbstractContextManager[None]:
        return self._journal.emptying_log_afterwards() if self._journal else nullcontext()

    def close(self) -> None:
        if self._journal:
            self._journal.close()
            self.not_saving = self._journal.trouble
        if self._mirror:
            self._mirror.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _finish_erasing(self) -> None:
        """After a power cut, or taking in a stick's nights. If it fails, the People page says so."""
        if self._data:
            with suppress(SetupError):
                erasing.finish(self._data, self.erase_tonight())
                self.erase_tonight()

    def _file_in_season(self) -> None:
        """A failing disk must not stop the night, which then goes by its title and `league.season`."""
        if self._journal and (documents := self.documents()):
            with suppress(SetupError):
                documents.file_in_season()

    def _put_away(self) -> None:
        if self.night and self._journal:
            # The clock may have moved since the last commit.
            self.save()
            self._journal.begin_again(stored_night.NightEncoder(keep_hands=False).encode(self.night))
            self._encoder = stored_night.NightEncoder()
            # What the disk holds is no part of the night to come, and must not be acknowledged as such.
            self._on_disk = None

    def _feed_mirror(self) -> None:
        if self._mirror and self._journal:
            night, encode = self.night, self._stick_encoder.encode
            self._mirror.follow(
                self._journal.snapshot(),
                lambda: encode(hidden_cards.public_night(night)) if night else {},
                self._erase_from_stick,
            )

    def _load(self, parts: dict[str, bytes]) -> None:
        self.night = stored_night.decode(parts, str(self._data))

    def _step(self, command: Command) -> Outcome:
        if self.night is None:
            raise Refusal("no_house", "Name the house first, for example: house standard")
        try:
            outcome = step(self.night, command)
            # A state that cannot be shown must not be kept, or every restart would meet it again.
            if outcome.events or not isinstance(command, Wait):
                self._viewed = outcome.night, public_view(outcome.night)
        except Refusal:
            raise
        except Exception as error:
            log_fault(type(command).__name__, error)
            raise Refusal(
                "fault",
                "A fault in tablectl refused that, and nothing changed. Try UNDO or FIX, and report it.",
            ) from None
        return outcome

    def _commit(self, command: object, events: list[Event], *, is_command: bool) -> None:
        if self._journal and self.night:
            utc = time.time_ns() // 1_000_000
            logged = hidden_cards.without_cards(msgspec.json.encode(command))
            self.save(Entry(self.night.now, utc, is_command, logged, stored_log.encode_events(events)))
