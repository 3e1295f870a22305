"""While the cards lead, the deal starts the hand (A1), and what the box supplies is undone like a key."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace as changed

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import dealing, scanning, supplying
from tablectl.rules.table import hands, new_hand
from tablectl.rules.table.state import Change, Table, TableState

SCANS_WAIT = 30_000
Rule = Callable[[Change, commands.TableCommand], None]
# One command, by its own rule or by the one given.
Take = Callable[[Table, commands.TableCommand, Rule | None], Table]


def set_lead(change: Change, command: commands.Lead) -> None:
    change.state.lead = command.by
    change.context.echo = f"The {command.by} lead from the next hand"


def with_antennas(state: TableState, command: commands.Antennas) -> TableState:
    hand = state.hand and replace(state.hand, muck_antenna=command.muck)
    return replace(state, muck_antenna=command.muck, lead=state.lead or "cards", hand=hand)


def set_antennas(change: Change, command: commands.Antennas) -> None:
    change.state = with_antennas(change.state, command)


def deal_starts_hand(state: TableState, house: House) -> bool:
    return state.leads and not state.in_hand and not house.features.contests


def drop_old_scans(table: Table, now: int) -> Table:
    return replace(table, waiting=()) if table.waiting and now - table.scanned_at >= SCANS_WAIT else table


def step(table: Table, command: commands.TableCommand, context: RuleContext, take: Take) -> Table:
    hand, between = table.state.in_play, deal_starts_hand(table.state, context.house)
    if isinstance(command, commands.Scans) and command.scans[1:] and (between or (hand and hand.leads)):
        # One at a time, as a shoe gives them, since any one may start the hand or close a street.
        for scan in command.scans:
            table = step(table, commands.Scans((scan,)), context, take)
        return table
    if between and isinstance(command, commands.Scans | commands.Sense | commands.Unscan):
        return _between_hands(table, command, context, take)
    if table.waiting and isinstance(command, commands.NewHand):
        return _start(table, command, context, take)
    if between and table.scans_waiting > 1 and _is_for_the_next_hand(command):
        # The deal is short of a scan, and the dealer has gone on.
        table = _start(table, commands.NewHand(), context, take)
    table = take(table, command, None)
    return table if context.repeating else _supply(table, command, context, take)


def _is_for_the_next_hand(command: commands.TableCommand) -> bool:
    return isinstance(command, commands.HandCommand) and not isinstance(command, commands.Show)


def _between_hands(
    table: Table, command: commands.Scans | commands.Sense | commands.Unscan, context: RuleContext, take: Take
) -> Table:
    waiting = table.waiting
    if isinstance(command, commands.Scans):
        return _scanned(table, command, context, take) if command.scans else table
    if isinstance(command, commands.Sense):
        # The seats' antennas read the deal before the hand has started, and check it afterwards.
        dealt = any(isinstance(each, commands.Scans) and each.scans == (command.scan,) for each in waiting)
        kept = dealt if command.place == "muck" else isinstance(command.place, int) and bool(waiting)
        return replace(table, waiting=(*waiting, command)) if kept and command not in waiting else table
    if not waiting:
        return take(table, command, None)
    last = max(n for n, each in enumerate(waiting) if isinstance(each, commands.Scans))
    context.echo = "The last scan is forgotten"
    return replace(table, waiting=waiting[:last])


def _scanned(table: Table, command: commands.Scans, context: RuleContext, take: Take) -> Table:
    trial = changed(context, events=[], warnings=[], overruled=[], questions={})
    change = Change(table.number, table.state.private_copy(), table.directives, trial)
    new_hand.new_hand(change, commands.NewHand())
    hand, waiting = change.state.hand, table.waiting
    assert hand
    scans = [each.scans[0] for each in waiting if isinstance(each, commands.Scans)]
    if len(scans) == 1 and scans[0].deck != command.scans[0].deck:
        # The other deck is being shuffled beside the shoe.
        scans, waiting = [], ()
    if hand.in_play:
        scanning.scan(hand, commands.Scans((*scans, *command.scans)), trial)
    table = replace(table, waiting=(*waiting, command), scanned_at=context.now)
    if len(scans) + 1 < len(dealing.slots(hand, 0)):
        return table
    return _start(table, commands.NewHand(), context, take)


def _start(table: Table, command: commands.NewHand, context: RuleContext, take: Take) -> Table:
    waiting, table = table.waiting, take(replace(table, waiting=()), command, None)
    scans = tuple(each.scans[0] for each in waiting if isinstance(each, commands.Scans))
    if waiting and len(scans) == len(waiting):
        # One by one, a full table's deal would hold up the frame that starts the hand.
        with suppress(Refusal):
            return take(table, commands.Scans(scans), None)
    for reading in waiting:
        # Another game may have been called since, or the tracking changed.
        with suppress(Refusal):
            table = take(table, reading, None)
    return table


def _is_rest_of_a_folded_hand(table: Table, command: commands.TableCommand) -> bool:
    """Whether this is a card at the muck, of the player whom the last step began by folding unkeyed."""
    hand, before = table.state.in_play, table.steps[-1].before.in_play if table.steps else None
    if not (hand and before and isinstance(command, commands.Sense) and command.place == "muck"):
        return False
    lines = hand.log[len(before.log) :]
    if not lines or not all(line.supplied and line.action == "fold" for line in lines):
        return False
    return command.scan.card in hand.cards.piles[lines[0].seat]


def _supply(table: Table, command: commands.TableCommand, context: RuleContext, take: Take) -> Table:
    on_board = (
        isinstance(command, commands.Sense) and command.place in ("board", "board2") and not command.gone
    )
    hand, echo = table.state.in_play, context.echo
    supply = hand and supplying.due(hand, context, dealt_to=on_board or isinstance(command, commands.Scans))
    if not supply:
        return table

    def rule(change: Change, _: commands.TableCommand) -> None:
        assert change.state.hand
        supply(change.state.hand, context)
        hands.follow(change, change.state.hand)

    goes_on = _is_rest_of_a_folded_hand(table, command)
    table = take(table, commands.HandCommand(), rule)
    if goes_on and table.steps[1:]:
        # One sweep is one undo, though its two cards each let the box fold someone.
        *earlier, first, last = table.steps
        both = replace(first, facts=first.facts + last.facts, scans=first.scans + last.scans, key=last.key)
        table = replace(table, steps=(*earlier, both))
    if echo and not isinstance(command, commands.Scans | commands.Sense):
        context.echo = f"{echo}. {context.echo}"
    return table
