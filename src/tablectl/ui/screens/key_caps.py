"""The keypad on screen, with the computer keyboard's key printed on each of its keys."""

from collections.abc import Iterable

from tablectl.model.keymap import KeyMap
from tablectl.model.keys import Key
from tablectl.ui.screens import theme
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_SPELLINGS = {"return": "Enter", "escape": "Esc", "backspace": "Bksp", "delete": "Del", ".": "Dot"}
_TINTS = {
    Key.OK: theme.GREEN, Key.DEAL: theme.GREEN, Key.FOLD: theme.CORAL, Key.ALL_IN: theme.CORAL,
    Key.CHECK: theme.SKY, Key.CALL: theme.SKY, Key.BET: theme.SKY,
}  # fmt: skip


class KeyCaps:
    def __init__(self, keymap: KeyMap) -> None:
        self._rows = keymap.rows
        # Reversed, so that the first name listed for a key is the one kept.
        self._names = {key: _spell(name) for name, key in reversed(keymap.keyboard.items())}

    def name(self, key: Key) -> str:
        """What to press on the keyboard; empty if it is the same as what the keypad says."""
        name = self._names.get(key, "")
        return "" if name == key.value else name

    def draw(
        self, canvas: Canvas, box: Rect, relabelled: dict[Key, str], *, typing: bool, with_names: bool
    ) -> None:
        """`with_names` keeps a relabelled key's own name on it, for prompts that go by those names."""
        for keys, row in zip(self._rows, box.grid(len(self._rows), 1, box.h, 4), strict=True):
            half = len(keys) // 2
            left, right = row.split_left(row.w * 0.46, 10)
            cells = left.columns(half, 4) + right.columns(len(keys) - half, 4)
            for key, cell in zip(keys, cells, strict=True):
                self._cap(canvas, cell, key, relabelled.get(key, ""), typing, with_names)

    def draw_strip(self, canvas: Canvas, box: Rect, also: Iterable[Key] = ()) -> None:
        """The ways out of a menu or page that leaves no room for the whole map."""
        keys = dict.fromkeys((*also, Key.OK, Key.CLR, Key.UNDO))
        for key, cell in zip(keys, box.columns(len(keys), 6), strict=True):
            canvas.button(key, cell, theme.RAISED, 7)
            label, name = cell.inset(6).columns(2, 12)
            canvas.text(key.value, label, 19, align="right")
            canvas.text(self.name(key), name, 19, theme.GOLD)

    def _cap(self, canvas: Canvas, cell: Rect, key: Key, meaning: str, typing: bool, with_name: bool) -> None:
        name = self.name(key)
        if typing and len(name) == 1:
            # That letter is now part of a name.
            name = ""
        ground = theme.mix(theme.RAISED, _TINTS[key], 0.2) if key in _TINTS else theme.RAISED
        ink, hint = theme.WHITE, theme.GOLD
        if meaning:
            ground, ink, hint = theme.SKY, theme.INK, theme.INK
        canvas.button(key, cell, ground, 7)
        label = meaning or key.value
        if meaning and with_name:
            top, middle, bottom = cell.inset(2, 2).grid(3, 1, cell.h)
            canvas.text(key.value, top, 14, theme.LINE, "centre")
            canvas.text(meaning, middle, 18, ink, "centre")
            canvas.text(name, bottom, 17, hint, "centre")
        elif name:
            upper, lower = cell.inset(3, 5).split_top(cell.h / 2 - 5)
            canvas.text(label, upper, 18, ink, "centre")
            canvas.text(name, lower, 19, hint, "centre")
        else:
            canvas.text(label, cell.inset(3), 25 if len(label) < 3 else 18, ink, "centre")


def _spell(name: str) -> str:
    if len(name) == 3 and name[0] == "[":
        return f"Num {name[1]}"
    return _SPELLINGS.get(name, name.title())
