"""The deck file: which tag is in which card. One file is one named deck, which may be a whole shoe.

Errors point to an entry by its number and never quote a tag, since they end up in logs.
"""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablectl.files import atomic_file
from tablectl.files.toml_file import load_toml
from tablectl.files.uid import read_hex, uid_of
from tablectl.model.card import JOKER, UNKNOWN, Card, is_card, read_card
from tablectl.model.refusal import SetupError

_TAG = re.compile(r"(?:0x)?[0-9a-f]{2}(?:[ :,-]*(?:0x)?[0-9a-f]{1,2}){3,}(?![a-z])", re.IGNORECASE)


class TaggedCard(Struct, frozen=True, forbid_unknown_fields=True):
    card: Card
    tag: str

    def __repr__(self) -> str:
        return "TaggedCard(...)"


class Deck(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    name: Annotated[str, Meta(min_length=1)]
    # How often one face may occur, so that a slip in a single deck cannot pass for a second ace of spades.
    packs: Annotated[int, Meta(ge=1)] = 1
    # How many it is meant to have, so that an enrolment that was stopped still asks for them.
    jokers: Annotated[int, Meta(ge=0, le=99)] = 0
    # Perhaps not all of them yet: a deck can be saved while it is being enrolled.
    cards: tuple[TaggedCard, ...] = ()


class Decks:
    """Every deck that a table knows."""

    def __init__(self, decks: Iterable[Deck] = ()) -> None:
        self._cards = {entry.tag: (deck.name, entry.card) for deck in decks for entry in deck.cards}

    def find(self, uid: str) -> tuple[str, Card] | None:
        """The deck's name and the card, or None for a tag in no deck."""
        return self._cards.get(uid)


def load_deck(path: Path) -> Deck:
    try:
        deck = load_toml(path, Deck)
    except SetupError as error:
        # A TOML error quotes the line or the value at fault.
        parts = str(error).split(str(path))
        raise SetupError(str(path).join(_TAG.sub("...", part) for part in parts)) from None
    return _checked(path, deck)


def load_decks(paths: Iterable[Path]) -> Decks:
    decks: list[tuple[Path, Deck]] = []
    for path in paths:
        deck = load_deck(path)
        for other_path, other in decks:
            if other.name == deck.name:
                raise SetupError(
                    f'{path}: {other_path} is also called "{deck.name}". '
                    "List each deck once, and give each its own name."
                )
            taken = {entry.tag for entry in other.cards}
            for number, entry in enumerate(deck.cards, start=1):
                if entry.tag in taken:
                    raise SetupError(
                        f"{path}: the tag of entry {number} is also in {other_path}. "
                        "Take it out of the deck that the card does not belong to."
                    )
        decks.append((path, deck))
    return Decks(deck for _, deck in decks)


def save_deck(path: Path, deck: Deck) -> None:
    """After a power cut the file is the old deck or the new one, never a part of either."""
    deck = _checked(path, deck)
    jokers = {"jokers": deck.jokers} if deck.jokers else {}
    cards = [{"card": entry.card, "tag": entry.tag} for entry in deck.cards]
    fields = {"version": deck.version, "name": deck.name, "packs": deck.packs, **jokers, "cards": cards}
    try:
        atomic_file.write(path.resolve(), tomli_w.dumps(fields).encode(), private=False)
    except OSError as error:
        raise SetupError(
            f"{path}: the deck cannot be saved ({error.strerror}). Choose a folder that you can write to."
        ) from error


def _checked(path: Path, deck: Deck) -> Deck:
    """The same deck, with each card and tag in its one spelling."""
    cards = []
    numbers: dict[str, int] = {}
    faces: Counter[Card] = Counter()
    for number, entry in enumerate(deck.cards, start=1):
        where = f"{path}: cards, entry {number}"
        face = entry.card.strip()
        if not is_card(face) or face == UNKNOWN:
            raise SetupError(f"{where}: that is not a card. Give a rank and a suit, such as Td, or joker.")
        card, tag = read_card(face), uid_of(read_hex(entry.tag))
        if tag is None:
            raise SetupError(
                f"{where}: that is not a tag. Give its whole UID: 4, 5, 7, 8 or 10 bytes of hex."
            )
        if numbers.setdefault(tag, number) != number:
            raise SetupError(f"{where}: entry {numbers[tag]} has the same tag. Read both cards again.")
        faces[card] += 1
        if card != JOKER and faces[card] > deck.packs:
            raise SetupError(
                f"{where}: one {card} too many. Correct the card, or for a shoe of several packs set packs."
            )
        cards.append(TaggedCard(card, tag))
    return replace(deck, cards=tuple(cards))
