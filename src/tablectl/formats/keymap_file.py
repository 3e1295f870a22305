"""The key map file."""

from collections import Counter
from pathlib import Path

from tablectl.formats.toml_file import load_toml
from tablectl.keypad.keymap import KeyMap
from tablectl.keypad.keys import Key
from tablectl.refusal import SetupError

DEFAULT = Path(__file__).parent.parent / "keypad" / "keymap.toml"


def load_keymap(path: Path | None = None) -> KeyMap:
    path = path or DEFAULT
    keymap = load_toml(path, KeyMap)
    if len({len(row) for row in keymap.rows}) > 1:
        raise SetupError(f"{path}: rows: the rows differ in length. Give each the same number of keys.")
    placed = Counter(key for row in keymap.rows for key in row)
    if missing := [key.value for key in Key if key not in placed]:
        raise SetupError(f"{path}: rows: no place for {', '.join(missing)}. Give every key a place.")
    return keymap
