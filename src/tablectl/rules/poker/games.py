"""Games are data: a deck, a list of streets, a betting structure, and how the pot is divided and judged."""

from functools import cached_property
from itertools import accumulate
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablectl.model.card import DECK, JOKER, RANKS, Card
from tablectl.model.houses.settings import RaiseRule
from tablectl.model.records import Half

Limit = Literal["no", "pot", "fixed", "spread"]
Task = Literal["", "drawing", "passing", "rolling", "declaring"]


class Street(Struct, frozen=True, omit_defaults=True):
    """A deal or a task, and the betting round after it. Every deal but the first starts with a burn."""

    name: str
    down: int = 0
    up: int = 0
    board: int = 0
    task: Task = ""
    # How many cards each player passes; or keeps, if this street cuts the hand down.
    passes: int = 0
    keeps: int = 0
    betting: bool = True
    big_bet: bool = False


class Game(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    name: str
    title: str
    # The streets that deal cards come first.
    streets: tuple[Street, ...]
    limit: Limit = "no"
    ranking: str = "high"
    # The ranking of the low half, if pots are split that way.
    low: str = ""
    boards: int = 1
    from_hole: int | None = None
    lowest_rank: str = "2"
    joker: bool = False
    double_ace_flush: bool = False
    # Stud: whether the worst up card must bet, and whether the best hand showing opens otherwise.
    bring_in: bool = False
    best_opens: bool = False
    odd_chip_by_suit: bool = False
    # In fixed and spread limit: how many raises may follow a bet, and the least and most of a spread.
    raises: int = 4
    spread: tuple[int, int] = (0, 0)
    # In no limit and pot limit: the least raise on the first street and on later ones (C5, L2).
    least_raises: tuple[RaiseRule, RaiseRule] = ("last-raise", "last-raise")
    one_chip_reraise: bool = False
    odd_chips_leave: bool = False
    # In fixed limit, if it is not twice the small bet, as in some recorded hands.
    big_bet: int = 0

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return DECK[4 * RANKS.index(self.lowest_rank) :] + (JOKER,) * self.joker

    @cached_property
    def deals(self) -> int:
        return sum(not street.task for street in self.streets)

    @cached_property
    def halves(self) -> tuple[Half, ...]:
        return ("board", "board2") if self.boards == 2 else ("high", "low") if self.low else ("",)

    @cached_property
    def is_stud(self) -> bool:
        return self.streets[0].up > 0

    @property
    def is_holdem(self) -> bool:
        return self.hand_size() == 2 and self.ranking == "high"

    @property
    def has_blinds(self) -> bool:
        return self.streets[0].betting and not self.is_stud

    @cached_property
    def swaps_cards(self) -> bool:
        return any(street.task in ("drawing", "passing") for street in self.streets)

    @cached_property
    def _hand_sizes(self) -> dict[int, int]:
        """By street, from -1 for before the deal."""
        sizes = accumulate(
            self.streets, lambda size, each: each.keeps or size + each.down + each.up, initial=0
        )
        return dict(enumerate(sizes, -1))

    @cached_property
    def _board_sizes(self) -> dict[int, int]:
        return dict(enumerate(accumulate((each.board for each in self.streets), initial=0), -1))

    @cached_property
    def board_sizes(self) -> tuple[int, ...]:
        """After each deal."""
        return tuple(map(self.board_size, range(self.deals)))

    def hand_size(self, street: int = 99) -> int:
        sizes = self._hand_sizes
        return sizes[street if street in sizes else len(self.streets) - 1]

    def board_size(self, street: int = 99) -> int:
        sizes = self._board_sizes
        return sizes[street if street in sizes else len(self.streets) - 1]

    @cached_property
    def dealt_face_up(self) -> tuple[bool, ...]:
        return tuple(up for street in self.streets for up in (False,) * street.down + (True,) * street.up)

    def cards_needed(self, players: int) -> int:
        """S23. Stud's last street can come from the burns, and a draw needs only a burn and the discards."""
        if self.is_stud:
            return players * (len(self.dealt_face_up) - 1) + self.deals - 2
        dealt = len(self.dealt_face_up)
        rest = 1 if self.swaps_cards else self.boards * self.board_size()
        return players * dealt + self.deals - 1 + rest


def _flop(down: int) -> tuple[Street, ...]:
    later = Street("Turn", board=1, big_bet=True), Street("River", board=1, big_bet=True)
    return Street("Pre-flop", down=down), Street("Flop", board=3), *later


def _draws(down: int, *names: str) -> tuple[Street, ...]:
    draws = (Street(name, task="drawing", big_bet=len(names) - n <= 2) for n, name in enumerate(names))
    return Street("The deal", down=down), *draws


_THREE_DRAWS = "First draw", "Second draw", "Third draw"
_STUD = Game(
    "stud",
    "Seven-card stud",
    (
        Street("Third street", down=2, up=1),
        Street("Fourth street", up=1),
        Street("Fifth street", up=1, big_bet=True),
        Street("Sixth street", up=1, big_bet=True),
        Street("Seventh street", down=1, big_bet=True),
    ),
    "fixed",
    bring_in=True,
    best_opens=True,
    odd_chip_by_suit=True,
)
_ANACONDA = (
    Street("The deal", down=7),
    Street("Pass three", task="passing", passes=3, betting=False),
    Street("Pass two", task="passing", passes=2, betting=False),
    Street("Pass one", task="passing", passes=1, betting=False),
    Street("First roll", task="rolling", keeps=5),
    Street("Second roll", task="rolling"),
    Street("Third roll", task="rolling", big_bet=True),
    Street("Fourth roll", task="rolling", big_bet=True),
)
_EIGHT = "ace-to-five-8"

GAMES = {
    game.name: game
    for game in (
        Game("holdem", "Hold'em", _flop(2)),
        Game("limit-holdem", "Hold'em", _flop(2), "fixed"),
        Game("short-deck", "Short deck", _flop(2), ranking="short-deck", lowest_rank="6"),
        Game("plo", "Omaha", _flop(4), "pot", from_hole=2),
        Game("plo8", "Omaha hi-lo", _flop(4), "pot", low=_EIGHT, from_hole=2),
        Game("omaha8", "Omaha hi-lo", _flop(4), "fixed", low=_EIGHT, from_hole=2),
        _STUD,
        replace(_STUD, name="stud8", title="Stud hi-lo", low=_EIGHT),
        replace(_STUD, name="razz", title="Razz", ranking="ace-to-five"),
        Game("draw", "Five-card draw", _draws(5, "The draw"), "fixed"),
        Game("single-draw", "2-7 single draw", _draws(5, "The draw"), ranking="deuce-to-seven"),
        Game("triple-draw", "2-7 triple draw", _draws(5, *_THREE_DRAWS), "fixed", "deuce-to-seven"),
        Game("badugi", "Badugi", _draws(4, *_THREE_DRAWS), "fixed", "badugi"),
        Game("anaconda", "Anaconda", _ANACONDA, "fixed", low="ace-to-five"),
        Game(
            "bomb",
            "Double-board bomb pot",
            (Street("The deal", down=4, betting=False), *_flop(4)[1:]),
            "pot",
            boards=2,
            from_hole=2,
        ),
    )
}
