"""Everything a house file can say. Each default is the standard rule."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tablectl.model import points as formulas
from tablectl.model.amounts import UNIT, say
from tablectl.model.formats import FEATURES, Features, FormatName

# Written in the units people say, and held in hundredths.
Amount = Annotated[int, Meta(ge=0, extra={"amount": True})]
Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]
# Empty for none.
TimeOfDay = Annotated[str, Meta(pattern=r"^(|([01]?[0-9]|2[0-3]):[0-5][0-9])$")]
# What the least raise adds: the last full bet or raise, the whole bet, or one of these.
RaiseRule = Literal["last-raise", "double", "big-blind", "one-chip"]
Penalty = Literal["warning", "time-out", "no-bar", "expulsion"]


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


class Chip(Settings, frozen=True, kw_only=True):
    value: Amount
    colour: Annotated[str, Meta(max_length=20)] = ""
    # How many are in a starting stack.
    each: Annotated[int, Meta(ge=0, le=1000)] = 0


class Chips(Settings, frozen=True, kw_only=True):
    smallest: Amount = 25 * UNIT
    stack: Amount = 10_000 * UNIT
    set: Annotated[tuple[Chip, ...], Meta(max_length=20)] = ()  # C2
    odd: Literal["left-of-button", "out-of-play"] = "left-of-button"  # S16, C7
    colour_up: Literal["race", "round-up", "forfeit-one"] = "race"  # S29, C8, L10
    # C8. 0 is the smallest chip that stays.
    round_up_to: Amount = 0

    def __post_init__(self) -> None:
        if not self.smallest or not self.stack:
            raise ValueError("`smallest` and `stack` must both be more than 0")
        values = [chip.value for chip in self.set]
        if 0 in values or values != sorted({*values}):
            raise ValueError("`set` lists each chip once, from the smallest up, and none is worth 0")


class Betting(Settings, frozen=True, kw_only=True):
    ante_from: Literal["everyone", "big-blind"] = "everyone"  # S5
    shot_clock_seconds: Annotated[int, Meta(ge=5, le=600)] = 30  # S14
    blinds: bool = True  # D10: without them there is no bring-in either
    spread: tuple[Amount, Amount] | None = None  # D10
    raises: Annotated[int, Meta(ge=1, le=99)] = 4  # S11, D10
    silent_chips: Literal["half-raise", "full-raise", "call"] = "half-raise"  # S12, C6, D10
    raise_before_flop: RaiseRule = "last-raise"  # S7, C5, L2
    raise_after_flop: RaiseRule = "last-raise"  # S7, C5, L2
    reraise: Literal["same", "one-chip"] = "same"  # L2
    short_big_blind: Literal["call-in-full", "sets-the-call"] = "call-in-full"  # S4, L3
    out_of_turn: Literal["binds", "chips-stay"] = "binds"  # S13, L9
    straddle: Annotated[int, Meta(ge=0, le=20)] = 0  # K1, in big blinds
    restraddles: Annotated[int, Meta(ge=0, le=8)] = 0  # T13
    button_straddle: bool = False  # T13

    @property
    def straddles(self) -> bool:
        return bool(self.straddle or self.restraddles or self.button_straddle)

    def __post_init__(self) -> None:
        if self.spread and not 0 < self.spread[0] <= self.spread[1]:
            raise ValueError("`spread` is the least bet, which is more than 0, and then the most")
        if self.straddle == 1:
            raise ValueError("`straddle` is 2 big blinds or more, or 0 for none")
        if not self.blinds and (self.straddles or self.ante_from == "big-blind"):
            raise ValueError("with no blinds there can be no straddle and no big-blind ante")


GameName = Literal[
    "holdem", "limit-holdem", "short-deck", "plo", "plo8", "omaha8", "stud", "stud8", "razz",
    "draw", "single-draw", "triple-draw", "badugi", "anaconda", "bomb",
]  # fmt: skip
# A house has to ask for the other two.
_USUAL_GAMES = tuple(name for name in get_args(GameName) if name not in ("anaconda", "bomb"))


class Games(Settings, frozen=True, kw_only=True):
    # The first is the one played until another is called.
    allowed: Annotated[tuple[GameName, ...], Meta(min_length=1)] = _USUAL_GAMES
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
    exposed_card: Literal["burn", "always-burn", "players-choice"] = "burn"  # S19, L6, D18
    early_board: Literal["burn-stays", "burn-goes-back"] = "burn-stays"  # S20, L7
    all_in_must_show: bool = True  # S17, L13
    folded_may_show: bool = False  # L13
    director_may_look: bool = False  # L14
    absent_players: Literal["dealt-in", "dealt-out"] = "dealt-in"  # S25, D7


class Cash(Settings, frozen=True, kw_only=True):
    least_buy_in: Amount = 0
    least_rebuy: Amount = 0
    may_return: bool = False  # K3
    rake_percent: Annotated[float, Meta(ge=0, le=20)] = 0
    # 0 is no cap.
    rake_cap: Amount = 0
    bank: bool = False  # T14


class SideGames(Settings, frozen=True, kw_only=True):
    score: Literal["main-pot-alone", "any-share"] = "main-pot-alone"
    stupid_bounty: Literal["each-player", "each-token"] = "each-player"  # K6


class HighHand(Settings, frozen=True, kw_only=True):
    bonus: Amount = 0  # D5, each round
    paid_from: Literal["purse", "house"] = "purse"


class Schedule(Settings, frozen=True, kw_only=True):
    """C1, C10. The minutes count back from `start`, and 0 sets no limit."""

    date: Annotated[str, Meta(pattern=r"^(|[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01]))$")] = ""
    start: TimeOfDay = ""
    sales_close_minutes: Minutes = 0
    check_in_opens_minutes: Minutes = 0
    check_in_closes_minutes: Minutes = 0
    curfew: TimeOfDay = ""

    def __post_init__(self) -> None:
        limits = self.sales_close_minutes, self.check_in_opens_minutes, self.check_in_closes_minutes
        if not self.start and (self.curfew or any(limits)):
            raise ValueError("give `start`, which the other times count from")
        if 0 < self.check_in_opens_minutes <= self.check_in_closes_minutes:
            raise ValueError("check-in must open more minutes before the start than it closes")


class Entry(Settings, frozen=True, kw_only=True):
    # C1, L11. 0 sets no limit.
    most_players: Annotated[int, Meta(ge=0, le=2000)] = 0
    closes_at_level: Annotated[int, Meta(ge=0, le=200)] = 0
    walk_in_gives_up: Literal["nothing", "blinds"] = "nothing"
    # T2: how often each player may enter again.
    reentries: Annotated[int, Meta(ge=0, le=99)] = 0


class Rebuys(Settings, frozen=True, kw_only=True):
    """C4, D2. With no `chips` there are none; any other 0 sets no limit."""

    chips: Amount = 0
    price: Amount = 0
    # For each player: in the night, or in each round.
    most: Annotated[int, Meta(ge=0, le=99)] = 0
    until_break: Annotated[int, Meta(ge=0, le=99)] = 0
    not_in_last_minutes: Minutes = 0
    only_when_broke: bool = True
    lapses_at_next_hand: bool = True


class AddOn(Settings, frozen=True, kw_only=True):
    """T1. With no `chips` there is none."""

    chips: Amount = 0
    price: Amount = 0
    at_break: Annotated[int, Meta(ge=1, le=99)] = 1


class Absence(Settings, frozen=True, kw_only=True):
    """C9, D7. With 0 minutes nobody is ever overdue."""

    minutes: Minutes = 0
    counted: Literal["on-end", "in-all"] = "on-end"


class Moves(Settings, frozen=True, kw_only=True):
    seat: Literal["big-blind-soonest", "same-position"] = "big-blind-soonest"  # S27, L12


class Rounds(Settings, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    score: Literal["count", "less-rebuys"] = "count"  # D3
    officials: bool = False  # D8


class League(Settings, frozen=True, kw_only=True):
    # `by-field` is the players who took part, less the place, plus 1.
    points: Literal["none", "by-field", "by-place", "formula"] = "none"
    by_place: Annotated[tuple[Annotated[int, Meta(ge=0, le=100_000)], ...], Meta(max_length=2000)] = ()
    formula: Annotated[str, Meta(max_length=formulas.LONGEST)] = ""  # T8
    # T9. 0 counts every night.
    best_nights: Annotated[int, Meta(ge=0, le=1000)] = 0
    # The name or the id of the season that the night counts in. See `storage/seasons.py`.
    season: Annotated[str, Meta(max_length=60)] = ""

    def __post_init__(self) -> None:
        if self.points == "formula" and not self.formula.strip():
            raise ValueError("give `formula`, such as 10 * sqrt(players / place)")
        if self.points == "by-place" and not self.by_place:
            raise ValueError("give `by_place`: the points for first place, second, and so on")


class Discipline(Settings, frozen=True, kw_only=True):
    # L15: for a first offence, a second, and so on. The last repeats.
    ladder: Annotated[tuple[Penalty, ...], Meta(min_length=1, max_length=9)] = ("warning",)
    time_out_minutes: Annotated[int, Meta(ge=1, le=120)] = 5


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
    # D1: the part of the entry that is the house's, and no part of the takings.
    fee: Amount = 0
    survivors: Literal["by-chips", "share"] = "by-chips"  # C10
    round_to: Amount = 1  # S30
    shares: tuple[Shares, ...] = ()
    guarantee: Amount = 0  # T5
    # T6, T7: either takes the place of `shares`.
    seat_value: Amount = 0
    paid_percent: Annotated[float, Meta(ge=0, le=100)] = 0

    def __post_init__(self) -> None:
        if not self.round_to:
            raise ValueError("`round_to` must be at least 0.01")
        if self.fee > self.entry:
            raise ValueError("`fee` is part of `entry`, and so cannot be more")
        if self.seat_value and self.paid_percent:
            raise ValueError("give `seat_value` or `paid_percent`, since each decides who is paid")
        if self.guarantee and not (self.shares or self.seat_value or self.paid_percent):
            raise ValueError("`guarantee` needs prizes to pay: give `shares`, `paid_percent` or `seat_value`")


class Bounty(Settings, frozen=True, kw_only=True):
    # T3: the part of each entry that goes on that player's head.
    amount: Amount = 0
    progressive: bool = False  # T4


class Minimum(Settings, frozen=True, kw_only=True):
    from_hand: Annotated[int, Meta(ge=1, le=999)]
    bet: Amount


class Blackjack(Settings, frozen=True, kw_only=True):
    decks: Annotated[int, Meta(ge=1, le=8)] = 6
    cards_behind_cut: Annotated[int, Meta(ge=0, le=300)] = 78
    minimums: Annotated[tuple[Minimum, ...], Meta(min_length=1, max_length=50)] = (
        Minimum(from_hand=1, bet=200 * UNIT),
        Minimum(from_hand=11, bet=500 * UNIT),
        Minimum(from_hand=19, bet=1000 * UNIT),
    )  # B2
    short_stack: Literal["all-in", "out"] = "all-in"  # B2
    absent_player: Literal["stands", "surrenders"] = "stands"  # B2
    dealer_checks: bool = True  # B4
    insure_for_less: bool = True  # B5
    double_after_split: bool = True  # B6
    split_by: Literal["value", "rank"] = "value"  # B7
    split_for_less: bool = True  # B7
    most_hands: Annotated[int, Meta(ge=1, le=8)] = 4  # B7
    twenty_one: Literal["stands", "may-double"] = "stands"  # B9
    # B14: whether the elimination hand's button counts toward the next round of buttons.
    elimination_hand_counts: bool = False
    out_each_time: Annotated[int, Meta(ge=1, le=2)] = 1  # B14
    minimums_count_from: Literal["empty-list", "first-hand"] = "empty-list"  # B15
    advance: Annotated[int, Meta(ge=1, le=9)] = 3  # B16
    final_hands: Annotated[int, Meta(ge=1, le=999)] = 30  # B17
    final_eliminations: Annotated[tuple[Annotated[int, Meta(ge=1)], ...], Meta(max_length=50)] = (10, 18, 24)
    # B17: an elimination hand that would leave fewer is skipped.
    final_keeps: Annotated[int, Meta(ge=1, le=9)] = 3
    host_prize: Annotated[str, Meta(max_length=80)] = ""  # B18
    grand_final: bool = False  # B19
    grand_stack: Amount = 4000 * UNIT
    # B18, B19: the chips that a certificate is worth, for each place that earns one.
    certificates: Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=10)] = (
        1500 * UNIT,
        1000 * UNIT,
        500 * UNIT,
    )

    def __post_init__(self) -> None:
        hands = [each.from_hand for each in self.minimums]
        if hands[0] != 1 or hands != sorted(set(hands)) or not all(each.bet for each in self.minimums):
            raise ValueError("`minimums` starts at hand 1 and goes up, and each bet is more than 0")
        if self.cards_behind_cut >= 52 * self.decks or not self.grand_stack:
            raise ValueError(
                "`cards_behind_cut` must be less than the shoe holds, and `grand_stack` more than 0"
            )


class Wall(Settings, frozen=True, kw_only=True):
    pot: bool = True
    stacks: bool = True
    results: bool = False  # T14
    statistics: bool = False


class House(Settings, frozen=True, kw_only=True, cache_hash=True):
    version: int = 1
    title: Annotated[str, Meta(min_length=1, max_length=80)]
    # In a tournament players are knocked out. In `rounds` nobody is, and in `cash` chips are money.
    format: FormatName = "tournament"
    conduct: Annotated[tuple[Annotated[str, Meta(max_length=160)], ...], Meta(max_length=16)] = ()
    licence: Annotated[str, Meta(max_length=40)] = ""  # C12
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
    schedule: Schedule = Schedule()
    entry: Entry = Entry()
    rebuys: Rebuys = Rebuys()
    addon: AddOn = AddOn()
    absence: Absence = Absence()
    moves: Moves = Moves()
    rounds: Rounds = Rounds()
    league: League = League()
    discipline: Discipline = Discipline()
    blackjack: Blackjack = Blackjack()
    prizes: Prizes = Prizes()
    bounty: Bounty = Bounty()
    wall: Wall = Wall()

    @property
    def features(self) -> Features:
        return FEATURES[self.format]

    @property
    def counts_knockouts(self) -> bool:
        """Whether it matters enough to ask who knocked a player out."""
        scores = self.league.points == "formula" and "knockouts" in formulas.names_in(self.league.formula)
        return self.bounty.amount > 0 or (scores and self.features.plays_to_one)

    def __post_init__(self) -> None:
        if self.league.points == "formula":
            prizes = self.prizes
            pays = bool(prizes.entry or prizes.guarantee or self.rebuys.price or self.addon.price)
            formulas.check(self.league.formula, prizes.entry / UNIT, pays)
        if self.bounty.amount and not self.features.plays_to_one:
            raise ValueError("a bounty needs a tournament, where players knock each other out: set it to 0")
        if self.bounty.amount > (most := self.prizes.entry - self.prizes.fee):
            raise ValueError(
                f"`bounty.amount` is part of the entry, less any fee, and so cannot be more than {say(most)}"
            )
        chip = self.chips.smallest
        if self.prizes.seat_value and not self.features.plays_to_one:
            raise ValueError("`prizes.seat_value` is for a tournament, where the last players in win seats")
        if self.features.ledger and (self.prizes.guarantee or self.prizes.paid_percent):
            raise ValueError("a cash game has no prizes, so no `prizes.guarantee` or `prizes.paid_percent`")
        if (self.addon.chips or self.entry.reentries) and not self.features.plays_to_one:
            raise ValueError(
                "only a tournament has an add-on or re-entry: set `addon.chips` and `entry.reentries` to 0"
            )
        if self.addon.chips and self.addon.at_break > sum(bool(each.break_minutes) for each in self.levels):
            raise ValueError(
                f"the add-on is sold in break {self.addon.at_break}, and the levels have no such break: "
                "add it, or change `addon.at_break`"
            )
        if any(bet % chip for bet in self.betting.spread or ()):
            raise ValueError(f"`betting.spread` cannot be paid in chips of {say(chip)}")
        if self.features.contests and any(each.bet % chip for each in self.blackjack.minimums):
            raise ValueError(f"`blackjack.minimums` cannot be paid in chips of {say(chip)}")
        for number, level in enumerate(self.levels, 1):
            if (
                not level.big
                and not self.features.contests
                and (self.betting.blinds or not self.betting.spread)
            ):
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
