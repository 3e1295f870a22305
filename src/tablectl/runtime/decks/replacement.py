"""Gives one damaged card's place to a new card. The file changes once, when the new tag is read."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from tablectl.files.deck_file import Deck, Decks, TaggedCard
from tablectl.model.card import Card
from tablectl.model.refusal import SetupError
from tablectl.runtime.decks.enrolment import Gate
from tablectl.runtime.decks.jobs import DeckJob, Note
from tablectl.runtime.decks.pack import spoken


class Replacement(DeckJob):
    def __init__(
        self, deck: Deck, card: Card, others: Decks, save: Callable[[Deck], None], lost: Collection[str] = ()
    ) -> None:
        """`lost` has the tags that a count did not find, which spares a shoe the search for its copy."""
        self._deck = deck
        self._card = card
        self._name = spoken(card)
        self._gate = Gate(others)
        self._save = save
        self._faces = {entry.tag: entry.card for entry in deck.cards}
        # The tags that could be the damaged card's.
        self._suspects = {tag for tag, face in self._faces.items() if face == card}
        if len(missed := self._suspects.intersection(lost)) == 1:
            self._suspects = missed
        self._unreadable = False
        self._replaced = False
        # A tag of this deck that was just offered as the new card, and the face that it was exchanged with.
        self._duplicate: str | None = None
        self._exchanged: Card | None = None
        if not self._suspects:
            raise SetupError(f'"{deck.name}" has no {self._name} to replace. Enrol that card instead.')

    @property
    def finished(self) -> bool:
        return self._replaced

    def progress(self) -> tuple[int, int]:
        return int(self._replaced), 1

    def prompt(self) -> str:
        if self._replaced:
            return f"The {self._name} is replaced"
        if len(self._suspects) == 1:
            return f"Scan the NEW {self._name}"
        if self._unreadable:
            return f"Scan each GOOD {self._name} of this deck ({len(self._suspects) - 1} to go)"
        return f"Scan the DAMAGED {self._name}"

    def typing_hint(self) -> str:
        if self._replaced:
            return ". Press Enter to finish"
        return ". If it does not read, type u and Enter" * ("unreadable" in self.corrections())

    def corrections(self) -> dict[str, str]:
        if self._duplicate:
            return {"move": f"It is really the {self._name}"}
        searching = len(self._suspects) > 1 and not self._unreadable
        return {"unreadable": "It is lost, or does not read"} if searching else {}

    def scanned(self, tags: Sequence[str]) -> list[Note]:
        self._duplicate = None
        if self._replaced:
            return [Note("Not taken: the card has been replaced already.")]
        return [self._gate.objection(tags, self._deck) or self._take(tags[0])]

    def typed(self, word: str) -> Note | None:
        if self._replaced:
            return None
        if word in ("m", "move") and self._duplicate:
            return self._exchange(self._duplicate)
        if word in ("u", "unreadable") and len(self._suspects) > 1:
            self._unreadable = True
            return Note("The damaged card is then the one left over when the good ones are scanned.")
        return Note("Type q and Enter to stop, with nothing changed.")

    def outcome(self) -> tuple[bool, list[Note]]:
        if self._exchanged:
            text = f"The {self._name} and the {spoken(self._exchanged)} have changed tags. Verify the deck."
            return True, [Note(text, "good")]
        if self._replaced:
            return True, [Note(f"The new {self._name} is in the deck. Throw the old one away.", "good")]
        return False, [Note("Nothing was replaced.", "bad")]

    def _exchange(self, tag: str) -> Note:
        """For two cards that were enrolled in each other's place."""
        (own,) = self._suspects
        other = {own: tag, tag: own}
        cards = tuple(TaggedCard(each.card, other.get(each.tag, each.tag)) for each in self._deck.cards)
        self._save(replace(self._deck, cards=cards))
        self._replaced, self._exchanged, self._duplicate = True, self._faces[tag], None
        return Note(f"Exchanged with the {spoken(self._exchanged)}.", "good")

    def _take(self, tag: str) -> Note:
        face = self._faces.get(tag)
        if len(self._suspects) > 1:
            if face != self._card:
                what = f"the {spoken(face)}" if face else "not in this deck. The new card comes last"
                return Note(f"Refused: that is {what}.", "bad")
            if not self._unreadable:
                self._suspects = {tag}
                return Note("Found the damaged card.", "good")
            if tag not in self._suspects:
                return Note("That one is counted already.")
            self._suspects.remove(tag)
            return Note("That one stays.", "good")
        if face:
            self._duplicate = tag if face != self._card else None
            hint = f" If it is really the {self._name}, type m." * bool(self._duplicate)
            return Note(f"Refused: that tag is already the {spoken(face)}.", "bad", hint)
        new = TaggedCard(self._card, tag)
        cards = tuple(new if entry.tag in self._suspects else entry for entry in self._deck.cards)
        self._save(replace(self._deck, cards=cards))
        self._replaced = True
        return Note(f"Saved the new {self._name}.", "good")
