"""`seasons.json`: the box's seasons, and which one each league night counts in.

A night is filed when it opens, so nothing typed afterwards moves it unasked. One that is not filed came from
version 1, where a title and a `league.season` together made a season, and it gets the season that they make.
"""

import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.files.people import spelling
from tablectl.files.private_file import Versioned
from tablectl.files.season import SeasonNight
from tablectl.model.names import visible
from tablectl.model.refusal import Refusal

NAME = "seasons.json"
VERSION = 1
LONGEST_NAME = 60
MOST_NIGHTS = 1000
_CHANGING = threading.Lock()
# It goes into addresses.
Id = Annotated[str, Meta(pattern="^[0-9a-f]{12}$")]


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    # What house files and saved events may still call it.
    former_names: list[str] = []
    # Of its nights' events, to tell two leagues on one box apart.
    titles: list[str] = []
    # T9. None follows the rules of its nights.
    best_nights: Annotated[int, Meta(ge=0, le=MOST_NIGHTS)] | None = None


class Seasons(Versioned, frozen=True, forbid_unknown_fields=True):
    version: int = VERSION
    # The one last created or played in comes last.
    seasons: dict[Id, Record] = {}
    # By a night's id.
    nights: dict[str, Id] = {}

    def get(self, season: str) -> Record:
        if season not in self.seasons:
            raise Refusal("no_such_season", "There is no such season now. Pick one from the list of seasons.")
        return self.seasons[season]

    def named(self, name: str) -> str | None:
        return next((id_ for id_, each in self.seasons.items() if _key(each.name) == _key(name)), None)

    def meant_by(self, title: str, name: str) -> str | None:
        """The season for a new night with this title and `league.season`. None if it needs a new one."""
        latest_first, title = list(reversed(self.seasons.items())), _key(title)
        if not _key(name):
            # One with no nights yet was created for whatever comes next.
            own = (id_ for id_, each in latest_first if title in each.titles or not each.titles)
            return next(own, next(reversed(self.seasons), None))
        called = [
            (id_, each)
            for id_, each in sorted(latest_first, key=lambda each: _key(each[1].name) != _key(name))
            if _key(name) in (_key(each.name), *each.former_names)
        ]
        own = (id_ for id_, each in called if title in each.titles or not each.titles)
        return next(own, called[0][0] if called else None)

    def open_night(self, night: str, title: str, name: str) -> None:
        season = self.meant_by(title, name) or self._made_by(title, name)
        self.file(night, title, season)
        self.seasons[season] = self.seasons.pop(season)

    def adopt(self, nights: Iterable[SeasonNight]) -> None:
        """Files each that is not filed yet. Give them oldest first."""
        for night in nights:
            if self.nights.get(night.id) not in self.seasons:
                season = self._made_by(night.title, night.season)
                self.file(night.id, night.title, season)
                self.seasons[season] = self.seasons.pop(season)

    def file(self, night: str, title: str, season: str) -> None:
        titles = self.get(season).titles
        titles += {_key(title)} - set(titles)
        self.nights[night] = season

    def create(self, name: str) -> str:
        season = uuid.uuid4().hex[:12]
        self.seasons[season] = Record(self._checked(name, season))
        return season

    def rename(self, season: str, name: str) -> None:
        record, name = self.get(season), self._checked(name, season)
        record.former_names = sorted({*record.former_names, _key(record.name)} - {_key(name)})
        record.name = name

    def remove(self, season: str, into: str) -> None:
        """Its nights, and house files that name it, go to `into`. With none, it must have no nights."""
        old, own = self.get(season), [night for night, each in self.nights.items() if each == season]
        if into == season:
            raise Refusal("same_season", "Pick another season for its nights to go to.")
        if into:
            new = self.get(into)
            new.former_names = sorted({*new.former_names, *old.former_names, _key(old.name)})
            new.titles = sorted({*new.titles, *old.titles})
        for night in own:
            del self.nights[night]
        self.nights.update(dict.fromkeys(own if into else (), into))
        del self.seasons[season]

    def take_in(self, theirs: "Seasons", except_nights: frozenset[str]) -> int:
        """Adds what another box has and this one lacks. Returns how many seasons that was."""
        had, here = list(self.seasons), {}
        for season, record in theirs.seasons.items():
            nights = {night for night, each in theirs.nights.items() if each == season}
            namesake = self.named(record.name)
            titles = self.seasons[namesake].titles if namesake else []
            if season in self.seasons:
                here[season] = season
            elif nights and nights <= self.nights.keys():
                # This box has moved all its nights elsewhere.
                continue
            elif namesake and (not titles or not record.titles or set(titles) & set(record.titles)):
                here[season] = namesake
            else:
                here[season] = season
                self.seasons[season] = replace(record, name=self._free(record.name))
        for night, season in theirs.nights.items():
            if season in here and night not in except_nights:
                self.nights.setdefault(night, here[season])
        return len(self.seasons) - len(had)

    def _made_by(self, title: str, name: str) -> str:
        """The id comes from the two texts, so that every box gives a version 1 night the same season."""
        season = blake2b(f"{spelling(title)}\n{spelling(name)}".encode(), digest_size=6).hexdigest()
        if season not in self.seasons:
            called = visible(name) or visible(title) or "League"
            if _key(name) and self.named(called):
                called = f"{visible(title)}: {called}"
            called = self._free(called)
            self.seasons[season] = Record(called, sorted({_key(name)} - {"", _key(called)}))
        return season

    def _free(self, name: str) -> str:
        endings = (f" ({number})" * (number > 1) for number in count(1))
        names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
        return next(each for each in names if not self.named(each))

    def _checked(self, name: str, season: str) -> str:
        if not 0 < len(name := visible(name)) <= LONGEST_NAME:
            raise Refusal("bad_name", f"A season's name is 1 to {LONGEST_NAME} letters, digits or signs.")
        if self.named(name) not in (None, season):
            raise Refusal("name_taken", f"There is a season called “{name}” already. Give this another name.")
        return name


def _key(text: str) -> str:
    return spelling(visible(text))


def read(folder: Path, nights: Iterable[SeasonNight] = ()) -> Seasons:
    """With a season for each of these nights. Raises `SetupError`."""
    fix = "Move it away. Seasons are then made from the nights' titles, until you restore a backup."
    found = private_file.read_json(folder / NAME, Seasons, VERSION, fix) or Seasons()
    found.adopt(nights)
    return found


@contextmanager
def changing(folder: Path, nights: Iterable[SeasonNight] = ()) -> Iterator[Seasons]:
    """Raises `SetupError`."""
    with _CHANGING:
        found = read(folder, nights)
        yield found
        if not (folder / NAME).exists() or repr(found) != repr(read(folder)):
            private_file.write_json(folder / NAME, found)
