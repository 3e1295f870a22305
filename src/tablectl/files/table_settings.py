"""The table-settings file: what is attached to this box. An empty file means nothing.

Every device must give its `kind`. That is what lets another kind join as a member of a union tagged by
`kind`, with no change to files already written.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablectl.files.deck_file import Decks, load_decks
from tablectl.files.keymap_file import load_keymap
from tablectl.files.toml_file import read_toml
from tablectl.files.toml_settings import build_settings
from tablectl.model.keymap import KeyMap
from tablectl.model.refusal import SetupError

KEYPAD_NAME = "keypad"
LEDS_NAME = "seat LEDs"
PANEL_NAME = "panel"

Text = Annotated[str, Meta(min_length=1)]
# By BCM number, as in "GPIO 17".
Pins = Annotated[tuple[Annotated[int, Meta(ge=0, le=27)], ...], Meta(min_length=1)]
Pixels = Annotated[int, Meta(ge=240, le=7680)]
Spelling = Literal["hex", "hex-xor", "decimal"]
Baud = Annotated[int, Meta(ge=300, le=4_000_000)]
# `desk` is for enrolling decks, and is ignored in play. `off` is not polled at all.
Role = Literal[
    "shoe", "board", "board2", "muck", "desk", "off",
    "seat 1", "seat 2", "seat 3", "seat 4", "seat 5", "seat 6", "seat 7", "seat 8", "seat 9", "seat 10",
]  # fmt: skip
Layout = Literal["both", "wall", "dealer", "separate"]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Reader(Settings, frozen=True, kw_only=True, tag_field="kind"):
    # It speaks only when it reads a tag, so the doctor cannot ask it anything.
    mute: ClassVar[bool] = False
    name: Text = "shoe"
    gone_after: Annotated[float, Meta(ge=0.05, le=60)] = 1.0


class OneAntenna(Reader, frozen=True, kw_only=True):
    role: Role = "shoe"

    @property
    def roles(self) -> tuple[Role, ...]:
        return (self.role,)


class LineReaderSettings(OneAntenna, frozen=True, kw_only=True, tag="line"):
    mute: ClassVar[bool] = True
    port: Text
    baud: Baud = 9600
    spelling: Spelling = "hex"


class Pn532Settings(OneAntenna, frozen=True, kw_only=True, tag="pn532"):
    port: Text
    baud: Baud = 115_200


class Acr122uSettings(OneAntenna, frozen=True, kw_only=True, tag="acr122u"):
    # It has no serial number, so several are told apart by USB socket, as in "1-1.2".
    port: Text = "any"


class WedgeSettings(OneAntenna, frozen=True, kw_only=True, tag="wedge"):
    mute: ClassVar[bool] = True
    # Its input device, under /dev/input/by-id or by-path.
    port: Text
    spelling: Spelling = "decimal"


class PepperSettings(Reader, frozen=True, kw_only=True, tag="pepper"):
    port: Text
    baud: Baud = 115_200
    # Antenna 1 first.
    antennas: Annotated[tuple[Role, ...], Meta(min_length=1, max_length=8)]
    # The name that the reader gives. With it, another reader on this port is refused.
    identity: str = ""

    @property
    def roles(self) -> tuple[Role, ...]:
        return self.antennas


ReaderSettings = LineReaderSettings | Pn532Settings | Acr122uSettings | WedgeSettings | PepperSettings


class PanelSettings(Settings, frozen=True, kw_only=True):
    """A Pico that has the keypad, the seat buttons, the WS2812 seat LEDs and the buzzer."""

    kind: Literal["pico"]
    port: Text
    leds_per_seat: Annotated[int, Meta(ge=0, le=8)] = 3
    # Percent. It caps the strip's current.
    brightness: Annotated[int, Meta(ge=1, le=100)] = 40
    buzzer: bool = True


class MatrixSettings(Settings, frozen=True, kw_only=True):
    kind: Literal["matrix"]
    rows: Pins
    columns: Pins


class PlainLedSettings(Settings, frozen=True, kw_only=True):
    kind: Literal["plain"]
    # Seat 1 first.
    pins: Pins
    active_low: bool = False


class ScreenSettings(Settings, frozen=True, kw_only=True):
    layout: Layout = "both"
    fullscreen: bool = False
    size: tuple[Pixels, Pixels] | None = None
    sound: bool = True


class TableSettings(Settings, frozen=True, kw_only=True):
    version: Literal[1] = 1
    decks: tuple[Text, ...] = ()
    # Not under `keypad`, since it also maps the computer keyboard of a table that has no keypad.
    keymap: Text | None = None
    readers: tuple[ReaderSettings, ...] = ()
    keypad: MatrixSettings | None = None
    leds: PlainLedSettings | None = None
    panel: PanelSettings | None = None
    pin_factory: Literal["lgpio", "rpigpio"] = "lgpio"
    screen: ScreenSettings = ScreenSettings()

    @property
    def has_keypad(self) -> bool:
        return bool(self.keypad or self.panel)

    def roles(self) -> dict[tuple[str, int], Role]:
        """By each reader's name and antenna number."""
        return {
            (reader.name, antenna): role
            for reader in self.readers
            for antenna, role in enumerate(reader.roles, start=1)
        }

    def load_keymap(self) -> KeyMap:
        return load_keymap(Path(self.keymap) if self.keymap else None)

    def load_decks(self) -> Decks:
        return load_decks(Path(deck) for deck in self.decks)


def load_table_settings(path: Path) -> TableSettings:
    return settings_from(read_toml(path), path)


def settings_from(table: dict[str, Any], path: Path) -> TableSettings:
    """The files that it names come back as absolute paths."""
    settings = build_settings(table, TableSettings, str(path))
    folder = path.absolute().parent
    settings = replace(
        settings,
        decks=tuple(str(folder / deck) for deck in settings.decks),
        keymap=settings.keymap and str(folder / settings.keymap),
    )
    _refuse_sharing(path, _claims(settings))
    if settings.keypad:
        _check_shape(path, settings.keypad, settings.load_keymap())
    return settings


def _claims(settings: TableSettings) -> Iterator[tuple[str, str]]:
    """Each thing that can have only one user, with the setting that takes it."""
    if settings.keypad:
        yield f'the name "{KEYPAD_NAME}"', "the keypad"
        yield from ((f"GPIO {pin}", "keypad.rows") for pin in settings.keypad.rows)
        yield from ((f"GPIO {pin}", "keypad.columns") for pin in settings.keypad.columns)
    if settings.leds:
        yield f'the name "{LEDS_NAME}"', "the LEDs"
        yield from ((f"GPIO {pin}", "leds.pins") for pin in settings.leds.pins)
    if settings.panel:
        yield f'the name "{PANEL_NAME}"', "the panel"
        yield f"the port {settings.panel.port}", "the panel"
    for number, reader in enumerate(settings.readers, start=1):
        yield f'the name "{reader.name}"', f"reader {number}"
        yield f"the port {reader.port}", f"reader {number}"
        # Two shoes would scan each card twice. Any other place may well have two antennas.
        yield from (('the role "shoe"', f"reader {number}") for role in reader.roles if role == "shoe")


def _refuse_sharing(path: Path, claims: Iterable[tuple[str, str]]) -> None:
    users: dict[str, str] = {}
    for thing, user in claims:
        if thing in users:
            by = user if user == users[thing] else f"{users[thing]} and {user}"
            raise SetupError(f"{path}: {thing} is used twice, by {by}. Change one of the two.")
        users[thing] = user


def _check_shape(path: Path, keypad: MatrixSettings, keymap: KeyMap) -> None:
    for name, pins, needed in (
        ("rows", keypad.rows, len(keymap.rows)),
        ("columns", keypad.columns, len(keymap.rows[0])),
    ):
        if len(pins) != needed:
            raise SetupError(
                f"{path}: keypad.{name} lists {len(pins)} pins, but the key map has {needed} {name}. "
                "List one pin for each."
            )
