"""One module for each kind of night. Each fills in a `Format`, which `base.py` describes."""

from tablectl.model.formats import FormatName
from tablectl.model.houses.settings import House
from tablectl.rules.formats import cash, rounds, tournament
from tablectl.rules.formats.base import Format
from tablectl.rules.formats.blackjack import format as blackjack

_FORMATS: dict[FormatName, Format] = {
    "tournament": tournament.FORMAT,
    "cash": cash.FORMAT,
    "rounds": rounds.FORMAT,
    "blackjack": blackjack.FORMAT,
}


def format_of(house: House) -> Format:
    return _FORMATS[house.format]
