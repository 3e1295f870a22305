"""Keying cards, rank then suit: on relabelled keys, or as `as` and `td` on a computer keyboard."""

from collections.abc import Callable, Sequence

from tablectl.cards.card import RANKS, SUITS, UNKNOWN, Card
from tablectl.keypad.display import PadView
from tablectl.keypad.keys import Key
from tablectl.keypad.questions import Flow, GoBack, Press
from tablectl.refusal import Refusal

RANK_KEYS = {Key(digit): digit for digit in "23456789"} | {
    Key.D0: "T",
    Key.D1: "A",
    Key.WIN: "J",
    Key.DRAW: "Q",
    Key.MAX: "K",
    Key.ALL_IN: "A",
}
SUIT_KEYS = {Key.FOLD: "c", Key.CHECK: "d", Key.CALL: "h", Key.BET: "s"}
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
LABELS = (
    {key: "10" if rank == "T" else rank for key, rank in RANK_KEYS.items() if rank != key}
    | {key: SUIT_NAMES[suit] for key, suit in SUIT_KEYS.items()}
    | {Key.D00: "unknown"}
)
LETTERS = {letter.lower(): letter for letter in RANKS + SUITS}
# Spelt out, since the screen beside a real keypad may not draw the keys.
HOW = (
    "Rank, then suit. 0 is ten; WIN, DRAW, MAX, ALL-IN are J, Q, K, A. "
    "FOLD, CHECK, CALL, BET are clubs, diamonds, hearts, spades. "
    "00 is a card not known. On a keyboard, type as, td, 9h."
)
HOW_TO_CORRECT = (
    "To correct a card, rub out back to it with CLR. UNDO leaves without a change. "
    "For a player's hand, press UNDO, SEAT, their number, CARD."
)
CORRECTABLE = ("card_repeated", "card_already_out")
HIDDEN_CLASH = "One of those cards was keyed twice, or is already face up. Correct it."


def ask_cards(
    title: str, known: Sequence[Card], take: Callable[[tuple[Card, ...]], None], *, hidden: bool = False
) -> Flow[None]:
    """Fills each `??` in `known`, and gives them all to `take` at the last."""
    cards: list[Card | None] = [None if card == UNKNOWN else card for card in known]
    rank, error = "", ""
    while True:
        at = cards.index(None) if None in cards else len(cards)
        press = yield PadView(
            title=title,
            text=HOW if at < len(cards) else HOW_TO_CORRECT,
            entry=("Now its suit" if hidden else f"Suit of the {rank.replace('T', '10')}?") if rank else "",
            cards=tuple(UNKNOWN if hidden else card for card in cards[:at] if card),
            relabelled=LABELS,
            typing=True,
            error=error,
        )
        symbol, error = _symbol(press), ""
        if press.key is Key.CLR:
            if not rank and not at:
                raise GoBack
            if not rank:
                cards[at - 1] = None
            rank = ""
        elif at == len(cards):
            error = "All these cards are in. Press CLR or UNDO."
        elif symbol == UNKNOWN or (rank and symbol in SUIT_NAMES):
            cards[at], rank = (symbol if symbol == UNKNOWN else rank + symbol), ""
            if None not in cards and not (error := _offer(take, cards, hidden=hidden)):
                return
        elif symbol and symbol in RANKS:
            # A second rank replaces the first, so 1 then 0 is a ten.
            rank = symbol
        else:
            error = "Now key the suit." if rank else "Key a rank first: 2 to 10, J, Q, K or A."


def _offer(take: Callable[[tuple[Card, ...]], None], cards: Sequence[Card | None], *, hidden: bool) -> str:
    """Why these cards need correcting, if they do."""
    try:
        take(tuple(card for card in cards if card))
    except Refusal as refusal:
        if refusal.code not in CORRECTABLE:
            raise
        # The refusal may name the card.
        return HIDDEN_CLASH if hidden else refusal.message
    return ""


def _symbol(press: Press) -> str:
    # A typed letter is never read as the key it usually stands for: `c` is clubs, though CALL is hearts.
    if press.text.isalpha():
        return LETTERS.get(press.text.lower(), "")
    if press.key is Key.D00 or press.text == "?":
        return UNKNOWN
    return (RANK_KEYS | SUIT_KEYS).get(press.key, "") if press.key else ""
