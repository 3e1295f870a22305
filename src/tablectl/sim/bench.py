"""A whole table's hardware, simulated at the wire, for the real drivers to be plugged into."""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from tablectl.cards.card import DECK, Card
from tablectl.formats.deck_file import Deck, TaggedCard, save_deck
from tablectl.formats.table_settings import (
    LineReaderSettings,
    MatrixSettings,
    PlainLedSettings,
    TableSettings,
)
from tablectl.keypad.keys import Key
from tablectl.sim.line_reader import SimLineReader
from tablectl.sim.pins import SimMatrix, sim_pin_factory

# These leave GPIO 2 and 3 free for a real-time clock, and 14 and 15 for the Pi's own serial port.
ROWS = (5, 6, 13, 19)
COLUMNS = (4, 17, 27, 22, 10, 9, 11, 26)
LEDS = (18, 23, 24, 25, 8, 7, 12, 16, 20, 21)


class Bench:
    """Use it as `Rig(bench.settings, post, bench.pin_factory, bench.clock)`, or through a `Stepper`.

    In real time, keep a key down, and then up, for 40 ms or more, as a finger does.
    """

    def __init__(self, seed: int = 0, clock: Callable[[], float] = time.monotonic) -> None:
        rng = random.Random(seed)
        self.clock = clock
        self._folder = tempfile.TemporaryDirectory(prefix="tablectl-bench-")
        folder = Path(self._folder.name)
        self.deck = new_deck("bench", rng)
        save_deck(folder / "deck.toml", self.deck)
        self.tags = {entry.card: entry.tag for entry in self.deck.cards}
        self.reader = SimLineReader(folder / "shoe")
        self.settings = TableSettings(
            decks=(str(folder / "deck.toml"),),
            readers=(LineReaderSettings(port=str(self.reader.path)),),
            keypad=MatrixSettings(kind="matrix", rows=ROWS, columns=COLUMNS),
            leds=PlainLedSettings(kind="plain", pins=LEDS),
        )
        self.pin_factory = sim_pin_factory()
        rows, columns, self._leds = (
            [self.pin_factory.pin(n) for n in pins] for pins in (ROWS, COLUMNS, LEDS)
        )
        self._matrix = SimMatrix(rows, columns, rng, clock)
        self._contacts = {
            key: (row, column)
            for row, keys in enumerate(self.settings.load_keymap().rows)
            for column, key in enumerate(keys)
        }
        self._gone_at: dict[Card, float] = {}

    def scan(self, card: Card) -> None:
        self._gone_at[card] = self.clock() + self.settings.readers[0].gone_after
        self.reader.present(self.tags[card])

    def resting_for(self, card: Card) -> float:
        """Seconds until another scan of this card would be a new arrival, and not a repeat."""
        return max(0.0, self._gone_at[card] - self.clock()) if card in self._gone_at else 0.0

    def down(self, key: Key) -> None:
        self._matrix.set(self._contacts[key], closed=True)

    def up(self, key: Key) -> None:
        self._matrix.set(self._contacts[key], closed=False)

    def led(self, seat: int) -> bool:
        """Whether this seat's LED is lit at this instant."""
        return bool(self._leds[seat - 1].sourcing)

    def close(self) -> None:
        self.reader.unplug()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def new_deck(name: str, rng: random.Random) -> Deck:
    """As in a real pack, the UIDs have seven bytes, start with the maker's 04 and share their tail."""
    tail = rng.getrandbits(32)
    serials = rng.sample(range(1 << 16), len(DECK))
    cards = (
        TaggedCard(card, f"04{serial:04X}{tail:08X}") for card, serial in zip(DECK, serials, strict=True)
    )
    return Deck(name=name, cards=tuple(cards))
