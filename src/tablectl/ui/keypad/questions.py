"""The kinds of question that flows are built from.

A flow is a generator: it yields what the screen should show, and is sent the next press. It ends by
returning, by a `Refusal`, or by `GoBack`, which the nearest menu catches.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.model.card import Card
from tablectl.model.commands import Command, Pay, Winner
from tablectl.model.keys import Key
from tablectl.model.views import SeatView
from tablectl.ui.keypad.dealer import Dealer, Question, no
from tablectl.ui.keypad.display import Choice, PadView

T = TypeVar("T")

# In the order of menus and of seats: 0 is the tenth.
NUMBERED = tuple(Key(digit) for digit in "1234567890")
DIGITS = (*NUMBERED, Key.D00)
MOST_DIGITS = 12
IN_CENTS = "Type the cents too: 5 0 is 0.50, and 1 00 is 1.00."


class Press(NamedTuple):
    key: Key | None
    # The printable character, if it came from a computer keyboard.
    text: str = ""
    # A card passed over the shoe, while cards are being keyed.
    card: Card | None = None


class GoBack(Exception):
    """CLR, with nothing left to rub out."""


Flow = Generator[PadView, Press, T]
# One that has nothing to ask simply returns.
Action = Callable[[Dealer], Flow[None] | None]


class Item(NamedTuple):
    label: str
    action: Action
    detail: str = ""
    # Left out, the next number.
    key: Key | None = None


def run(action: Action, dealer: Dealer) -> Flow[None]:
    yield from action(dealer) or ()


def ask_key(screen: PadView, keys: Sequence[Key], hint: str) -> Flow[Key]:
    shown = screen
    while True:
        key = (yield shown).key
        if key is not None and key in keys:
            return key
        if key is Key.CLR:
            raise GoBack
        shown = replace(screen, error=hint)


def choose(title: str, choices: Sequence[Choice], text: str = "") -> Flow[Key]:
    screen = PadView(title=title, text=text, choices=tuple(choices))
    keys = [choice.key for choice in choices]
    return ask_key(screen, keys, "Press one of the keys listed, or CLR to go back.")


def confirm(title: str, text: str = "") -> Flow[Key]:
    choices = (Choice(key=Key.OK, label="Yes"), Choice(key=Key.CLR, label="No"))
    return ask_key(
        PadView(title=title, text=text, choices=choices), [Key.OK], "Press OK for yes, or CLR for no."
    )


def put_question(dealer: Dealer, question: Question) -> Flow[None]:
    """Sends its command on OK. If the figures have changed meanwhile, it asks about the new ones."""
    if isinstance(question.command, Pay) and dealer.table.phase == "confirm":
        return (yield from _ask_who_won(dealer, question))
    title = "Go ahead anyway?"
    if isinstance(question.command, Winner):
        winners = [named(player) for player in dealer.table.seats if player.seat in question.command.who]
        title = f"Pay {' and '.join(winners)} anyway?"
    yield from confirm(title, question.message)
    yield from send_checked(dealer, question.command, question.message)


def _ask_who_won(dealer: Dealer, question: Question) -> Flow[None]:
    """OK raised this question, so OK cannot answer it: the dealer must look at the felt and name a seat."""
    live = [player for player in dealer.table.seats if player.seat in dealer.table.live]
    text = f"{question.message} Press the winner's seat number, or CLR."
    winner = yield from ask_player("Look at the felt: who has won?", live, text)
    # The cards may have changed meanwhile, and the winner of a side pot alone is not the best hand.
    awards = dealer.table.awards
    main = [award.seat for award in awards if award.pot.partition(",")[0] in ("Pot", "Main pot")]
    if winner.seat in (main or [award.seat for award in awards]):
        yield from send_checked(dealer, question.command, question.message)
    else:
        yield from send_checked(dealer, Winner((winner.seat,)))


def send_checked(dealer: Dealer, command: Command, agreed: str = "") -> Flow[None]:
    """Sends a command, asks any question that it raises, and lets the calling flow go on."""
    try:
        return dealer.send(command, agreed)
    except Question as raised:
        question = raised
    yield from put_question(dealer, question)


def send_previewed(dealer: Dealer, title: str, command: Command) -> Flow[None]:
    """For a correction, whose question says what it changes. It asks again if the figures change."""
    shown = ""
    while True:
        try:
            return dealer.send(command, shown)
        except Question as question:
            shown = question.message
        yield from confirm(title, shown)


def menu(dealer: Dealer, title: str, items: Sequence[Item], text: str = "") -> Flow[None]:
    numbered = [item for item in items if item.key is None]
    if len(numbered) > len(DIGITS):
        more = Item("More", lambda dealer: menu(dealer, title, numbered[len(NUMBERED) :], text))
        items = [*numbered[: len(NUMBERED)], more, *(item for item in items if item.key)]
    numbers = iter(DIGITS)
    by_key = {item.key or next(numbers): item for item in items}
    choices = [Choice(key=key, label=item.label, detail=item.detail) for key, item in by_key.items()]
    while True:
        key = yield from choose(title, choices, text)
        try:
            return (yield from run(by_key[key].action, dealer))
        except GoBack:
            continue


def seat_of(key: Key) -> int:
    return NUMBERED.index(key) + 1


def seat_choice(seat: int, label: str) -> Choice:
    return Choice(key=NUMBERED[seat - 1], label=label)


def named(player: SeatView) -> str:
    return f"{player.name} (seat {player.seat})"


def choose_seat(title: str, choices: Sequence[Choice], text: str = "") -> Flow[Key]:
    """Like `choose`, but ignores SEAT, which dealers press before a number by habit."""
    screen = PadView(title=title, text=text, choices=tuple(choices))
    keys = [Key.SEAT, *(choice.key for choice in choices)]
    hint = "Press one of the keys listed (0 is seat 10), or CLR to go back."
    while (key := (yield from ask_key(screen, keys, hint))) is Key.SEAT:
        pass
    return key


def ask_player(title: str, among: Sequence[SeatView], text: str = "") -> Flow[SeatView]:
    if not among:
        raise no("There is nobody to pick. To seat a player, press MENU.")
    choices = [seat_choice(player.seat, player.name) for player in among]
    seat = seat_of((yield from choose_seat(title, choices, text or "Press the seat's number.")))
    return next(player for player in among if player.seat == seat)


def ask_who_plays(title: str, among: Sequence[SeatView]) -> Flow[tuple[int, ...]]:
    """Asks who sits out. Returns the seats that play, or none if everyone does."""
    out: set[int] = set()
    text = "Press the seat of anyone who sits it out, then OK. A second press puts them back."
    while True:
        choices = [seat_choice(p.seat, f"{p.name}: sits out" if p.seat in out else p.name) for p in among]
        playing = tuple(player.seat for player in among if player.seat not in out)
        choices += [Choice(key=Key.OK, label=f"Yes, {len(playing)} play")] * (len(playing) > 1)
        key = yield from choose_seat(title, choices, text)
        if key is Key.OK:
            return playing if out else ()
        out ^= {seat_of(key)}


def which_player(dealer: Dealer, title: str, among: Sequence[SeatView], text: str = "") -> Flow[SeatView]:
    """The player already picked with SEAT, or else asks for one."""
    if dealer.seat is not None:
        return dealer.player(dealer.seat)
    return (yield from ask_player(title, among, text))


def add_digit(digits: str, key: Key) -> str:
    return digits + key if len(digits + key) <= MOST_DIGITS else digits


def ask_digits(
    title: str, text: str, show: Callable[[int], str], endings: Mapping[Key, str]
) -> Flow[tuple[int | None, Key]]:
    """A number or none, and the key that ended it."""
    choices = tuple(Choice(key=key, label=label) for key, label in endings.items())
    hint = f"Type the number, then press {' or '.join(endings)}. CLR goes back."
    digits = ""
    while True:
        screen = PadView(title=title, text=text, choices=choices, entry=show(int(digits)) if digits else "")
        key = yield from ask_key(screen, [*DIGITS, *endings, *([Key.CLR] if digits else [])], hint)
        if key in endings:
            return (int(digits) if digits else None), key
        digits = digits[:-1] if key is Key.CLR else add_digit(digits, key)


def ask_number(title: str, text: str = "", show: Callable[[int], str] = str) -> Flow[int]:
    while True:
        number, _ = yield from ask_digits(title, text or "Type the number, then OK.", show, {Key.OK: "Done"})
        if number is not None:
            return number


def ask_chips(
    dealer: Dealer, title: str, text: str, endings: Mapping[Key, str]
) -> Flow[tuple[int | None, Key]]:
    value = dealer.digit_value
    text += f" {IN_CENTS}" * (value == 1)
    number, key = yield from ask_digits(title, text, dealer.typed, endings)
    return (None if number is None else number * value), key


def ask_amount(dealer: Dealer, title: str, text: str = "", default: int | None = None) -> Flow[int]:
    label = "Done" if default is None else f"Done (with nothing typed, {say(default)})"
    while True:
        amount, _ = yield from ask_chips(dealer, title, text or "Type the amount, then OK.", {Key.OK: label})
        if amount is not None:
            return amount
        if default is not None:
            return default
