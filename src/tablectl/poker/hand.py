"""The state of one poker hand. The rules change a private copy of it, so a refusal can simply drop that."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tablectl.blinds import Blinds
from tablectl.cards.card import Card, Scan
from tablectl.commands import Move, Who
from tablectl.poker.games import Game
from tablectl.poker.positions import Positions
from tablectl.refusal import Refusal

# A pile is a seat's hand, under its seat number, or one of these.
BURNS, BOARD, MUCK = 0, -1, -9
# A pile, and a position in it.
Slot = tuple[int, int]


class Early(Struct, frozen=True):
    """S13: an action made out of turn, which binds if the bet is still `facing` when its turn comes."""

    move: Move
    chips: int
    facing: int


class Player(Struct, omit_defaults=True):
    seat: int
    name: str
    started_with: int
    stack: int
    # Their chips: on this street; from finished streets; and dead, which no side pot gives back.
    bet: int = 0
    put_in: int = 0
    dead: int = 0
    early: Early | None = None
    all_in: bool = False
    # 1 for the first hand to be given up, and so on, since a pot's last contender takes it (S17).
    folded: int = 0
    # S25: folded only for being away when the cards came.
    missed_deal: bool = False
    # S8: the bet at which they may raise again. None until they have acted on this street.
    reopens_at: int | None = None
    did: str = ""
    shown: bool = False

    @property
    def chips_out(self) -> int:
        return self.bet + self.put_in + self.dead + (self.early.chips if self.early else 0)


class Deal(Struct, frozen=True):
    """One street's scans, and where their order put them."""

    street: int
    scans: tuple[Scan, ...]
    slots: tuple[Slot, ...]


class Cards(Struct, omit_defaults=True):
    """Where the box believes each card is. Most of this is hidden: see `poker.seen` for what is not."""

    piles: dict[int, list[Card]]
    # Pile: how many of its first cards were keyed. Scans never change those.
    keyed: dict[int, int] = {}
    waiting: list[Scan] = []
    placed: list[Deal] = []
    # How many streets' deals are closed, whether placed or given up as unknown.
    dealt: int = 0
    # How many of those a player has acted after, so that their count of scans is known to be right.
    checked: int = 0
    in_doubt: bool = False
    # Streets whose burn is already on the felt (S19, S20).
    burnt: list[int] = []
    exposed: Slot | None = None
    tags: dict[Card, str] = {}
    proved: list[Card] = []
    # The enrolled deck that this hand is being played with, since tables alternate two.
    deck: str = ""
    # What the seats' and the muck's antennas have seen, in order; and what lies on the board's, unplaced.
    sensed: list[tuple[int, Card]] = []
    on_board: list[Card] = []

    def __repr__(self) -> str:
        return "Cards(...)"


class Pot(Struct, omit_defaults=True):
    amount: int
    # Everyone with a claim to it, folded or not.
    seats: list[int]
    paid: bool = False


class Award(Struct, frozen=True, omit_defaults=True):
    pot: int
    seat: int
    amount: int
    odd: int = 0


class Hand(Struct, omit_defaults=True):
    number: int
    game: Game
    blinds: Blinds
    chip: int
    positions: Positions
    # Clockwise from the button's left: the order of dealing, and of acting after the first street.
    players: list[Player]
    cards: Cards
    # Whether a reader is placing cards, and whether a showdown waits for the dealer's OK.
    scanning: bool = True
    confirm: bool = False
    stage: Literal["betting", "showdown", "paid", "misdeal", "abandoned"] = "betting"
    street: int = 0
    to_act: int | None = None
    # The total to match on this street, and the largest full bet or raise in it (S7).
    bet: int = 0
    full_raise: int = 0
    # The seat after which the first street's action starts.
    last_blind: int = 0
    aggressor: int | None = None
    # S18: actions so far, and whether any put in chips.
    actions: int = 0
    chips_moved: bool = False
    shot_clock_ends: int | None = None
    # Fixed when the betting ends.
    pots: list[Pot] = []
    awards: list[Award] = []

    @property
    def in_play(self) -> bool:
        return self.stage in ("betting", "showdown")

    @property
    def live(self) -> list[Player]:
        return [player for player in self.players if not player.folded]

    @property
    def pot(self) -> int:
        if not self.in_play:
            return 0
        return sum(p.chips_out for p in self.players) - sum(pot.amount for pot in self.pots if pot.paid)

    @property
    def streets_due(self) -> int:
        """How many streets' cards belong on the felt. With the betting over, that is all of them."""
        return len(self.game.streets) if self.stage == "showdown" else self.street + 1

    def find(self, who: Who) -> Player | None:
        for player in self.players:
            if who == player.seat or who == player.name:
                return player
        return None

    def player(self, who: Who) -> Player:
        player = self.find(who)
        if player is None:
            seats = list_seats(sorted(each.seat for each in self.players))
            raise Refusal("not_in_hand", f"That player was not dealt into this hand, which has {seats}.")
        return player

    def live_player(self, who: Who) -> Player:
        player = self.player(who)
        if player.folded:
            seats = list_seats(sorted(each.seat for each in self.live))
            raise Refusal("folded", f"Seat {player.seat} is out of this hand. Still in: {seats}.")
        return player

    def after(self, seat: int | None) -> Iterator[Player]:
        """Once round the table, ending with `seat`; or from the button's left."""
        start = 0 if seat is None else [player.seat for player in self.players].index(seat) + 1
        yield from self.players[start:]
        yield from self.players[:start]


def list_seats(seats: list[int]) -> str:
    if len(seats) == 1:
        return f"seat {seats[0]}"
    return f"seats {', '.join(map(str, seats[:-1]))} and {seats[-1]}"
