"""What the event has taken, and the prizes that it pays for (S30, T5-T7)."""

from msgspec.structs import replace

from tablectl.model.houses.payouts import Payouts, payouts_of
from tablectl.model.houses.settings import House
from tablectl.model.money import MoneyEntry
from tablectl.rules.floor.state import Floor


def paid_entries(floor: Floor) -> int:
    return sum(each.fate != "refunded" for each in floor.roster.values())


def sales(floor: Floor, house: House) -> list[MoneyEntry]:
    """What the event has sold, and not refunded. A cash game's money is all in its ledger."""
    if house.features.ledger:
        return []
    return [
        each
        for each in floor.money.values()
        if each.kind != "ticket" or floor.roster[each.player].fate != "refunded"
    ]


def takings(floor: Floor, house: House) -> int:
    return sum(each.amount - each.fee - each.bounty for each in sales(floor, house))


def payouts(floor: Floor, house: House) -> tuple[int, ...]:
    return floor.results.payouts if floor.results else payouts_now(floor, house)


def payouts_now(floor: Floor, house: House) -> tuple[int, ...]:
    return _payouts(floor, house, _purse(floor, house)).prizes


def shortfall(floor: Floor, house: House) -> int:
    prizes = sum(payouts(floor, house)) if house.prizes.guarantee else 0
    return max(0, prizes - _purse(floor, house)) if prizes else 0


def seats(floor: Floor, house: House, up_to: int | None = None) -> int:
    """T6. With `up_to`, as it stood when the money entry of that id was the latest."""
    if not house.prizes.seat_value:
        return 0
    if up_to is not None:
        floor = replace(floor, money={n: each for n, each in floor.money.items() if n <= up_to})
    return _payouts(floor, house, _purse(floor, house)).seats


def _purse(floor: Floor, house: House) -> int:
    return takings(floor, house) - sum(floor.bonuses.values()) * (house.high_hand.paid_from == "purse")


def _payouts(floor: Floor, house: House, purse: int) -> Payouts:
    # Nobody makes up the prizes of an event that was called off.
    rules = replace(house.prizes, guarantee=0) if floor.decisions.called_off else house.prizes
    return payouts_of(rules, purse, floor.entries)
