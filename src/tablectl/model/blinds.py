"""The stakes of one hand, which the floor's clock sets and a table plays."""

from msgspec import Struct


class Blinds(Struct, frozen=True):
    small: int
    big: int
    ante: int = 0
    # S5: the big blind pays the one ante for the whole table.
    big_blind_ante: bool = False
