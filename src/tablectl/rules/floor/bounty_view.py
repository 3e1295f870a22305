"""Knockouts and bounties as the room sees them (T3, T4)."""

from collections import Counter
from collections.abc import Mapping

from tablectl.model.amounts import say
from tablectl.model.bounty_views import BountiesView, KnockoutView
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.rules.floor.state import Bounties, Floor, Knockout


def bounties_view(floor: Floor, house: House, bounties: Bounties) -> BountiesView:
    def by_name(numbers: Mapping[PlayerId, int]) -> dict[str, int]:
        return {floor.name(player): number for player, number in Counter(numbers).most_common()}

    asked = house.counts_knockouts or bounties.sold > 0
    return BountiesView(
        asked=asked,
        amount=house.bounty.amount,
        sold=bounties.sold,
        progressive=house.bounty.progressive,
        won=by_name(bounties.won),
        knockouts=by_name(bounties.counts),
        heads=by_name(bounties.heads),
        taken=tuple(_knockout(floor, house, each) for each in bounties.knockouts if asked),
    )


def _knockout(floor: Floor, house: House, knockout: Knockout) -> KnockoutView:
    name, busts = floor.name(knockout.player), floor.entrants[knockout.player].knocked_out
    nth, bust = next((n, each) for n, each in enumerate(busts, 1) if each.turn == knockout.turn)
    paid = {floor.name(taker): amount for taker, amount in knockout.paid.items()}
    return KnockoutView(
        name=name,
        nth=nth,
        at=knockout.at,
        table=bust.table,
        hand=bust.hand,
        head=knockout.head,
        paid=paid,
        text=_told(name, knockout.head, paid, house.currency),
    )


def _told(name: str, head: int, paid: dict[str, int], currency: str) -> str:
    bounty = f"{name}'s {currency}{say(head)} bounty"
    if not paid:
        return f"{bounty} is unclaimed" if head else f"Nobody is named for knocking out {name}"
    *others, last = paid
    takers = f"{', '.join(others)} and {last}" if others else last
    if not head:
        return f"{takers} {'knock' if others else 'knocks'} out {name}"
    cash = sum(paid.values())
    split = f": {currency}{say(cash)} now, {currency}{say(head - cash)} on their head{'s' * bool(others)}"
    return f"{takers} {'share' if others else 'takes'} {bounty}{split * (cash < head)}"
