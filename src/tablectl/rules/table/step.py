"""One command at one table: a new table and its messages for the floor, or a refusal and no change."""

from collections.abc import Callable
from typing import Any, cast

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import private_copy
from tablectl.model.events import HandRecorded
from tablectl.model.records import HandRecord
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.formats.blackjack import eliminations
from tablectl.rules.formats.blackjack import hands as blackjack_hands
from tablectl.rules.link.messages import FloorCalled, Overrulable
from tablectl.rules.link.wire import Orderable
from tablectl.rules.poker.play import wrong_game
from tablectl.rules.poker.record import record
from tablectl.rules.table import (
    buying,
    hands,
    high_hands,
    moving,
    naming,
    new_hand,
    seating,
    side_games,
    stacks,
    undoing,
)
from tablectl.rules.table.lineup import misdealt
from tablectl.rules.table.reporting import tell_floor
from tablectl.rules.table.state import Change, FromDesk, Step, Table

# More keys than any hand takes. Without a limit, a table that starts no hands would keep them all night.
MOST_UNDOS = 250
HANDS_KEPT = 10


def _call_floor(change: Change, command: commands.CallFloor) -> None:
    refused = command.refused
    # Cards that were keyed for a refused `show` are not public.
    public = isinstance(refused, Overrulable) and not (isinstance(refused, commands.Show) and refused.cards)
    change.facts.append(FloorCalled(command.reason, cast(Overrulable, refused) if public else None))
    change.context.echo = "The director is called"


_RULES: dict[type, Callable[[Change, Any], None]] = {
    commands.SeatPlayer: seating.seat,
    commands.Unseat: seating.unseat,
    commands.Rename: naming.rename,
    commands.Away: seating.set_away,
    commands.Back: seating.set_away,
    commands.DrawButton: seating.draw_button,
    commands.SetButton: seating.set_button,
    commands.CountStack: stacks.count,
    commands.CountTable: stacks.count_table,
    commands.Adjust: stacks.adjust,
    commands.Out: stacks.out,
    commands.Track: hands.track,
    commands.ConfirmShowdowns: hands.confirm_showdowns,
    commands.NewHand: new_hand.new_hand,
    commands.SetGame: new_hand.set_game,
    commands.PostBlind: seating.post,
    commands.SitOut: seating.sit_out,
    commands.Rebuy: buying.rebuy,
    commands.StartSideGame: side_games.start,
    commands.StopSideGame: side_games.stop,
    commands.EndRound: side_games.end_round,
    commands.CallHighHand: high_hands.call,
    commands.CallFloor: _call_floor,
}
_BLACKJACK_RULES: dict[type, Callable[[Change, Any], None]] = {
    commands.NewHand: blackjack_hands.new_hand,
    commands.Shuffle: blackjack_hands.shuffle,
    commands.SetStage: eliminations.set_stage,
    commands.Queue: eliminations.queue,
    commands.StopQualifier: eliminations.stop,
}
_POKER_ONLY = (commands.SetGame, commands.PostBlind, commands.SitOut, commands.CallHighHand)
_AFTER_THE_END = (commands.CallFloor, commands.Rename, commands.Reidentify, commands.ConfirmShowdowns)


def step(table: Table, command: commands.TableCommand, context: RuleContext) -> Table:
    if table.directives.finished and not isinstance(command, _AFTER_THE_END):
        raise Refusal("finished", "The event is finished. Only the director can start another.")
    if isinstance(command, commands.Undo):
        return undoing.undo(table, command, context, step)
    if isinstance(command, commands.Reidentify):
        return naming.reidentify(table, command, context)
    if isinstance(command, commands.Arrive):
        return moving.arrive(table, command, context)

    change = Change(table.number, private_copy(table.state), table.directives, context)
    _rule(command, blackjack=context.house.format == "blackjack")(change, command)

    steps, facts = table.steps, tuple(change.facts)
    table = replace(table, keys=table.keys + 1)
    this = Step(table.state, context.echo, facts, key=table.keys)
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
    elif isinstance(command, commands.Scans | commands.Sense):
        steps = (
            *steps[:-1],
            replace(steps[-1], facts=steps[-1].facts + facts, scans=(*steps[-1].scans, command)),
        )
    elif isinstance(command, commands.Rest) and command.held:
        steps = (*steps[:-1], replace(steps[-1], facts=steps[-1].facts + facts))
    elif isinstance(command, commands.ConfirmShowdowns):
        # How the box is set up is no key, so no undo may bring the old way back.
        steps = tuple(replace(each, before=hands.confirming(each.before, command.on)) for each in steps)
    else:
        steps = (*steps[-MOST_UNDOS + 1 :], this)
    return tell_floor(table, replace(table, state=change.state, steps=steps), facts, context)


def _rule(command: commands.TableCommand, *, blackjack: bool) -> Callable[[Change, Any], None]:
    kind = type(command)
    if not blackjack:
        if kind not in _RULES and kind in _BLACKJACK_RULES:
            raise wrong_game()
        return _RULES.get(kind, hands.in_hand)
    if isinstance(command, _POKER_ONLY):
        raise Refusal("wrong_game", "That is for poker, and this is blackjack.")
    return _BLACKJACK_RULES.get(kind) or _RULES.get(kind, blackjack_hands.in_hand)


def _joins_last_key(command: commands.TableCommand) -> bool:
    return isinstance(command, commands.Scans | commands.Sense) or (
        isinstance(command, commands.Rest) and command.held
    )


def history(table: Table) -> tuple[HandRecord, ...]:
    """With the hand just ended. An undo can bring back one that was already recorded."""
    hand = table.state.hand
    if not hand or hand.in_play or misdealt(table.state):
        return table.history
    earlier = [each for each in table.history if each.number != hand.number]
    return *earlier[1 - HANDS_KEPT :], record(hand, table.number)
