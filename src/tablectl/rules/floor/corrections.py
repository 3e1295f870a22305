"""What every correction does: it goes on the record (M2), and is passed on to the tables."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.model.names import visible
from tablectl.model.players import PlayerId
from tablectl.rules.context import RuleContext
from tablectl.rules.floor.state import CorrectionNote, Floor
from tablectl.rules.link.directives import Correction, FloorDirectives
from tablectl.rules.link.messages import TableSnapshot


def record(
    floor: Floor, context: RuleContext, text: str, players: Iterable[PlayerId] = (), reason: str = ""
) -> None:
    """`text` gives the old value and the new."""
    context.echo, context.reason, context.corrects = text, visible(reason) or context.reason, True
    context.rule(text)
    note(floor, context, text, players)


def note(floor: Floor, context: RuleContext, text: str, players: Iterable[PlayerId]) -> None:
    by = context.by or "director"
    floor.notes.append(CorrectionNote(text, tuple(dict.fromkeys(players)), by, context.reason, context.now))


def send(floor: Floor, correction: Correction) -> None:
    """The floor's copy of the seat changes at once, since its table may be in a hand, or cut off."""
    for known in floor.recalled:
        # It is being made again on a restored floor, and its chips must not move twice.
        if not known.left_table and _effect(known) == _effect(correction):
            floor.recalled.remove(known)
            return
    floor.directives = replace(floor.directives, corrections=(*floor.directives.corrections, correction))
    for number, table in floor.tables.items():
        if any(seat.player == correction.player for seat in table.snapshot.seats.values()):
            table.snapshot = corrected(table.snapshot, floor.directives, number)


def _effect(correction: Correction) -> tuple[object, ...]:
    return correction.player, correction.at, correction.chips, correction.left_table, correction.for_table


def corrected(snapshot: TableSnapshot, directives: FloorDirectives, table: int) -> TableSnapshot:
    """As it will be, once that table has followed every correction."""
    if not directives.corrections:
        return snapshot
    seats = dict(snapshot.seats)
    for number, seat in snapshot.seats.items():
        for correction in directives.corrections_for(seat):
            if correction.left_table == table:
                del seats[number]
                break
            seats[number] = replace(
                correction.applied_to(seats[number]), corrections=len(directives.corrections)
            )
    return replace(snapshot, seats=seats)
