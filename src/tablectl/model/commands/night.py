"""Commands about time, and about where another command goes and on whose word."""

from tablectl.model.commands.base import Command, Tracking


class Wait(Command, frozen=True, tag="wait"):
    milliseconds: int


class SelectTable(Command, frozen=True, tag="selecttable"):
    number: int


class Force(Command, frozen=True, tag="force"):
    """S31: overrule house policy, and record the ruling."""

    command: Command
    by: str = "director"
    reason: str = ""


class Careful(Command, frozen=True, tag="careful"):
    """M10: from a person, who is asked about whatever looks wrong. It goes outside `At` and `Desk`."""

    command: Command


class At(Command, frozen=True, tag="at"):
    """From the dealer of one table, who can reach no other."""

    table: int
    command: Command


class Desk(Command, frozen=True, tag="desk"):
    """From the director. `Undo` here takes back the desk's last action."""

    command: Command
    # Where a seat number is. A name finds its own table.
    table: int | None = None
    by: str = "director"


class Request(Command, frozen=True, tag="request"):
    """From a dealer who does not run the night: a correction or a `Reenter`, for their own table."""

    command: Command


class Together(Command, frozen=True, tag="together"):
    """One gesture at the desk: all of these or none, with one undo. An `At` is for that table."""

    commands: tuple[Command, ...]


class Overrule(Command, frozen=True, tag="overrule"):
    """From the desk: allows what this table was refused, and called the director for."""

    table: int
    reason: str = ""


class TrackNewTables(Command, frozen=True, tag="tracknewtables"):
    """On a live box any further table has no box, and is worked from the desk."""

    level: Tracking


class DropBox(Command, frozen=True, tag="dropbox"):
    """The box is lost or dead. The desk works its table, from the last hand that the floor heard of."""

    table: int
