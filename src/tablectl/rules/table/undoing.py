"""A table's undo: its state is put back, and what came since that was not the dealer's key happens again."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import private_copy
from tablectl.model.events import Ruling, Undone
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.link.messages import Retraction
from tablectl.rules.table import undoing_blackjack
from tablectl.rules.table.reporting import tell_floor
from tablectl.rules.table.state import Step, Table, TableState

Stepper = Callable[[Table, commands.TableCommand, RuleContext], Table]


def undo(table: Table, command: commands.Undo, context: RuleContext, step: Stepper) -> Table:
    """The dealer's undo passes over what the desk did, which only the desk can take back."""
    own = [index for index, each in enumerate(table.steps) if context.by or not each.desk]
    if command.reopen and (table.state.in_hand or not (own and table.steps[own[-1]].before.in_hand)):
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
    if scans and (not last.before.in_hand or not own[-1]):
        raise Refusal(
            "cards_are_out", "That is the start of the hand, and cards are out. Call a misdeal instead."
        )
    context.events.append(Undone(last.what, last.ruling))
    retractions = [Retraction(fact) for each in reversed(taken) for fact in reversed(each.facts)]
    state = private_copy(last.before)
    undoing_blackjack.prepare(state, table.state, replace(last, scans=scans))
    if state.hand:
        # Time is never rewound, so the old shot clock would fold the player again at once.
        state.hand.shot_clock_ends = None
    if state.hand and state.hand.leads:
        # A5: a reading that has folded a hand once is spent.
        was = table.state.hand
        state.hand.held_folds = list(was.held_folds) if was and was.number == state.hand.number else []
        state.hand.cards.proved, state.hand.pays_at = [], None
    undone = tell_floor(
        table, replace(table, state=state, steps=table.steps[: own[-1]]), retractions, context
    )
    context.repeating = True
    for each in taken:
        if each in later:
            undone = _repeat(undone, each, context, step)
        for scan in each.scans:
            # A scan that only the undone key made possible, such as a card dealt again, has no place now.
            with suppress(Refusal):
                undone = step(undone, scan, context)
    context.repeating = False
    if turned_back := _shown(table.state) - _shown(undone.state):
        ruling = f"Ruling: the cards shown by {', '.join(sorted(turned_back))} were taken back"
        context.events.append(Ruling(ruling, by="dealer"))
        undone = replace(undone, announcement=ruling)
    context.echo = f"Undone: {last.what}"
    return undone


def _repeat(table: Table, desk_step: Step, context: RuleContext, step: Stepper) -> Table:
    """As it was first given. If it would now come out differently, the undo is refused."""
    assert desk_step.desk
    command, by, at, facts = desk_step.desk
    try:
        as_given = RuleContext(
            context.house,
            at,
            forced=True,
            by=by,
            events=context.events,
            order=desk_step.order,
            repeating=True,
        )
        repeated = step(table, command, as_given)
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


def _shown(state: TableState) -> set[str]:
    if state.contest and state.contest.hand and state.contest.hand.turned:
        return {"the dealer"}
    if not state.hand:
        return set()
    kept_up = {seat for seat, _ in state.hand.cards.flipped}
    return {player.name for player in state.hand.players if player.shown or player.seat in kept_up}
