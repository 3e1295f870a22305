"""A night as the journal's named parts, each one MessagePack. Reading them runs no rule.

The parts are cut so that a key rewrites little: the house and each undo step are written once.
"""

from typing import Any

import msgspec
from msgspec import Raw, json, msgpack
from msgspec.structs import asdict, replace

from tablectl.files.private_file import Versioned
from tablectl.files.versions import check_version
from tablectl.model.refusal import SetupError
from tablectl.rules.night.state import Joined, Night
from tablectl.rules.table.state import Step, Table
from tablectl.storage import hidden_cards, migrations, stored
from tablectl.storage.migrations import Data

VERSION = migrations.VERSION
# The night's fields that have parts of their own. Any other is in the part `night`.
_OWN_PARTS = {"house": "house", "floor": "floor", "desk_steps": "desk", "room": "room", "joined": "joined"}


class NightEncoder:
    """Encodes only the parts that are not the very objects it encoded last time.

    Hidden cards are kept only of a hand that can still be undone, and of none without `keep_hands`.
    """

    def __init__(self, *, keep_hands: bool = True) -> None:
        self._keep_hands = keep_hands
        self._last: dict[str, tuple[object, tuple[bool, ...], bytes]] = {}
        # The hands whose hidden cards have been stored, each as its table and its first key.
        self._held: set[tuple[int, int]] = set()
        # Whether the last `encode` left out hidden cards that an earlier one, or an earlier run, had stored.
        self.forgot = False

    def encode(self, night: Night) -> dict[str, bytes]:
        fields = asdict(night)
        parts: dict[str, Any] = {
            name: part for field, name in _OWN_PARTS.items() if (part := fields.pop(field)) is not None
        }
        steps = {number: len(table.steps) for number, table in night.tables.items()}
        parts["night"] = fields | {"version": VERSION, "tables": steps}
        if joined := night.joined:
            parts |= {"joined/told": joined.told, "joined/event": joined.event}
        encoded = {name: self._encoded(name, part) for name, part in parts.items()}
        held = set()
        for number, table in night.tables.items():
            name, first = f"table/{number}", hidden_cards.first_step_of_hand(table)
            keep = self._keep_hands and first is not None
            encoded[name] = self._encoded(name, table, keep)
            encoded[f"{name}/history"] = self._encoded(f"{name}/history", table.history)
            for index, step in enumerate(table.steps):
                undo = f"{name}/undo/{index}"
                encoded[undo] = self._encoded(undo, step, keep and index >= (first or 0), keep)
            if table.waiting:
                held.add((number, -1))
            hand = number, table.steps[0].key if table.steps else 0
            if keep and (hand in self._held or self._may_hide_cards(name, table)):
                held.add(hand)
        self.forgot = not self._last or bool(self._held - held)
        self._last, self._held = encoded, held
        return {name: data for name, (_, _, data) in encoded.items()}

    def _may_hide_cards(self, name: str, table: Table) -> bool:
        if name not in self._last:
            return True
        if self._last[name][0] is table:
            return False
        return (
            any(step.scans for step in table.steps) or hidden_cards.public_state(table.state) != table.state
        )

    def _encoded(self, name: str, part: object, *keep: bool) -> tuple[object, tuple[bool, ...], bytes]:
        last, kept = self._last.get(name), part
        if last and last[0] is part and last[1] == keep:
            return last
        if isinstance(part, Joined):
            kept = replace(part, told=(), event=None)
        elif isinstance(part, Table):
            kept = replace(part, state=hidden_cards.stored_state(part.state, *keep), steps=(), history=())
            kept = kept if self._keep_hands else replace(kept, waiting=())
        elif isinstance(part, Step):
            kept = hidden_cards.stored_step(part, *keep)
        return part, keep, msgpack.encode(kept)


def without_hidden_cards(parts: dict[str, bytes]) -> dict[str, bytes]:
    """For a night that has been put away. Raises `SetupError`."""
    night = decode(parts, "an earlier night's file")
    return NightEncoder(keep_hands=False).encode(night) if night else {}


def decode(parts: dict[str, bytes], origin: str) -> Night | None:
    """None if no house has been picked yet. An older version is migrated in memory alone."""
    if not parts:
        return None
    try:
        version = msgpack.decode(parts["night"], type=Versioned).version
        check_version(f"The night in {origin}", version, VERSION)
        whole = _put_together(parts)
        if version == VERSION and (night := _exactly(whole, parts)):
            return night
        # Through JSON, for its keys.
        plain = json.decode(json.encode(msgpack.decode(whole)))
        stored.migrate(plain, "night", version)
        return stored.convert(plain, Night)
    except (KeyError, TypeError, AttributeError, msgspec.DecodeError) as error:
        raise SetupError(
            f"The journal in {origin} holds a night that this version cannot read, and has been left "
            "as it is. Upgrade tablectl, or restore the folder from a copy."
        ) from error


def _exactly(whole: bytes, parts: dict[str, bytes]) -> Night | None:
    """The quick way, for a night that would be stored again just as it is, and so has lost no field."""
    night = msgpack.decode(whole, type=Night)
    again = NightEncoder().encode(night)
    # The bytes differ where a whole number has come back as a float.
    changed = (name for name, data in parts.items() if data != again[name])
    return (
        night if all(msgpack.decode(parts[name]) == msgpack.decode(again[name]) for name in changed) else None
    )


def _put_together(parts: dict[str, bytes]) -> bytes:
    """The night as a backup holds it, so that one migration serves both."""
    left = {name: Raw(data) for name, data in parts.items()}

    def fields_of(name: str) -> Data:
        return msgpack.decode(left.pop(name), type=dict[str, Raw])

    night = fields_of("night")
    del night["version"]
    if "joined" in left:
        night["joined"] = fields_of("joined") | {
            "told": left.pop("joined/told"),
            "event": left.pop("joined/event"),
        }
    night = {field: left.pop(name, None) for field, name in _OWN_PARTS.items()} | night
    night["tables"] = {
        number: fields_of(f"table/{number}")
        | {
            "history": left.pop(f"table/{number}/history"),
            "steps": [left.pop(f"table/{number}/undo/{index}") for index in range(steps)],
        }
        for number, steps in msgpack.decode(night["tables"], type=dict[int, int]).items()
    }
    if left:
        raise msgspec.ValidationError(f"Unknown parts: {', '.join(left)}")
    return msgpack.encode(night)
