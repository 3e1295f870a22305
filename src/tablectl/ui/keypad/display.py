"""What the keypad puts on the dealer's screen. Like every view, it never holds a hidden card."""

from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.model.records import HandRecord
from tablectl.model.views import View


class Choice(View, frozen=True, kw_only=True):
    key: Key
    label: str
    # A sentence under the label, such as the house's ruling.
    detail: str = ""


class Size(View, frozen=True, kw_only=True):
    """A bet or raise that needs no amount typed."""

    key: Key
    label: str
    amount: int

    @property
    def keys(self) -> tuple[Key, ...]:
        """A digit may begin an amount, so it bets nothing until BET follows."""
        return (self.key, Key.BET) if self.key.isdigit() else (self.key,)


class PadView(View, frozen=True, kw_only=True):
    # Set while a menu or question is open, which then takes the place of the table's prompt.
    title: str = ""
    # Sentences under the title: what to press, or what OK will do.
    text: str = ""
    choices: tuple[Choice, ...] = ()
    # What has been typed and not yet taken: an amount, `Seat 4`, a name.
    entry: str = ""
    # Beside it, whose bet it will be, or what FOLD would give back to the seat picked.
    note: str = ""
    sizes: tuple[Size, ...] = ()
    # Cards keyed so far in this entry; `??` for those that stay face down.
    cards: tuple[Card, ...] = ()
    # Keys that mean something else just now, such as FOLD for clubs while a card is keyed.
    relabelled: dict[Key, str] = {}
    # Whether a computer keyboard's letters are being taken as text.
    typing: bool = False
    # Whether the keys pressed here must not be listed, as for a PIN.
    secret: bool = False
    # Whether `entry` is the desk's address, which can change while it is shown.
    address: bool = False
    # Whether the box's set-up codes are wanted on the wall.
    codes: bool = False
    # Between hands, a task of the director's that is due, and its keys.
    reminder: str = ""
    # False on a phone and in a room, where the clock and the event are the desk's.
    runs_night: bool = True
    # Oldest first, three at most.
    last_keys: tuple[str, ...] = ()
    # Why the last key or scan was refused.
    error: str = ""
    # A past hand that the dealer has stepped back to.
    review: HandRecord | None = None
    # Whether the dealer has asked to see the cash ledger.
    ledger: bool = False
