"""Keying cards, rank then suit: on relabelled keys, or as `as` and `td` on a computer keyboard."""

from collections.abc import Callable, Sequence

from tablectl.model.card import JOKER, RANKS, SUITS, UNKNOWN, Card
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.ui.keypad.dealer import Dealer
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.questions import Flow, GoBack, Press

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
JOKER_KEY, JOKER_LETTER = Key.CARD, "x"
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
HOW_JOKER = " CARD, or x, is the joker."
HOW_TO_SCAN = "Pass the rest over the reader. They stay off the screen until you press OK."
SCANNED = "Press OK only if these are the cards that you meant to pass over the reader."
CLASHES = ("card_repeated", "card_already_out")
CORRECTABLE = (*CLASHES, "not_in_deck", "wrong_card_count")
HIDDEN_CLASH = "One of those cards was keyed twice, or is already face up. Correct it."
NO_MIXING = "Key all these cards, or pass them all over the reader. CLR rubs out."


def is_keying_cards(screen: PadView) -> bool:
    return LABELS.items() <= screen.relabelled.items()


def ask_cards(
    dealer: Dealer,
    title: str | Sequence[str],
    known: Sequence[Card],
    take: Callable[[tuple[Card, ...]], None],
    *,
    hidden: bool = False,
) -> Flow[None]:
    """Fills each `??` in `known`, and gives them all to `take` at the last. Each may have its own title.

    A card over the reader may be face down, or a burn pulled by habit. So it is never drawn here, and
    waits for OK. Nor is it mixed with keyed cards, or "given twice" would confirm a guess at it.
    """
    cards: list[Card | None] = [None if card == UNKNOWN else card for card in known]
    titles = [title] * len(cards) if isinstance(title, str) else title
    joker = dealer.table.joker or dealer.table.joker_allowed
    keyed: set[int] = set()
    scanned: set[int] = set()
    rank, error = "", ""
    while True:
        at = cards.index(None) if None in cards else len(cards)
        full = at == len(cards)
        hows = (HOW_TO_SCAN, SCANNED) if scanned else (HOW + HOW_JOKER * joker, HOW_TO_CORRECT)
        press = yield PadView(
            title=titles[min(at, len(cards) - 1)],
            text=hows[full],
            choices=(Choice(key=Key.OK, label="Take these cards"),) if scanned and full else (),
            entry=("Now its suit" if hidden else f"Suit of the {rank.replace('T', '10')}?") if rank else "",
            cards=tuple(UNKNOWN if hidden or n in scanned else c for n, c in enumerate(cards[:at]) if c),
            relabelled=LABELS | ({JOKER_KEY: "joker"} if joker else {}),
            typing=True,
            error=error,
        )
        symbol, error = _symbol(press, joker=joker), ""
        if press.key is Key.CLR:
            if not rank and not at:
                raise GoBack
            if not rank:
                cards[at - 1] = None
                keyed.discard(at - 1)
                scanned.discard(at - 1)
            rank = ""
        elif press.key is Key.OK and not rank and (keyed or scanned):
            # With all in and cards to come, a board or a stud hand may rightly be short.
            if not (error := _offer(take, cards[:at], hidden=hidden or bool(scanned))):
                return
        elif (press.card and keyed) or (symbol and scanned and not full):
            error = NO_MIXING
        elif press.card and press.card in cards:
            continue
        elif full:
            error = f"All these cards are in. Press {'OK, ' * bool(scanned)}CLR or UNDO."
        elif press.card:
            cards[at], rank = press.card, ""
            scanned.add(at)
        elif symbol in (UNKNOWN, JOKER) or (rank and symbol in SUIT_NAMES):
            cards[at], rank = (rank + symbol if symbol in SUIT_NAMES else symbol), ""
            keyed.add(at)
            if None not in cards and not (error := _offer(take, cards, hidden=hidden)):
                return
        elif symbol and symbol in RANKS:
            # A second rank replaces the first, so 1 then 0 is a ten.
            rank = symbol
        else:
            error = "Now key the suit." if rank else "Key a rank first: 2 to 10, J, Q, K or A."


def _offer(take: Callable[[tuple[Card, ...]], None], cards: Sequence[Card | None], *, hidden: bool) -> str:
    """Gives the cards to `take`. Returns why they need correcting, or "" if they were accepted."""
    try:
        take(tuple(card for card in cards if card))
    except Refusal as refusal:
        if refusal.code not in CORRECTABLE:
            raise
        # A clash may name the card.
        return HIDDEN_CLASH if hidden and refusal.code in CLASHES else refusal.message
    return ""


def _symbol(press: Press, *, joker: bool) -> str:
    if joker and (press.text.lower() == JOKER_LETTER if press.text else press.key is JOKER_KEY):
        return JOKER
    # A typed letter is never read as the key it usually stands for: `c` is clubs, though CALL is hearts.
    if press.text.isalpha():
        return LETTERS.get(press.text.lower(), "")
    if press.key is Key.D00 or press.text == "?":
        return UNKNOWN
    return (RANK_KEYS | SUIT_KEYS).get(press.key, "") if press.key else ""
