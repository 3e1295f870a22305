"""A million hands of basic strategy through the blackjack rules, against the published house edge."""

import math
from collections.abc import Iterator
from random import Random

from benchmarks.figures import Figure
from tablectl.files.house_file import load_house
from tablectl.model import commands as c
from tablectl.model.card import DECK, Scan
from tablectl.rules.blackjack import flow
from tablectl.rules.blackjack.hand import Hand, Player
from tablectl.rules.blackjack.play import begin, play
from tablectl.rules.blackjack.totals import VALUES
from tablectl.rules.context import RuleContext
from tablectl.sim.basic_strategy import basic_strategy

HANDS = 1_000_000
SEED = 1
# In hundredths of a percent, as they are usually published for these rules.
PUBLISHED_EDGE = 35
PUBLISHED_NATURALS = 475
STANDARD_ERRORS_ALLOWED = 3


def _play_hand(context: RuleContext, shoe: list[c.Scans]) -> Player:
    """One player at the minimum, which halves and pays 3 to 2 in whole chips, with chips for any split."""
    house, rules = context.house, context.house.blackjack
    bet = rules.minimums[0].bet
    player = Player(1, "Player", 100 * bet, 100 * bet)
    hand = Hand(1, bet, house.chips.smallest, 1, [player])
    begin(hand, (), context)
    play(hand, c.Act("bet"), context)
    while hand.in_play:
        play(hand, _next_key(hand, context) or shoe.pop(), context)
    return player


def _next_key(hand: Hand, context: RuleContext) -> c.HandCommand | None:
    """The next command, or None if a card is due."""
    rules = context.house.blackjack
    if hand.step == "insurance":
        return c.Peek()
    if hand.step == "dealer" and not hand.turned:
        return c.TurnHole()
    acting = flow.spot_to_act(hand, rules) if hand.step == "playing" else None
    if not acting or acting[1].owed_a_card:
        return None
    player, spot = acting
    two = len(spot.cards) == 2
    allowed: dict[c.PlayMove, bool] = {
        "double": two,
        "split": two
        and len({VALUES[card] for card in spot.cards}) == 1
        and len(player.spots) < rules.most_hands,
        "surrender": two and not spot.split,
    }
    move = basic_strategy(spot.cards, hand.dealer[0], [move for move, may in allowed.items() if may])
    return None if move == "hit" else c.Play(move)


def _results(hands: int) -> Iterator[tuple[float, bool]]:
    """For each hand, the bets that the house won, and whether the player had a natural."""
    context, rng = RuleContext(load_house("blackjack")), Random(SEED)
    rules = context.house.blackjack
    cards = [c.Scans((Scan(card),)) for card in DECK] * rules.decks
    shoe: list[c.Scans] = []
    for _ in range(hands):
        if len(shoe) <= rules.cards_behind_cut:
            shoe = rng.sample(cards, len(cards) - 1)
        player = _play_hand(context, shoe)
        yield (player.started_with - player.stack) / rules.minimums[0].bet, player.spots[0].natural


def measure(hands: int = HANDS) -> list[Figure]:
    won = squares = naturals = 0.0
    for bets, natural in _results(hands):
        won, squares, naturals = won + bets, squares + bets * bets, naturals + natural
    edge, share = won / hands, naturals / hands
    return [
        *_compared(f"House edge, {hands:,} hands", edge, (squares / hands - edge**2) / hands, PUBLISHED_EDGE),
        *_compared("Naturals", share, share * (1 - share) / hands, PUBLISHED_NATURALS),
    ]


def _compared(what: str, mean: float, variance: float, published: int) -> list[Figure]:
    value, error = 10_000 * mean, 10_000 * math.sqrt(variance)
    return [
        Figure(what, value, "in 10,000"),
        Figure("  its standard error", error, "in 10,000"),
        Figure(
            f"  from the published {published}", abs(value - published) / error, "SE", STANDARD_ERRORS_ALLOWED
        ),
    ]
