"""Simulated blackjack players. They play basic strategy, and bet up when they are in danger."""

import random
from math import ceil

from tablectl.model.amounts import round_down
from tablectl.model.houses.settings import House
from tablectl.model.views import PublicView, TableView
from tablectl.sim.basic_strategy import Decision, basic_strategy

# A qualifier takes a full table and about this many more, before another is thought worth while.
USUAL_WAITING = 2
_CAUTIOUS = 0.55
_INSURES = 0.3


def qualifiers(house: House, names: list[str]) -> list[list[str]]:
    """Shares the players among qualifiers, few enough that all who advance fit at the final table."""
    most = max(1, house.seats // house.blackjack.advance)
    count = max(1, min(most, ceil(len(names) / (house.seats + USUAL_WAITING)), len(names) // 2))
    return [names[first::count] for first in range(count)]


def bet(view: PublicView, rng: random.Random) -> int:
    """The bet of the player whose turn it is."""
    own, turn = view.table.blackjack, view.table.turn
    assert own and turn and turn.min_raise_to and turn.max_raise_to
    behind = next((each.behind for each in own.danger if each.seat == turn.seat), None)
    if behind is not None and (own.elimination_hand or own.playoff):
        wanted = behind + turn.min_raise_to * rng.randint(1, 4)
    elif rng.random() < _CAUTIOUS:
        wanted = turn.min_raise_to
    else:
        wanted = round_down(int(turn.max_raise_to * rng.uniform(0.05, 0.25)), 4 * view.event.smallest_chip)
    wanted = round_down(wanted, view.event.smallest_chip)
    return max(turn.min_raise_to, min(wanted, turn.max_raise_to))


def insurers(view: PublicView, rng: random.Random) -> list[tuple[int, bool]]:
    """Each seat that takes the offer, and whether that is as even money."""
    own = view.table.blackjack
    assert own
    stacks = {seat.seat: seat.stack for seat in view.table.seats}
    able = [
        spot
        for spot in own.spots
        if spot.seat in own.may_insure and stacks[spot.seat] >= spot.bet >= 2 * view.event.smallest_chip
    ]
    return [(spot.seat, spot.total == 21) for spot in able if rng.random() < _INSURES]


def decide(table: TableView) -> Decision:
    """The acting hand's move. A hand that is owed a card can only hit."""
    own = table.blackjack
    assert own
    cards = next(spot.cards for spot in own.spots if spot.acting)
    return basic_strategy(cards, table.board[0], own.may) if own.may else "hit"
