"""Replacing one money entry or count, and everything that followed from it (M1, M3, M5).

`replace_entry` works the same in both directions, so the desk's undo is the same call with the old entry.
"""

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.model.money import MoneyEntry, Purchase
from tablectl.model.players import PlayerId
from tablectl.rules.floor import corrections, scoring
from tablectl.rules.floor.state import Bust, Floor
from tablectl.rules.link.directives import Correction
from tablectl.rules.link.messages import Counted

Entry = MoneyEntry | Counted


def find(floor: Floor, number: int) -> Entry | None:
    return floor.money.get(number) or floor.counts.get(number)


def later_counts(floor: Floor, entry: Entry, after: int) -> list[Counted]:
    """Those of this entry's player and round that have a higher number, up to their next re-entry."""
    until = next((n for n in floor.reentries(entry.player) if n > after), floor.entries_made + 1)
    return [
        each
        for number, each in floor.counts.items()
        if after < number < until and (each.player, each.rounds_closed) == (entry.player, entry.rounds_closed)
    ]


def _bust_after(floor: Floor, player: PlayerId, number: int) -> Bust | None:
    """The one that ended the stack that this entry was for. A re-entry's stack owes nothing to it (T2)."""
    entrant = floor.entrants[player]
    earlier = [each for each in entrant.busts if each.state == "reentered"]
    return [*earlier, entrant.bust][min(sum(n < number for n in floor.reentries(player)), len(earlier))]


def next_cash_out(floor: Floor, player: PlayerId, after: int) -> int | None:
    found = (n for n, each in floor.money.items() if n > after and each.kind == "cash-out")
    return next((n for n in found if floor.money[n].player == player), None)


def replace_entry(floor: Floor, house: House, number: int, new: Entry | None, counts_after: int) -> None:
    """None voids it. A stack that was counted after entry `counts_after` is taken to be right already."""
    old = find(floor, number)
    if isinstance(old, Counted) or isinstance(new, Counted):
        assert not isinstance(old, MoneyEntry) and not isinstance(new, MoneyEntry)
        floor.counts = {n: each for n, each in sorted((floor.counts | {number: new}).items()) if each}
        _follow_count(floor, house, number, old, new)
    else:
        floor.money = {n: each for n, each in sorted((floor.money | {number: new}).items()) if each}
        for player in dict.fromkeys(each.player for each in (old, new) if each):
            was, now = (each if each and each.player == player else None for each in (old, new))
            _follow_money(floor, house, number, was, now, counts_after)
    scoring.score_last_round_again(floor, house)


def _follow_money(
    floor: Floor, house: House, number: int, old: MoneyEntry | None, new: MoneyEntry | None, counts_after: int
) -> None:
    entry = old or new
    assert entry
    player, chips = entry.player, (new.chips if new else 0) - (old.chips if old else 0)
    if not chips or player not in floor.entrants:
        return
    bust = _bust_after(floor, player, number)
    if entry.kind == "cash-out":
        if new and bust and bust.had and next_cash_out(floor, player, number) is None:
            _change_stack_left_with(floor, house, player, bust, new.chips - bust.had.seat.stack)
        _change_chips_due(floor, player, -chips)
        return
    if entry.rounds_closed < floor.directives.rounds_closed:
        in_stack = 0 if later_counts(floor, entry, number) else chips
        scoring.add(
            floor, entry.rounds_closed, player, in_stack - chips * (house.rounds.score == "less-rebuys")
        )
        return
    cash_out = next_cash_out(floor, player, number)
    seat = bust.had.seat if bust and bust.had else floor.seats.get(player)
    # The close has cashed out or ranked a stack as it was counted.
    settled = bool(bust) or floor.directives.finished
    correction = Correction(
        player,
        purchases=(Purchase(new.kind, new.chips),) if new and new.kind != "tip" else (),
        voided=_purchase(seat.purchases, old) if old and seat else None,
        chips=chips,
        stack="stays" if later_counts(floor, entry, number if settled else counts_after) else "follows",
        at=entry.at,
    )
    if not bust and cash_out is None:
        corrections.send(floor, correction)
    elif not (bust and bust.had) or (cash_out and next_cash_out(floor, player, cash_out)):
        _change_chips_due(floor, player, chips)
    else:
        had, took_chips = bust.had.seat, bust.had.took_chips
        follows = correction.stack == "follows" and had.stack + chips > 0
        had.purchases = correction.applied_to(had).purchases
        _change_stack_left_with(floor, house, player, bust, chips * follows)
        # A cash-out stays as it was paid, and only the stack that they would be put back with follows.
        if took_chips and follows and not house.features.ledger:
            floor.removed += chips
        else:
            elsewhere = not (took_chips or house.features.ledger)
            _change_chips_due(floor, player, chips, bust, in_other_stacks=elsewhere)


def _purchase(purchases: tuple[Purchase, ...], entry: MoneyEntry) -> Purchase | None:
    same_kind = [each for each in reversed(purchases) if each.kind == entry.kind]
    return min(same_kind, key=lambda each: each.chips != entry.chips, default=None)


def _follow_count(floor: Floor, house: House, number: int, old: Counted | None, new: Counted | None) -> None:
    count = old or new
    assert count
    player, chips = count.player, (new.chips if new else count.was) - (old.chips if old else count.was)
    if player not in floor.entrants or later_counts(floor, count, number):
        return
    if count.rounds_closed < floor.directives.rounds_closed:
        scoring.add(floor, count.rounds_closed, player, chips)
    elif cash_out := next_cash_out(floor, player, number):
        entry = floor.money[cash_out]
        amount = max(entry.amount + chips, 0)
        replace_entry(floor, house, cash_out, replace(entry, amount=amount, chips=amount), cash_out)
    elif bust := _bust_after(floor, player, number):
        _change_stack_left_with(floor, house, player, bust, chips)
        if bust.had and bust.had.took_chips:
            floor.removed += chips
            _change_chips_due(floor, player, -chips, bust)
    else:
        unknown = new is None and not floor.directives.finished
        corrections.send(floor, Correction(player, chips=chips, stack="uncounted" if unknown else "counted"))


def _change_stack_left_with(floor: Floor, house: House, player: PlayerId, bust: Bust, chips: int) -> None:
    """In a tournament a bust's own stack is the one that the hand began with, which only breaks ties."""
    if bust.had:
        bust.had.seat.stack = max(bust.had.seat.stack + chips, 0)
        if not house.features.eliminates:
            score = bust.had.seat.score(house) if house.features.rounds else bust.had.seat.stack
            floor.entrants[player].busts[-1] = replace(bust, stack=score)


def _change_chips_due(
    floor: Floor, player: PlayerId, chips: int, bust: Bust | None = None, *, in_other_stacks: bool = False
) -> None:
    """No stack changes, but what the stacks at the table that they left should come to does."""
    entrant = floor.entrants[player]
    table = (bust or entrant.busts[-1]).table if entrant.busts else entrant.table
    floor.tables[table].corrections -= chips
    correction = Correction(
        player, chips=chips, stack="uncounted" if in_other_stacks else "stays", for_table=table
    )
    corrections.send(floor, correction)
