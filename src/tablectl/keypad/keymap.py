"""Where each key sits on the keypad, and which keys of a computer keyboard stand for it."""

from typing import Literal

from msgspec import Struct

from tablectl.keypad.keys import Key


class KeyMap(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    # Top row first, each from the left.
    rows: tuple[tuple[Key, ...], ...]
    # By `pygame.key.name`.
    keyboard: dict[str, Key]

    def keyboard_name(self, key: Key) -> str | None:
        """The keyboard key to print beside `key`: the first one listed."""
        return next((name for name, meaning in self.keyboard.items() if meaning is key), None)
