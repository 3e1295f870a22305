"""The state of one blackjack hand.

It keeps a log of its actions, so that a repair is an edit of the log and a replay of the same rules.
"""

from typing import Literal

from msgspec import Struct

from tablectl.model.card import Card
from tablectl.model.commands import Outcome, Who
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack.totals import is_blackjack, total

Step = Literal[
    "wagering", "dealing", "insurance", "playing", "dealer", "confirm", "paid", "misdeal", "abandoned"
]


class Action(Struct, frozen=True, omit_defaults=True):
    what: Literal[
        "bet", "card", "insure", "even", "peek", "stand", "double", "split", "surrender", "turn", "result",
        "own-cards", "dealer-cards", "blind", "away", "back", "pay", "hold",
    ]  # fmt: skip
    seat: int = 0
    # For a peek, 1 is the dealer's word that it is a blackjack. For a result, which hand it replaces.
    amount: int | None = None
    cards: tuple[Card, ...] = ()
    outcome: Outcome | None = None

    def __repr__(self) -> str:
        return f"Action({self.what})"


class Spot(Struct, omit_defaults=True):
    """One of a player's hands, and its bet."""

    bet: int
    cards: list[Card] = []
    split: bool = False
    doubled: bool = False
    stood: bool = False
    # Keyed by the dealer, or settled at once.
    result: Outcome | Literal["surrender", "even money"] | None = None
    # What went back to the stack, the bet included. None until it is settled.
    returned: int | None = None

    @property
    def split_aces(self) -> bool:
        return self.split and self.cards[0][0] == "A"

    @property
    def natural(self) -> bool:
        return not self.split and is_blackjack(self.cards)

    @property
    def bust(self) -> bool:
        return (total(self.cards) or 0) > 21

    @property
    def owed_a_card(self) -> bool:
        return self.result is None and len(self.cards) < 2 + self.doubled

    def __repr__(self) -> str:
        return "Spot(...)"


class Player(Struct, omit_defaults=True):
    seat: int
    name: str
    started_with: int
    stack: int
    away: bool = False
    spots: list[Spot] = []
    # Their cards in the order dealt, each with whether it came face down (B7).
    dealt: list[tuple[Card, bool]] = []
    insurance: int = 0
    insurance_returned: int | None = None

    @property
    def chips_out(self) -> int:
        insured = self.insurance if self.insurance_returned is None else 0
        return insured + sum(spot.bet for spot in self.spots if spot.returned is None)

    def __repr__(self) -> str:
        return f"Player({self.seat})"


class Hand(Struct, omit_defaults=True):
    number: int
    minimum: int
    chip: int
    button: int
    # From the button: the order of betting and of acting (B1).
    players: list[Player]
    # B10: how many go out after it.
    eliminates: int = 0
    in_playoff: bool = False
    scanning: bool = True
    confirm: bool = False
    step: Step = "wagering"
    to_act: int | None = None
    # The up card, the hole card, and then any draws.
    dealer: list[Card] = []
    turned: bool = False
    dealer_blackjack: bool = False
    offers_closed: bool = False
    # Scans are set aside, and results are keyed.
    blind: bool = False
    waiting: list[Card] = []
    # A split of aces was undone. The scans that came after it are no hits, and wait for the next decision.
    holding: bool = False
    log: list[Action] = []
    # It came from a backup, which keeps no scans.
    log_has_gaps: bool = False

    @property
    def in_play(self) -> bool:
        return self.step not in ("paid", "misdeal", "abandoned")

    @property
    def spots(self) -> list[tuple[Player, Spot]]:
        return [(player, spot) for player in self.players for spot in player.spots]

    @property
    def from_first_base(self) -> list[Player]:
        return sorted(self.players, key=lambda player: player.seat)

    @property
    def cards_in_deal(self) -> int:
        return 2 * len(self.players) + 2

    @property
    def pot(self) -> int:
        return sum(player.chips_out for player in self.players) if self.in_play else 0

    @property
    def waiting_for(self) -> str:
        """A sentence for refusals, which says what the hand is waiting for."""
        return {
            "wagering": f"It is seat {self.to_act}'s turn to bet.",
            "dealing": f"The deal has {len(self.waiting)} of its {self.cards_in_deal} cards.",
            "insurance": "Insurance is open. The peek closes it.",
            "playing": f"It is seat {self.to_act}'s turn to play.",
            "dealer": "It is the dealer's turn." if self.turned else "The dealer is to turn the hole card.",
        }.get(self.step, "The hands are complete, and wait to be paid.")

    def find(self, who: Who) -> Player | None:
        return next((player for player in self.players if who in (player.seat, player.name)), None)

    def player(self, who: Who) -> Player:
        if (player := self.find(who)) is None:
            seats = ", ".join(str(each.seat) for each in self.from_first_base)
            raise Refusal("not_in_hand", f"That player is not in this hand. Its seats are {seats}.")
        return player

    def __repr__(self) -> str:
        return f"Hand({self.number})"
