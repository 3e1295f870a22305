"""One command at one table: a new table and its messages for the floor, or a refusal and no change."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.events import HandRecorded, Ruling
from tablectl.model.records import HandRecord
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.link.wire import Orderable
from tablectl.rules.poker.record import record
from tablectl.rules.table import hands, leading, moving, naming, repaying, showdowns, undoing
from tablectl.rules.table.lineup import misdealt
from tablectl.rules.table.reporting import tell_floor
from tablectl.rules.table.showdowns import HANDS_KEPT
from tablectl.rules.table.state import Change, FromDesk, Step, Table

# More keys than any hand takes. Without a limit, a table that starts no hands would keep them all night.
MOST_UNDOS = 250
# The rule for each type of command. That under `HandCommand` takes all that are for the hand in play.
TableRules = dict[type, Callable[[Change, Any], None]]


_AFTER_THE_END = (
    commands.CallFloor,
    commands.Rename,
    commands.Reidentify,
    commands.ConfirmShowdowns,
    commands.Antennas,
)


def step(table: Table, command: commands.TableCommand, context: RuleContext, rules: TableRules) -> Table:
    if isinstance(command, commands.CloseHand):
        if table.state.in_hand:
            raise Refusal("in_hand", "A hand is in play. Finish it first.")
        context.echo = "The last hand is closed"
        return replace(table, steps=(), keys=table.keys + 1, echo=context.echo)
    if table.directives.finished and not isinstance(command, _AFTER_THE_END):
        raise Refusal("finished", "The event is finished. Only the director can start another.")
    if isinstance(command, commands.Undo):
        undone = undoing.undo(table, command, context, partial(step, rules=rules))
        _record_again(table, undone, context)
        return undone
    if isinstance(command, commands.Reidentify):
        return naming.reidentify(table, command, context)
    if isinstance(command, commands.Arrive):
        return moving.arrive(table, command, context)
    return leading.step(table, command, context, partial(_take, context, rules))


def _take(
    context: RuleContext,
    rules: TableRules,
    table: Table,
    command: commands.TableCommand,
    rule: leading.Rule | None,
) -> Table:
    change = Change(table.number, table.state.private_copy(), table.directives, context)
    change.history, last_ruling = partial(history, table), context.ruling
    (rule or rules.get(type(command)) or rules[commands.HandCommand])(change, command)
    repaying.repay_what_waited(change)
    showdowns.note_returns(change.state)

    steps, facts = table.steps, tuple(change.facts)
    table = replace(table, keys=table.keys + 1)
    this = Step(table.state, context.echo, facts, key=table.keys, order=context.order)
    if context.ruling != last_ruling:
        # The newer ruling takes the wall.
        this, table = replace(this, ruling=context.ruling), replace(table, announcement="")
    # A ruling on the hand is part of the hand, and so is the dealer's to undo.
    if context.by and isinstance(command, Orderable) and not isinstance(command, commands.HandCommand):
        this = replace(this, desk=FromDesk(command, context.by, context.now, len(facts)))
    if isinstance(command, commands.NewHand):
        # Busts are provisional only until here.
        steps = (this,)
        table = replace(table, announcement="", history=history(table))
        if table.state.hand and not misdealt(table.state):
            context.events.insert(0, HandRecorded(table.history[-1]))
    elif isinstance(command, commands.LookAtFolded) or (_joins_last_key(command) and not steps):
        pass
    elif isinstance(command, commands.Scans | commands.Sense) and not _pays_by_proof(table, change):
        steps = (
            *steps[:-1],
            replace(steps[-1], facts=steps[-1].facts + facts, scans=(*steps[-1].scans, command)),
        )
    elif isinstance(command, commands.Rest) and command.held:
        steps = (*steps[:-1], replace(steps[-1], facts=steps[-1].facts + facts))
    elif isinstance(command, commands.ConfirmShowdowns):
        # How the box is set up is no key, so no undo may bring the old way back.
        steps = tuple(replace(each, before=hands.confirming(each.before, command.on)) for each in steps)
    elif isinstance(command, commands.Antennas):
        steps = tuple(replace(each, before=leading.with_antennas(each.before, command)) for each in steps)
    else:
        steps = (*steps[-MOST_UNDOS + 1 :], this)
    return tell_floor(table, replace(table, state=change.state, steps=steps), facts, context)


def _record_again(table: Table, undone: Table, context: RuleContext) -> None:
    """After undoing a corrected winner, since a hand's last record stands. A room's floor hears too."""
    was = {each.number: each.payments for each in undone.state.showdowns}
    for each in table.state.showdowns:
        if was.get(each.number, each.payments) != each.payments:
            context.events += [HandRecorded(r) for r in history(undone) if r.number == each.number]
            by = context.by or f"dealer at table {table.number}"
            context.events.append(Ruling(f"The correction of hand {each.number} is taken back", by))


def _pays_by_proof(table: Table, change: Change) -> bool:
    """A7: that scan takes the place of OK, so it is undone as OK would be."""
    hand = table.state.in_play
    return bool(hand and hand.leads and hand.confirm and not change.state.in_play)


def _joins_last_key(command: commands.TableCommand) -> bool:
    return isinstance(command, commands.Scans | commands.Sense) or (
        isinstance(command, commands.Rest) and command.held
    )


def history(table: Table) -> tuple[HandRecord, ...]:
    """With the hand just ended. An undo can bring back one that was already recorded."""
    hand = table.state.hand
    if not hand or hand.in_play or misdealt(table.state):
        return showdowns.corrected(table.state, table.history)
    earlier = [each for each in table.history if each.number != hand.number]
    return showdowns.corrected(table.state, (*earlier[1 - HANDS_KEPT :], record(hand, table.number)))
