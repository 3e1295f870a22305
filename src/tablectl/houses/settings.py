"""Everything a house file can say. Each default is the standard rule."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tablectl.amounts import UNIT, say

# Written in the units people say, and held in hundredths.
Amount = Annotated[int, Meta(ge=0, extra={"amount": True})]
Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Level(Settings, frozen=True, kw_only=True):
    # 0, for the last level alone, has no clock to run down.
    minutes: Minutes
    small: Amount = 0
    big: Amount = 0
    ante: Amount = 0
    # The break that follows this level.
    break_minutes: Minutes = 0

    def __post_init__(self) -> None:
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
    blinds: bool = True  # D10: without them there is no bring-in either
    spread: tuple[Amount, Amount] | None = None  # D10
    raises: Annotated[int, Meta(ge=1, le=99)] = 4  # S11, D10
    silent_chips: Literal["half-raise", "call"] = "half-raise"  # S12, D10
    straddle: Annotated[int, Meta(ge=0, le=20)] = 0  # K1, in big blinds

    def __post_init__(self) -> None:
        if self.spread and not 0 < self.spread[0] <= self.spread[1]:
            raise ValueError("`spread` is the least bet, which is more than 0, and then the most")
        if self.straddle == 1:
            raise ValueError("`straddle` is 2 big blinds or more, or 0 for none")
        if not self.blinds and (self.straddle or self.ante_from == "big-blind"):
            raise ValueError("with no blinds there can be no straddle and no big-blind ante")


GameName = Literal[
    "holdem", "limit-holdem", "short-deck", "plo", "plo8", "omaha8", "stud", "stud8", "razz",
    "draw", "single-draw", "triple-draw", "badugi", "anaconda", "bomb",
]  # fmt: skip


class Games(Settings, frozen=True, kw_only=True):
    # The first is the one played until another is called.
    allowed: Annotated[tuple[GameName, ...], Meta(min_length=1)] = get_args(GameName)[:-2]
    dealer_calls: bool = False  # D9
    joker: bool = False  # D9
    double_ace_flush: bool = False  # D12
    suits_rank: bool = True  # S16, D12
    low: Literal["ace-to-five", "ace-to-six"] = "ace-to-five"  # D13
    stud_opener: Literal["best-showing", "left-of-dealer"] = "best-showing"  # D10
    anaconda_bets_after_passes: bool = False  # D14
    anaconda_rolls: bool = True  # D14
    declare: bool = False  # D15
    bomb_moves_button: bool = False  # K9

    def __post_init__(self) -> None:
        if self.allowed[0] == "bomb":
            raise ValueError("the first game allowed is the usual one, and so cannot be `bomb`")


class Dealing(Settings, frozen=True, kw_only=True):
    exposed_card: Literal["burn", "players-choice"] = "burn"  # S19, D18
    absent_players: Literal["dealt-in", "dealt-out"] = "dealt-in"  # S25, D7


class Cash(Settings, frozen=True, kw_only=True):
    least_buy_in: Amount = 0
    least_rebuy: Amount = 0
    may_return: bool = False  # K3
    rake_percent: Annotated[float, Meta(ge=0, le=20)] = 0
    # 0 is no cap.
    rake_cap: Amount = 0


class SideGames(Settings, frozen=True, kw_only=True):
    score: Literal["main-pot-alone", "any-share"] = "main-pot-alone"
    stupid_bounty: Literal["each-player", "each-token"] = "each-player"  # K6


class HighHand(Settings, frozen=True, kw_only=True):
    bonus: Amount = 0  # D5, each round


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
    # In a tournament players are knocked out. In `rounds` nobody is, and in `cash` chips are money.
    format: Literal["tournament", "cash", "rounds"] = "tournament"
    conduct: Annotated[tuple[Annotated[str, Meta(max_length=160)], ...], Meta(max_length=16)] = ()
    currency: Annotated[str, Meta(max_length=4)] = "$"
    seats: Annotated[int, Meta(ge=2, le=10)] = 10
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=200)]
    chips: Chips = Chips()
    betting: Betting = Betting()
    games: Games = Games()
    dealing: Dealing = Dealing()
    cash: Cash = Cash()
    side_games: SideGames = SideGames()
    high_hand: HighHand = HighHand()
    prizes: Prizes = Prizes()
    wall: Wall = Wall()

    def __post_init__(self) -> None:
        chip = self.chips.smallest
        if any(bet % chip for bet in self.betting.spread or ()):
            raise ValueError(f"`betting.spread` cannot be paid in chips of {say(chip)}")
        for number, level in enumerate(self.levels, 1):
            if not level.big and (self.betting.blinds or not self.betting.spread):
                raise ValueError(f"level {number} needs a big blind of more than 0")
            if not level.minutes and (number < len(self.levels) or level.break_minutes):
                raise ValueError(
                    f"level {number} needs its minutes: only the last, with no break, may have 0"
                )
            if level.small % chip or level.big % chip or level.ante % chip:
                raise ValueError(
                    f"level {number} cannot be paid in chips of {say(chip)}: "
                    "change that level, or `chips.smallest`"
                )
