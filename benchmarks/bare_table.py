"""A real box, session and keypad with no drivers, screens or journal: keys and tags go straight in."""

import logging
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tablectl.devices.inputs import Input, KeyHold, KeyPress, TagArrived
from tablectl.files.deck_file import save_deck
from tablectl.files.table_settings import LineReaderSettings, TableSettings
from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.model.views import PublicView, TableView
from tablectl.rules.night import Night
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.sim.bench import new_shoe
from tablectl.sim.clock import SimClock

_READER = "shoe"


class Fault(Exception):
    kind = "fault"


class Crash(Fault):
    kind = "crashes"


class BareTable:
    """Its cards are named as on a `Bench`. Any fault that the box logs and plays on from raises `Crash`."""

    def __init__(self, folder: Path, logged: list[str], seed: str, packs: int) -> None:
        rng, self._logged = random.Random(seed), logged
        deck, self.tags = new_shoe(rng, packs, joker=packs == 1)
        save_deck(folder / "deck.toml", deck)
        reader = LineReaderSettings(name=_READER, port="never-opened")
        settings = TableSettings(decks=(str(folder / "deck.toml"),), readers=(reader,))
        self.clock, self.session = SimClock(), Session()
        self.box = TableBox(self.session, settings, self.clock, rng)
        self.pad = self.box.take(None).scene.pad
        self.presses = self.scans = 0
        # Told of each input, in words that a person could repeat.
        self.after_each: Callable[[str], None] = lambda did: None

    @property
    def night(self) -> Night:
        assert self.session.night
        return self.session.night

    @property
    def view(self) -> PublicView:
        view = self.session.view()
        assert view
        return view

    @property
    def table(self) -> TableView:
        return self.view.table

    def press(self, *keys: Key) -> None:
        for key in keys:
            self.presses += 1
            self._take(KeyPress(key, self.clock()), key)

    def hold(self, key: Key) -> None:
        self.press(key)
        self._take(KeyHold(key, self.clock()), "(held)")

    def scan(self, *cards: Card) -> None:
        """A card that is not in the deck is a tag that was never enrolled."""
        for card in cards:
            self.scans += 1
            self._take(TagArrived(self.tags.get(card, "04FFFFFFFFFFFF"), self.clock(), _READER), f"<{card}>")

    def wait(self, seconds: int) -> None:
        self.clock.advance(seconds)
        self._take(None, f"({seconds} s)")

    @contextmanager
    def rewinding(self) -> Iterator[None]:
        """Puts the night back afterwards, though not a question that was open on the keypad."""
        night, zero = self.session.night, self.box.runner.zero
        yield
        self.session.night, self.box.runner.zero = night, zero
        self._take(None, "(rewound)")

    def _take(self, item: Input | None, did: str) -> None:
        self.pad = self.box.take(item).scene.pad
        if self._logged:
            raise Crash(f"At {did}: {self._logged.pop()}")
        self.after_each(did)


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.logged: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.logged.append(record.getMessage())


@contextmanager
def bare_table(seed: str = "", packs: int = 1) -> Iterator[BareTable]:
    errors, log = _Errors(), logging.getLogger("tablectl")
    log.addHandler(errors)
    try:
        with TemporaryDirectory(prefix="tablectl-deck-") as folder:
            yield BareTable(Path(folder), errors.logged, seed, packs)
    finally:
        log.removeHandler(errors)
