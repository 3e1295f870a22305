"""Counts a deck off against its file, in any order. It changes nothing."""

from collections.abc import Sequence

from tablectl.files.deck_file import Deck, Decks
from tablectl.model.card import Card
from tablectl.runtime.decks.jobs import DeckJob, Note
from tablectl.runtime.decks.pack import briefly, listed, not_enrolled, spoken


class Count(DeckJob):
    # A card that does not belong may come after the last one that does.
    linger = 3.0

    def __init__(self, deck: Deck, others: Decks) -> None:
        self._deck = deck
        self._others = others
        self._faces = {entry.tag: entry.card for entry in deck.cards}
        self._missing = dict(self._faces)
        self._foreign: dict[str, str] = {}
        self._unknown: set[str] = set()

    @property
    def missing(self) -> dict[str, Card]:
        """By tag."""
        return dict(self._missing)

    @property
    def finished(self) -> bool:
        return not self._missing

    def progress(self) -> tuple[int, int]:
        return len(self._faces) - len(self._missing), len(self._faces)

    def prompt(self) -> str:
        if self.finished:
            return "All are here. Scan any card left over"
        if len(self._missing) <= 3:
            return f"Still to come: {listed(self._missing.values())}"
        return "Scan each card, in any order"

    def typing_hint(self) -> str:
        return ". Enter ends"

    def scanned(self, tags: Sequence[str]) -> list[Note]:
        return [self._count(tag) for tag in tags]

    def typed(self, word: str) -> Note | None:
        return Note("Press Enter alone to end the count.") if word else None

    def outcome(self) -> tuple[bool, list[Note]]:
        faults = [f"Take out {card}." for card in self._foreign.values()]
        if self._missing:
            faults.append(f"Missing ({len(self._missing)}): {listed(self._missing.values())}.")
        if left := not_enrolled(self._deck):
            faults.append(f"Never enrolled: {briefly(left)}. Carry on enrolling to add them.")
        seen, total = self.progress()
        notes = [
            Note(f'Counted {seen} of {total} cards of "{self._deck.name}".', "plain" if faults else "good")
        ]
        if self._unknown:
            notes.append(Note(f"Unknown tags, not counted: {len(self._unknown)}."))
        return not faults, notes + [Note(fault, "bad") for fault in faults]

    def _count(self, tag: str) -> Note:
        if tag in self._missing:
            return Note(f"Counted the {spoken(self._missing.pop(tag))}.", "good")
        if tag in self._faces:
            return Note(f"The {spoken(self._faces[tag])} is counted already.")
        if found := self._others.find(tag):
            self._foreign[tag] = f'the {spoken(found[1])} of the deck "{found[0]}"'
            return Note(f"Wrong deck: that is {self._foreign[tag]}. Take it out.", "bad")
        self._unknown.add(tag)
        return Note("Unknown tag, such as a bank card or a card never enrolled. It is not counted.", "bad")
