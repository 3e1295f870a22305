"""The night's biggest pot and its stacks, for the wall. Both come from the hands' public records."""

from tablectl.model.card import Card
from tablectl.model.views import View


class ShownHand(View, frozen=True, kw_only=True):
    name: str
    # Empty if it was won unseen.
    cards: tuple[Card, ...]
    hand_name: str
    won: int


class BiggestPot(View, frozen=True, kw_only=True):
    table: int
    number: int
    game: str
    amount: int
    boards: tuple[tuple[Card, ...], ...]
    # The winners first.
    hands: tuple[ShownHand, ...]


class StackLine(View, frozen=True, kw_only=True):
    name: str
    # How many hands the room had played, and the stack then.
    points: tuple[tuple[int, int], ...]


class StoryView(View, frozen=True, kw_only=True):
    hands: int
    players: int
    # Each is left out if the house keeps it off the wall.
    biggest: BiggestPot | None = None
    # The leaders, best first.
    stacks: tuple[StackLine, ...] = ()
