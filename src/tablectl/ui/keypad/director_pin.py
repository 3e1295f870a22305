"""The director's PIN at the keypad: choosing it, changing it, and what it unlocks. No screen shows it."""

from tablectl.model.commands import Command, Show
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.questions import DIGITS, Flow, GoBack, Item, add_digit, ask_key, confirm

_CHOOSE = "6 to 12 digits, for the desk on your phone and to see hidden cards. Cover the keys as you type."


def is_due(dealer: Dealer) -> bool:
    """Whether to ask for the first PIN: on a new box with a dealer's screen, before a house is picked."""
    can_ask = dealer.is_own and dealer.own.dealer_screen != "none"
    return can_ask and not dealer.pin_put_off and dealer.own.lacks_director_pin


def choose_first(dealer: Dealer) -> Flow[None]:
    try:
        new = yield from _ask_new("Director: choose your PIN", back="Later")
    except GoBack:
        dealer.pin_put_off = True
    else:
        dealer.own.set_director_pin("", new)


def choose_for_set_up(dealer: Dealer) -> Flow[None]:
    """The box's first PIN. In a room it opens only this box's own set-up pages."""
    dealer.this_box.set_director_pin("", (yield from _ask_new("Director: choose this box's PIN")))


def first_screen_items(dealer: Dealer) -> list[Item]:
    """The way to the desk, for a director who will create the event there. Some boxes serve none."""
    try:
        dealer.own.desk_is_open()
    except Refusal:
        return []
    return [Item("Phones, PINs", phones, key=Key.SHOW)]


def phones(dealer: Dealer) -> Flow[None]:
    """Opens the desk to the room's network or closes it, and stays to show the address."""
    while True:
        if is_open := dealer.own.desk_is_open():
            title, label = "The desk is open to the room", "Close it to the room"
            text = "A phone on the same network can go to this address. In a night, the wall has its code."
        else:
            title, label = "The desk is closed to the room", "Open it to the room"
            text = "Only this computer reaches it. Once it is open anyone may look, but changes need a PIN."
        verb = "Choose" if dealer.own.lacks_director_pin else "Change"
        choices = (
            Choice(key=Key.D1, label=label),
            Choice(key=Key.D2, label=f"{verb} the director's PIN"),
            Choice(key=Key.OK, label="Done"),
        )
        screen = PadView(title=title, text=text, choices=choices, address=True)
        key = yield from ask_key(screen, [choice.key for choice in choices], "Press 1 or 2, or OK to leave.")
        if key is Key.OK:
            return None
        if key is Key.D2:
            return (yield from _change(dealer))
        dealer.own.open_desk(not is_open)


def look(dealer: Dealer) -> Flow[None]:
    """Shows the director the folded cards, which go straight to the screen and not through here (L14)."""
    dealer.in_hand()
    if not any(player.status == "folded" for player in dealer.table.seats):
        raise no("Nobody has folded in this hand, so there is nothing to see.")
    box = dealer.this_box
    if box.dealer_screen == "none":
        raise no("This box shows only the wall, and folded cards never go there.")
    if box.dealer_screen == "shared":
        text = "The folded cards would appear beside the wall. Turn this display away, or cover it."
        yield from confirm("Is this display hidden from the room?", text)
    pin = yield from _ask(
        "The director's PIN", "The look is recorded as a ruling. Nobody else may see this screen."
    )
    dealer.check_unmoved()
    box.show_folded(pin)


def allow(dealer: Dealer, overruled: Command) -> Flow[None]:
    """Asks for the PIN if the ruling would turn up a hidden card. Raises `Refusal` if it is wrong."""
    if isinstance(overruled, Show):
        pin = yield from _ask("The director's PIN", "This ruling shows hidden cards to everyone.")
        dealer.own.check_director_pin(pin)


def _change(dealer: Dealer) -> Flow[None]:
    old = ""
    if not dealer.own.lacks_director_pin:
        lost = "If it is lost, the sign-in page on a phone says what to do."
        old = yield from _ask("The director's present PIN", lost)
        dealer.own.check_director_pin(old)
    dealer.own.set_director_pin(old, (yield from _ask_new("The director's new PIN")))
    done = PadView(
        title="The director's PIN is set",
        text="Phones at the desk sign in with it. The desk makes the dealers' PINs.",
        choices=(Choice(key=Key.OK, label="Done"),),
    )
    yield from ask_key(done, [Key.OK], "Press OK.")


def _ask_new(title: str, back: str = "Back") -> Flow[str]:
    while True:
        new = yield from _ask(title, _CHOOSE, back)
        try:
            again = yield from _ask("The same PIN again", "Keep it somewhere safe. No screen will show it.")
        except GoBack:
            continue
        if again != new:
            raise Refusal("bad_pin", "The two PINs differed, so nothing was changed. Try again.")
        return new


def _ask(title: str, text: str, back: str = "Back") -> Flow[str]:
    pin = ""
    while True:
        choices = (Choice(key=Key.OK, label="Done"), Choice(key=Key.CLR, label="Rub out" if pin else back))
        screen = PadView(title=title, text=text, choices=choices, entry="•" * len(pin), secret=True)
        keys = [*DIGITS, *([Key.OK, Key.CLR] if pin else [])]
        key = yield from ask_key(screen, keys, "Type the PIN and press OK, or press CLR to leave this.")
        if key is Key.OK:
            return pin
        pin = pin[:-1] if key is Key.CLR else add_digit(pin, key)
