"""The director's actions, and the desk's own undo."""

from typing import TypeVar

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import private_copy
from tablectl.model.events import Undone
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections, entries, moves, putting_back, reentry, scoring, tickets
from tablectl.rules.floor.state import Floor
from tablectl.rules.formats import format_of
from tablectl.rules.link.messages import FloorCalled
from tablectl.rules.night.exchange import exchange
from tablectl.rules.night.routing import give, ruling, send_order, table_for
from tablectl.rules.night.state import DeskStep, Night
from tablectl.rules.table import step as tables
from tablectl.rules.table.moving import forget_unseating

MOST_UNDOS = 20
# Many chips or players have moved on the strength of these, so nothing before them can be undone either.
_FINAL = (commands.ColourUp, commands.CloseRound, commands.DrawFinal)
_PUT_BACK = ("clock", "chip", "finished", "timed_out", "officials", "certificates")
_NOT_WORTH_UNDOING = (commands.AnswerCall, commands.Arrive, commands.SetTime, commands.HandForHand)

Key = TypeVar("Key")
Value = TypeVar("Value")


def act(night: Night, command: commands.Command, number: int, context: RuleContext) -> Night:
    if isinstance(command, commands.Undo):
        return _undo(night, context)
    if isinstance(command, commands.Force) and isinstance(command.command, commands.Undo):
        # It is still the desk's own undo. Given to the table, it would take back the dealer's last key.
        with ruling(command, context):
            return _undo(night, context)
    if isinstance(command, commands.Overrule):
        return _overrule(night, command, context)
    done: list[DeskStep | None] = []
    after, echoes = night, []
    for each in command.commands if isinstance(command, commands.Together) else (command,):
        table, each = (each.table, each.command) if isinstance(each, commands.At) else (number, each)
        before, table = after, table_for(after, each, table)
        context.forced, context.ruling, context.replaced = False, "", None
        after = give(before, each, table, context)
        echoes.append(context.echo)
        action = each.command if isinstance(each, commands.Force) else each
        if not isinstance(action, _NOT_WORTH_UNDOING):
            done.append(None if isinstance(action, _FINAL) else _step(before, after, action, table, context))
    context.echo = ". ".join(echoes)
    if None in done:
        return replace(after, desk_steps=())
    gesture = tuple(filter(None, done))
    return replace(after, desk_steps=(*night.desk_steps[1 - MOST_UNDOS :], gesture)) if gesture else after


def _overrule(night: Night, command: commands.Overrule, context: RuleContext) -> Night:
    """The refused command was for the table as it stood, so the call must still be its last key."""
    table, record = night.tables.get(command.table), night.floor.tables.get(command.table)
    call: FloorCalled | None = record.calls[-1] if record and record.calls else None
    if not (call and call.refused and table and table.steps and call in table.steps[-1].facts):
        raise Refusal(
            "table_moved_on", f"Table {command.table} has played on, so there is nothing to overrule."
        )
    night = give(night, commands.AnswerCall(command.table), command.table, context)
    # It is the dealer's key, and the dealer who takes any cash.
    forced, context.by = commands.Force(call.refused, context.by, command.reason), ""
    return give(night, forced, command.table, context)


def _step(
    before: Night, after: Night, action: commands.Command, number: int, context: RuleContext
) -> DeskStep | None:
    old, new, step = before.floor, after.floor, DeskStep(context.echo, context.ruling)
    if (
        isinstance(action, commands.Rename)
        and new.directives.renames != old.directives.renames
        and isinstance(action.who, str)
    ):
        player = new.directives.renames[-1][0]
        return replace(step, renamed=(player, old.name(player)))
    if isinstance(action, commands.TableCommand):
        if _given_to(before, number) == _given_to(after, number):
            # It never reached the table, whose latest key is something else that undo must leave alone.
            return step
        if number in after.boxes:
            who = getattr(action, "who", None)
            return replace(
                step,
                what=f"{step.what}: the entry for {who}" if isinstance(who, str) else step.what,
                order=(number, after.boxes[number].orders.last),
            )
        return replace(step, key=(number, after.tables[number].keys))
    if new.notes[len(old.notes) :]:
        step = replace(step, corrected=new.notes[-1].players)
    if context.replaced:
        entry, counts_after = context.replaced
        return replace(step, entry=(entry, entries.find(old, entry), counts_after))
    if isinstance(action, commands.Reopen) or old.entrants.keys() - new.entrants.keys():
        return None
    if isinstance(action, commands.Reenter):
        return replace(step, checked_in=(new.money[max(new.money.keys() - old.money.keys())].player,))
    if voided := reentry.voided(old, new):
        return replace(step, reentry=voided)
    if isinstance(
        action,
        commands.CheckIn | commands.CheckInAll | commands.PutBack | commands.MovePlayer | commands.Balance,
    ):
        was, now = moves.places(old), moves.places(new)
        entered = tuple(player for player in now if player not in was)
        moved = {player: place for player, place in was.items() if now[player] != place}
        # A buy-in is in the ledger, and a player who has played has a place. Neither can be unseated.
        if any(before.house.features.ledger or player in old.entrants for player in entered):
            return None
        return None if len(moved) > 1 and not entered else replace(step, checked_in=entered, moved=moved)
    if before.house != after.house:
        return replace(step, house=before.house)
    changed = tuple(
        name for name in _PUT_BACK if getattr(old.directives, name) != getattr(new.directives, name)
    )
    return replace(
        step,
        decisions=None if old.decisions == new.decisions else old.decisions,
        roster=_as_they_were(old.roster, new.roster),
        money=_as_they_were(old.money, new.money),
        directives=old.directives if changed else None,
        changed=changed,
        high_hands=(
            tuple(each for each in old.high_hands if each not in new.high_hands),
            tuple(each for each in new.high_hands if each not in old.high_hands),
        ),
    )


def _given_to(night: Night, table: int) -> int:
    return night.boxes[table].orders.last if table in night.boxes else night.table_numbered(table).keys


def _as_they_were(old: dict[Key, Value], new: dict[Key, Value]) -> dict[Key, Value | None]:
    return {key: old.get(key) for key in old | new if old.get(key) != new.get(key)}


def overtaken(before: Night, after: Night) -> Night:
    """After a command from elsewhere. The desk's undo puts things back whole, and must not wipe that out."""

    def settled(night: Night) -> tuple[object, ...]:
        floor, directives = night.floor, night.floor.directives
        sold = {player: each for player, each in floor.roster.items() if not each.walk_in}
        return (
            floor.decisions,
            sold,
            night.house,
            directives.colour_ups,
            directives.rounds_closed,
            directives.finished,
        )

    unchanged = not after.desk_steps or after.floor is before.floor or settled(before) == settled(after)
    return after if unchanged else replace(after, desk_steps=())


def last_gesture(night: Night) -> str:
    """What the desk's undo would take back."""
    told = [step.what for step in night.desk_steps[-1]] if night.desk_steps else []
    return ". ".join(told[:2]) + f", and {len(told) - 2} more" * bool(told[2:])


def undo_on_offer(night: Night) -> str:
    """`last_gesture`, unless its undo would fail. The only sure way to know is to try it."""
    if not night.desk_steps:
        return ""
    context = night.context()
    context.by, last_orders = "director", dict(step.order for step in night.desk_steps[-1] if step.order)
    for table, order in last_orders.items():
        waiting = table in night.boxes and order > night.boxes[table].orders.acknowledged
        if not waiting and order != night.floor.tables[table].snapshot.last_order:
            return ""
    try:
        return last_gesture(night) if _undo_gesture(night, context) else ""
    except Refusal:
        return ""


def _undo(night: Night, context: RuleContext) -> Night:
    if not night.desk_steps:
        raise Refusal("nothing_to_undo", "The desk has nothing left to undo.")
    what, undone = last_gesture(night), _undo_gesture(night, context)
    if undone is None:
        context.events.clear()
    context.echo = (
        f"Undone: {what}" if undone else f"Not undone, as its table has undone it or moved on: {what}"
    )
    return replace(undone or night, desk_steps=night.desk_steps[:-1])


def _undo_gesture(night: Night, context: RuleContext) -> Night | None:
    """None if a table can no longer undo its part."""
    for step in reversed(night.desk_steps[-1]):
        if (undone := _undo_step(night, step, context)) is None:
            return None
        night = undone
        context.events.append(Undone(step.what, "" if step.key else step.ruling))
    return night


def _undo_step(night: Night, step: DeskStep, context: RuleContext) -> Night | None:
    if step.order and step.order[0] in night.boxes:
        return send_order(night, step.order[0], commands.Undo(), context, undoes=step.order[1])
    if step.key or step.order:
        number, key = step.key or (step.order[0] if step.order else 0, 0)
        steps = night.table_numbered(number).steps
        if any(each.key == key for each in steps[:-1]):
            raise Refusal(
                "table_moved_on", f"Table {number} has keyed more since. Undo those at the table first."
            )
        return give(night, commands.Undo(), number, context) if steps and steps[-1].key == key else None
    if step.house:
        return give(night, commands.Amend(step.house), night.current, context)
    night = _check_out(night, step.checked_in, context)
    floor = private_copy(night.floor)
    _put_back(floor, step, context)
    return exchange(replace(night, floor=floor), context)


def _check_out(night: Night, players: tuple[PlayerId, ...], context: RuleContext) -> Night:
    floor, numbers = night.floor, set()
    for player in players:
        if player not in floor.entrants or floor.entrants[player].bust or player in floor.directives.moves:
            name = floor.name(player) if player in floor.roster else "That player"
            raise Refusal("table_moved_on", f"{name} is no longer in the seat that they were drawn.")
        number, unseat = floor.entrants[player].table, commands.Unseat(floor.name(player))
        if number in night.boxes:
            night = send_order(night, number, unseat, context)
        else:
            night = night.with_table(
                forget_unseating(
                    tables.step(night.tables[number], unseat, context, format_of(night.house).table_rules),
                    player,
                )
            )
            numbers.add(number)
    return exchange(night, context, numbers)


def _put_back(floor: Floor, step: DeskStep, context: RuleContext) -> None:
    if "finished" in step.changed:
        putting_back.open_again(floor, context)
    if step.reentry:
        reentry.restore(floor, step.reentry, context)
    if step.entry:
        if step.entry[1] and step.entry[1].player not in floor.roster:
            raise Refusal("table_moved_on", "That player has left the event since.")
        entries.replace_entry(floor, context.house, *step.entry)
    voided, added = step.high_hands
    if voided:
        kept = (each for each in floor.high_hands if each not in added)
        floor.high_hands = sorted([*voided, *kept], key=lambda each: (-each.strength, each.at or 0))
        scoring.award_high_hand_again(floor, context.house, voided[0].rounds_closed)
    if step.corrected is not None:
        corrections.note(floor, context, f"Undone: {step.what}", step.corrected)
    floor.decisions = step.decisions or floor.decisions
    floor.directives = replace(
        floor.directives, **{name: getattr(step.directives, name) for name in step.changed}
    )
    for player, was in step.roster.items():
        if was is None and player in floor.entrants:
            raise Refusal(
                "checked_in", f"{floor.name(player)} has checked in on that ticket. Unseat them first."
            )
    floor.roster = {player: each for player, each in (floor.roster | step.roster).items() if each}
    floor.money = {number: each for number, each in sorted((floor.money | step.money).items()) if each}
    for what in ("name", "ticket"):
        if len({getattr(each, what) for each in floor.roster.values()}) < len(floor.roster):
            raise Refusal("name_taken", f"Someone else has that {what} now, so that cannot be undone.")
    if step.renamed and step.renamed[0] in floor.roster:
        tickets.set_name(floor, *step.renamed, context)
    for player, (table, seat) in step.moved.items():
        if player not in floor.entrants:
            raise Refusal("table_moved_on", "That player has left the event since.")
        moves.move_player(floor, commands.MovePlayer(floor.name(player), table, seat), context)
