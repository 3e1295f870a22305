"""Simulated players. They are no experts: they bet their cards, bluff a little, and get on with it."""

import random
from collections.abc import Sequence

from tablectl.devices.inputs import Button
from tablectl.model.amounts import round_up
from tablectl.model.card import JOKER, RANKS, Card
from tablectl.model.commands import Move
from tablectl.model.keys import Key
from tablectl.model.views import PublicView, TableView

NAMES = ("Ada", "Mateo", "Priya", "Jack", "Wendy", "Omar", "Dana", "Tom", "Grace", "Kenji")
_SURNAMES = (
    "Okafor", "Núñez", "Shah", "Lindqvist", "O'Brien", "Haddad", "Kowalski", "Tanaka", "Müller", "Reyes",
    "Adeyemi", "Novak",
)  # fmt: skip


def names(count: int) -> list[str]:
    """`count` different names."""
    full = [
        f"{NAMES[n % len(NAMES)]} {_SURNAMES[sum(divmod(n, len(NAMES))) % len(_SURNAMES)]}"
        for n in range(count)
    ]
    return [name + (f" {seen + 1}" if (seen := full[:n].count(name)) else "") for n, name in enumerate(full)]


def decide(
    view: PublicView, cards: Sequence[Card], board: Sequence[Card], rng: random.Random
) -> tuple[Move, int]:
    """The move of the player to act, and its amount, which is 0 except for a bet."""
    table, turn = view.table, view.table.turn
    assert turn
    me = next(seat for seat in table.seats if seat.seat == turn.seat)
    strength = _hand_strength(cards, board) + rng.gauss(0, 0.16)
    short = me.stack + me.bet <= 12 * table.blinds.big
    if turn.min_raise_to and turn.max_raise_to and strength > (0.5 if short or not turn.raising else 0.72):
        size = me.bet + turn.to_call + int((table.pot + turn.to_call) * rng.uniform(0.45, 1))
        size = round_up(size, max(view.event.smallest_chip, table.blinds.small))
        if short or size * 2 > me.stack + me.bet:
            size = turn.max_raise_to
        return "bet", max(turn.min_raise_to, min(size, turn.max_raise_to))
    if not turn.to_call:
        return "check", 0
    if turn.bringing_in:
        return "call", 0
    return ("call" if strength > 0.42 + 0.22 * turn.to_call / me.stack else "fold"), 0


def own_button(table: TableView, move: Move) -> Button | None:
    """The seat button for a move, if any. Only odd seats use theirs, and never to bet or go all in."""
    turn = table.turn
    assert turn
    last_chip = any(seat.seat == turn.seat and seat.stack == turn.to_call for seat in table.seats)
    if turn.seat % 2 == 0 or move == "bet" or (move == "call" and last_chip):
        return None
    return "fold" if move == "fold" else "call"


def worst_first(cards: Sequence[Card]) -> list[Card]:
    """The order in which they would part with them: low cards before high, and pairs last."""
    ranks = [_rank(card) for card in cards]
    return sorted(cards, key=lambda card: (card == JOKER, ranks.count(_rank(card)), RANKS.index(_rank(card))))


def discards(cards: Sequence[Card], rng: random.Random) -> list[Card]:
    ranks = [_rank(card) for card in cards]
    return [card for card in worst_first(cards) if ranks.count(_rank(card)) == 1][: rng.randint(0, 3)]


def declaration(cards: Sequence[Card], rng: random.Random) -> Key:
    small = len({_rank(card) for card in cards} & set("A234567"))
    return Key.D1 if small < 2 else Key.D2 if rng.random() < 0.8 else Key.D3


def _rank(card: Card) -> str:
    return "A" if card == JOKER else card[0]


def _hand_strength(cards: Sequence[Card], board: Sequence[Card]) -> float:
    """From 0 to about 1: high cards, and more for each one that is paired."""
    ranks = [_rank(card) for card in (*cards, *board)]
    mine = [_rank(card) for card in cards]
    height = sum(map(RANKS.index, mine)) / len(mine) / len(RANKS)
    paired = sum(ranks.count(rank) - 1 for rank in mine) / len(mine)
    return 0.15 + 0.45 * height + 0.4 * min(paired, 1.5)
