"""Gives a command to the floor's rule for it, and takes the director's answers to calls and conflicts."""

from collections.abc import Callable
from typing import Any

from tablectl.model import commands
from tablectl.model.events import Ruling
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import hand_for_hand, timekeeping
from tablectl.rules.floor.state import Floor

FloorRules = dict[type, Callable[[Floor, Any, RuleContext], None]]


def direct(floor: Floor, command: commands.Command, context: RuleContext, rules: FloorRules) -> None:
    if floor.directives.finished and not isinstance(command, _AFTER_THE_END):
        raise Refusal("finished", "The event is finished. Start a new night to play again.")
    rules[type(command)](floor, command, context)
    if floor.directives.finished:
        timekeeping.stop(floor, context)
    hand_for_hand.review(floor, context)


def answer(floor: Floor, command: commands.AnswerCall, context: RuleContext) -> None:
    calling = [
        record for number, record in floor.tables.items() if record.calls and command.table in (None, number)
    ]
    if not calling:
        raise Refusal("no_call", "The director has not been called.")
    for record in calling:
        record.calls.clear()
    context.echo = "The call is answered"


def dismiss(floor: Floor, command: commands.DismissConflicts, context: RuleContext) -> None:
    texts = [text for table, text in floor.conflicts if table == command.table]
    if not texts:
        raise Refusal("no_conflict", f"Table {command.table} has no conflict waiting.")
    floor.conflicts = [each for each in floor.conflicts if each[0] != command.table]
    context.events += [Ruling(f"Dealt with: {text}", context.by or "director") for text in texts]
    context.echo = f"Table {command.table}'s conflicts are dealt with"


_AFTER_THE_END = (
    commands.AnswerCall,
    commands.SetTime,
    commands.CountCashBox,
    commands.PlaceBust,
    commands.NameTakers,
    commands.Certify,
    commands.DismissConflicts,
    commands.CallOff,
    commands.SettleTicket,
    commands.Amend,
    commands.Rename,
    commands.PutBack,
    commands.Reopen,
    commands.VoidEntry,
    commands.CorrectEntry,
    commands.CorrectStack,
    commands.VoidLatest,
    commands.CorrectLatest,
    commands.VoidHighHand,
    commands.VoidCheckIn,
)
