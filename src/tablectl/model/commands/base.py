"""The kinds of command, and the words that they share."""

from typing import Literal

from msgspec import Struct

# A seat at this table, or a player's name.
Who = int | str
Tracking = Literal["clock", "button", "bets", "cards"]


class Command(Struct, frozen=True, tag_field="do", omit_defaults=True):
    """One with a `seed` makes a random draw from it. A live box fills in any that is left at 0."""


class FloorCommand(Command, frozen=True):
    """For the whole event."""


class TableCommand(Command, frozen=True):
    """For one table. Most are one step of its undo: `table.step` has the exceptions."""


class HandCommand(TableCommand, frozen=True):
    """For the hand in play."""
