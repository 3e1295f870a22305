"""Games are data: a list of streets, a betting structure, and how the pot is judged."""

from msgspec import Struct


class Street(Struct, frozen=True):
    """One deal and the betting round after it. Every street but the first starts with a burn."""

    name: str
    down: int = 0
    board: int = 0


class Game(Struct, frozen=True):
    title: str
    streets: tuple[Street, ...]
    ranking: str = "high"

    def hand_size(self, street: int = 99) -> int:
        return sum(each.down for each in self.streets[: street + 1])

    def board_size(self, street: int = 99) -> int:
        return sum(each.board for each in self.streets[: street + 1])


GAMES = {
    "holdem": Game(
        "No-limit hold'em",
        (
            Street("Pre-flop", down=2),
            Street("Flop", board=3),
            Street("Turn", board=1),
            Street("River", board=1),
        ),
    ),
}
