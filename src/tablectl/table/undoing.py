"""A table's undo: the felt is put back, and what came since that was not the dealer's key happens again."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from tablectl import commands
from tablectl.copying import private_copy
from tablectl.events import Ruling, Undone
from tablectl.link.messages import Retraction
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table.blackjack import undoing as blackjack
from tablectl.table.state import Felt, Step, Table
from tablectl.table.telling import tell_floor

Stepper = Callable[[Table, commands.TableCommand, Referee], Table]


def undo(table: Table, command: commands.Undo, referee: Referee, step: Stepper) -> Table:
    """The dealer's undo passes over what the desk did, which only the desk can take back."""
    own = [index for index, each in enumerate(table.steps) if referee.by or not each.desk]
    if command.reopen and (table.felt.playing or not (own and table.steps[own[-1]].before.playing)):
        raise Refusal(
            "cannot_reopen", "More has happened since that hand was paid. Count the player's stack instead."
        )
    if not own:
        if table.steps:
            raise _from_the_desk(table.steps[-1])
        raise Refusal(
            "nothing_to_undo", "There is nothing left to undo. Put older mistakes right by a count."
        )
    last, *later = taken = table.steps[own[-1] :]
    scans = tuple(scan for each in taken for scan in each.scans)
    if scans and (not last.before.playing or not own[-1]):
        raise Refusal(
            "cards_are_out", "That is the start of the hand, and cards are out. Call a misdeal instead."
        )
    referee.events.append(Undone(last.what, last.ruling))
    retractions = [Retraction(fact) for each in reversed(taken) for fact in reversed(each.facts)]
    felt = private_copy(last.before)
    blackjack.prepare(felt, table.felt, replace(last, scans=scans))
    if felt.hand:
        # Time is never rewound, so the old shot clock would fold the player again at once.
        felt.hand.shot_clock_ends = None
    undone = tell_floor(table, replace(table, felt=felt, steps=table.steps[: own[-1]]), retractions, referee)
    for each in taken:
        if each in later:
            undone = _repeat(undone, each, referee, step)
        for scan in each.scans:
            # A scan that only the undone key made possible, such as a card dealt again, has no place now.
            with suppress(Refusal):
                undone = step(undone, scan, referee)
    if turned_back := _shown(table.felt) - _shown(undone.felt):
        ruling = f"Ruling: the cards shown by {', '.join(sorted(turned_back))} were taken back"
        referee.events.append(Ruling(ruling, by="dealer"))
        undone = replace(undone, announcement=ruling)
    referee.echo = f"Undone: {last.what}"
    return undone


def _repeat(table: Table, desk_step: Step, referee: Referee, step: Stepper) -> Table:
    """As it was first given. If it would now come out differently, the undo is refused."""
    assert desk_step.desk
    command, by, at, facts = desk_step.desk
    try:
        repeated = step(table, command, Referee(referee.house, at, forced=True, by=by, events=referee.events))
    except Refusal:
        raise _from_the_desk(desk_step) from None
    again = repeated.steps[-1]
    if again.facts != desk_step.facts[:facts]:
        raise _from_the_desk(desk_step)
    again = replace(again, key=desk_step.key, ruling=desk_step.ruling)
    return replace(repeated, steps=(*repeated.steps[:-1], again))


def _from_the_desk(step: Step) -> Refusal:
    return Refusal(
        "desk_did_that", f"The desk has since recorded: {step.what}. The director must undo that first."
    )


def _shown(felt: Felt) -> set[str]:
    if felt.contest and felt.contest.hand and felt.contest.hand.turned:
        return {"the dealer"}
    if not felt.hand:
        return set()
    kept_up = {seat for seat, _ in felt.hand.cards.flipped}
    return {player.name for player in felt.hand.players if player.shown or player.seat in kept_up}
