"""The set-up codes, the box's own Wi-Fi, and the confirming of an upgrade."""

from tablectl.model.keys import Key
from tablectl.ui.keypad import director_pin
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.host import SystemControls
from tablectl.ui.keypad.questions import DIGITS, Flow, Item, add_digit, ask_key, confirm


def items(dealer: Dealer) -> list[Item]:
    """For MENU and the first screen, on a box."""
    if (system := dealer.system) is None:
        return []
    return [Item("Wi-Fi and set-up", lambda dealer: _codes(dealer, system), key=Key.FIX)]


def _codes(dealer: Dealer, system: SystemControls) -> Flow[None]:
    while True:
        lacks_pin = dealer.this_box.lacks_director_pin
        choices = (
            *[Choice(key=Key.D1, label="Open the box to phones")] * (not system.is_reachable),
            Choice(key=Key.D2, label="Use the box's own Wi-Fi"),
            Choice(key=Key.D3, label="Confirm an upgrade"),
            *[Choice(key=Key.D4, label="Choose this box's PIN")] * lacks_pin,
            Choice(key=Key.OK, label="Done"),
        )
        text = "Point a phone's camera at the codes."
        screen = PadView(title="Wi-Fi and set-up", text=text, choices=choices, codes=True)
        key = yield from ask_key(screen, [each.key for each in choices], "Press a number, or OK to leave.")
        if key is Key.OK:
            return None
        if key is Key.D3:
            return (yield from _upgrade(system))
        if key is Key.D1:
            dealer.this_box.open_desk(True)
        elif key is Key.D4:
            yield from director_pin.choose_for_set_up(dealer)
            dealer.this_box.open_desk(True)
        else:
            text = "Phones and other boxes lose touch with this one until they join it."
            yield from confirm("Use the box's own Wi-Fi from now on?", text)
            system.use_hotspot()


def _upgrade(system: SystemControls) -> Flow[None]:
    if not (version := system.upgrade_waiting):
        raise no("No upgrade is waiting. First send its file from a phone: More, This box, Upgrade.")
    text = "Type the code on the phone that sent it. A package can do anything to this box, so be sure of it."
    code, choices = "", (Choice(key=Key.OK, label="Install, and restart the table"),)
    while True:
        screen = PadView(title=f"Install version {version}?", text=text, choices=choices, entry=code)
        keys = [*DIGITS, *([Key.OK, Key.CLR] if code else [])]
        key = yield from ask_key(screen, keys, "Type the code, then press OK. CLR goes back.")
        if key is Key.OK:
            return system.install(code)
        code = code[:-1] if key is Key.CLR else add_digit(code, key)
