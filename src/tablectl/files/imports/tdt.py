"""The Tournament Director's .tdt files are JavaScript. They are only ever cut into tokens, never run."""

import re
from typing import NamedTuple

from tablectl.model.refusal import SetupError

DEEPEST = 64

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|[\w.$+-]+|\S""", re.DOTALL
)
_CLOSES = {"(": ")", "[": "]", "{": "}"}


class Entry(NamedTuple):
    is_break: bool
    # Each value is its tokens, joined by spaces, so that an expression is never taken for a number.
    values: dict[str, str]


def is_tdt(text: str) -> bool:
    return bool(re.search(r"(?i)\bnew\s+(?:Tournament|Game(?:Levels|Round|Break))\s*\(", text))


def entries(text: str, origin: str) -> list[Entry]:
    found: list[Entry] = []
    # For each open bracket: what closes it, the word before it, and the level that it describes.
    opened: list[tuple[str, str, Entry | None]] = []
    before = key = ""
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token.startswith(("//", "/*")):
            continue
        entry = opened[-1][2] if opened else None
        if token in _CLOSES:
            made_by = opened[-1][1] if opened and token == "{" else ""
            inner = Entry(made_by == "gamebreak", {}) if made_by in ("gameround", "gamebreak") else None
            found += [inner] if inner else []
            opened.append((_CLOSES[token], before, inner))
            if len(opened) > DEEPEST:
                raise SetupError(f"{origin} is nested too deeply: the limit is {DEEPEST}.")
        elif token in ")]}" and (not opened or opened.pop()[0] != token):
            raise _damaged(origin)
        if entry and token in ":,}":
            key = before if token == ":" else ""
        elif entry and key:
            entry.values[key] = " ".join([entry.values.get(key, ""), token.strip("\"'")])[:60].strip()
        before = token.strip("\"'").lower()
    if opened:
        raise _damaged(origin)
    return found


def _damaged(origin: str) -> SetupError:
    return SetupError(f"{origin} is cut short or damaged. Save it again from The Tournament Director.")
