"""The director's actions, and the desk's own undo."""

from typing import TypeVar

from msgspec.structs import replace

from tablectl import commands
from tablectl.copying import private_copy
from tablectl.events import Undone
from tablectl.floor import moves, tickets
from tablectl.floor.state import Floor
from tablectl.link.messages import FloorCalled
from tablectl.night.exchange import exchange
from tablectl.night.routing import give, send_order, table_for
from tablectl.night.state import DeskStep, Night
from tablectl.players import PlayerId
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table import step as tables
from tablectl.table.moving import forget_unseating

MOST_UNDOS = 20
# Many chips or players have moved on the strength of these, so nothing before them can be undone either.
_FINAL = (commands.ColourUp, commands.CloseRound, commands.DrawFinal)
_PUT_BACK = ("clock", "chip", "finished", "timed_out", "officials", "certificates")
_NOT_WORTH_UNDOING = (commands.AnswerCall, commands.Arrive, commands.SetTime, commands.HandForHand)

Key = TypeVar("Key")
Value = TypeVar("Value")


def act(night: Night, command: commands.Command, number: int, referee: Referee) -> Night:
    if isinstance(command, commands.Undo):
        return _undo(night, referee)
    if isinstance(command, commands.Overrule):
        return _overrule(night, command, referee)
    done: list[DeskStep | None] = []
    after, echoes = night, []
    for each in command.commands if isinstance(command, commands.Together) else (command,):
        table, each = (each.table, each.command) if isinstance(each, commands.At) else (number, each)
        before, table = after, table_for(after, each, table)
        referee.forced, referee.ruling = False, ""
        after = give(before, each, table, referee)
        echoes.append(referee.echo)
        action = each.command if isinstance(each, commands.Force) else each
        if not isinstance(action, _NOT_WORTH_UNDOING):
            done.append(None if isinstance(action, _FINAL) else _step(before, after, action, table, referee))
    referee.echo = ". ".join(echoes)
    if None in done:
        return replace(after, desk_steps=())
    gesture = tuple(filter(None, done))
    return replace(after, desk_steps=(*night.desk_steps[1 - MOST_UNDOS :], gesture)) if gesture else after


def _overrule(night: Night, command: commands.Overrule, referee: Referee) -> Night:
    """The refused command was for the table as it stood, so the call must still be its last key."""
    table, record = night.tables.get(command.table), night.floor.tables.get(command.table)
    call: FloorCalled | None = record.calls[-1] if record and record.calls else None
    if not (call and call.refused and table and table.steps and call in table.steps[-1].facts):
        raise Refusal(
            "table_moved_on", f"Table {command.table} has played on, so there is nothing to overrule."
        )
    night = give(night, commands.AnswerCall(command.table), command.table, referee)
    # It is the dealer's key, and the dealer who takes any cash.
    forced, referee.by = commands.Force(call.refused, referee.by, command.reason), ""
    return give(night, forced, command.table, referee)


def _step(
    before: Night, after: Night, action: commands.Command, number: int, referee: Referee
) -> DeskStep | None:
    old, new, step = before.floor, after.floor, DeskStep(referee.echo, referee.ruling)
    if (
        isinstance(action, commands.Rename)
        and new.terms.renames != old.terms.renames
        and isinstance(action.who, str)
    ):
        player = new.terms.renames[-1][0]
        return replace(step, renamed=(player, old.name(player)))
    if isinstance(action, commands.TableCommand):
        if number in after.boxes:
            return replace(
                step,
                what=f"{step.what}: {type(action).__name__}",
                order=(number, after.boxes[number].orders.last),
            )
        return replace(step, key=(number, after.tables[number].keys))
    if isinstance(
        action,
        commands.CheckIn | commands.CheckInAll | commands.PutBack | commands.MovePlayer | commands.Balance,
    ):
        was, now = moves.places(old), moves.places(new)
        entered = tuple(player for player in now if player not in was)
        moved = {player: place for player, place in was.items() if now[player] != place}
        # A buy-in is in the ledger, and a player who has played has a place. Neither can be unseated.
        if any(before.house.format == "cash" or player in old.entrants for player in entered):
            return None
        return None if len(moved) > 1 and not entered else replace(step, checked_in=entered, moved=moved)
    if new.terms.finished and not old.terms.finished and before.house.format == "rounds":
        return None
    if before.house != after.house:
        return replace(step, house=before.house)
    changed = tuple(name for name in _PUT_BACK if getattr(old.terms, name) != getattr(new.terms, name))
    return replace(
        step,
        books=None if old.books == new.books else old.books,
        roster=_as_they_were(old.roster, new.roster),
        money=_as_they_were(old.money, new.money),
        terms=old.terms if changed else None,
        changed=changed,
    )


def _as_they_were(old: dict[Key, Value], new: dict[Key, Value]) -> dict[Key, Value | None]:
    return {key: old.get(key) for key in old | new if old.get(key) != new.get(key)}


def overtaken(before: Night, after: Night) -> Night:
    """After a command from elsewhere. The desk's undo puts things back whole, and must not wipe that out."""

    def settled(night: Night) -> tuple[object, ...]:
        floor, terms = night.floor, night.floor.terms
        sold = {player: each for player, each in floor.roster.items() if not each.walk_in}
        return floor.books, sold, night.house, terms.colour_ups, terms.rounds_closed, terms.finished

    unchanged = not after.desk_steps or after.floor is before.floor or settled(before) == settled(after)
    return after if unchanged else replace(after, desk_steps=())


def last_gesture(night: Night) -> str:
    """What the desk's undo would take back."""
    told = [step.what for step in night.desk_steps[-1]] if night.desk_steps else []
    return ". ".join(told[:2]) + f", and {len(told) - 2} more" * bool(told[2:])


def _undo(night: Night, referee: Referee) -> Night:
    if not night.desk_steps:
        raise Refusal("nothing_to_undo", "The desk has nothing left to undo.")
    what, gesture = last_gesture(night), night.desk_steps[-1]
    night = replace(night, desk_steps=night.desk_steps[:-1])
    for step in reversed(gesture):
        if (undone := _undo_step(night, step, referee)) is None:
            referee.echo = f"Not undone, as its table has undone it or moved on: {step.what}"
            return night
        night = undone
        referee.events.append(Undone(step.what, "" if step.key else step.ruling))
    referee.echo = f"Undone: {what}"
    return night


def _undo_step(night: Night, step: DeskStep, referee: Referee) -> Night | None:
    if step.order and step.order[0] in night.boxes:
        return send_order(night, step.order[0], commands.Undo(), referee, undoes=step.order[1])
    if step.key or step.order:
        number, key = step.key or (step.order[0] if step.order else 0, 0)
        steps = night.table_numbered(number).steps
        if any(each.key == key for each in steps[:-1]):
            raise Refusal(
                "table_moved_on", f"Table {number} has keyed more since. Undo those at the table first."
            )
        return give(night, commands.Undo(), number, referee) if steps and steps[-1].key == key else None
    if step.house:
        return give(night, commands.Amend(step.house), night.current, referee)
    night = _check_out(night, step.checked_in, referee)
    floor = private_copy(night.floor)
    _put_back(floor, step, referee)
    return exchange(replace(night, floor=floor), referee)


def _check_out(night: Night, players: tuple[PlayerId, ...], referee: Referee) -> Night:
    floor, numbers = night.floor, set()
    for player in players:
        if player not in floor.entrants or floor.entrants[player].bust or player in floor.terms.moves:
            name = floor.name(player) if player in floor.roster else "That player"
            raise Refusal("table_moved_on", f"{name} is no longer in the seat that they were drawn.")
        number, unseat = floor.entrants[player].table, commands.Unseat(floor.name(player))
        if number in night.boxes:
            night = send_order(night, number, unseat, referee)
        else:
            night = night.with_table(
                forget_unseating(tables.step(night.tables[number], unseat, referee), player)
            )
            numbers.add(number)
    return exchange(night, referee, numbers)


def _put_back(floor: Floor, step: DeskStep, referee: Referee) -> None:
    floor.books = step.books or floor.books
    floor.terms = replace(floor.terms, **{name: getattr(step.terms, name) for name in step.changed})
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
        tickets.set_name(floor, *step.renamed, referee)
    for player, (table, seat) in step.moved.items():
        if player not in floor.entrants:
            raise Refusal("table_moved_on", "That player has left the event since.")
        moves.move_player(floor, commands.MovePlayer(floor.name(player), table, seat), referee)
