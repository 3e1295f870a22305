"""The public view of the event."""

from tablectl.amounts import UNIT, round_down
from tablectl.floor import ledger, results
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.views import EventView


def event_view(floor: Floor, house: House) -> EventView:
    knock_out = house.format == "tournament"
    left = len(results.still_in(floor))
    chips = sum(record.chips for record in floor.tables.values())
    return EventView(
        title=house.title,
        currency=house.currency,
        entrants=len(floor.entrants),
        players_left=left,
        average_stack=round_down(chips // left, 1 if floor.terms.chip % UNIT else UNIT) if left else 0,
        starting_stack=house.chips.stack,
        smallest_chip=floor.terms.chip,
        format=house.format,
        conduct=house.conduct,
        payouts=tuple(results.payouts(house.prizes, len(floor.entrants))),
        places=tuple(results.places(floor, house.prizes)) if knock_out else (),
        finished=results.is_over(floor) if knock_out else floor.terms.finished,
        high_hand=ledger.high_hand_view(floor, house),
        bonuses=ledger.high_hand_shares(floor, ledger.jackpot(floor)) if floor.terms.finished else {},
        ledger=ledger.ledger_view(floor) if house.format == "cash" else None,
        removed=floor.removed,
        tables={name: floor.entrants[name].table for name in results.still_in(floor)},
        show_pot=house.wall.pot,
        show_stacks=house.wall.stacks,
    )
