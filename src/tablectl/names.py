"""A player's name, which is unique in its event."""

import unicodedata

from tablectl.refusal import Refusal

LONGEST_NAME = 60


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name or len(name) > LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Refusal("bad_name", f"A name is 1 to {LONGEST_NAME} letters, digits, spaces or signs.")
    return name
