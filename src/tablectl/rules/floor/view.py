"""The public view of the event. It does not change with time, only with the floor."""

from tablectl.model.amounts import UNIT, round_down
from tablectl.model.houses.settings import House
from tablectl.model.money import TITLES
from tablectl.model.views import EventView, MoveView, PlaceView, PurchaseView, SeatingView
from tablectl.rules import purchases
from tablectl.rules.floor import ledger, moves, pool, reentry, results
from tablectl.rules.floor.bounty_view import bounties_view
from tablectl.rules.floor.state import Floor, Results


def event_view(floor: Floor, house: House, standings: Results) -> EventView:
    """What every format shows."""
    directives, left, stacks = floor.directives, len(results.still_in(floor)), floor.stacks
    uncounted, chips, name = set(floor.uncounted), floor.chips_counted, floor.name
    seating = tuple(
        SeatingView(
            name=name(player),
            table=table,
            seat=seat,
            stack=None if player in uncounted else stacks.get(player),
        )
        for table, seats in sorted(moves.plan(floor).items())
        for seat, player in sorted(seats.items())
    )
    jackpot = ledger.jackpot(floor) if directives.finished else 0
    bonuses = floor.bonuses | (ledger.high_hand_shares(floor, jackpot) if jackpot else {})
    offers = {kind: each.offer(house) for kind, each in purchases.KINDS.items()}
    return EventView(
        title=house.title,
        licence=house.licence,
        format=house.format,
        conduct=house.conduct,
        currency=house.currency,
        entrants=len(floor.entrants),
        entries=floor.entries,
        players_left=left,
        average_stack=round_down(chips // left, 1 if directives.chip % UNIT else UNIT) if left else 0,
        starting_stack=house.chips.stack,
        smallest_chip=directives.chip,
        reentry_price=house.prizes.entry if house.entry.reentries else None,
        may_reenter=tuple(map(name, reentry.candidates(floor, house))),
        rebuy_price=house.rebuys.price,
        rebuy_chips=house.rebuys.chips,
        payouts=standings.payouts,
        shortfall=pool.shortfall(floor, house),
        seats_to_win=pool.seats(floor, house),
        places=tuple(
            PlaceView(name=name(each.player), place=each.place, prize=each.prize, points=each.points)
            for each in standings.places
        ),
        purchases=tuple(
            PurchaseView(kind=kind, title=TITLES[kind], chips=offer.chips, price=offer.price)
            for kind, offer in offers.items()
            if offer.chips
        ),
        points_faults=standings.points_faults,
        finished=results.is_over(floor, house),
        certificates=directives.certificates_held,
        host_prize=house.blackjack.host_prize,
        called_off=floor.decisions.called_off,
        high_hand=ledger.high_hand_view(floor, house),
        bonuses={name(player): amount for player, amount in bonuses.items() if player in floor.roster},
        bounties=bounties_view(floor, house, standings.bounties),
        removed=floor.removed,
        tables={each.name: each.table for each in seating},
        seating=seating,
        moves=tuple(
            MoveView(
                name=name(m.player),
                source=m.source,
                table=m.table,
                seat=m.seat,
                released=bool(m.in_transit),
                why=m.why,
            )
            for m in directives.moves.values()
            if m.source
        ),
        hand_for_hand=directives.hand_for_hand,
        officials={
            table: name(player) for table, player in directives.officials.items() if player in floor.roster
        },
        show_pot=house.wall.pot,
        show_stacks=house.wall.stacks,
        show_results=house.wall.results,
    )
