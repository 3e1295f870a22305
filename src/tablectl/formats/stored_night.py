"""A night as the journal's named parts, each one MessagePack. Reading them runs no rule.

The parts are cut so that a key rewrites little: the house and each undo step are written once.
"""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct, msgpack
from msgspec.structs import replace

from tablectl.commands import Tracking
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.link.messages import Report
from tablectl.night.state import DeskStep, Joined, Night, Room
from tablectl.records import HandRecord
from tablectl.refusal import SetupError
from tablectl.table.state import Step, Table
from tablectl.views import EventView

# A new field with a default needs no new version. Any other change does, with a migration in `decode`.
VERSION = 1

Part = TypeVar("Part")
_Told: Any = tuple[tuple[int, Report], ...]
_Event: Any = EventView | None


class Versioned(Struct):
    version: int


class Contents(Versioned):
    current: int
    now: int
    # Table: how many undo steps it has.
    tables: dict[int, int]
    new_tables: Tracking = "cards"


class NightEncoder:
    """Encodes only the parts that are not the very objects it encoded last time."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, bytes]] = {}

    def encode(self, night: Night) -> dict[str, bytes]:
        steps = {number: len(table.steps) for number, table in night.tables.items()}
        parts: dict[str, Any] = {
            "night": Contents(VERSION, night.current, night.now, steps, night.new_tables),
            "desk": night.desk_steps,
            "house": night.house,
            "floor": night.floor,
        }
        if night.room:
            parts["room"] = night.room
        if joined := night.joined:
            parts |= {"joined": joined, "joined/told": joined.told, "joined/event": joined.event}
        for number, table in night.tables.items():
            parts[f"table/{number}"] = table
            parts[f"table/{number}/history"] = table.history
            parts |= {f"table/{number}/undo/{index}": step for index, step in enumerate(table.steps)}
        self._last = {name: self._encoded(name, part) for name, part in parts.items()}
        return {name: data for name, (_, data) in self._last.items()}

    def _encoded(self, name: str, part: object) -> tuple[object, bytes]:
        last = self._last.get(name)
        if last and last[0] is part:
            return last
        if isinstance(part, Joined):
            return part, msgpack.encode(replace(part, told=(), event=None))
        return part, msgpack.encode(replace(part, steps=(), history=()) if isinstance(part, Table) else part)


def decode(parts: dict[str, bytes], origin: str) -> Night | None:
    """None if no house has been picked yet."""
    if not parts:
        return None

    def read(name: str, kind: type[Part]) -> Part:
        try:
            return msgpack.decode(parts[name], type=kind)
        except (KeyError, msgspec.DecodeError):
            raise SetupError(
                f"The journal in {origin} holds a night that this version cannot read, and has been left "
                "as it is. Upgrade tablectl, or restore the folder from a copy."
            ) from None

    if (version := read("night", Versioned).version) > VERSION:
        raise SetupError(
            f"The journal in {origin} was written by a newer tablectl (night version {version}; this one "
            f"reads up to {VERSION}), and has been left as it is. Upgrade tablectl to open it."
        )
    contents = read("night", Contents)
    tables = {
        number: replace(
            read(f"table/{number}", Table),
            history=read(f"table/{number}/history", tuple[HandRecord, ...]),
            steps=tuple(read(f"table/{number}/undo/{index}", Step) for index in range(steps)),
        )
        for number, steps in contents.tables.items()
    }
    house, floor, desk = read("house", House), read("floor", Floor), read("desk", tuple[DeskStep, ...])
    room, joined = read("room", Room) if "room" in parts else None, None
    if "joined" in parts:
        told, event = read("joined/told", _Told), read("joined/event", _Event)
        joined = replace(read("joined", Joined), told=told, event=event)
    return Night(
        house, floor, tables, contents.current, contents.now, contents.new_tables, desk, room, joined
    )
