"""The public view of the event. It does not change with time, only with the floor."""

from tablectl.amounts import UNIT, round_down
from tablectl.floor import finals, ledger, moves, results
from tablectl.floor.contest_view import contest_views
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.views import EventView, MoveView, PlaceView, ScoreView, SeatingView


def event_view(floor: Floor, house: House) -> EventView:
    terms, left, stacks = floor.terms, len(results.still_in(floor)), floor.stacks
    standings, over = results.standings(floor, house), results.is_over(floor, house)
    uncounted, chips, name = set(floor.uncounted), floor.chips_on_the_books, floor.name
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
    bonuses = floor.bonuses | (
        ledger.high_hand_shares(floor, ledger.jackpot(floor)) if terms.finished else {}
    )
    won = finals.certificates_won(floor, house, standings.places, over=over)
    return EventView(
        title=house.title,
        licence=house.licence,
        format=house.format,
        conduct=house.conduct,
        currency=house.currency,
        entrants=len(floor.entrants),
        players_left=left,
        average_stack=round_down(chips // left, 1 if terms.chip % UNIT else UNIT) if left else 0,
        starting_stack=house.chips.stack,
        smallest_chip=terms.chip,
        rebuy_price=house.rebuys.price,
        rebuy_chips=house.rebuys.chips,
        payouts=standings.payouts,
        places=tuple(
            PlaceView(name=name(each.player), place=each.place, prize=each.prize, points=each.points)
            for each in standings.places
        ),
        finished=over,
        certificates=finals.certificates_after(floor, house, won),
        host_prize=house.blackjack.host_prize,
        contests=contest_views(floor, house),
        certificates_won=won,
        called_off=floor.books.called_off,
        high_hand=ledger.high_hand_view(floor, house),
        bonuses={name(player): amount for player, amount in bonuses.items() if player in floor.roster},
        ledger=ledger.ledger_view(floor) if house.format == "cash" else None,
        removed=floor.removed,
        tables={each.name: each.table for each in seating},
        seating=seating,
        moves=tuple(
            MoveView(
                name=name(m.player),
                source=m.source,
                table=m.table,
                seat=m.seat,
                released=bool(m.traveller),
                why=m.why,
            )
            for m in terms.moves.values()
            if m.source
        ),
        hand_for_hand=terms.hand_for_hand,
        round=terms.rounds_closed + 1 if house.format == "rounds" else 0,
        rounds=house.rounds.count if house.format == "rounds" else 0,
        scores=_scores(floor),
        officials={
            table: name(player) for table, player in terms.officials.items() if player in floor.roster
        },
        show_pot=house.wall.pot,
        show_stacks=house.wall.stacks,
    )


def _scores(floor: Floor) -> tuple[ScoreView, ...]:
    scored = floor.terms.scored
    scores = [
        ScoreView(
            name=floor.name(p), rounds=tuple(each.scores.get(p) for each in scored), total=floor.score(p)
        )
        for p in floor.entrants
        if any(p in each.scores for each in scored)
    ]
    return tuple(sorted(scores, key=lambda score: -score.total))
