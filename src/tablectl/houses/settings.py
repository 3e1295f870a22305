"""Everything a house file can say. Each default is the standard rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablectl.amounts import UNIT, say

# Written in the units people say, and held in hundredths.
Amount = Annotated[int, Meta(ge=0, extra={"amount": True})]
Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Level(Settings, frozen=True, kw_only=True):
    minutes: Annotated[int, Meta(ge=1, le=24 * 60)]
    small: Amount
    big: Amount
    ante: Amount = 0
    # The break that follows this level.
    break_minutes: Minutes = 0

    def __post_init__(self) -> None:
        if self.big == 0:
            raise ValueError("the big blind must be more than 0")
        if self.small > self.big:
            raise ValueError(f"the small blind, {say(self.small)}, is more than the big, {say(self.big)}")


class Chips(Settings, frozen=True, kw_only=True):
    smallest: Amount = 25 * UNIT
    stack: Amount = 10_000 * UNIT

    def __post_init__(self) -> None:
        if not self.smallest or not self.stack:
            raise ValueError("`smallest` and `stack` must both be more than 0")


class Betting(Settings, frozen=True, kw_only=True):
    ante_from: Literal["everyone", "big-blind"] = "everyone"  # S5
    shot_clock_seconds: Annotated[int, Meta(ge=5, le=600)] = 30  # S14


class Shares(Settings, frozen=True, kw_only=True):
    """Each place's share of the takings, for fields of at least `players`. Any rest is the organiser's."""

    players: Annotated[int, Meta(ge=1)]
    percent: Annotated[tuple[Annotated[float, Meta(gt=0, le=100)], ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if round(sum(self.percent), 6) > 100:
            raise ValueError(f"the shares add up to {sum(self.percent):g}%, and the most is 100%")
        if list(self.percent) != sorted(self.percent, reverse=True):
            raise ValueError("the shares must start with first place, and none may be more than the last")


class Prizes(Settings, frozen=True, kw_only=True):
    entry: Amount = 0
    round_to: Amount = 1  # S30
    shares: tuple[Shares, ...] = ()

    def __post_init__(self) -> None:
        if not self.round_to:
            raise ValueError("`round_to` must be at least 0.01")


class Wall(Settings, frozen=True, kw_only=True):
    pot: bool = True
    stacks: bool = True


class House(Settings, frozen=True, kw_only=True):
    version: int = 1
    title: Annotated[str, Meta(min_length=1, max_length=80)]
    currency: Annotated[str, Meta(max_length=4)] = "$"
    seats: Annotated[int, Meta(ge=2, le=10)] = 10
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=200)]
    chips: Chips = Chips()
    betting: Betting = Betting()
    prizes: Prizes = Prizes()
    wall: Wall = Wall()

    def __post_init__(self) -> None:
        chip = self.chips.smallest
        for number, level in enumerate(self.levels, 1):
            if level.small % chip or level.big % chip or level.ante % chip:
                raise ValueError(
                    f"level {number} cannot be paid in chips of {say(chip)}: "
                    "change that level, or `chips.smallest`"
                )
