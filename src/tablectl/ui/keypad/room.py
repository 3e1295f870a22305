"""Joining a room from the keypad alone, mending the floor's address, and leaving."""

from tablectl.model.keys import Key
from tablectl.ui.keypad import director_pin, this_box
from tablectl.ui.keypad.dealer import Dealer
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.host import Member
from tablectl.ui.keypad.questions import NUMBERED, Flow, GoBack, Item, add_digit, ask_key, confirm, menu

_MARKS = {Key.D00: ".", Key.SEAT: ":"}
_NAMES = {Key.D00: "DOT", Key.SEAT: "COLON"}
_LONGEST_ADDRESS = len("255.255.255.255:65535")


def items(dealer: Dealer) -> list[Item]:
    """The menu items for joining or leaving a room, in MENU and on the first screen."""
    if (member := dealer.member) is None:
        return []
    if member.title:
        view = dealer.box.view()
        may_look = bool(view and view.table.director_may_look and not member.watching)
        return [
            *[Item("Director: see folded cards", director_pin.look, key=Key.FLOOR)] * may_look,
            Item("The room", lambda dealer: _room_menu(dealer, member), key=Key.SEAT),
        ]
    return [Item("Join a room", lambda dealer: _join(dealer, member), key=Key.SEAT)]


def without_a_table(dealer: Dealer, member: Member) -> Flow[None]:
    """A wall, or a table that has no night from its floor yet. No key plays."""
    screen = PadView(
        title=f"{member.title} is in the room",
        text="It shows the room's wall, and has no table."
        if member.watching and dealer.box.view()
        else "It is waiting for the floor, where the director creates the event.",
        choices=(Choice(key=Key.MENU, label="The room"),),
    )
    if (yield screen).key is Key.MENU:
        yield from menu(dealer, "Menu", [*this_box.items(dealer), *items(dealer)])


def _room_menu(dealer: Dealer, member: Member) -> Flow[None]:
    choices = [
        Item("Change the floor's address", lambda _: _move(member), "If it has moved. No code is needed."),
        Item("Join with a new code", lambda dealer: _join(dealer, member)),
        Item("Leave the room", lambda _: _leave(member)),
    ]
    return menu(dealer, f"{member.title} is in the room", choices)


def _join(dealer: Dealer, member: Member) -> Flow[None]:
    if not member.title and dealer.box.view():
        text = "Once it has joined, this box's own night is put away. Its record is kept."
        yield from confirm("Join a room, and close this night?", text)
    address = member.floor_address
    while True:
        address = yield from _ask_address(address)
        try:
            return member.join(address, (yield from _ask_code()))
        except GoBack:
            continue


def _move(member: Member) -> Flow[None]:
    member.move((yield from _ask_address(member.floor_address)))


def _leave(member: Member) -> Flow[None]:
    text = "Whatever the floor has not yet heard stays on this box. Coming back takes a new code."
    yield from confirm("Leave the room, and be a single box?", text)
    member.leave()


def _ask_address(typed: str) -> Flow[str]:
    choices = (
        Choice(key=Key.D00, label="A dot"),
        Choice(key=Key.SEAT, label="A colon, if it has one"),
        Choice(key=Key.OK, label="Done"),
    )
    text = "It is on the director's phone, under More, Boxes. CLR rubs out."
    while True:
        screen = PadView(
            title="The floor's address", text=text, choices=choices, entry=typed, relabelled=_NAMES
        )
        keys = [*NUMBERED, *([*_MARKS, Key.OK, Key.CLR] if typed else [])]
        key = yield from ask_key(screen, keys, "Type the numbers, with 00 for each dot. Then OK.")
        if key is Key.OK:
            return typed
        typed = typed[:-1] if key is Key.CLR else (typed + _MARKS.get(key, key))[:_LONGEST_ADDRESS]


def _ask_code() -> Flow[str]:
    code, choices = "", (Choice(key=Key.OK, label="Join"),)
    while True:
        screen = PadView(
            title="The join code", text="It is on the same page.", choices=choices, entry=code, secret=True
        )
        keys = [*NUMBERED, Key.D00, *([Key.OK, Key.CLR] if code else [])]
        key = yield from ask_key(screen, keys, "Type the code, then press OK. CLR goes back.")
        if key is Key.OK:
            return code
        code = code[:-1] if key is Key.CLR else add_digit(code, key)
