"""Walks through a deck in new-pack order, giving each card the tag that is scanned for it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablectl.files.deck_file import Deck, Decks, TaggedCard
from tablectl.model.card import JOKER, UNKNOWN, Card, is_card, read_card
from tablectl.runtime.decks.jobs import DeckJob, Note
from tablectl.runtime.decks.pack import NEW_PACK, briefly, faces_of, not_enrolled, spoken

CORRECTIONS = "Type and press Enter: b (back), s (skip), a card such as Qh (jump), q (stop)."


class Gate:
    """Turns away the scans that no card of this deck should be given."""

    def __init__(self, others: Decks) -> None:
        self._others = others
        self._odd: str | None = None

    def objection(self, tags: Sequence[str], deck: Deck) -> Note | None:
        odd, self._odd = self._odd, None
        if len(tags) > 1:
            return Note(f"Refused: {len(tags)} tags at once. Lift them all, then scan one alone.", "bad")
        if found := self._others.find(tags[0]):
            return Note(f'Refused: that is the {spoken(found[1])} of the deck "{found[0]}".', "bad")
        if deck.cards and tags[0] != odd and all(len(entry.tag) != len(tags[0]) for entry in deck.cards):
            self._odd = tags[0]
            return Note(
                "Not taken: that kind of tag is new to this deck, and may be a bank card or a phone. "
                "If it is the right card, lift it and scan it again.",
                "bad",
            )
        return None


class Enrolment(DeckJob):
    def __init__(self, deck: Deck, others: Decks, save: Callable[[Deck], None]) -> None:
        self._deck = deck
        self._gate = Gate(others)
        self._save = save
        self._faces = faces_of(deck)
        # By place in `_faces`.
        self._tags: dict[int, str] = {}
        self._skipped: set[int] = set()
        self._before: list[tuple[int, dict[int, str], set[int]]] = []
        self._duplicate: int | None = None
        self._place: int | None = None
        place = -1
        for entry in deck.cards:
            # Searching onwards keeps each card of a shoe in its own pack, past any that were skipped.
            place = next(p for p in self._free_after(place) if self._faces[p] == entry.card)
            self._change(place, self._tags | {place: entry.tag})
        self._place = next(iter(self._free_after(place)), None)

    @property
    def finished(self) -> bool:
        return self._place is None

    def progress(self) -> tuple[int, int]:
        return len(self._tags), len(self._faces)

    def prompt(self) -> str:
        if self._place is None:
            return "That was the last card"
        return f"Scan the {self._name(self._place)}" + (" again" if self._place in self._tags else "")

    def typing_hint(self) -> str:
        return ". Press Enter to finish" * self.finished

    def corrections(self) -> dict[str, str]:
        offered = {"back": "Back one card"} if self._before else {}
        if self._place is not None:
            offered["skip"] = "Skip this card"
            if self._duplicate is not None:
                offered["move"] = f"It is really the {self._name(self._place)}"
        return offered

    def scanned(self, tags: Sequence[str]) -> list[Note]:
        self._duplicate = None
        if objection := self._gate.objection(tags, self._deck):
            return [objection]
        holder = next((place for place, tag in self._tags.items() if tag == tags[0]), None)
        if holder is not None and holder != self._place:
            text, hint = f"Refused: that tag is already the {self._name(holder)}.", ""
            if self._place is not None:
                self._duplicate = holder
                hint = f" If it is really the {self._name(self._place)}, type m to move it."
            return [Note(text, "bad", hint)]
        if self._place is None:
            return [Note("Not taken: no card is waiting for a tag.", "bad", " For jokers, use --jokers.")]
        return [self._give(self._place, self._tags | {self._place: tags[0]})]

    def typed(self, word: str) -> Note | None:
        duplicate, self._duplicate = self._duplicate, None
        place = self._place
        if word in ("b", "back"):
            return self._back()
        if is_card(word) and word != UNKNOWN:
            return self._jump(read_card(word))
        if place is None:
            return Note(CORRECTIONS) if word else None
        if word in ("s", "skip"):
            self._change(place, self._tags)
            self._skipped = self._skipped | {place}
            self._place = next(iter(self._free_after(place)), None)
            return Note(f"Skipped the {self._name(place)}.")
        if word in ("m", "move") and duplicate is not None:
            tags = self._tags | {place: self._tags[duplicate]}
            del tags[duplicate]
            return self._give(place, tags)
        return Note(CORRECTIONS)

    def outcome(self) -> tuple[bool, list[Note]]:
        done, total = self.progress()
        if left := not_enrolled(self._deck):
            return False, [
                Note(f"{done} of {total} cards are saved.", "bad", " Run the same command to carry on."),
                Note(f"Not enrolled: {briefly(left)}."),
            ]
        return True, [Note(f'All {total} cards of "{self._deck.name}" are enrolled.', "good")]

    def _give(self, place: int, tags: dict[int, str]) -> Note:
        self._change(place, tags)
        self._store()
        self._place = next(iter(self._free_after(place)), None)
        return Note(f"Saved the {self._name(place)}.", "good")

    def _back(self) -> Note:
        if not self._before:
            return Note("There is nothing to take back.")
        place, self._tags, self._skipped = self._before.pop()
        self._place = place
        self._store()
        return Note(f"Back to the {self._name(place)}.")

    def _jump(self, card: Card) -> Note:
        places = [place for place, face in enumerate(self._faces) if face == card]
        if not places:
            return Note("This deck has no jokers. To add some, stop and run again with --jokers.", "bad")
        if card == JOKER:
            self._place = next((place for place in places if place not in self._tags), places[-1])
        else:
            here = len(self._faces) if self._place is None else self._place
            self._place = places[min(here // len(NEW_PACK), len(places) - 1)]
        kept = " It has a tag: a scan replaces it, and s keeps it." if self._place in self._tags else ""
        return Note(f"Jumped to the {self._name(self._place)}.{kept}")

    def _change(self, place: int, tags: dict[int, str]) -> None:
        self._before.append((place, self._tags, self._skipped))
        self._tags = tags

    def _store(self) -> None:
        cards = tuple(TaggedCard(self._faces[place], tag) for place, tag in sorted(self._tags.items()))
        deck = replace(self._deck, cards=cards)
        self._save(deck)
        self._deck = deck

    def _free_after(self, place: int) -> list[int]:
        order = [*range(place + 1, len(self._faces)), *range(place + 1)]
        return [p for p in order if p not in self._tags and p not in self._skipped]

    def _name(self, place: int) -> str:
        card, packs = self._faces[place], self._deck.packs
        if card == JOKER:
            return f"joker (number {place - packs * len(NEW_PACK) + 1})"
        return spoken(card) + (f" (pack {place // len(NEW_PACK) + 1})" if packs > 1 else "")
