"""The organiser's own events. Each is a house file in the data folder's `events`, and is known by its title.

A file's name is an id, so no title is ever a path. An event that a night saved has that night's id, and
takes the changes made to that night's rules. Any other is replaced only on purpose.
"""

import hashlib
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from tablectl.files import atomic_file
from tablectl.files.house_file import house_from_text, ready_made
from tablectl.files.house_writer import house_text
from tablectl.files.text_file import decode_text
from tablectl.model.houses.settings import House
from tablectl.model.names import visible
from tablectl.model.refusal import Refusal, SetupError
from tablectl.storage import stored_night
from tablectl.storage.journal import Journal

LONGEST_NAME = 80
# Finding that a name is free, and taking it, are one step.
_CHANGING = threading.RLock()


class SavedEvents:
    def __init__(self, data: Path | None, *, folder: str = "events") -> None:
        """Without a data folder there are none."""
        self._folder = data / folder if data else None

    def all(self) -> dict[str, House]:
        """By id, in the order of their names."""
        found = [(id_, house) for id_, house in self._files() if isinstance(house, House)]
        return dict(sorted(found, key=lambda each: _name(each[1].title)))

    def unreadable(self) -> list[str]:
        """What is wrong with each file that is not on offer. Such a file is left as it is."""
        return [problem for _, problem in self._files() if isinstance(problem, str)]

    def named(self, title: str) -> str | None:
        return next((id_ for id_, house in self.all().items() if _name(house.title) == _name(title)), None)

    def holds(self, house: House) -> bool:
        return _undated(house) in self.all().values()

    def is_new(self, house: House) -> bool:
        """Whether these rules are neither a preset nor saved."""
        return _undated(house) not in ready_made().values() and not self.holds(house)

    def free_name(self, title: str) -> str:
        title = title if _name(title) else "Event"
        endings = (f" ({number})" * (number > 1) for number in count(1))
        names = (title[: LONGEST_NAME - len(ending)] + ending for ending in endings)
        return next(name for name in names if not self.named(name))

    def save(self, house: House, *, replacing: bool = False, night: str = "") -> None:
        """Raises `Refusal`, with the code `name_taken` if it would replace another unasked."""
        if not _name(house.title) or len(house.title) > LONGEST_NAME:
            raise Refusal("bad_name", f"An event's name is 1 to {LONGEST_NAME} letters, digits or signs.")
        with self._changing() as folder:
            old = self.named(house.title)
            if old and not replacing and not self.holds(house):
                message = f"There is a saved event called “{house.title}”. This replaces its rules."
                raise Refusal("name_taken", message, question=True)
            path = folder / f"{old or uuid.uuid4().hex}.toml"
            _write(path, house)
            if night and _id_for(night) not in self.all():
                path.rename(folder / f"{_id_for(night)}.toml")

    def keep(self, house: House, night: str) -> None:
        """Saves a night's own rules, unless another event has the name. Raises `Refusal`."""
        id_ = _id_for(night)
        with _CHANGING:
            had = self.all().get(id_)
            if not (self._folder and (had or self.is_new(house)) and self.named(house.title) in (None, id_)):
                return
            with self._changing() as folder:
                path, renamed = folder / f"{id_}.toml", self.named(house.title) is None
                # Other rules under another name are another event, as when a house file is loaded.
                if had and renamed and replace(had, title=house.title) != _undated(house):
                    path.rename(folder / f"{uuid.uuid4().hex}.toml")
                _write(path, house)

    def remove(self, id_: str) -> House:
        with self._changing() as folder:
            house = self.get(id_)
            (folder / f"{id_}.toml").unlink()
            atomic_file.sync(folder)
        return house

    def get(self, id_: str) -> House:
        if (house := self.all().get(id_)) is None:
            raise Refusal("no_saved_event", "That saved event has been removed. Pick another from the list.")
        return house

    def gather(self, tonight: House | None, night: str) -> None:
        """Once, on a box from before events were saved: keeps the latest rules played under each title."""
        if self._folder is None or self._folder.exists():
            return
        # The folder, even empty, says that this has been done. So it gets its name last.
        draft = SavedEvents(self._folder.parent, folder="events.new")
        if tonight:
            draft.keep(tonight, night)
        archives = Journal.archives(self._folder.parent)
        for path in reversed(archives):
            # A night that cannot be read must not keep the others back.
            with suppress(SetupError):
                journal = Journal.read_file(path)
                if (past := stored_night.decode(journal.parts(), str(path))) and not past.joined:
                    draft.keep(past.house, journal.id)
        if tonight or archives:
            with draft._changing() as gathered:
                gathered.rename(self._folder)
                atomic_file.sync(self._folder.parent)

    def _files(self) -> Iterator[tuple[str, House | str]]:
        for path in sorted(self._folder.glob("*.toml")) if self._folder else ():
            # Another thread may have just removed it.
            with suppress(OSError):
                if path.is_file():
                    yield path.stem, _parsed(path.read_bytes(), str(path))

    @contextmanager
    def _changing(self) -> Iterator[Path]:
        if self._folder is None:
            raise Refusal("not_saved", "This box has no data folder, so it cannot save an event.")
        try:
            with _CHANGING:
                self._folder.mkdir(exist_ok=True)
                yield self._folder
        except OSError as error:
            message = f"The saved events could not be changed: {error.strerror}. Check the box's disk."
            raise Refusal("not_saved", message) from None


def for_backup(data: Path) -> tuple[str, ...]:
    return tuple(map(house_text, SavedEvents(data).all().values()))


def restore(data: Path, texts: Sequence[str]) -> int:
    """Adds those that the box lacks, and returns how many. One whose name is taken gets a number."""
    houses = [house_from_text(text, "A saved event in that backup") for text in texts]
    events, added = SavedEvents(data), 0
    with _CHANGING:
        for house in houses:
            # An earlier restore may have numbered it already.
            if not any(_same_but_numbered(house, held) for held in events.all().values()):
                events.save(replace(house, title=events.free_name(house.title)))
                added += 1
    return added


def _same_but_numbered(house: House, held: House) -> bool:
    start, _, number = held.title.rpartition(" (")
    numbered = number[:-1].isdecimal() and house.title[: LONGEST_NAME - len(number) - 2] == start
    return (numbered or held.title == house.title) and replace(_undated(house), title=held.title) == held


def _name(title: str) -> str:
    return visible(title).casefold()


def _id_for(night: str) -> str:
    # A journal may come from another box, so its id is not trusted as a file's name.
    return hashlib.sha256(night.encode()).hexdigest()[:32]


def _undated(house: House) -> House:
    return replace(house, schedule=replace(house.schedule, date=""))


def _write(path: Path, house: House) -> None:
    atomic_file.write(path, house_text(_undated(house)).encode(), private=False)


@lru_cache(maxsize=2000)
def _parsed(data: bytes, origin: str) -> House | str:
    try:
        return _undated(house_from_text(decode_text(data, origin), origin))
    except SetupError as error:
        return str(error)
