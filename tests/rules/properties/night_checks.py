"""What must hold across the tables of a night. Each check takes its moves."""

from collections import Counter
from random import Random

from tablectl.rules.floor.pool import takings
from tablectl.rules.night import desk_view
from tests.rules.properties import checks
from tests.support.random_nights import answer_need, play_out
from tests.support.random_play import attempt

SEATING = "balance", "break", "final"


def everyone_is_in_one_place(moves):
    for move in moves:
        night, floor = move.after, move.after.floor
        seated = [seat.player for table in night.tables.values() for seat in table.state.seats.values()]
        walking = [each.player for each in floor.directives.moves.values() if each.in_transit]
        out = [name for name, entrant in floor.entrants.items() if entrant.bust]
        assert sorted(seated + walking + out) == sorted(floor.entrants), move.command
        assert sorted(move.view.event.tables) == sorted(map(floor.name, seated + walking)), move.command
        for each in floor.directives.moves.values():
            assert each.in_transit or each.player in seated, move.command
        for table in night.tables.values():
            assert all(seat.name == floor.name(seat.player) for seat in table.state.seats.values()), (
                move.command
            )


def no_chip_is_lost_between_tables(moves):
    for move in moves:
        lines = checks.ledger_lines(move)
        sent = -sum(chips for line, chips in lines if line.reason in ("move-out", "move-in"))
        assert _in_transit(move.after) - _in_transit(move.before) == sent, move.command


def _in_transit(night):
    return sum(
        each.in_transit.seat.stack
        for each in night.floor.directives.moves.values()
        if each.in_transit and each.source
    )


def places_are_a_ranking(moves):
    for move in moves:
        event = move.view.event
        places = sorted(each.place for each in event.places)
        above = 0 if event.finished else event.entrants - len(places)
        assert places == [above + 1 + places.index(place) for place in places], move.command
        assert all(each.prize >= 0 and (each.points or 0) >= 0 for each in event.places), move.command


def the_night_ends_and_pays_the_pool(moves):
    night, event = moves[-1].after, moves[-1].view.event
    assert night.floor.directives.finished, (moves[-1].command, moves[-1].refusal)
    never_came = [name for name, each in night.floor.seated.items() if each.reserved]
    assert len(event.places) == event.entrants - len(never_came)
    house = night.house
    purse = takings(night.floor, house) - sum(event.bonuses.values()) * (house.high_hand.paid_from == "purse")
    share = sum(house.prizes.shares[0].percent) if house.prizes.shares else 0
    if event.places:
        assert sum(each.prize for each in event.places) == purse * share // 100


def ticket_numbers_are_unique(moves):
    for move in moves[::5]:
        numbers = [player.ticket for player in desk_view(move.after).players]
        assert len(set(numbers) - {0}) == len(numbers), move.command


def the_advice_levels_the_tables(moves, every=37):
    rng = Random(len(moves))
    for move in moves[::-every]:
        night = move.after
        for each in play_out(rng, night):
            night = each.after
        floor = night.floor
        if (
            night.house.format != "tournament"
            or floor.directives.finished
            or floor.directives.clock.status == "waiting"
        ):
            continue
        if floor.decisions.locked:
            continue
        for _ in range(200):
            command = answer_need(rng, night, ["deciding"]) or answer_need(rng, night, [*SEATING, "arrive"])
            if command is None:
                break
            night = attempt(night, command).after
        else:
            raise AssertionError(f"the advice never ends after {move.command}: {command}")
        sizes = Counter(each.table for each in desk_view(night).players if each.table).values() or [0]
        assert max(sizes) - min(sizes) <= 1, move.command
        assert sum(sizes) > night.house.seats * (len(sizes) - 1) or not sum(sizes), move.command


IN_MEMORY = [
    checks.chips_match_the_ledger,
    everyone_is_in_one_place,
    no_chip_is_lost_between_tables,
    places_are_a_ranking,
    the_night_ends_and_pays_the_pool,
    ticket_numbers_are_unique,
    the_advice_levels_the_tables,
]
