"""Names as they are searched for: in plain letters, so that nobody need type an accent."""

import re

from anyascii import anyascii

# As they are written where there is no such key: Müller is Mueller, and Søren is Soeren.
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def search_words(text: str) -> tuple[list[str], list[str]]:
    """Its words with the accents taken off, and the other forms in which someone may type them."""
    plain, spelt_out = (anyascii(each).lower() for each in (text, text.lower().translate(_SPELT_OUT)))
    words = re.findall("[a-z0-9]+", plain)
    others = re.findall("[a-z0-9]+", f"{spelt_out} {re.sub('[^a-z0-9 ]', '', plain)}")
    return words, [each for each in dict.fromkeys(others) if each not in words]
