"""A night as the journal's named parts, each one MessagePack. Reading them runs no rule.

The parts are cut so that a key rewrites little: the house and each undo step are written once.
"""

from typing import Any

import msgspec
from msgspec import Struct, json, msgpack
from msgspec.structs import asdict, replace

from tablectl.formats import migrations, stored
from tablectl.formats.migrations import Data
from tablectl.night.state import Joined, Night
from tablectl.refusal import SetupError
from tablectl.table.state import Table

VERSION = migrations.VERSION
# The night's fields that have parts of their own. Any other is in the part `night`.
_OWN_PARTS = {"house": "house", "floor": "floor", "desk_steps": "desk", "room": "room", "joined": "joined"}


class _Versioned(Struct):
    version: int


class NightEncoder:
    """Encodes only the parts that are not the very objects it encoded last time."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, bytes]] = {}

    def encode(self, night: Night) -> dict[str, bytes]:
        fields = asdict(night)
        parts: dict[str, Any] = {
            name: part for field, name in _OWN_PARTS.items() if (part := fields.pop(field)) is not None
        }
        steps = {number: len(table.steps) for number, table in night.tables.items()}
        parts["night"] = fields | {"version": VERSION, "tables": steps}
        if joined := night.joined:
            parts |= {"joined/told": joined.told, "joined/event": joined.event}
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
    """None if no house has been picked yet. An older version is migrated in memory alone."""
    if not parts:
        return None
    try:
        if (version := msgpack.decode(parts["night"], type=_Versioned).version) > VERSION:
            raise SetupError(
                f"The journal in {origin} was written by a newer tablectl (night version {version}; this one "
                f"reads up to {VERSION}), and has been left as it is. Upgrade tablectl to open it."
            )
        night = _put_together(parts)
        stored.migrate(night, "night", version)
        return stored.convert(night, Night)
    except (KeyError, TypeError, AttributeError, msgspec.DecodeError) as error:
        raise SetupError(
            f"The journal in {origin} holds a night that this version cannot read, and has been left "
            "as it is. Upgrade tablectl, or restore the folder from a copy."
        ) from error


def _put_together(parts: dict[str, bytes]) -> Data:
    """The night as a backup holds it, so that one migration serves both."""
    # Through JSON, for its keys.
    plain = json.decode(json.encode({name: msgpack.decode(data) for name, data in parts.items()}))
    night: Data = plain.pop("night")
    del night["version"]
    night |= {field: plain.pop(name, None) for field, name in _OWN_PARTS.items()}
    if night["joined"]:
        night["joined"] |= {"told": plain.pop("joined/told"), "event": plain.pop("joined/event")}
    for number, steps in night["tables"].items():
        night["tables"][number] = plain.pop(f"table/{number}") | {
            "history": plain.pop(f"table/{number}/history"),
            "steps": [plain.pop(f"table/{number}/undo/{index}") for index in range(steps)],
        }
    if plain:
        raise msgspec.ValidationError(f"Unknown parts: {', '.join(plain)}")
    return night
