"""What a correction would change, for a person to see before it counts (M2)."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from tablectl.model.amounts import say
from tablectl.model.views import EventView
from tablectl.rules.night.state import Night
from tablectl.rules.night.viewing import event_view_of

Value = TypeVar("Value")

# For each kind of change. In a large field every place below a voided bust moves.
_MOST_NAMED = 8


def describe(before: Night, after: Night) -> str:
    """A line for each kind of thing that changes."""
    old, new = event_view_of(before), event_view_of(after)
    lines = list(_results(old, new)) or ["No place, prize, points or payment changes."]
    seated, was = after.floor.seats, before.floor.seats
    stacks = (
        {after.floor.name(p): each[p].stack for p in seated.keys() & was.keys()} for each in (was, seated)
    )
    lines += _line("Stacks", next(stacks), next(stacks), say)
    if to_count := [
        p
        for p in after.floor.uncounted
        if p in was and (was[p].counted or was[p].purchases != seated[p].purchases)
    ]:
        lines.append(f"To be counted: {after.floor.names(to_count)}.")
    if old.finished != new.finished:
        lines.append("The event is then finished." if new.finished else "The event is then open again.")
    return "\n".join(lines) + "\n"


def _results(old: EventView, new: EventView) -> Iterator[str]:
    def money(amount: int) -> str:
        return f"{'-' * (amount < 0)}{new.currency}{say(abs(amount))}"

    def line(
        title: str, read: Callable[[EventView], Mapping[str, Value]], tell: Callable[[Value], str]
    ) -> list[str]:
        return _line(title, read(old), read(new), tell)

    yield from line("Prizes", lambda event: {p.name: p.prize for p in event.places if p.prize}, money)
    yield from line("Places", lambda event: {p.name: p.place for p in event.places}, str)
    yield from line("Points", lambda event: {p.name: p.points for p in event.places if p.points}, str)
    yield from line("Scores", lambda event: {each.name: each.total for each in event.scores}, say)
    yield from line("Bounties", lambda event: event.bounties.won, money)
    yield from line("Heads", lambda event: event.bounties.heads if event.bounties.progressive else {}, money)
    yield from line("Knockouts", lambda event: event.bounties.knockouts if event.bounties.asked else {}, str)
    yield from line("High-hand money", lambda event: event.bonuses, money)
    yield from line("Certificates won, by place", lambda event: event.certificates_won, str)
    yield from line("Results", _nets, money)
    yield from line("Payments", _payments, money)
    if old.payouts != new.payouts:
        yield f"The prizes come to {money(sum(new.payouts))}, and were {money(sum(old.payouts))}."
    if old.high_hand and new.high_hand and old.high_hand.names != new.high_hand.names:
        yield f"The high hand is then {' and '.join(new.high_hand.names) or 'nobody'}'s."


def _nets(event: EventView) -> dict[str, int]:
    """Without those whose stacks are not known."""
    unknown = {each.name for each in event.seating if each.stack is None and not event.finished}
    return {a.name: a.net for a in event.ledger.accounts if a.name not in unknown} if event.ledger else {}


def _payments(event: EventView) -> dict[str, int]:
    payments = event.ledger.payments if event.ledger else ()
    return {f"{p.payer or 'The house'} pays {p.payee or 'the house'}": p.amount for p in payments}


def _line(
    title: str, old: Mapping[str, Value], new: Mapping[str, Value], tell: Callable[[Value], str]
) -> list[str]:
    names = [name for name in {**new, **old} if old.get(name) != new.get(name)]
    told = [
        "{} from {} to {}".format(
            name, *(tell(each[name]) if name in each else "none" for each in (old, new))
        )
        for name in names[:_MOST_NAMED]
    ]
    more = [f"and {len(names) - _MOST_NAMED:,} more"] * (len(names) > _MOST_NAMED)
    return [f"{title}: {'; '.join(told + more)}."] if names else []
