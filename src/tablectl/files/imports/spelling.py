"""Amounts and lengths of time, as organisers spell them. Each raises `ValueError` with the reason."""

import re

from tablectl.model.amounts import read_amount
from tablectl.model.refusal import Refusal

_NOTHING = re.compile(r"(?i)[-–—.]*|none|no|false|nil|n/?a|no antes?")
_NUMBER = r"[0-9]{1,5}(?:[.,][0-9]{1,6})?"
_HOURS, _MINUTES, _SECONDS = (
    "h(?:ours?|rs?)?|std",
    "min(?:ute[ns]?|utos?|s)?|mn|m|['’′]",
    "s(?:ec(?:ond)?s?)?",
)
_LENGTH = re.compile(
    rf"(?i)(?:({_NUMBER})[ -]?(?:{_HOURS})\.? ?)?(?:({_NUMBER})[ -]?(?:{_MINUTES})?\.? ?)??"
    rf"(?:({_NUMBER}) ?(?:{_SECONDS}))?"
)
# In minutes.
UNITS = {"minutes": 1, "seconds": 1 / 60, "hours": 60}
CLOCK = re.compile(r"(?i)([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9]))?(?: ?(?:min|h)\w*)?")
# A length among other words, where only its unit marks it out.
STATED_LENGTH = re.compile(
    rf"(?i)(?<![0-9.,/])(?:{_NUMBER}[ -]?(?:{_HOURS})(?: ?[0-9]{{1,2}} ?(?:{_MINUTES})|[0-9]{{2}})?"
    rf"|{_NUMBER}[ -]?(?:{_MINUTES})|[0-9]{{1,2}}:[0-9]{{2}}(?::[0-9]{{2}})?)(?!\w| ?[ap]m\b)"
)


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def amount(text: str) -> int:
    """In hundredths. No amount has three decimals, so 1.500 and 1,500 are both fifteen hundred."""
    if is_nothing(text):
        return 0
    try:
        return read_amount(text.rstrip(".,"), from_sheet=True)
    except Refusal:
        raise ValueError(f'"{text[:40]}" is not an amount. Write it as 1500, 1,500 or 1.5k') from None


def minutes(text: str, unit: str = "") -> int:
    """`unit` is that of a bare number, or of the first part of 20:00. Without it, 1:00 is refused."""
    if re.fullmatch(_NUMBER, text):
        length = float(text.replace(",", ".")) * UNITS[unit or "minutes"]
    elif clock := CLOCK.fullmatch(text):
        first, second, third = (int(part or 0) for part in clock.groups())
        if not unit and first in (1, 2) and not second and not clock[3]:
            raise ValueError(f'"{text}" could be minutes or hours. Write it as {first} min or {first} h')
        # Excel makes 20:00:00 of 20:00.
        in_hours = unit == "hours" or (not unit and first < 3)
        length = first * 60 + second + third / 60 if in_hours else first + second / 60
    elif text and (stated := _LENGTH.fullmatch(text)):
        hours, mins, seconds = (float((part or "0").replace(",", ".")) for part in stated.groups())
        length = hours * 60 + mins + seconds / 60
    else:
        raise ValueError(f'"{text[:40]}" is not a length of time. Write it as 20, 20 min or 0:20:00')
    if abs(length - round(length)) > 0.03 or length > 24 * 60:
        raise ValueError(f'"{text}" is not a whole number of minutes, up to a day')
    return round(length)
