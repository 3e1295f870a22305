"""What the event has taken, and the prizes that it pays for (S30)."""

from decimal import Decimal

from tablectl.model.amounts import round_down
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
    return sum(each.amount - each.fee for each in sales(floor, house))


def payouts(floor: Floor, house: House) -> tuple[int, ...]:
    return floor.results.payouts if floor.results else payouts_now(floor, house)


def payouts_now(floor: Floor, house: House) -> tuple[int, ...]:
    """The prize for each place. They sum exactly to the pool, since first place takes the remainder."""
    prizes, purse = house.prizes, takings(floor, house)
    if house.high_hand.paid_from == "purse":
        purse -= sum(floor.bonuses.values())
    entries = floor.entries
    fitting = [shares for shares in prizes.shares if shares.players <= entries]
    if not fitting or purse <= 0:
        return ()
    exact = [purse * Decimal(str(share)) / 100 for share in max(fitting, key=lambda s: s.players).percent]
    rest = [round_down(int(prize), prizes.round_to) for prize in exact[1:]]
    return int(sum(exact)) - sum(rest), *rest
