"""What the keypad and the desk may ask about the box's decks, and what they are told."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tablectl.model.card import Card


class DeckView(NamedTuple):
    """It names no card: which ones have no tag could tell what an unread card in a hand is."""

    name: str
    enrolled: int
    size: int
    has_joker: bool = False
    # Why its file cannot be read.
    problem: str = ""


class TaskView(NamedTuple):
    """An enrolment, a count or a replacement that is under way."""

    # With how far it has got.
    title: str
    prompt: str
    # Where to scan, and in what order.
    advice: str
    finished: bool
    # What came of the last scan.
    note: str
    refused: bool
    # Word: label.
    corrections: dict[str, str]


class TaskResult(NamedTuple):
    deck: str
    well: bool
    text: str
    # What a count did not find, each with its name, if few enough to offer for replacing.
    lost: dict[Card, str]


class DeckControls(Protocol):
    """Whatever begins a task raises `Refusal`, since a task names cards and a hand may be hiding them."""

    @property
    def task(self) -> TaskView | None: ...

    @property
    def has_reader(self) -> bool: ...

    def in_use(self) -> Sequence[DeckView]: ...

    def question(self) -> str:
        """What a task would cost, to which `closing` is the answer yes. Raises `Refusal` in a hand."""

    def enrol(self, name: str, packs: int, jokers: int, *, closing: bool = False) -> None:
        """An empty name is given a number."""

    def carry_on(self, name: str, *, closing: bool = False) -> None: ...

    def verify(self, name: str, *, closing: bool = False) -> None: ...

    def replace(self, name: str, card: Card, *, closing: bool = False) -> None: ...

    def remove(self, name: str) -> None: ...

    def correct(self, word: str) -> None:
        """Takes one of the task's `corrections`."""

    def stop(self) -> TaskResult | None:
        """Gives the reader back to play."""
