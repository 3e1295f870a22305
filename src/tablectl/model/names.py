"""A player's name, which is unique in its event, and other short text that people type."""

import re
import unicodedata

from tablectl.model.refusal import Refusal

LONGEST_NAME = 60

# Unicode's default ignorable code points, which draw nothing, and the marks that set off an annotation.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
_EMOJI = "[\u203c-\u27ff\u2900-\u2bff\U0001f000-\U0001faff]"
# Arabic, Syriac, the scripts of India and Sri Lanka, Myanmar, Khmer and Mongolian.
_JOINING = "[\u0620-\u065f\u066e-\u0dff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff\u1820-\u18af]"
# The invisible characters that change how their neighbours are drawn.
_NEEDED = re.compile(
    rf"((?<={_JOINING})[\u200c\u200d\u180b-\u180f](?={_JOINING})|(?<=[\u094d\u0d4d])\u200d"
    rf"|(?<={_EMOJI})\ufe0f?\u200d(?={_EMOJI})|(?<={_EMOJI})\ufe0f|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    r"|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f|(?<=[\u3400-\u9fff])[\U000e0100-\U000e01ef])"
    rf"|{_INVISIBLE.pattern}"
)
_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# A full stop goes on only after an initial. Anywhere else it ends a sentence.
_RTL_WORDS = re.compile(rf"{_RTL}+(?:(?:[ '’\u200c\u200d-]|&#39;|(?<!{_RTL}{{2}})\. ?){_RTL}+)*")
# Letters with no accent to take off, and the Cyrillic and Greek ones that are drawn like Latin ones.
_PLAIN_LETTERS = str.maketrans("łøđðħıавеіјкмнорсѕтухαβεζηικμνορτυχ", "loddhiabeijkmhopcstyxabezhikmnoptyx")


def visible(typed: str) -> str:
    """On one line, without characters that hide or change direction. Scripts and emoji keep their joiners."""
    kept = _NEEDED.sub(lambda found: found[1] or "", typed).replace("\u2800", " ")
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def without_direction(typed: str) -> str:
    return re.sub("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]", "", typed)


def checked_name(typed: str) -> str:
    # Putting accents in order takes quadratic time.
    name = visible(typed) if len(typed) <= 20 * LONGEST_NAME else ""
    kinds = {unicodedata.category(c) for c in name}
    if len(name) > LONGEST_NAME or kinds & {"Cc", "Cs"} or not kinds - {"Mn", "Me", "Cf", "Zs"}:
        raise Refusal("bad_name", f"A name is 1 to {LONGEST_NAME} letters, digits, spaces or signs.")
    return name


def likeness(name: str) -> str:
    """Equal for names that differ only in case, accents, spaces, punctuation, emoji or look-alike letters."""
    letters = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name)).casefold().translate(_PLAIN_LETTERS)
    # Beyond Arabic, a mark is mostly a vowel, and makes another name.
    kept = (c for c in letters if c.isalnum() or (c > "\u08ff" and unicodedata.category(c)[0] == "M"))
    return "".join(kept) or letters


def keep_direction(sentence: str) -> str:
    """For a browser, which would move the number or name that follows a Hebrew or Arabic name before it."""
    return sentence if sentence.isascii() else _RTL_WORDS.sub("\\g<0>\u200e", sentence)
