"""Chips and money. Both are whole numbers of hundredths, so 1,500 chips is 150_000 and $0.25 is 25."""

import re
from decimal import Decimal

from tablectl.refusal import Refusal

UNIT = 100
# Far above any real stack, and small enough that a JSON reader holds every hundredth exactly.
LARGEST = 10**12 * UNIT

_AMOUNT = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,13})?(?:\.[0-9]{1,2})?")


def read_amount(text: str) -> int:
    """`1500`, `1,500` or `0.50`, in hundredths."""
    if not text or not _AMOUNT.fullmatch(text):
        raise Refusal("bad_amount", "That is not an amount. Give a number such as 600, 1,500 or 0.50.")
    amount = int(Decimal(text.replace(",", "")) * UNIT)
    if amount > LARGEST:
        raise Refusal("bad_amount", f"That amount is too large. The most is {say(LARGEST)}.")
    return amount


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
