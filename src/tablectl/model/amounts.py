"""Chips and money. Both are whole numbers of hundredths, so 1,500 chips is 150_000 and $0.25 is 25."""

import re
from decimal import Decimal

from tablectl.model.refusal import Refusal

UNIT = 100
# Far above any real stack, and small enough that a JSON reader holds every hundredth exactly.
LARGEST = 10**12 * UNIT

# `web/static/desk.js` reads amounts in the same way, for a sheet's running total.
_CURRENCY = r"[$€£¥₹]|usd|eur|gbp"
_AMOUNT = re.compile(
    rf"(?:{_CURRENCY}|t\$?)? ?([0-9.,'’ ]*[0-9])(?:[.,]-)? ?([km]?) ?(?:{_CURRENCY}|chips?)?"
)
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}([.,'’ ])(?:[0-9]{3}\2)*[0-9]{3}|[1-9][0-9]?,(?:[0-9]{2},)+[0-9]{3}(?!,))"
    r"(?:(?!\2)[.,]([0-9]{1,2}))?"
)
_PLAIN = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_ONE_MARK = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SCALES = {"": 1, "k": 1000, "m": 1_000_000}


def read_amount(text: str, *, from_sheet: bool = False) -> int:
    """`1,500`, `52,50`, `£25` or `15k`, in hundredths. A refusal never repeats the text.

    Typed, `1.500` may be a slip for 1.50. A spreadsheet makes no slips, so there it is fifteen hundred.
    """
    found = _AMOUNT.fullmatch(" ".join(text.lower().split())) if len(text) < 40 else None
    digits, scale = (found[1], _SCALES[found[2]]) if found else ("?", 1)
    if _ONE_MARK.fullmatch(digits) and ("," in digits if scale > 1 else "." in digits and not from_sheet):
        raise Refusal("bad_amount", "That amount could be read two ways. Write it like 1500 or 1.50.")
    if scale == 1 and (grouped := _GROUPED.fullmatch(digits)):
        whole, part = re.sub("[^0-9]", "", grouped[1]), grouped[3]
    elif (plain := _PLAIN.fullmatch(digits)) and (scale > 1 or from_sheet or len(plain[2] or "") <= 2):
        whole, part = plain.groups()
    else:
        raise Refusal("bad_amount", "That is not an amount. Give a number such as 600, 1,500, 0.50 or 15k.")
    amount = Decimal(f"{whole or 0}.{part or 0}") * UNIT * scale
    if amount > LARGEST:
        raise Refusal("bad_amount", f"That amount is too large. The most is {say(LARGEST)}.")
    if amount % 1:
        raise Refusal("bad_amount", "An amount has two decimals at most.")
    return int(amount)


def say(amount: int) -> str:
    """As people write it: `1,500` or `0.50`."""
    whole, part = divmod(abs(amount), UNIT)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole:,}.{part:02}" if part else f"{sign}{whole:,}"


def as_number(amount: int) -> int | float:
    """For JSON, in the units people say."""
    return amount / UNIT if amount % UNIT else amount // UNIT


def round_up(amount: int, chip: int) -> int:
    return -(-amount // chip) * chip


def round_down(amount: int, chip: int) -> int:
    return amount // chip * chip
