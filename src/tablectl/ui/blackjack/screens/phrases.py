"""How both screens put blackjack into words."""

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import BlackjackView, Chips, SpotView
from tablectl.model.card import Card
from tablectl.model.views import TableView
from tablectl.ui.screens import words


def stage(game: BlackjackView) -> str:
    if game.stage == "qualifier":
        return "Grand final qualifier" if game.grand else "Qualifier"
    return "Grand final" if game.grand else "Final table"


def hand(game: BlackjackView) -> str:
    """Names the hand in play or, between hands, the next."""
    if game.playoff:
        return f"Playoff hand {game.playoff_hand} of 2"
    return f"Hand {game.number} of {game.hands}" if game.hands else f"Hand {game.number}"


def minimum(table: TableView, game: BlackjackView) -> int:
    return game.minimum if table.in_hand else game.next_minimum


def rise(game: BlackjackView) -> str:
    if game.rise is None:
        return "Stays while anyone waits" if game.waiting else ""
    bet, number = game.rise[0], game.next_number + game.rise[1] - 1
    return "" if game.hands and number > game.hands else f"{say(bet)} from hand {number}"


def total(spot: SpotView) -> str:
    """A hand's total. It is called soft only until the hand has stood."""
    if spot.total is None or len(spot.cards) < 2:
        return ""
    return f"Soft {spot.total}" if spot.soft and spot.total < 21 and not spot.says else str(spot.total)


def chips(counts: Chips) -> str:
    return " + ".join(f"{count:,}\N{MULTIPLICATION SIGN}{say(value)}" for count, value in counts)


def shown(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards to draw: none if none was read, since a row of blanks would look like a fault."""
    return cards if words.any_read(cards) else ()
