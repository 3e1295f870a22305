"""Where each key sits on the keypad, and which keys of a computer keyboard stand for it."""

from typing import Literal

from msgspec import Struct

from tablectl.model.keys import Key


class KeyMap(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    # Top row first, each from the left.
    rows: tuple[tuple[Key, ...], ...]
    # By `pygame.key.name`.
    keyboard: dict[str, Key]
