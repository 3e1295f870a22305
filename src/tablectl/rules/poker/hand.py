"""The state of one poker hand. The rules change a private copy of it, so a refusal can simply drop that."""

from typing import Literal, get_args

from msgspec import Struct

from tablectl.model.blinds import Blinds
from tablectl.model.card import Card, Scan
from tablectl.model.commands import Move, Who
from tablectl.model.players import PlayerId
from tablectl.model.records import ActionCode, Half, Line
from tablectl.model.refusal import Refusal
from tablectl.rules.poker.games import Game, Task
from tablectl.rules.poker.positions import Positions

# A pile is a seat's hand, under its seat number, or one of these.
BURNS, BOARD, BOARD2, MUCK = 0, -1, -2, -9
# D14: added to a seat, the cards that it has rolled. Nobody knows which of its five they were.
ROLLED = 100
# A pile, and a position in it.
Slot = tuple[int, int]
Ending = Literal["paid", "misdeal", "abandoned"]
ENDINGS = frozenset(get_args(Ending))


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
    last_action: ActionCode = ""
    shown: bool = False
    # The last street that dealt them cards, once they have given up the hand.
    left_on: int | None = None
    drew: int = 0
    declared: str = ""
    # A6: the chips of the calls that the box has supplied since their last keyed action.
    supplied: int = 0
    id: PlayerId | None = None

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
    # Scans never change these.
    keyed: list[Slot] = []
    waiting: list[Scan] = []
    placed: list[Deal] = []
    # How many streets' deals are closed, whether placed or given up as unknown.
    dealt: int = 0
    # How many of those a player has acted after, so that their count of scans is known to be right.
    checked: int = 0
    in_doubt: bool = False
    # Deals that were acted on with too few scans: the street, how many came, and how many were due.
    short: list[tuple[int, int, int]] = []
    # Streets whose burn is already on the felt (S19, S20).
    burnt: list[int] = []
    # The last street that was dealt early, and went back.
    sent_back: int | None = None
    # Down cards that turned over in the deal and were replaced (S19, D18).
    exposed: list[Slot] = []
    # D18: cards that lie the other way up than the game deals them.
    flipped: list[Slot] = []
    # S23: how many cards are left to deal, and whether any have gone back among them.
    stub: int = 0
    reshuffled: bool = False
    # Out of the stub, but in no known place: cards drawn or swapped.
    passed: list[Card] = []
    tags: dict[Card, str] = {}
    proved: list[Card] = []
    # The enrolled deck that this hand is being played with, since tables alternate two.
    deck: str = ""
    # What the seats' and the muck's antennas have seen, in order; and what lies on the board's, unplaced.
    sensed: list[tuple[int, Card]] = []
    on_board: list[tuple[int, Card]] = []
    # While the cards lead: all that lies on the board's antennas now, and all that ever has.
    lying: list[tuple[int, Card]] = []
    lain: list[tuple[int, Card]] = []
    # A card reached the muck before the deal was whole, so the scans can be trusted to supply nothing.
    out_of_step: bool = False
    # A7: what was passed over the reader as the winning hand is not the hand that the box would pay.
    disproved: bool = False

    def __repr__(self) -> str:
        return "Cards(...)"


class Pot(Struct, omit_defaults=True):
    amount: int
    # Everyone with a claim to it, folded or not.
    seats: list[int]
    left: int
    paid: list[Half] = []


class Award(Struct, frozen=True, omit_defaults=True):
    pot: int
    seat: int
    amount: int
    odd: int = 0
    half: Half = ""
    # C7: the odd chips that leave play as this is paid.
    lost: int = 0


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
    leads: bool = False
    # As in `TableState`.
    muck_antenna: bool | None = None
    # A2: the seats whose cards are in the muck, before their turn to fold.
    held_folds: list[int] = []
    # A8: the seats with a card at the muck while they still had a reason to hold it.
    mucked_early: list[int] = []
    # A7: when a proof that is complete pays, unless another hand comes first.
    pays_at: int | None = None
    stage: Literal["betting", "showdown"] | Task | Ending = "betting"
    street: int = 0
    to_act: int | None = None
    # The total to match on this street, and the largest full bet or raise in it (S7).
    bet: int = 0
    full_raise: int = 0
    # L3: what serves as the big blind on the first street, if that was all in for less.
    short_blind: int = 0
    # Full bets and raises on this street, toward the cap.
    bets_made: int = 0
    # Where this street's action starts, if neither at the button's left nor by the up cards.
    opener: int | None = None
    bringing_in: bool = False
    # The seats yet to draw or declare.
    queue: list[int] = []
    rolled: int = 0
    aggressor: int | None = None
    # S18: actions so far, and whether any put in chips.
    actions: int = 0
    chips_moved: bool = False
    shot_clock_ends: int | None = None
    # T10: the first street that is dealt twice. The second board's deals come after all of the first's.
    twice_from: int | None = None
    # Fixed when the betting ends.
    called: bool = False
    pots: list[Pot] = []
    awards: list[Award] = []
    # Taken out of the pots by a rule.
    removed: int = 0
    log: list[Line] = []
    overruled: bool = False

    @property
    def in_play(self) -> bool:
        return self.stage not in ENDINGS

    @property
    def live(self) -> list[Player]:
        return [player for player in self.players if not player.folded]

    @property
    def pot(self) -> int:
        if not self.in_play:
            return 0
        return (
            sum(p.chips_out for p in self.players) - self.removed - sum(each.amount for each in self.awards)
        )

    @property
    def streets_due(self) -> int:
        """How many streets' cards belong on the felt. With the betting over, that is all of them."""
        return len(self.game.streets) if self.stage == "showdown" else self.street + 1

    @property
    def deals_due(self) -> int:
        return self.deals if self.twice_from else min(self.streets_due, self.game.deals)

    @property
    def deals(self) -> int:
        return self.game.deals + (self.game.deals - self.twice_from if self.twice_from else 0)

    @property
    def shared_cards(self) -> int:
        """T10: those that were out already. They are kept in the first board alone."""
        return self.game.board_size(self.twice_from - 1) if self.twice_from else 0

    def street_of(self, deal: int) -> int:
        return deal if deal < self.game.deals else deal - self.deals + self.game.deals

    @property
    def boards(self) -> tuple[int, ...]:
        return (BOARD, BOARD2)[: self.game.boards]

    @property
    def has_up_cards(self) -> bool:
        return bool(self.game.is_stud or self.rolled or self.cards.flipped)

    @property
    def street_begun(self) -> bool:
        return any(player.reopens_at is not None for player in self.players)

    @property
    def waiting_for(self) -> str:
        """A sentence for refusals, which says what the hand is waiting for."""
        return {
            "betting": f"It is seat {self.to_act}'s turn to act.",
            "drawing": f"Seat {self.to_act} is to draw.",
            "declaring": f"Seat {self.to_act} is to declare.",
            "passing": "The players are passing cards: say when that is done.",
            "rolling": "The players are each to turn up a card.",
        }.get(self.stage, "The betting is over. Show the hands, or name the winner.")

    def held(self, player: Player) -> list[Card]:
        """The cards that a player has been dealt so far. Most are hidden."""
        street = self.streets_due - 1 if player.left_on is None else player.left_on
        return self.cards.piles[player.seat][: self.game.hand_size(street)]

    def dealt_so_far(self, player: Player) -> list[Card]:
        """A stud hand that is all in can be tabled with streets still to come."""
        held = self.held(player)
        if self.stage != "showdown" or not self.game.is_stud:
            return held
        street = max(self.street, self.cards.dealt - 1)
        return held[: self.game.hand_size(street)]

    def up_places(self, player: Player) -> list[int]:
        if not self.game.is_stud and not self.cards.flipped:
            return []
        dealt = self.game.dealt_face_up[: len(self.held(player))]
        return [index for index, up in enumerate(dealt) if up != ((player.seat, index) in self.cards.flipped)]

    def note(self, player: Player, action: ActionCode, amount: int = 0) -> None:
        player.last_action = action
        self.log.append(Line(self.street, player.seat, action, amount))

    def finish(self, ending: Ending) -> None:
        self.street = self.streets_due - 1
        self.stage, self.to_act, self.shot_clock_ends = ending, None, None

    def whose_turn(self, seat: int | None = None) -> Player:
        if self.to_act is None:
            raise Refusal("betting_over" if self.stage == "showdown" else "not_betting", self.waiting_for)
        if seat is not None and seat != self.to_act:
            raise Refusal("not_your_turn", f"It is seat {self.to_act}'s turn, not seat {seat}'s.")
        return self.player(self.to_act)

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

    def starting_at(self, seat: int | None) -> list[Player]:
        """The players in order, from that seat or else from the button's left."""
        start = 0 if seat is None else self._place_of(seat)
        return self.players[start:] + self.players[:start]

    def left_of(self, seat: int) -> int:
        return self.players[(self._place_of(seat) + 1) % len(self.players)].seat

    def _place_of(self, seat: int) -> int:
        for place, player in enumerate(self.players):
            if player.seat == seat:
                return place
        raise ValueError(f"Seat {seat} is not in the hand")


def list_seats(seats: list[int]) -> str:
    if len(seats) == 1:
        return f"seat {seats[0]}"
    return f"seats {', '.join(map(str, seats[:-1]))} and {seats[-1]}"
