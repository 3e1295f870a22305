"""Knockouts and bounties as the room, the desk and the history show them (T3, T4)."""

from collections import Counter
from collections.abc import Mapping

from tablectl.model.amounts import say
from tablectl.model.bounty_views import BountiesView, KnockoutView
from tablectl.model.desk_views import NeedView
from tablectl.model.history import HistoryLine
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.rules.floor import knockouts, pool
from tablectl.rules.floor.state import Bounties, Floor, Knockout

# Older ones come up as these are answered, and History has them all.
_MOST_ASKED = 3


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


def needs(floor: Floor, house: House) -> list[NeedView]:
    """They stay after the finish, since first place is paid whatever is left unclaimed."""
    waiting = {each.name: each for each in _taken(floor, house) if not each.paid}
    found = []
    for each in sorted(waiting.values(), key=lambda each: each.at)[: -_MOST_ASKED - 1 : -1]:
        text = f"Who took {each.name}'s {house.currency}{say(each.head)} bounty?"
        text += " Unless you say, first place has it." * bool(floor.results)
        text = text if each.head else f"Who knocked out {each.name}?"
        found.append(NeedView(kind="bounty", text=text, table=each.table, name=each.name))
    return found


def history(floor: Floor, house: House) -> list[HistoryLine]:
    return [
        HistoryLine(
            kind="bounty",
            number=each.nth,
            title="Bounty" if each.head else "Knockout",
            names=(each.name, *each.paid),
            detail=each.text,
            at=each.at,
            time=floor.directives.daytime.say(each.at),
        )
        for each in _taken(floor, house)
    ]


def _taken(floor: Floor, house: House) -> tuple[KnockoutView, ...]:
    if not house.counts_knockouts and not any(each.bounty for each in floor.money.values()):
        return ()
    kept = floor.results and floor.results.bounties
    return bounties_view(
        floor, house, kept or knockouts.settle(floor, house, pool.sales(floor, house), ())
    ).taken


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
