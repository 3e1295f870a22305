"""A player's best hand: how strong it is, what the dealer calls it, and which cards make it."""

from collections.abc import Sequence

from msgspec import Struct

from tablectl.model.card import ACES_LOW, JOKER, RANKS, Card
from tablectl.rules.ranking import badugi, naming
from tablectl.rules.ranking.high import strength
from tablectl.rules.ranking.scale import NO_HAND, Scale, choice


class Ranked(Struct, frozen=True):
    """Under one ranking the greater `strength` wins, in a low too.

    `five` is in the order that it is shown, with the joker where it plays. A badugi hand has one to four.
    """

    strength: int
    name: str
    five: tuple[Card, ...]


_SIXES_UP = RANKS[RANKS.index("6") :]
_SCALES = {
    "high": Scale(RANKS),
    "short-deck": Scale(_SIXES_UP, flush_beats_full_house=True),
    "ace-to-five": Scale(ACES_LOW, low=True, straights_and_flushes=False),
    "ace-to-five-8": Scale(ACES_LOW, low=True, straights_and_flushes=False, eight_or_better=True),
    "ace-to-six": Scale(ACES_LOW, low=True),
    "ace-to-six-8": Scale(ACES_LOW, low=True, eight_or_better=True),
    "deuce-to-seven": Scale(RANKS, low=True),
}
_DOUBLE_ACE_SCALES = _SCALES | {
    "high": Scale(RANKS, double_ace_flush=True),
    "short-deck": Scale(_SIXES_UP, flush_beats_full_house=True, double_ace_flush=True),
}


def best(
    ranking: str,
    hole: Sequence[Card],
    board: Sequence[Card],
    from_hole: int | None = None,
    double_ace_flush: bool = False,
) -> Ranked | None:
    """The best hand from different, known cards, or None if no hand qualifies under `ranking`.

    `from_hole` is how many hole cards must play, as two do in Omaha. Otherwise any five of five to seven
    play, or up to four in badugi. The joker is wild, but copies a card of its own five only to make five of
    a kind or, with `double_ace_flush`, as a flush's second ace.
    """
    if ranking == "badugi":
        value, playing = badugi.best((*board, *hole))
        return Ranked(value, *naming.describe_badugi(badugi.ranks(value), playing))
    scale = (_DOUBLE_ACE_SCALES if double_ace_flush else _SCALES)[ranking]
    strengths = scale.strengths(hole, board, from_hole)
    value = max(strengths)
    if value == NO_HAND:
        return None
    five = choice(hole, board, from_hole, strengths.index(value))
    return Ranked(value, *naming.describe(scale, value, five))


def measure(
    ranking: str,
    hole: Sequence[Card],
    board: Sequence[Card],
    from_hole: int | None = None,
    double_ace_flush: bool = False,
) -> int | None:
    """The strength that `best` gives, without the cost of describing the hand."""
    if ranking == "high" and from_hole is None and JOKER not in (cards := (*board, *hole)):
        return strength(cards)
    if ranking == "badugi":
        return badugi.best((*board, *hole))[0]
    scale = (_DOUBLE_ACE_SCALES if double_ace_flush else _SCALES)[ranking]
    value = max(scale.strengths(hole, board, from_hole))
    return None if value == NO_HAND else value


def showing(cards: Sequence[Card], *, low: bool = False) -> int:
    """How one to four up cards rank in stud, or in razz if `low`. The greater opens. Suits never count."""
    return _SCALES["ace-to-five" if low else "high"].showing(cards)
