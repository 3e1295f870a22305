"""The director's actions, and the desk's own undo."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.copying import private_copy
from tablectl.events import Undone
from tablectl.floor import moves
from tablectl.night.exchange import exchange
from tablectl.night.routing import give, send_order
from tablectl.night.state import DeskStep, Night
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table.moving import forget_unseating

MOST_UNDOS = 20
# Many chips or players have moved on the strength of these, so nothing before them can be undone either.
_FINAL = (commands.ColourUp, commands.CloseRound, commands.DrawFinal)
_PUT_BACK = ("clock", "chip", "finished", "timed_out", "officials", "certificates")
_NOT_WORTH_UNDOING = (commands.AnswerCall, commands.Arrive, commands.SetTime, commands.HandForHand)


def act(night: Night, command: commands.Command, number: int, referee: Referee) -> Night:
    if isinstance(command, commands.Undo):
        return _undo(night, referee)
    after = give(night, command, number, referee)
    action = command.command if isinstance(command, commands.Force) else command
    if isinstance(action, _NOT_WORTH_UNDOING):
        return after
    step = None if isinstance(action, _FINAL) else _step(night, after, action, number, referee.echo)
    return replace(after, desk_steps=(*night.desk_steps[1 - MOST_UNDOS :], step) if step else ())


def _step(before: Night, after: Night, action: commands.Command, number: int, what: str) -> DeskStep | None:
    old, new = before.floor, after.floor
    if isinstance(action, commands.TableCommand):
        if number in after.boxes:
            return DeskStep(
                f"{what}: {type(action).__name__}", order=(number, after.boxes[number].orders.last)
            )
        return DeskStep(what, key=(number, after.tables[number].keys))
    if isinstance(action, commands.CheckIn):
        if before.house.format == "cash":
            # The buy-in is in the ledger, so they cannot be unseated, only cashed out.
            return None
        was_in = {name for name, entrant in old.entrants.items() if not entrant.bust}
        return DeskStep(
            what, checked_in=next(n for n, e in new.entrants.items() if not e.bust and n not in was_in)
        )
    if isinstance(action, commands.MovePlayer | commands.Balance):
        ordered = [move for move in new.terms.moves if move not in old.terms.moves]
        seats = {
            name: (name, table, seat) for table, at in moves.plan(old).items() for seat, name in at.items()
        }
        return DeskStep(what, moved=seats[ordered[0].name]) if len(ordered) == 1 else None
    if new.terms.finished and not old.terms.finished and before.house.format == "rounds":
        return None
    if before.house != after.house:
        return DeskStep(what, house=before.house)
    changed = tuple(name for name in _PUT_BACK if getattr(old.terms, name) != getattr(new.terms, name))
    return DeskStep(
        what,
        books=None if old.books == new.books else old.books,
        terms=old.terms if changed else None,
        changed=changed,
    )


def overtaken(before: Night, after: Night) -> Night:
    """After a command from elsewhere. The desk's undo puts things back whole, and must not wipe that out."""

    def settled(night: Night) -> tuple[object, ...]:
        terms = night.floor.terms
        return night.floor.books, night.house, terms.colour_ups, terms.rounds_closed, terms.finished

    return replace(after, desk_steps=()) if after.desk_steps and settled(before) != settled(after) else after


def _undo(night: Night, referee: Referee) -> Night:
    if not night.desk_steps:
        raise Refusal("nothing_to_undo", "The desk has nothing left to undo.")
    last, night = night.desk_steps[-1], replace(night, desk_steps=night.desk_steps[:-1])
    if last.order and last.order[0] in night.boxes:
        night = send_order(night, last.order[0], commands.Undo(), referee, undoes=last.order[1])
    elif last.key or last.order:
        number, key = last.key or (last.order[0] if last.order else 0, 0)
        steps = night.table_numbered(number).steps
        if any(step.key == key for step in steps[:-1]):
            raise Refusal(
                "table_moved_on", f"Table {number} has keyed more since. Undo those at the table first."
            )
        if not steps or steps[-1].key != key:
            referee.echo = f"Not undone, as table {number} has undone it or moved on: {last.what}"
            return night
        night = give(night, commands.Undo(), number, referee)
    elif last.checked_in:
        night = _check_out(night, last.checked_in, referee)
    elif last.moved:
        night = give(night, commands.MovePlayer(*last.moved), night.current, referee)
    elif last.house:
        night = give(night, commands.Amend(last.house), night.current, referee)
    else:
        night = _put_back(night, last, referee)
    referee.events.append(Undone(last.what))
    referee.echo = f"Undone: {last.what}"
    return night


def _check_out(night: Night, name: str, referee: Referee) -> Night:
    number = night.floor.player(name).table
    night = give(night, commands.Unseat(name), number, referee)
    if number in night.boxes:
        return night
    floor = private_copy(night.floor)
    floor.tables[number].withdrawn.pop()
    return replace(night, floor=floor).with_table(forget_unseating(night.tables[number], name))


def _put_back(night: Night, step: DeskStep, referee: Referee) -> Night:
    floor = private_copy(night.floor)
    floor.books = step.books or floor.books
    for name, entrant in floor.entrants.items():
        if not entrant.ticket and name not in floor.books.tickets:
            raise Refusal("checked_in", f"{name} has checked in on that ticket. Unseat them first.")
    floor.terms = replace(floor.terms, **{name: getattr(step.terms, name) for name in step.changed})
    return exchange(replace(night, floor=floor), referee)
