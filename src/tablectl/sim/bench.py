"""A whole table's hardware, simulated at the wire, for the real drivers to be plugged into."""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from tablectl.devices.debounce import Contact
from tablectl.devices.inputs import Button
from tablectl.devices.panel import codec
from tablectl.devices.panel.driver import BUTTONS
from tablectl.files.deck_file import Deck, TaggedCard, save_deck
from tablectl.files.table_settings import PANEL_NAME, LineReaderSettings, PepperSettings, Pn532Settings
from tablectl.model.card import DECK, JOKER, Card
from tablectl.model.houses.settings import House
from tablectl.model.keys import Key
from tablectl.sim.builds import BUILDS, COLUMNS, LEDS, ROWS
from tablectl.sim.felt import Layout
from tablectl.sim.line_reader import SimLineReader
from tablectl.sim.panel import SimPanel
from tablectl.sim.pepper import SimPepper
from tablectl.sim.pins import SimMatrix, sim_pin_factory
from tablectl.sim.pn532 import SimPn532
from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import Field

SimReader = SimLineReader | SimPn532 | SimPepper
SeatButton = tuple[int, Button]

_READERS: dict[type, Callable[[Path, Field], SimReader]] = {
    LineReaderSettings: SimLineReader,
    Pn532Settings: SimPn532,
    PepperSettings: SimPepper,
}
# Where a place has several antennas, each takes this many cards in turn, as the first takes the flop.
_CARDS_AN_ANTENNA = 3


class Bench:
    """Use it as `Rig(bench.settings, post, bench.pin_factory, bench.clock)`, or through a `Stepper`.

    In real time, keep a key down, and then up, for 40 ms or more, as a person does. Only the
    `line` build works in real time unaided: the others' devices answer when they are served.
    """

    def __init__(
        self,
        seed: int = 0,
        clock: Callable[[], float] = time.monotonic,
        build: str = "line",
        *,
        joker: bool = False,
        packs: int = 1,
    ) -> None:
        rng = random.Random(seed)
        self.clock = clock
        self._folder = tempfile.TemporaryDirectory(prefix="tablectl-bench-")
        folder = Path(self._folder.name)
        self.deck, self.tags = new_shoe(rng, packs, joker=joker)
        save_deck(folder / "deck.toml", self.deck)
        self.settings = settings = replace(BUILDS[build](folder), decks=(str(folder / "deck.toml"),))
        readers = {each.name: _READERS[type(each)](Path(each.port), Field()) for each in settings.readers}
        self._antennas: dict[str, list[tuple[SimReader, int]]] = {}
        for (name, antenna), role in settings.roles().items():
            self._antennas.setdefault(role, []).append((readers[name], antenna))
        # The one that has the shoe.
        self.reader, self._shoe = self._antennas.pop("shoe")[0]
        self.panel = SimPanel(Path(settings.panel.port), clock) if settings.panel else None
        # All that has a plug, by the name that the dealer's screen gives it.
        self.ports: dict[str, PtyPort] = {**readers, **({PANEL_NAME: self.panel} if self.panel else {})}
        self.pin_factory = sim_pin_factory()
        rows, columns, self._leds = (
            [self.pin_factory.pin(n) for n in pins] for pins in (ROWS, COLUMNS, LEDS)
        )
        self._matrix = SimMatrix(rows, columns, rng, clock)
        self._contacts: dict[Key | SeatButton, Contact] = {
            key: (row, column)
            for row, keys in enumerate(self.settings.load_keymap().rows)
            for column, key in enumerate(keys)
        }
        buttons = ((seat, button) for seat in range(1, codec.SEATS + 1) for button in BUTTONS)
        for number, button in enumerate(buttons, start=codec.KEYPAD_ROWS * codec.COLUMNS):
            self._contacts[button] = divmod(number, codec.COLUMNS)
        self._gone_at: dict[Card, float] = {}

    @property
    def polled(self) -> bool:
        """Whether the readers must be asked what they see, so that a card has to stay until they are."""
        return not isinstance(self.reader, SimLineReader)

    def scan(self, card: Card) -> None:
        """Passes a card over the shoe's reader. If that is `polled`, the card stays until `withdraw`."""
        if isinstance(self.reader, SimLineReader):
            self._note_gone(card)
            self.reader.present(self.tags[card])
        else:
            self.reader.field.put(self.tags[card], self._shoe)

    def withdraw(self, card: Card) -> None:
        self._note_gone(card)
        self.reader.field.take(self.tags[card])

    def lay(self, layout: Layout) -> bool:
        """Puts these cards, and no others, on the felt's antennas. Returns whether there are any."""
        for antennas in self._antennas.values():
            for reader, _ in antennas:
                reader.field.clear()
        for role, antennas in self._antennas.items():
            for index, card in enumerate(layout.get(role, ())):
                reader, antenna = antennas[min(index // _CARDS_AN_ANTENNA, len(antennas) - 1)]
                reader.field.put(self.tags[card], antenna)
        return bool(self._antennas)

    def resting_for(self, card: Card) -> float:
        """Seconds until another scan of this card would be a new arrival, and not a repeat."""
        return max(0.0, self._gone_at[card] - self.clock()) if card in self._gone_at else 0.0

    def down(self, key: Key | SeatButton) -> None:
        if self.panel:
            self.panel.down(*self._contacts[key])
        else:
            self._matrix.set(self._contacts[key], closed=True)

    def up(self, key: Key | SeatButton) -> None:
        if self.panel:
            self.panel.up(*self._contacts[key])
        else:
            self._matrix.set(self._contacts[key], closed=False)

    def led(self, seat: int) -> bool:
        """Whether this seat's LED is lit at this instant."""
        if self.panel and self.settings.panel:
            return any(self.panel.pixels[(seat - 1) * self.settings.panel.leds_per_seat])
        return bool(self._leds[seat - 1].sourcing)

    def close(self) -> None:
        for port in self.ports.values():
            port.unplug()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _note_gone(self, card: Card) -> None:
        self._gone_at[card] = self.clock() + self.settings.readers[0].gone_after


def face_of(card: str) -> Card:
    return card if card == JOKER else card[:2]


def packs_for(house: House) -> int:
    return house.blackjack.decks if house.features.contests else 1


def new_shoe(rng: random.Random, packs: int, *, joker: bool) -> tuple[Deck, dict[str, str]]:
    """A deck, and each card's tag by name: `Ac` in the first pack, `Ac2` in the second, and so on."""
    cards = [*DECK, *[JOKER] * joker, *(f"{face}{pack}" for pack in range(2, packs + 1) for face in DECK)]
    deck = replace(new_deck("bench", rng, tuple(map(face_of, cards))), packs=packs)
    return deck, {card: entry.tag for card, entry in zip(cards, deck.cards, strict=True)}


def new_deck(name: str, rng: random.Random, faces: tuple[Card, ...] = DECK) -> Deck:
    """As in a real pack, the UIDs have seven bytes, start with the maker's 04 and share their tail."""
    tail = rng.getrandbits(32)
    serials = rng.sample(range(1 << 16), len(faces))
    cards = (
        TaggedCard(card, f"04{serial:04X}{tail:08X}") for card, serial in zip(faces, serials, strict=True)
    )
    return Deck(name=name, cards=tuple(cards))
