"""What became of each hand in a file, and how that compares with what the file recorded."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, ValidationError, convert

from tablectl.files.phh.files import Entry, read_entries
from tablectl.files.phh.history import read_history
from tablectl.files.phh.replay import replay
from tablectl.model.amounts import UNIT
from tablectl.model.refusal import SetupError
from tablectl.rules.poker.hand import Hand

T = TypeVar("T")


class Failed(Struct, frozen=True):
    """`error` names the file, and the hand and action where there is one."""

    error: str


class Replayed(Struct, frozen=True):
    place: str
    hand: Hand
    # None for a stack that was not known at the start.
    stacks: list[int | None]
    entry: Entry

    @property
    def names(self) -> list[str]:
        seats = [player.name for player in self.hand.players]
        return self._for_each_player("players", list[str]) or seats

    @property
    def recorded(self) -> list[float] | None:
        """The file's own finishing stacks, in its units, if it has a usable list of them."""
        return self._for_each_player("finishing_stacks", list[float])

    def agrees_with(self, recorded: list[float]) -> bool:
        # Some records halve an odd chip, which a table cannot.
        return all(
            ours is None or math.isclose(ours, theirs * UNIT, rel_tol=0, abs_tol=self.hand.chip / 2 + 1e-3)
            for ours, theirs in zip(self.stacks, recorded, strict=True)
        )

    def _for_each_player(self, field: str, kind: type[list[T]]) -> list[T] | None:
        try:
            values = convert(self.entry.fields.get(field), kind)
        except ValidationError:
            return None
        return values if len(values) == len(self.stacks) else None


def replay_file(path: Path) -> Iterator[Replayed | Failed]:
    return each_hand(path, _replay_entry)


def each_hand(path: Path, use: Callable[[str, Entry], T]) -> Iterator[T | Failed]:
    """One outcome for each hand, in order, or one for a file that cannot be read at all."""
    try:
        for entry in read_entries(path):
            place = str(path) if entry.name is None else f"{path}, hand {entry.name}"
            try:
                yield Failed(f"{place}: {entry.error}") if entry.error else use(place, entry)
            except SetupError as error:
                yield Failed(f"{place}: {error}")
    except SetupError as error:
        yield Failed(str(error))


def _replay_entry(place: str, entry: Entry) -> Replayed:
    history = read_history(entry.fields)
    hand = replay(history)
    stacks = [
        None if start is None else p.stack for start, p in zip(history.stacks, hand.players, strict=True)
    ]
    return Replayed(place, hand, stacks, entry)
