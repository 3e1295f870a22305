"""The link's messages as JSON, and the topics that carry them."""

from typing import TypeVar

import msgspec

from tablectl.files.json_limits import within_limits
from tablectl.files.private_file import Versioned
from tablectl.model.refusal import Refusal
from tablectl.rules.link.wire import BOX_VERSION, VERSION, Feed, FloorMessage, TableFeed, TableMessage

# A whole night's reports from one table come to a tenth of this, and a feed of 2,000 players to half.
MOST_BYTES = 1 << 20
DEEPEST = 16
ROOT = f"tablectl/{VERSION}"
EVENT_TOPIC = f"{ROOT}/public/event"

Message = TypeVar("Message", TableMessage, FloorMessage, Feed, TableFeed)


def topic(box: str, way: str) -> str:
    """`box` is `table/3` or `wall/1`, and `way` is `up` or `down`."""
    return f"{ROOT}/{box}/{way}"


def table_topic(number: int) -> str:
    return f"{ROOT}/public/table/{number}"


def encode(message: object) -> bytes:
    return msgspec.json.encode(message)


def decode(payload: bytes, kind: type[Message]) -> Message:
    """Raises `Refusal`, whose message repeats nothing of the payload."""
    if len(payload) > MOST_BYTES:
        raise Refusal(
            "too_large", f"A message of {len(payload):,} bytes was refused: the most is {MOST_BYTES:,}."
        )
    ours = VERSION if kind in (Feed, TableFeed) else BOX_VERSION
    try:
        if not within_limits(payload, DEEPEST):
            raise msgspec.DecodeError
        if (version := msgspec.json.decode(payload, type=Versioned).version) != ours:
            raise Refusal(
                "unknown_version",
                f"A message of version {version % 1000} was refused: this is version {ours}. "
                "Install the same tablectl on every box.",
            )
        return msgspec.json.decode(payload, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("malformed", "A message was refused: it is not a well-formed message.") from None
