"""All that the keypad may ask of the box."""

from collections.abc import Sequence
from typing import Protocol

from tablectl.commands import Command
from tablectl.views import PublicView


class Box(Protocol):
    def view(self) -> PublicView | None:
        """None until a house is picked."""

    def submit(self, command: Command) -> None:
        """Raises `Refusal`."""

    def houses(self) -> Sequence[tuple[str, str]]:
        """The name and title of each."""

    def open_house(self, name: str) -> None:
        """Begin a night, keeping the journal of the one before. Raises `Refusal`."""

    def draw(self, options: Sequence[int]) -> int:
        """One of them, at random."""
