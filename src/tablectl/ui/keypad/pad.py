"""The keypad: feeds each press to the open flow, and says what the dealer's screen should show."""

from collections import deque

from msgspec.structs import replace

from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.ui.keypad.card_entry import is_keying_cards
from tablectl.ui.keypad.dealer import Dealer, Question
from tablectl.ui.keypad.deck_controls import DeckControls
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.home import home
from tablectl.ui.keypad.host import KeypadHost, LocalControls, Member
from tablectl.ui.keypad.questions import Flow, GoBack, Press, put_question

MASK = "•"
KEYS_LOST = PadView(
    title="Some keys were not taken",
    text="The keys after them are ignored too. Press CLR, see whose turn it is, and key from there.",
    choices=(Choice(key=Key.CLR, label="Go on"),),
)


class Pad:
    def __init__(
        self,
        box: KeypadHost,
        own: LocalControls | None = None,
        member: Member | None = None,
        decks: DeckControls | None = None,
    ) -> None:
        """Without `own` it is a dealer's page, which works its table and nothing else."""
        self._dealer = Dealer(box, own, member, decks)
        # The flow in progress, and the screen that it last asked for.
        self._open: tuple[Flow[None], PadView] | None = None
        self._last_keys: deque[str] = deque(maxlen=3)
        self._error = ""
        self._keys_lost = False

    def press(self, key: Key | None, text: str = "") -> None:
        """`text` is the character typed on a computer keyboard; `key` is None if it stands for no key."""
        if self._keys_lost:
            if key in (Key.CLR, Key.UNDO):
                self._keys_lost, self._error = False, ""
            return
        flow, screen = self._open or self._rest()
        text = text if screen.typing and text.isprintable() else ""
        if key is None and not text:
            return
        keying_cards = is_keying_cards(screen)
        if keying_cards or screen.secret:
            # Whatever the cards, so that the last keys can never spell a hidden one, or a PIN.
            self._last_keys.append(MASK)
        elif key is not None and not text:
            self._last_keys.append(key.value)
        # Closed first, so that even a fault inside a flow leaves the keypad at rest.
        covered = bool(self._open or self._error)
        self._open, self._error, self._dealer.on_hold = None, "", None
        # A refused key changed nothing, so undoing it must not take back the good one before it.
        if key is Key.UNDO and covered and (keying_cards or not text):
            return
        self._feed(flow, Press(key, text))

    def lose_keys(self) -> None:
        """Ignores keys until CLR. Some were lost, so the rest could act on the wrong player."""
        self._open, self._dealer.on_hold, self._keys_lost = None, None, True

    def rest(self) -> None:
        """Drops any open question or error, so that the idle screen shows."""
        self._open, self._error = None, ""

    @property
    def refused(self) -> bool:
        """Whether the last key was refused."""
        return bool(self._error)

    @property
    def at_rest(self) -> bool:
        return self._open is None and not self._error

    @property
    def wants_card(self) -> bool:
        return self._open is not None and is_keying_cards(self._open[1])

    def scan(self, card: Card) -> None:
        """A card passed over the shoe, while `wants_card`."""
        assert self._open
        (flow, _), self._open, self._error = self._open, None, ""
        self._feed(flow, Press(None, card=card))

    def _feed(self, flow: Flow[None], press: Press) -> None:
        try:
            self._open = flow, flow.send(press)
        except (StopIteration, GoBack):
            pass
        except Question as question:
            self._ask(question)
        except Refusal as refusal:
            self._error = refusal.message

    def _ask(self, question: Question) -> None:
        flow = put_question(self._dealer, question)
        self._open = flow, next(flow)

    def hold(self, key: Key) -> None:
        """The key of the last press is still down."""
        pending, self._dealer.on_hold = self._dealer.on_hold, None
        if pending is None or pending[0] is not key:
            return
        try:
            self._dealer.check_unmoved()
            self._dealer.send(pending[1])
            self._last_keys[-1] = f"{key} held"
        except Question as question:
            self._ask(question)
        except Refusal as refusal:
            self._error = refusal.message

    def complain(self, message: str) -> None:
        """Shows an error until the next press."""
        self._error = message

    def view(self) -> PadView:
        screen = KEYS_LOST if self._keys_lost else (self._open or self._rest())[1]
        if screen.address:
            screen = replace(screen, entry=self._dealer.own.address())
        error, keys = self._error or screen.error, tuple(self._last_keys)
        return replace(screen, last_keys=keys, error=error, runs_night=self._dealer.is_own)

    def _rest(self) -> tuple[Flow[None], PadView]:
        flow = home(self._dealer)
        return flow, next(flow)
