"""On the bubble every table plays one hand and waits (S28, M9)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import moves, pool, results, satellite
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import Busted, TableSnapshot
from tablectl.rules.timetable import MINUTE

# Where no hands are tracked, a hand is over this long after its first bust.
LONGEST_HAND = 5 * MINUTE


def direct(floor: Floor, command: commands.HandForHand, context: RuleContext) -> None:
    directives = floor.directives
    if directives.hand_for_hand == (command.step == "on"):
        raise Refusal("no_change", f"Hand for hand is {'already' if directives.hand_for_hand else 'not'} on.")
    if command.step == "on" and directives.decided:
        raise Refusal("finished", "The seats are won, so there are no more hands to play.")
    if command.step == "next":
        if waiting := still_playing(floor):
            context.disallow("hand_in_play", f"Table {waiting[0]} has not finished this hand.")
        _end_hand(floor, context.house)
        context.echo = (
            "Every table deals one hand" if floor.directives.hand_for_hand else "Hand for hand is over"
        )
        return
    # Busts from when it was last on must not tie with the next.
    stale = command.step == "on" and _first_bust(floor, directives.shared_hand) is not None
    floor.directives = replace(
        directives, hand_for_hand=command.step == "on", shared_hand=directives.shared_hand + stale
    )
    context.echo = f"Hand for hand is {command.step}"
    if command.step == "on" and len(moves.plan(floor)) < 2:
        context.echo = "One table is left, so there is no need for hand for hand"


def review(floor: Floor, context: RuleContext) -> None:
    if hand_is_over(floor, context.now):
        _end_hand(floor, context.house)
    satellite.review(floor, context.house)


def hand_is_over(floor: Floor, now: int) -> bool:
    """With every table's bets tracked the floor knows. Otherwise the director says, or time runs out."""
    if not floor.directives.hand_for_hand:
        return False
    first = _first_bust(floor, floor.directives.shared_hand)
    if not by_hand(floor):
        # A bust that leaves one player at a table does not spare the other table its hand.
        return (len(in_play(floor)) < 2 and first is None) or not still_playing(floor)
    return len(moves.plan(floor)) < 2 if first is None else now - first >= LONGEST_HAND


def hand_of(floor: Floor, table: int, busted: Busted) -> int | None:
    """A bust that is reported late, or by a table that has not heard, may belong to no shared hand."""
    first = None if busted.shared_hand is None else _first_bust(floor, busted.shared_hand)
    apart = first is not None and abs(busted.at - first) >= LONGEST_HAND
    return None if apart and not floor.tables[table].snapshot.tracks_bets else busted.shared_hand


def on_the_bubble(floor: Floor, house: House) -> bool:
    """A satellite has two: before the money that is left over, and before the seats."""
    lines = {len(pool.payouts(floor, house)), pool.seats(floor, house)} - {0}
    return (
        house.features.plays_to_one and len(in_play(floor)) > 1 and len(results.still_in(floor)) - 1 in lines
    )


def in_play(floor: Floor) -> dict[int, TableSnapshot]:
    return {number: each.snapshot for number, each in floor.tables.items() if len(each.snapshot.seats) > 1}


def by_hand(floor: Floor) -> bool:
    return not all(snapshot.tracks_bets for snapshot in in_play(floor).values())


def still_playing(floor: Floor) -> list[int]:
    return [
        number
        for number, snapshot in in_play(floor).items()
        if snapshot.playing
        or (snapshot.tracking != "clock" and snapshot.shared_hand < floor.directives.shared_hand)
    ]


def _end_hand(floor: Floor, house: House) -> None:
    burst = len(results.still_in(floor)) <= (pool.seats(floor, house) or len(pool.payouts(floor, house)))
    if burst or len(in_play(floor)) < 2:
        floor.directives = replace(floor.directives, hand_for_hand=False)
    else:
        floor.directives = replace(floor.directives, shared_hand=floor.directives.shared_hand + 1)


def _first_bust(floor: Floor, hand: int) -> int | None:
    busts = (bust for entrant in floor.entrants.values() for bust in entrant.busts)
    return min((bust.at for bust in busts if bust.shared_hand == hand), default=None)
