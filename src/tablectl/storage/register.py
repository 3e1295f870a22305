"""Everyone whom the box knows: those in `people.json`, and every other name in its nights.

A sale writes nothing here, so a name that is corrected or struck out on the night leaves no person behind.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.files import people, private_file
from tablectl.files.people import ERASED, Person, Register, spelling
from tablectl.files.season import SeasonNight
from tablectl.model.folding import search_words
from tablectl.model.names import LONGEST_NAME, checked_name, visible
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.floor.tickets import LONGEST_PHONE
from tablectl.rules.night import Night
from tablectl.storage import night_marks, stored_night
from tablectl.storage.journal import Journal, files
from tablectl.storage.nights import origin_of

LONGEST_NOTES = 2000
# What the keypad calls someone whose name the dealer did not type.
UNNAMED = re.compile(r"Player \d+( \(\d+\))?")


class Roster(NamedTuple):
    night: str
    date: str
    title: str
    # By name.
    phones: dict[str, str]
    tonight: bool = False


class Visit(NamedTuple):
    roster: Roster
    name: str


class Regular(NamedTuple):
    """A person and all who are merged into them, as the director sees them."""

    id: str
    name: str
    plays_as: str
    nickname: str
    phone: str
    notes: str
    spellings: tuple[str, ...]
    # Oldest first.
    visits: tuple[Visit, ...]

    @property
    def erased(self) -> bool:
        return self.name.startswith(ERASED)

    @property
    def here_tonight(self) -> bool:
        return any(each.roster.tonight for each in self.visits)


class Known:
    def __init__(self, folder: Path) -> None:
        """Raises `SetupError`."""
        self.folder, self.stored, self.rosters = folder, people.read(folder), _rosters(folder)
        self._order = {each.night: index for index, each in enumerate(self.rosters)}
        everyone = dict(self.stored.people)
        # By the person whose spelling it was, merged or not.
        self.visits: dict[str, list[Visit]] = {}
        for roster in self.rosters:
            others = self.stored.played_by.get(roster.night, {})
            for name in roster.phones:
                if not UNNAMED.fullmatch(name):
                    person = others.get(name) or self.stored.id_of(name)
                    if person not in self.stored.people:
                        everyone[person] = Person(name, (name,))
                    self.visits.setdefault(person, []).append(Visit(roster, name))
        self.register = replace(self.stored, people=everyone)
        groups: dict[str, list[str]] = {}
        for person in sorted(everyone, key=lambda each: bool(everyone[each].merged_into)):
            groups.setdefault(self.register.main(person), []).append(person)
        self.regulars = {person: self._regular(group) for person, group in groups.items()}

    def get(self, person: str) -> Regular:
        if person not in self.register.people:
            raise Refusal("no_such_person", "That person is not in the register now. See More, then People.")
        return self.regulars[self.register.main(person)]

    def find(self, typed: str) -> list[Regular]:
        """Those with a word that begins with each word typed. Whoever comes most often is first."""
        wanted = search_words(typed[:LONGEST_NAME])[0]

        def matches(each: Regular) -> bool:
            words = [w for text in (each.name, each.nickname, *each.spellings) for w in _words(text)]
            return all(any(word.startswith(start) for word in words) for start in wanted)

        found = (each for each in self.regulars.values() if not each.erased and matches(each))
        return sorted(found, key=lambda each: (-len(each.visits), _words(each.plays_as)))

    def alike(self, person: Regular) -> list[Regular]:
        """Those who may be the same person, spelt another way. Two who played on one night are not."""
        nights = {each.roster.night for each in person.visits}
        by_name: dict[str, list[Regular]] = {}
        for each in self.regulars.values():
            if (
                each.id != person.id
                and not each.erased
                and not any(v.roster.night in nights for v in each.visits)
            ):
                by_name.setdefault(" ".join(search_words(each.name)[0]), []).append(each)
        close = get_close_matches(" ".join(search_words(person.name)[0]), by_name, cutoff=0.8)
        return [each for name in close for each in by_name[name]]

    def free_spelling(self, name: str, nickname: str = "", own: Iterable[str] = ()) -> str:
        """A name is unique in its night, so the second person to have one plays with something after it."""
        mine = {spelling(each) for each in own}
        numbered = (f"{name[: LONGEST_NAME - 7]} ({number})" for number in count(2))
        return next(
            each
            for each in chain([name], [f"{name} ({nickname})"] * bool(nickname), numbered)
            if len(each) <= LONGEST_NAME
            and (spelling(each) in mine or spelling(each) not in self.register.by_spelling)
        )

    def add(self, name: str, nickname: str, phone: str, notes: str) -> str:
        """Returns the new person's id."""
        new = _checked(name, nickname, phone, notes)
        plays_as = self.free_spelling(new.name, new.nickname)
        person = self.register.id_of(plays_as)
        self._write({person: replace(new, spellings=(plays_as,), phone=new.phone or None)})
        return person

    def edit(self, person: str, name: str, nickname: str, phone: str, notes: str) -> None:
        shown, new = self._changeable(person), _checked(name, nickname, phone, notes)
        old = self.register.people[shown.id]
        spellings = old.spellings
        if (new.name, new.nickname) != (old.name, old.nickname):
            plays_as = self.free_spelling(new.name, new.nickname, shown.spellings)
            if self.register.by_spelling.get(spelling(plays_as), shown.id) != shown.id:
                raise Refusal(
                    "merged_spelling",
                    f"{plays_as} is merged into this person. Unmerge them, and merge the other way round.",
                )
            spellings = (*(each for each in spellings if spelling(each) != spelling(plays_as)), plays_as)
        kept = old.phone if new.phone == shown.phone else new.phone
        self._write({shown.id: replace(new, spellings=spellings, phone=kept)})

    def merge(self, person: str, into: str) -> None:
        going, staying = self._changeable(person).id, self._changeable(into).id
        if going == staying:
            raise Refusal("same_person", "Those two are one person already.")
        everyone = self.register.people
        self._write({going: replace(everyone[going], merged_into=staying), staying: everyone[staying]})

    def unmerge(self, person: str) -> None:
        self._changeable(person)
        self._write({person: replace(self.register.people[person], merged_into="")})

    def split(self, person: str, night: str) -> str:
        """Gives one of their nights to a new person of the same name, and returns that one's id."""
        shown = self._changeable(person)
        names = [each.name for each in shown.visits if each.roster.night == night]
        if not names:
            raise Refusal("not_theirs", "That night is no longer this person's. Load the page again.")
        plays_as = self.free_spelling(names[-1])
        new, played_by = self.register.id_of(plays_as), self.stored.played_by
        self.stored = replace(
            self.stored, played_by=played_by | {night: played_by.get(night, {}) | {names[-1]: new}}
        )
        self._write({shown.id: self.register.people[shown.id], new: Person(names[-1], (plays_as,))})
        return new

    def _changeable(self, person: str) -> Regular:
        if (found := self.get(person)).erased:
            raise Refusal("erased", "That person has been erased, and cannot be changed.")
        return found

    def _write(self, changed: dict[str, Person]) -> None:
        people.write(self.folder, replace(self.stored, people=self.stored.people | changed))

    def _regular(self, group: list[str]) -> Regular:
        own, *merged = everyone = [self.register.people[each] for each in group]
        visits = [visit for each in group for visit in self.visits.get(each, ())]
        visits.sort(key=lambda visit: self._order[visit.roster.night])
        phones = chain((each.phone for each in merged), (v.roster.phones[v.name] for v in reversed(visits)))
        phone = next(filter(None, phones), "") if own.phone is None else own.phone
        spellings = tuple(name for each in everyone for name in each.spellings)
        return Regular(
            group[0], own.name, own.spellings[-1], own.nickname, phone, own.notes, spellings, tuple(visits)
        )


@lru_cache(maxsize=20_000)
def _words(text: str) -> tuple[str, ...]:
    return tuple(chain(*search_words(text)))


def _checked(name: str, nickname: str, phone: str, notes: str) -> Person:
    if len(phone) > LONGEST_PHONE:
        raise Refusal("bad_phone", f"A phone number has at most {LONGEST_PHONE} characters.")
    if len(notes) > LONGEST_NOTES:
        raise Refusal("too_long", f"Notes have at most {LONGEST_NOTES:,} characters. Shorten them.")
    if (name := checked_name(name)).startswith(ERASED) or UNNAMED.fullmatch(name):
        raise Refusal("bad_name", f"The box uses “{name}” for someone with no name. Type their own.")
    return Person(name, (), nickname and checked_name(nickname), visible(phone), notes)


def _rosters(folder: Path) -> list[Roster]:
    """Oldest first. Of two copies of a night, the one in the later file. An unreadable one is passed over."""
    marks = night_marks.read(folder)
    carried, own = list(map(_of_results, marks.results_only)), []
    for path in (*Journal.archives(folder), folder / files.NAME):
        with suppress(SetupError):
            if path.name == files.NAME:
                found = _read(path)
                found[:1] = [each._replace(tonight=True) for each in found[:1]]
            else:
                found = _remembered(path, private_file.stamp(path), files.size_of(path))
            own += found[:1]
            carried += found[1:]
    carried = [each for each in carried if each.night not in marks.deleted]
    return sorted({each.night: each for each in (*carried, *own)}.values(), key=lambda each: each.date)


@lru_cache(maxsize=2000)
def _remembered(path: Path, *_changed: object) -> list[Roster]:
    return _read(path)


def _read(path: Path) -> list[Roster]:
    """Its own night, and then those whose results came with it."""
    journal = Journal.read_file(path)
    if (night := stored_night.decode(journal.parts(), str(path))) is None:
        return []
    origin = origin_of(journal)
    own = Roster(origin.id, night.house.schedule.date or origin.date, night.house.title, _phones(night))
    return [own, *map(_of_results, origin.earlier)]


def _phones(night: Night) -> dict[str, str]:
    return {each.name: each.phone for each in night.floor.roster.values()}


def _of_results(night: SeasonNight) -> Roster:
    return Roster(night.id, night.date, night.title, {each.name: "" for each in night.places})


def joined(own: Register, theirs: Register) -> Register:
    """With what only `theirs` has, and without anyone whom either has erased since."""
    known = {each.salt for each in own.erasures}
    new = tuple(replace(each, done=False, unread=()) for each in theirs.erasures if each.salt not in known)
    own, theirs = _without_erased(own, theirs), _without_erased(theirs, own)
    added = {
        person: each
        for person, each in theirs.people.items()
        if person not in own.people and not any(spelling(name) in own.by_spelling for name in each.spellings)
    }
    everyone = own.people | added
    played_by = {
        night: {name: person for name, person in names.items() if person in everyone}
        | own.played_by.get(night, {})
        for night, names in (own.played_by | theirs.played_by).items()
    }
    return Register(people=everyone, played_by=played_by, erasures=own.erasures + new)


def _without_erased(register: Register, by: Register) -> Register:
    known = {each.salt for each in register.erasures}
    unheard = [each for each in by.erasures if each.salt not in known]
    gone = {p for p in register.people if any(each.stand_in(f"id {p}") is not None for each in unheard)}
    return without(register, gone)


def without(register: Register, gone: set[str]) -> Register:
    kept = {
        person: replace(each, merged_into="") if each.merged_into in gone else each
        for person, each in register.people.items()
        if person not in gone
    }
    played_by = {
        night: left
        for night, names in register.played_by.items()
        if (left := {name: person for name, person in names.items() if person not in gone})
    }
    return replace(register, people=kept, played_by=played_by)
