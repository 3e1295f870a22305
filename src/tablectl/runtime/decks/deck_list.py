"""The decks of a running table: those that its settings list, and any others in its data folder."""

from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.files.deck_file import Deck, Decks, load_deck, load_decks, save_deck
from tablectl.model.card import JOKER
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.decks.pack import faces_of
from tablectl.runtime.table_setup import TableSetup
from tablectl.ui.keypad.deck_controls import DeckView

MOST_PACKS, MOST_JOKERS, LONGEST_NAME = 12, 24, 30
# As many as the keypad has numbers for.
MOST_DECKS = 10


class DeckFile(NamedTuple):
    path: Path
    # Empty, and named after the file, if that is absent or cannot be read.
    deck: Deck
    problem: str = ""

    @property
    def view(self) -> DeckView:
        faces = faces_of(self.deck)
        return DeckView(self.deck.name, len(self.deck.cards), len(faces), JOKER in faces, self.problem)


class DeckList:
    """Any thread may read it. Changes are for the state thread."""

    def __init__(self, data: Path | None, setup: TableSetup) -> None:
        self._folder, self._setup = data.absolute() / "decks" if data else None, setup

    def in_use(self) -> list[DeckFile]:
        return _read(map(Path, self._listed()))

    def put_away(self) -> list[DeckFile]:
        """Removed, or brought by a backup or a USB stick."""
        listed = {Path(path).resolve() for path in self._listed()}
        paths = sorted(self._folder.glob("*.toml")) if self._folder else []
        return [each for each in _read(p for p in paths if p.resolve() not in listed) if not each.problem]

    def find(self, name: str) -> DeckFile:
        if found := next((each for each in self.in_use() if each.deck.name.strip() == name.strip()), None):
            return found
        raise Refusal("no_deck", "This table has no deck of that name. Choose one from the list.")

    def others(self, path: Path) -> Decks:
        return Decks(each.deck for each in self.in_use() if each.path != path)

    def new(self, name: str, packs: int, jokers: int) -> DeckFile:
        """It is neither written nor listed until its first card is saved."""
        if not 1 <= packs <= MOST_PACKS or jokers > MOST_JOKERS:
            raise Refusal(
                "bad_deck", f"A deck has 1 to {MOST_PACKS} packs, and {MOST_JOKERS} jokers at most."
            )
        if len(name := " ".join(name.split())) > LONGEST_NAME or not name.isprintable():
            raise Refusal("bad_deck", f"Give the deck a plain name of {LONGEST_NAME} letters at most.")
        if self._folder is None:
            raise Refusal("no_data", "This table has no data folder to keep a deck in.")
        have = [each for each in self.in_use() if each.path.exists()]
        taken = {each.deck.name.casefold() for each in have}
        if name.casefold() in taken:
            raise Refusal("bad_deck", f'There is a deck called "{name}" already. Choose another name.')
        _check_room(have)
        name = name or next(f"Deck {n}" for n in count(1) if f"deck {n}" not in taken)
        # The settings may name a file that was never enrolled, and the new deck then takes its place.
        folder = self._folder
        paths = chain(map(Path, self._listed()), (folder / f"deck-{n}.toml" for n in count(1)))
        path = next(path for path in paths if not path.exists())
        return DeckFile(path, Deck(name=name, packs=packs, jokers=jokers))

    def save(self, path: Path, deck: Deck) -> None:
        """And puts it to use."""
        try:
            path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise SetupError(f"The deck cannot be saved ({error.strerror}). Run the doctor.") from None
        save_deck(path, deck)
        if str(path) in self._listed():
            self._setup.reload_decks()
        else:
            self._list(path)

    def remove(self, name: str) -> None:
        """Its file stays."""
        gone = str(self.find(name).path)
        self._setup.change(lambda old: replace(old, decks=tuple(path for path in old.decks if path != gone)))

    def put_back(self, file: str) -> None:
        found = next((each for each in self.put_away() if each.path.name == file), None)
        if found is None:
            raise Refusal("no_deck", "That deck is in use already, or is no longer on this box.")
        _check_room(self.in_use())
        for other in (each for each in self.in_use() if each.path.exists() and not each.problem):
            try:
                load_decks([other.path, found.path])
            except SetupError:
                message = (
                    f'It has the name or some of the cards of "{other.deck.name}". Remove that one first.'
                )
                raise Refusal("bad_deck", message) from None
        self._list(found.path)

    def _listed(self) -> tuple[str, ...]:
        return self._setup.settings.decks

    def _list(self, path: Path) -> None:
        self._setup.change(lambda old: replace(old, decks=tuple(dict.fromkeys((*old.decks, str(path))))))


def _check_room(decks: list[DeckFile]) -> None:
    if len(decks) >= MOST_DECKS:
        raise Refusal("too_many", f"A table has {MOST_DECKS} decks at most. Remove one first.")


def _read(paths: Iterable[Path]) -> list[DeckFile]:
    found = []
    for path in paths:
        try:
            found.append(DeckFile(path, load_deck(path) if path.exists() else Deck(name=path.stem)))
        except SetupError:
            # The error may name a card.
            problem = "Its file is damaged. Remove this deck, and enrol the cards again."
            found.append(DeckFile(path, Deck(name=path.stem), problem))
    return found
