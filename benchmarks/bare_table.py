"""A real box, session and keypad with no drivers, screens or journal: keys and tags go straight in."""

import logging
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tablectl.devices.inputs import Input, KeyHold, KeyPress, TagArrived, TagLeft
from tablectl.files.deck_file import save_deck
from tablectl.files.table_settings import LineReaderSettings, Role, TableSettings
from tablectl.model.card import Card
from tablectl.model.commands import Command
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView, TableView
from tablectl.rules.night import Night, Outcome, step
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.sim.bench import new_shoe
from tablectl.sim.clock import SimClock
from tablectl.ui.keypad.display import PadView

SHOE: tuple[Role, ...] = ("shoe",)


class Fault(Exception):
    kind = "fault"


class Crash(Fault):
    kind = "crashes"


class BareTable:
    """Its cards are named as on a `Bench`. Any fault that the box logs and plays on from raises `Crash`."""

    def __init__(
        self,
        folder: Path,
        logged: list[str],
        seed: str,
        packs: int,
        places: tuple[Role, ...],
        house: str = "",
    ) -> None:
        """`house` is the text of a house file, with which the box starts."""
        (house_file := folder / "house.toml").write_text(house)
        rng, self._logged = random.Random(seed), logged
        deck, self.tags = new_shoe(rng, packs, joker=packs == 1)
        save_deck(folder / "deck.toml", deck)
        readers = tuple(LineReaderSettings(name=each, port=f"no-{each}", role=each) for each in places)
        settings = TableSettings(decks=(str(folder / "deck.toml"),), readers=readers)
        self.places, self.clock, self.session = places, SimClock(), self._new_session()
        self.box = TableBox(self.session, settings, self.clock, rng, str(house_file) if house else None)
        self._pad: PadView | None = self.box.take(None).scene.pad
        self.presses = self.scans = 0
        # Told of each input, in words that a person could repeat.
        self.after_each: Callable[[str], None] = lambda did: None

    @property
    def pad(self) -> PadView:
        self._pad = self._pad or self.box.take(None).scene.pad
        return self._pad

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
            self.read("shoe", card)

    def read(self, place: str, card: Card, *, gone: bool = False) -> None:
        self.scans += not gone
        item = (TagLeft if gone else TagArrived)(self.tags.get(card, "04FFFFFFFFFFFF"), self.clock(), place)
        self._take(item, f"<{card} {'leaves' if gone else 'at'} {place}>")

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

    def check_log(self, did: str) -> None:
        if self._logged:
            raise Crash(f"At {did}: {self._logged.pop()}")

    def _new_session(self) -> Session:
        return Session()

    def _take(self, item: Input | None, did: str) -> None:
        self._pad = self.box.take(item).scene.pad
        self.check_log(did)
        self.after_each(did)


class _ViewedOnDemand(Session):
    def _step(self, command: Command) -> Outcome:
        return step(self.night, command)


class QuickTable(BareTable):
    """Several times as fast, since it makes no screen for a reading, which the dealer would not look at."""

    def _new_session(self) -> Session:
        return _ViewedOnDemand()

    def _take(self, item: Input | None, did: str) -> None:
        if isinstance(item, TagArrived | TagLeft):
            self._pad = None
            with suppress(Refusal):
                self.box._route(item)
        else:
            super()._take(item, did)

    @property
    def has_paid(self) -> bool:
        hand = self.night.table.state.hand
        return bool(hand and hand.awards)


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.logged: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.logged.append(record.getMessage())


@contextmanager
def bare_table(
    seed: str = "",
    packs: int = 1,
    places: tuple[Role, ...] = SHOE,
    kind: type[BareTable] = BareTable,
    house: str = "",
) -> Iterator[BareTable]:
    errors, log = _Errors(), logging.getLogger("tablectl")
    log.addHandler(errors)
    try:
        with TemporaryDirectory(prefix="tablectl-deck-") as folder:
            yield kind(Path(folder), errors.logged, seed, packs, places, house)
    finally:
        log.removeHandler(errors)
