"""Enrolling a deck, verifying it and replacing a card, from the keypad alone."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tablectl.model.card import JOKER, Card
from tablectl.model.keys import Key
from tablectl.ui.keypad import card_entry
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.deck_controls import DeckControls, DeckView, TaskResult, TaskView
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.questions import (
    NUMBERED,
    Flow,
    GoBack,
    Item,
    ask_key,
    ask_number,
    choose,
    confirm,
    menu,
)

_CORRECTION_KEYS = {"back": Key.UNDO, "skip": Key.D1, "move": Key.D2, "unreadable": Key.D1}
_HOW = (
    "Rank, then suit. 0 is ten; WIN, DRAW, MAX, ALL-IN are J, Q, K, A. "
    "FOLD, CHECK, CALL, BET are clubs, diamonds, hearts, spades."
)


def items(dealer: Dealer) -> list[Item]:
    """For MENU and the first screen."""
    decks = dealer.decks
    return [Item("Decks", partial(_menu, decks=decks), key=Key.CARD)] if decks and decks.has_reader else []


def follow(dealer: Dealer, decks: DeckControls, task: TaskView) -> Flow[None]:
    """The idle screen while a task has the reader, whether a phone or this keypad began it."""
    words = {_CORRECTION_KEYS[word]: word for word in task.corrections}
    choices = [Choice(key=key, label=task.corrections[word]) for key, word in words.items()]
    screen = PadView(
        title=task.prompt,
        text=f"{task.title}. {task.advice}",
        choices=(*choices, Choice(key=Key.OK, label="Done" if task.finished else "Stop here")),
        entry="" if task.refused else task.note,
        error=task.note if task.refused else "",
    )
    key = (yield screen).key
    if key in words:
        decks.correct(words[key])
    elif key not in (Key.OK, Key.CLR):
        raise no("The reader is busy with a deck, so that key was not taken. OK goes back to play.")
    elif (result := decks.stop()) and not result.well and key is Key.OK:
        yield from _report(decks, result)


def _report(decks: DeckControls, result: TaskResult) -> Flow[None]:
    lost = dict(zip(NUMBERED, result.lost, strict=False))
    choices = [Choice(key=key, label=f"Replace the {result.lost[card]}") for key, card in lost.items()]
    key = yield from choose(result.deck, [*choices, Choice(key=Key.OK, label="Done")], result.text)
    if key in lost:
        decks.replace(result.deck, lost[key])


def _menu(dealer: Dealer, decks: DeckControls) -> Flow[None]:
    decks.question()
    have = decks.in_use()
    readable = [deck for deck in have if not deck.problem]
    unfinished = [deck for deck in readable if deck.enrolled < deck.size]
    choices = [
        Item("Replace a lost or damaged card", lambda _: _replace(decks, readable)),
        Item("Verify a deck", lambda _: _verify(decks, readable)),
        Item("Enrol a new deck", lambda _: _enrol(decks)),
        Item("Remove a deck", lambda _: _remove(decks, have)),
        *[Item("Carry on enrolling", lambda _: _carry_on(decks, unfinished))] * bool(unfinished),
    ]
    text = "; ".join(f"{deck.name}: {_count(deck)}" for deck in have)
    return menu(dealer, "Decks", choices, text or "No deck is enrolled yet.")


def _replace(decks: DeckControls, among: Sequence[DeckView]) -> Flow[None]:
    deck = yield from _which(among)
    card = yield from _ask_card(joker=deck.has_joker)
    decks.replace(deck.name, card, closing=(yield from _may_close(decks)))


def _verify(decks: DeckControls, among: Sequence[DeckView]) -> Flow[None]:
    deck = yield from _which(among)
    decks.verify(deck.name, closing=(yield from _may_close(decks)))


def _carry_on(decks: DeckControls, among: Sequence[DeckView]) -> Flow[None]:
    deck = yield from _which(among)
    decks.carry_on(deck.name, closing=(yield from _may_close(decks)))


def _enrol(decks: DeckControls) -> Flow[None]:
    choices = [
        Choice(key=Key.D1, label="52 cards"),
        Choice(key=Key.D2, label="52 cards and a joker"),
        Choice(key=Key.D3, label="A shoe of several packs"),
    ]
    key = yield from choose("What is in the new deck?", choices)
    packs = (yield from ask_number("How many packs?")) if key is Key.D3 else 1
    decks.enrol("", packs, int(key is Key.D2), closing=(yield from _may_close(decks)))


def _remove(decks: DeckControls, among: Sequence[DeckView]) -> Flow[None]:
    deck = yield from _which(among)
    text = "The table will no longer know its cards. The desk can put it back, under This box, Decks."
    yield from confirm(f"Remove {deck.name}?", text)
    decks.remove(deck.name)


def _may_close(decks: DeckControls) -> Flow[bool]:
    if question := decks.question():
        yield from confirm("Is the last hand settled?", question)
    return bool(question)


def _which(among: Sequence[DeckView]) -> Flow[DeckView]:
    if not among:
        raise no("There is no deck yet. Enrol one first.")
    if len(among) == 1:
        return among[0]
    by_key = dict(zip(NUMBERED, among, strict=False))
    choices = [Choice(key=key, label=deck.name) for key, deck in by_key.items()]
    return by_key[(yield from choose("Which deck?", choices))]


def _ask_card(*, joker: bool) -> Flow[Card]:
    # Not `ask_cards`, which needs a night, and would take the new card from the reader as the answer.
    ranks = card_entry.RANK_KEYS | ({card_entry.JOKER_KEY: JOKER} if joker else {})
    labels: dict[Key, str] = {key: label for key, label in card_entry.LABELS.items() if key is not Key.D00}
    screen = PadView(title="Which card?", text=_HOW + " CARD is the joker." * joker, relabelled=labels)
    rank = ""
    while True:
        shown = replace(screen, entry=f"Suit of the {rank.replace('T', '10')}?" if rank else "")
        keys = [*ranks, Key.CLR, *(card_entry.SUIT_KEYS if rank else ())]
        key = yield from ask_key(shown, keys, "Key the rank, and then the suit. CLR goes back.")
        if key in card_entry.SUIT_KEYS:
            return rank + card_entry.SUIT_KEYS[key]
        if key is Key.CLR and not rank:
            raise GoBack
        if (rank := ranks.get(key, "")) == JOKER:
            return JOKER


def _count(deck: DeckView) -> str:
    if deck.problem:
        return "cannot be read"
    return f"{deck.size} cards" if deck.enrolled == deck.size else f"{deck.enrolled} of {deck.size} cards"
