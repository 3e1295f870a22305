"""Who is dealt into the next hand, and where its button and blinds fall (S2, S3, S6, S18, D9)."""

from collections.abc import Collection
from typing import NamedTuple

from tablectl.model.houses.settings import House
from tablectl.rules.poker.hand import Hand
from tablectl.rules.poker.positions import Positions, clockwise, following, from_button
from tablectl.rules.table.state import TableState


class Lineup(NamedTuple):
    seats: list[int]
    positions: Positions


def misdealt(state: TableState) -> Hand | None:
    """S18: the hand whose game, button, players and level the next one repeats."""
    return state.hand if state.hand and state.hand.stage == "misdeal" else None


def able_to_play(state: TableState, house: House) -> list[int]:
    deal_absent = house.dealing.absent_players == "dealt-in"
    return [
        number
        for number, seat in state.seats.items()
        if (seat.stack or not state.tracks_bets)
        and not seat.deciding
        and not seat.sits_out
        and (deal_absent or not seat.away)
    ]


def next_lineup(state: TableState, house: House) -> Lineup | None:
    able = able_to_play(state, house)
    if len(able) < 2:
        return None
    if hand := misdealt(state):
        same = [number for number in able if hand.find(state.seats[number].name)]
        if len(same) == len(hand.players) and not state.next_button:
            return Lineup(same, hand.positions)
        seats = same if len(same) > 1 else able
        return Lineup(seats, _from_button(seats, state.next_button or hand.positions.button, house))
    playing = [number for number in able if not state.seats[number].waits]
    if len(playing) < 2:
        # There is no game to wait for.
        return Lineup(able, _positions(state, able, house))
    for number in clockwise(set(able) - set(playing), state.orbit.big if state.orbit else 0):
        joined = Lineup([*playing, number], _positions(state, [*playing, number], house))
        if hands_from_blind(joined, number) <= state.seats[number].joins_at:
            playing = joined.seats
    return Lineup(playing, _positions(state, playing, house))


def hands_from_blind(lineup: Lineup, seat: int) -> int:
    """How many hands until this seat has the big blind: 0 if it has it now."""
    return clockwise(lineup.seats, lineup.positions.big - 1).index(seat)


def note_missed_blinds(state: TableState, lineup: Lineup) -> None:
    """S6. Call it before the orbit moves on."""
    last, now = state.orbit, lineup.positions
    for number, seat in state.seats.items():
        if last and number not in lineup.seats and not state.next_button:
            absent = seat.away or not seat.stack
            seat.owes_big |= _passed(number, last.big, now.big)
            seat.owes_small |= absent and seat.dealt_in and _passed(number, last.small, now.small)


def _passed(seat: int, was: int, now: int) -> bool:
    order = clockwise({seat, now}, was)
    return was != now and order[0] == seat


def _positions(state: TableState, seats: Collection[int], house: House) -> Positions:
    if state.next_button or state.orbit is None:
        return _from_button(seats, state.next_button or min(seats), house)
    if not house.betting.blinds:
        return _from_button(seats, clockwise(seats, state.orbit.button)[0], house)
    return following(seats, state.orbit)


def _from_button(seats: Collection[int], button: int, house: House) -> Positions:
    return from_button(seats, button) if house.betting.blinds else Positions(button, button, button)
