"""The key map file."""

from collections import Counter
from pathlib import Path

from tablectl.files.suggest import did_you_mean
from tablectl.files.toml_file import load_toml
from tablectl.model.keymap import KeyMap
from tablectl.model.keys import Key
from tablectl.model.refusal import SetupError

DEFAULT = Path(__file__).parent.parent / "model" / "keymap.toml"
# What `pygame.key.name` gives for a key that is not named by its own lower-case character.
KEY_NAMES = (
    "return", "enter", "backspace", "tab", "escape", "space", "delete", "insert", "home", "end", "page up",
    "page down", "up", "down", "left", "right", "clear", "pause", "equals", "numlock", "caps lock",
    "scroll lock", "print screen", "sys req", "break", "menu", "compose", "help", "power", "euro", "alt gr",
    *(f"{side} {key}" for side in ("left", "right") for key in ("shift", "ctrl", "alt", "meta")),
    *(f"[{key}]" for key in "0123456789./*-+"),
    *(f"f{number}" for number in range(1, 16)),
)  # fmt: skip


def load_keymap(path: Path | None = None) -> KeyMap:
    path = path or DEFAULT
    keymap = load_toml(path, KeyMap)
    if len({len(row) for row in keymap.rows}) > 1:
        raise SetupError(f"{path}: rows: the rows differ in length. Give each the same number of keys.")
    placed = Counter(key for row in keymap.rows for key in row)
    if missing := [key.value for key in Key if key not in placed]:
        raise SetupError(f"{path}: rows: no place for {', '.join(missing)}. Give every key a place.")
    for name in keymap.keyboard:
        if name not in KEY_NAMES and (len(name) != 1 or name != name.lower().strip()):
            fix = did_you_mean(name, [*KEY_NAMES, *name.lower()[:1].strip()]) or " Use pygame's name for it."
            raise SetupError(f'{path}: keyboard: no key is called "{name}".{fix}')
    return keymap
