"""What every flow works with: the public view, the keys typed ahead of it, and a guarded way to send."""

from collections.abc import Sequence
from typing import NamedTuple

from tablectl.model.amounts import UNIT, say
from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.commands import (
    Act,
    AnswerCall,
    BetAll,
    CallFloor,
    Careful,
    Command,
    FloorCommand,
    HandCommand,
    Play,
    Push,
    Rest,
    ShotClock,
    Show,
)
from tablectl.model.formats import Features
from tablectl.model.houses.settings import House
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView, SeatView, TableView
from tablectl.ui.keypad.deck_controls import DeckControls
from tablectl.ui.keypad.host import KeypadHost, LocalControls, Member, SystemControls

_IN_TURN = (Act, Push, ShotClock, Play, BetAll)


class Moment(NamedTuple):
    hand: int
    street: str
    to_act: int | None
    pot: int


class Objection(NamedTuple):
    """A command that only house policy refused (S31)."""

    command: Command
    message: str
    moment: Moment


class Question(Exception):
    """A command that looks wrong, and waits for the dealer's yes (M10).

    It is not a `Refusal`, so that a flow which handles those lets it through to the keypad, which asks.
    """

    def __init__(self, command: Command, message: str) -> None:
        super().__init__(message)
        self.command, self.message = command, message


def no(message: str) -> Refusal:
    """The refusal for a key that means nothing just now."""
    return Refusal("wrong_key", message)


class Dealer:
    def __init__(
        self,
        box: KeypadHost,
        own: LocalControls | None,
        member: Member | None = None,
        decks: DeckControls | None = None,
    ) -> None:
        self.box, self._own, self.member, self.decks = box, own, member, decks
        # Typed ahead of the key that gives them a meaning.
        self.seat: int | None = None
        self.digits = ""
        # What the last press goes on to do if its key stays down.
        self.on_hold: tuple[Key, Rest | Show] | None = None
        # CLR was pressed when a new box asked for the director's PIN.
        self.pin_put_off = False
        # Where the hand was, if the last thing sent was a correction that the floor made.
        self.corrected_at: Moment | None = None
        self._told: tuple[str, TableView] | None = None
        self._began: Moment | None = None
        self._objection: Objection | None = None
        self._found_at = self.moment if box.view() else None

    @property
    def just_restarted(self) -> bool:
        """Whether nothing has happened since the box started, so that typed digits may have been lost."""
        return self._found_at == self.moment

    @property
    def in_room(self) -> bool:
        return bool(self.member and self.member.title)

    @property
    def is_own(self) -> bool:
        """Whether this keypad runs the night too. In a room the desk does."""
        return self._own is not None and not self.in_room

    @property
    def own(self) -> LocalControls:
        self.check_own()
        assert self._own
        return self._own

    @property
    def this_box(self) -> LocalControls:
        """The local controls, for the few that work in a room too."""
        return self._own or self.own

    @property
    def system(self) -> SystemControls | None:
        return self._own.system if self._own else None

    @property
    def shares_the_wall(self) -> bool:
        """Whether the room can see this keypad's screen."""
        return self._own is not None and self._own.dealer_screen == "shared"

    def regulars(self, typed: str) -> Sequence[str]:
        """In a room the register is the floor's, and a dealer's phone is not shown it."""
        return self.own.regulars(typed) if self.is_own else ()

    def check_own(self) -> None:
        """Refuses unless this keypad runs the night. Call it before asking the director anything."""
        if not self.is_own:
            raise Refusal("director_only", "Only the director can do that, at the desk. FLOOR calls them.")

    @property
    def view(self) -> PublicView:
        view = self.box.view()
        if view is None:
            raise no("Pick a house first.")
        return view

    @property
    def table(self) -> TableView:
        return self.view.table

    @property
    def blackjack(self) -> BlackjackView:
        if (own := self.table.blackjack) is None:
            raise no("This table no longer plays blackjack.")
        return own

    @property
    def notice(self) -> str:
        """What `tell` said, until anything happens at the table."""
        return self._told[0] if self._told and self._told[1] == self.table else ""

    def tell(self, notice: str) -> None:
        self._told = notice, self.table

    @property
    def everyone(self) -> bool:
        """Whether 00 was typed first, which at blackjack means all the players who are left."""
        return self.digits.startswith(Key.D00) and self.table.blackjack is not None

    @property
    def moment(self) -> Moment:
        table = self.table
        return Moment(table.hand_number, table.street, table.turn.seat if table.turn else None, table.pot)

    @property
    def objection(self) -> Objection | None:
        """The last command that house policy refused. The director may overrule it until play goes on."""
        return self._objection if self._objection and self._objection.moment == self.moment else None

    @property
    def digit_value(self) -> int:
        """What a typed 1 is worth: a chip, or a hundredth as on a till."""
        return 1 if self.view.event.smallest_chip % UNIT else UNIT

    @property
    def features(self) -> Features:
        return self.view.event.features

    def typed(self, number: int) -> str:
        """Typed digits as the screen shows them. Cents are always shown, as on a till."""
        if self.digit_value == UNIT:
            return say(number * UNIT)
        return f"{number // UNIT:,}.{number % UNIT:02}"

    @property
    def amount(self) -> int | None:
        return int(self.digits) * self.digit_value if self.digits else None

    def begin(self) -> None:
        """Forgets the typed seat and digits, and notes where the hand is, as a new action begins."""
        self.seat, self.digits, self._began = None, "", self.moment

    def open_house(self, house: House) -> None:
        self.box.open_house(house)
        self._objection = self._found_at = self.corrected_at = None
        self.begin()

    def players(self) -> list[SeatView]:
        return [player for player in self.table.seats if player.status != "out"]

    def in_hand(self) -> list[SeatView]:
        table = self.table
        if not table.in_hand:
            raise no(f"No hand is being tracked. {table.prompt}")
        return [player for player in table.seats if player.status in ("live", "all-in")]

    def player(self, seat: int) -> SeatView:
        for player in self.table.seats:
            if player.seat == seat:
                return player
        raise no(f"Seat {seat} is empty.")

    def check_unmoved(self) -> None:
        """Refuses if the hand moved on since the first key, as when the shot clock folds a player."""
        began, now = self._began, self.moment
        if began and self.seat and self.table.muck_folds:
            # The dealer sweeps folds in while typing, and has said whose action this is.
            began = began._replace(to_act=now.to_act)
        if began != now:
            raise Refusal(
                "moved_on", "The table moved on while you typed, so nothing was done. Key it again."
            )

    def send(self, command: Command, agreed: str = "") -> None:
        """Submits a command. Raises `Question` if it needs a yes, unless `agreed` is that question."""
        if isinstance(command, FloorCommand):
            self.check_own()
        another_hand = self._began is None or self._began.hand != self.table.hand_number
        if isinstance(command, _IN_TURN) or (isinstance(command, HandCommand) and another_hand):
            self.check_unmoved()
        try:
            self.box.submit(Careful(command))
        except Refusal as refusal:
            if refusal.question and refusal.message != agreed:
                raise Question(command, refusal.message) from None
            if not (refusal.question or refusal.policy):
                raise
            if refusal.policy:
                raise self._record_objection(command, refusal) from None
            self.box.submit(command)
        self._began, self._found_at, self.corrected_at = self.moment, None, None
        if not isinstance(command, CallFloor | AnswerCall):
            self._objection = None

    def _record_objection(self, command: Command, refusal: Refusal) -> Refusal:
        self._objection = Objection(command, refusal.message, self.moment)
        message = f"{refusal.message} The director can overrule this: press FLOOR."
        return Refusal(refusal.code, message, policy=True)
