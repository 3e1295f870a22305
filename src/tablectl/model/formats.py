"""The kinds of night, and what can be done in each. Ask a night's `features`, and not which kind it is."""

from typing import Literal, NamedTuple

FormatName = Literal["tournament", "cash", "rounds", "blackjack"]


class Features(NamedTuple):
    title: str
    # A player with no chips is out, and takes the lowest place that is left.
    eliminates: bool = False
    # Play goes on until one player has every chip. So tables are balanced, there is a bubble, an all-in hand
    # must be shown, a seat can be kept for a latecomer, and the last players may make a deal.
    plays_to_one: bool = False
    # The blinds go up by the clock, and the small chips are coloured up.
    rising_blinds: bool = False
    # Chips are money. Players buy in and cash out for any amount, and a ledger takes the place of prizes.
    ledger: bool = False
    side_games: bool = False
    # The stacks are counted and scored after each timed round, and then start afresh.
    rounds: bool = False
    # Players play the dealer's bank and not each other, in qualifiers and a final, for certificates.
    contests: bool = False


FEATURES: dict[FormatName, Features] = {
    "tournament": Features("Tournament", eliminates=True, plays_to_one=True, rising_blinds=True),
    "cash": Features("Cash", ledger=True, side_games=True),
    "rounds": Features("Rounds", rounds=True),
    "blackjack": Features("Blackjack", eliminates=True, contests=True),
}
