"""What to ask a Pepper C1, and in which order. No I/O and no clock."""

from collections.abc import Callable, Generator, Sequence

from tablectl.devices.pepper.codec import ISO_15693_BYTES, MOST_TAGS_A_SCAN, Command, uid_from_wire
from tablectl.files.table_settings import Role

# More than a mucked deck. It bounds a reader that always says that more is to come.
MOST_TAGS = 64
_ANY_FAMILY = 0
_GENERAL = 0

# Yields each request, and is sent its data, or None if the reader refused. Returns None if the look failed.
Look = Generator[bytes, bytes | None, list[str] | None]


def rota(roles: Sequence[Role]) -> list[int]:
    """The order in which to poll the antennas. Cards pass the shoe quickly, so it gets every other turn."""
    shoes = [antenna for antenna, role in enumerate(roles, start=1) if role == "shoe"]
    others = [antenna for antenna, role in enumerate(roles, start=1) if role not in ("shoe", "off")]
    return [antenna for other in others for antenna in (*shoes, other)] or shoes


def named(is_right: Callable[[str], bool], then: Look) -> Look:
    """Asks the reader's name first, which the factory makes unique. The wrong reader shows no tags."""
    # The subcommand, two flags, and the name after its length.
    data = (yield bytes([Command.SETTINGS, _GENERAL])) or b""
    name = data[4 : 4 + data[3]].decode(errors="replace") if data[4:] else ""
    return (yield from then) if is_right(name) else []


def look(antenna: int, *, stop_polling: bool, only_antenna: bool) -> Look:
    """Lists one antenna's tags. `stop_polling` first stops the reader's own polling and late replies."""
    if stop_polling:
        yield bytes([Command.OWN_POLLING, 0])
    # A C1 without the multiplexer has nothing to choose between.
    if (yield bytes([Command.ANTENNA, antenna])) is None and not only_antenna:
        return None
    if not (count := (yield bytes([Command.SCAN]))):
        return None
    uids = []
    for index in range(min(count[0], MOST_TAGS)):
        if tag := (yield bytes([Command.TAG, index])):
            uids.append(uid_from_wire(tag[2:]))
    if count[0] >= MOST_TAGS_A_SCAN:
        for index in range(MOST_TAGS):
            tag = yield bytes([Command.INVENTORY_NEXT if index else Command.INVENTORY, _ANY_FAMILY])
            if not tag or len(tag) < ISO_15693_BYTES + 2:
                break
            uids.append(uid_from_wire(tag[:ISO_15693_BYTES]))
            if not tag[ISO_15693_BYTES + 1]:
                break
    return [uid for uid in uids if uid]
