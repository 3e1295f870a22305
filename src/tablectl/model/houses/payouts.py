"""The prizes that a house pays from given takings (S30, T5-T7). Tonight and its preview both ask here."""

from decimal import Decimal
from math import ceil
from typing import NamedTuple

from tablectl.model.amounts import UNIT, round_down
from tablectl.model.houses.settings import Prizes

# No event has more places than this, and a seat value typed in cents must not list millions.
_MOST_SEATS = 2000


class Payouts(NamedTuple):
    # From first place down.
    prizes: tuple[int, ...] = ()
    # T5: what the prizes cost beyond the takings.
    shortfall: int = 0
    # T6: how many of the prizes are whole seats.
    seats: int = 0


def payouts_of(rules: Prizes, takings: int, entries: int) -> Payouts:
    pool, seats = max(takings, rules.guarantee), 0
    if pool <= 0 or not entries:
        return Payouts()
    if rules.seat_value:
        seats = min(pool // rules.seat_value, _MOST_SEATS)
        rest = pool - seats * rules.seat_value
        prizes = (rules.seat_value,) * seats + (rest,) * bool(rest)
    elif rules.paid_percent:
        prizes = _part_of_the_field(rules, pool, entries)
    else:
        prizes = _shares(rules, pool, entries)
    return Payouts(prizes, max(0, sum(prizes) - takings) if rules.guarantee else 0, seats)


def _shares(rules: Prizes, pool: int, entries: int) -> tuple[int, ...]:
    """They sum exactly to their part of the pool, since first place takes the remainder."""
    fitting = [shares for shares in rules.shares if shares.players <= entries]
    if not fitting:
        return ()
    exact = [pool * Decimal(str(share)) / 100 for share in max(fitting, key=lambda s: s.players).percent]
    rest = [round_down(int(prize), rules.round_to) for prize in exact[1:]]
    return int(sum(exact)) - sum(rest), *rest


def _part_of_the_field(rules: Prizes, pool: int, entries: int) -> tuple[int, ...]:
    """Each place is sure of the entry, and the rest goes in the proportions 1, 1/2, 1/3 and so on."""
    paid = min(ceil(entries * Decimal(str(rules.paid_percent)) / 100), pool)
    least = min(max(rules.entry, rules.round_to), pool // paid)
    top = (pool - least * paid) / sum(Decimal(1) / place for place in range(1, paid + 1))
    # A curve gives odd cents, which nobody wants to count out.
    unit = max(rules.round_to, UNIT if rules.entry >= UNIT else 1)
    rest = [max(least, round_down(least + int(top / n), unit)) for n in range(2, paid + 1)]
    return pool - sum(rest), *rest
