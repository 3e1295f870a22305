"""A satellite ends once everyone who is left has won a seat (T6)."""

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.rules.floor import pool
from tablectl.rules.floor.state import Floor


def seats_are_won(floor: Floor, house: House) -> bool:
    """Only a bust ends it. A late ticket that pays for one more seat must not shut out its own buyer."""
    if not house.prizes.seat_value:
        return False
    sold = [each.bust.sold for each in floor.entrants.values() if each.bust]
    return bool(sold) and len(floor.entrants) - len(sold) <= pool.seats(floor, house, up_to=max(sold))


def is_decided(floor: Floor, house: House) -> bool:
    """Hand for hand, every table plays the hand out first, since a bust there may tie (S28)."""
    tracked = all(each.snapshot.tracks_bets for each in floor.tables.values() if each.snapshot.seats)
    return not (floor.directives.hand_for_hand and tracked) and seats_are_won(floor, house)


def everyone_has_a_seat(floor: Floor, house: House) -> bool:
    return 0 < sum(not each.bust for each in floor.entrants.values()) <= pool.seats(floor, house)


def review(floor: Floor, house: House) -> None:
    """The winners still have chips, so their tables must be told to stop."""
    if is_decided(floor, house) != floor.directives.decided:
        floor.directives = replace(floor.directives, decided=not floor.directives.decided)
