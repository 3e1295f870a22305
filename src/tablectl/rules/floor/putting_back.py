"""Voiding a bust or a cash-out: the player is seated again with all that they had (M4)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.seat import Seat
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections, entering, moves, tickets
from tablectl.rules.floor.state import Bust, Floor
from tablectl.rules.link.directives import PlayerInTransit


def put_back(floor: Floor, command: commands.PutBack, context: RuleContext) -> None:
    name, house = str(command.who), context.house
    if (player := floor.find(name)) and player not in floor.entrants:
        raise Refusal("not_out", f"{name} has no seat and no place. Check them in, under Players.")
    player = floor.entrant(name)
    if (bust := floor.entrants[player].bust) is None:
        hint = " To void the bust before a re-entry, void the re-entry first." * bool(floor.reentries(player))
        raise Refusal("not_out", f"{name} is not out.{hint}")
    assert bust.had
    seat = replace(bust.had.seat, stack=command.chips or bust.had.seat.stack, deciding=False)
    in_transit, when = (
        PlayerInTransit(seat, took_chips=bust.had.took_chips),
        floor.directives.daytime.say(bust.at),
    )
    what = f"did not go out{' at ' * bool(when)}{when}, and is back in"
    if house.features.ledger:
        last = max(n for n, each in floor.money.items() if (each.player, each.kind) == (player, "cash-out"))
        in_transit = replace(in_transit, cashed_out=floor.money.pop(last).amount)
        what = f"did not cash out {house.currency}{say(in_transit.cashed_out or 0)}, and is back in"
    elif bust.rounds_closed < floor.directives.rounds_closed:
        in_transit = PlayerInTransit(Seat(player, name, command.chips or house.chips.stack), by=context.by)
    elif not seat.stack:
        raise Refusal(
            "needs_amount", f"The box does not know what {name} had. Count their chips, and give that."
        )
    if floor.directives.finished:
        open_again(floor, context)
    table, number = _seat_again(floor, player, bust, in_transit, context)
    text = f"{name} {what}, with {say(in_transit.seat.stack)}: table {table}, seat {number}"
    corrections.record(floor, context, text, [player], command.reason)


def open_again(floor: Floor, context: RuleContext) -> None:
    """M6. The finish scored the round in play, and put out anyone who had yet to decide on a re-buy."""
    directives, undecided = floor.directives, floor.decisions.undecided_at_finish
    floor.directives = replace(
        directives, finished=False, scored=directives.scored[: directives.rounds_closed]
    )
    floor.decisions = replace(floor.decisions, deal={}, finished_at=None, undecided_at_finish=[])
    for player in undecided:
        if player in floor.entrants and (bust := floor.entrants[player].bust) and bust.had:
            seat = replace(bust.had.seat, stack=0, deciding=True)
            _seat_again(floor, player, bust, PlayerInTransit(seat, took_chips=False), context)
            floor.entrants[player].busts[-1] = replace(bust, state="deciding")


def _seat_again(
    floor: Floor, player: PlayerId, bust: Bust, in_transit: PlayerInTransit, context: RuleContext
) -> tuple[int, int]:
    """In their own seat if it is free. Their own table may have been broken since."""
    assert bust.had
    seating, own = moves.plan(floor), (bust.table, bust.had.number)
    tables = sorted(seating, key=lambda table: (table != bust.table, len(seating[table])))
    free = [
        (table, seat) for table in tables for seat in moves.free_seats(seating[table], context.house.seats)
    ]
    table, seat = own if own in free or not seating else next(iter(free), (max(seating) + 1, 1))
    moves.check_table(table)
    entering.enter(floor, player, floor.name(player), table, tickets.at_todays_price(floor, player, context))
    moves.order(floor, player, table, seat, "entry", in_transit)
    return table, seat
