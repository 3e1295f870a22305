"""`people.json`: the register, which says who the players of every night are.

A night knows a player only by a name that is unique in it. That name belongs to the person who has it as
a spelling, unless the director has said that on that night it was someone else.
"""

from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from tablectl.files import private_file
from tablectl.files.private_file import Versioned

NAME = "people.json"
VERSION = 1
ERASED = "Erased player"


class Who(NamedTuple):
    """All of a person that anyone but the director may see."""

    id: str
    name: str


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    # The names that they have played under, which no other person has. They now play under the last.
    spellings: Annotated[tuple[str, ...], Meta(min_length=1)]
    nickname: str = ""
    # None until the director changes it. Till then it is the one given with their latest ticket.
    phone: str | None = None
    notes: str = ""
    # A merge sets only this, so that it can be taken back.
    merged_into: str = ""


class Erasure(Struct, frozen=True, omit_defaults=True):
    """Enough to know a person again in an old backup or on a stick, with nothing that can be read."""

    salt: str
    # UTC milliseconds. A night that begins later may have someone else of that name.
    at: Annotated[int, Meta(ge=0, lt=2**47)]
    # The nights that the box had, in case its clock was wrong.
    nights: tuple[str, ...]
    # What to write in place of each text, by its `mark`.
    marks: dict[str, str]
    # The most words in any of those texts.
    words: Annotated[int, Meta(ge=0, le=60)]
    # Whether every night on this box has been gone through, and the files that could not be read.
    done: bool = False
    unread: tuple[str, ...] = ()

    def mark(self, text: str) -> str:
        return blake2b(f"{self.salt} {spelling(text)}".encode(), digest_size=10).hexdigest()

    def stand_in(self, text: str) -> str | None:
        return self.marks.get(self.mark(text))


class Register(Versioned, frozen=True, dict=True):
    """The file holds those whom the director has changed. `storage.register` adds the rest."""

    version: int = VERSION
    people: dict[str, Person] = {}
    # By a night's id and a name in it: who that was, where the spelling would say someone else.
    played_by: dict[str, dict[str, str]] = {}
    erasures: tuple[Erasure, ...] = ()

    def who(self, night_id: str, name: str) -> Who:
        """A name that is not in the register yet has the id that it will get."""
        person = self.played_by.get(night_id, {}).get(name) or self.id_of(name)
        return self.shown(person) or Who(person, name)

    def shown(self, person: str) -> Who | None:
        if person not in self.people:
            return None
        person = self.main(person)
        return Who(person, self.people[person].spellings[-1])

    def id_of(self, name: str) -> str:
        key = spelling(name)
        return self.by_spelling.get(key) or blake2b(key.encode(), digest_size=6).hexdigest()

    def main(self, person: str) -> str:
        """The person that this one has been merged into, or this one."""
        for _ in self.people:
            if (into := self.people[person].merged_into) not in self.people:
                break
            person = into
        return person

    def with_merged(self, person: str) -> list[str]:
        """This person, and then all who have been merged into them."""
        merged = (other for other, each in self.people.items() if each.merged_into)
        return [person, *(other for other in merged if other != person == self.main(other))]

    @cached_property
    def by_spelling(self) -> dict[str, str]:
        return {spelling(name): person for person, each in self.people.items() for name in each.spellings}


def spelling(name: str) -> str:
    """Case and spacing never make another person. An accent may, so that takes a merge."""
    return " ".join(name.casefold().split())


def read(folder: Path) -> Register:
    """Raises `SetupError`."""
    fix = "Move it away, and restore a backup to get phones, notes and merges back."
    return private_file.read_json(folder / NAME, Register, VERSION, fix) or Register()


def write(folder: Path, register: Register) -> None:
    """Raises `SetupError`."""
    private_file.write_json(folder / NAME, register)
