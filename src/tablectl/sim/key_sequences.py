"""The keys that spell a seat, an amount, a name or a card."""

from tablectl.model.amounts import UNIT
from tablectl.model.card import JOKER, Card
from tablectl.model.keys import Key
from tablectl.ui.keypad.card_entry import JOKER_KEY, RANK_KEYS, SUIT_KEYS
from tablectl.ui.keypad.name_entry import LETTERS

_CARD_KEYS = {symbol: key for key, symbol in (RANK_KEYS | SUIT_KEYS).items()}


def seat(number: int) -> Key:
    return Key(str(number % 10))


def pick(number: int) -> list[Key]:
    return [Key.SEAT, seat(number)]


def amount(chips: int, smallest_chip: int) -> list[Key]:
    digits = str(chips if smallest_chip % UNIT else chips // UNIT).replace("00", "#")
    return [Key.D00 if digit == "#" else Key(digit) for digit in digits]


def name(text: str) -> list[Key]:
    keys: list[Key] = []
    for letter in text.lower():
        key = next(key for key, letters in LETTERS.items() if letter in letters)
        keys += [Key.D00] * (keys[-1:] == [key]) + [key] * (LETTERS[key].index(letter) + 1)
    return keys


def cards(*faces: Card) -> list[Key]:
    return [
        key for face in faces for key in ([JOKER_KEY] if face == JOKER else [_CARD_KEYS[s] for s in face])
    ]
