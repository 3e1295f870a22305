"""A journal's entries as JSON. Each says its own version, since a night may span an upgrade."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

from msgspec import Raw, Struct, json

from tablectl.files.season import SeasonNight
from tablectl.model.events import Event
from tablectl.storage import migrations, stored
from tablectl.storage.migrations import Data


class Origin(Struct, frozen=True):
    """Which night this is, and the nights of its season that came with it from another box."""

    id: str
    date: str
    earlier: tuple[SeasonNight, ...] = ()
    # UTC milliseconds. It puts nights of one date in order.
    began: int = 0
    # Won or spent on other nights before this one was restored, and left for the next night to take up.
    # Each is a holder, a place, and how many more.
    certificates_since: tuple[tuple[str, int, int], ...] = ()
    # The digest of the backup that this copy was restored from.
    restored_from: str = ""


class _Events(Struct):
    version: int
    events: list[Data]


class _Opening(Struct):
    """A journal's first command. Only a restore has an origin."""

    version: int = 1
    origin: Raw = Raw(b"null")


# Version 1 stored a bare list.
_EVENTS: json.Decoder[_Events | list[Data]] = json.Decoder(_Events | list[Data])


def encode_events(events: Sequence[Event]) -> bytes:
    return json.encode({"version": migrations.VERSION, "events": events} if events else [])


def decode_events(entries: Iterable[tuple[int, bytes]], kind: Any) -> Iterator[tuple[int, Any]]:
    """Those of `kind`, a class or a union, each with its entry's time. Raises `DecodeError`."""
    wanted = {each.__struct_config__.tag for each in get_args(kind) or [kind]}
    for at, data in entries:
        found = _EVENTS.decode(data)
        version, events = (1, found) if isinstance(found, list) else (found.version, found.events)
        for event in events:
            stored.migrate(event, "event", version)
            if event.get("event") in wanted:
                yield at, stored.convert(event, kind)


def encode_restore(origin: Origin) -> bytes:
    return json.encode({"do": "restore", "version": migrations.VERSION, "origin": origin})


def decode_origin(first_command: bytes) -> Origin | None:
    """Raises `DecodeError`."""
    opening = json.decode(first_command, type=_Opening)
    if (origin := json.decode(opening.origin, type=Data | None)) is None:
        return None
    for night in origin.get("earlier", ()):
        stored.migrate(night, "season_night", opening.version)
    return stored.convert(origin, Origin)
