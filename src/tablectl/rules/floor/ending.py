"""Finishing the event, by a deal or on the stacks as they stand, and taking that back."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections, deals, putting_back, results, satellite
from tablectl.rules.floor.state import Floor


def finish(floor: Floor, command: commands.Finish | commands.AgreeDeal, context: RuleContext) -> None:
    house = context.house
    check_nothing_under_way(floor, context)
    if isinstance(command, commands.AgreeDeal):
        deals.agree(floor, command, context)
    by_chips = house.prizes.survivors == "by-chips" or getattr(command, "method", "agreed") != "agreed"
    by_chips &= not satellite.everyone_has_a_seat(floor, house)
    if house.features.ledger or (house.features.eliminates and by_chips and len(results.still_in(floor)) > 1):
        _check_counts(floor, context)
    mark_finished(floor, context)
    context.echo = (
        "The deal is agreed, and the event is finished" if floor.decisions.deal else "The event is finished"
    )


def mark_finished(floor: Floor, context: RuleContext) -> None:
    floor.directives, floor.decisions.finished_at = replace(floor.directives, finished=True), context.now
    floor.decisions.undecided_at_finish = [p for p, each in floor.entrants.items() if each.deciding]


def reopen(floor: Floor, command: commands.Reopen, context: RuleContext) -> None:
    if not floor.directives.finished:
        if results.is_over(floor, context.house):
            raise Refusal("ended_by_play", "Play itself ended the event. Void the bust that was wrong.")
        raise Refusal("not_finished", "The event is not finished, so there is nothing to reopen.")
    deal = floor.decisions.deal
    shares = ", ".join(f"{floor.name(p)} {context.house.currency}{say(prize)}" for p, prize in deal.items())
    putting_back.open_again(floor, context)
    text = f"The deal is taken back: {shares}" if deal else "The event is open again"
    corrections.record(floor, context, text, deal, command.reason)


def check_nothing_under_way(floor: Floor, context: RuleContext) -> None:
    for number in context.cut_off:
        if number in floor.tables and floor.tables[number].snapshot.seats:
            context.disallow(
                "table_cut_off", f"Table {number}'s box is cut off, so its stacks may have changed."
            )
    for number, record in floor.tables.items():
        if record.snapshot.playing:
            raise Refusal("hand_in_play", f"Table {number} is in a hand. Play it out, or abandon it, first.")
        if record.snapshot.seats and record.snapshot.rounds_closed < floor.directives.rounds_closed:
            raise Refusal("table_behind", f"Table {number} has not yet heard that the last round closed.")


def _check_counts(floor: Floor, context: RuleContext) -> None:
    """The stacks are about to decide places or money."""
    if floor.uncounted:
        context.disallow(
            "not_counted", f"The result needs real stacks. Count these first: {floor.names(floor.uncounted)}."
        )
    elif not context.house.features.contests:
        context.ask_if_off(floor.chips_counted, floor.chips_in_play)
    for number, record in floor.tables.items():
        times = [each.known_at for each in record.snapshot.seats.values() if each.known_at is not None]
        if times and not record.snapshot.tracks_bets:
            context.ask_if_old(f"Table {number}", min(times))
