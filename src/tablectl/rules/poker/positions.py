"""Where the button and the blinds fall (S2, S3)."""

from collections.abc import Collection

from msgspec import Struct


class Positions(Struct, frozen=True):
    """Seats, not players: the button and the small blind may fall on an empty one."""

    button: int
    small: int
    big: int


def clockwise(seats: Collection[int], after: int) -> list[int]:
    return sorted(seats, key=lambda seat: (seat <= after, seat))


def from_button(seats: Collection[int], button: int) -> Positions:
    """The button is set by hand, and the next two players post."""
    order = clockwise(seats, button)
    if len(order) > 2:
        return Positions(button, order[0], order[1])
    big, small = order if button in seats else reversed(order)
    return Positions(small, small, big)


def following(seats: Collection[int], last: Positions) -> Positions:
    order = clockwise(seats, last.big)
    big = order[0]
    if len(order) == 2:
        return Positions(order[1], order[1], big)
    # Coming out of heads-up, the last small blind's seat can be among this hand's blinds.
    if clockwise({last.small, big}, last.big)[0] == last.small:
        return Positions([seat for seat in order if seat != last.big][-1], last.big, big)
    return Positions(last.small, last.big, big)
