"""The changes that the desk makes to a table's devices, each from old settings to new."""

import os
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from tablectl.devices.finding import Kind, Plugged
from tablectl.files import table_settings as kinds
from tablectl.files.table_settings import PepperSettings, ReaderSettings, Role, TableSettings
from tablectl.model.refusal import Refusal

BUILDS = ("clock", "starter", "full")
_Single = kinds.LineReaderSettings | kinds.Pn532Settings | kinds.Acr122uSettings | kinds.WedgeSettings
_BUILDS_FOLDER = Path(kinds.__file__).with_name("builds")


def with_build(settings: TableSettings, name: str) -> TableSettings:
    """Parts that the table already has stay as they were set. So do its decks, key map and screen."""
    build = kinds.load_table_settings(_BUILDS_FOLDER / f"{name}.toml")
    had = {(reader.name, type(reader)): reader for reader in settings.readers}
    return replace(
        settings,
        readers=tuple(had.get((reader.name, type(reader)), reader) for reader in build.readers),
        keypad=build.keypad and (settings.keypad or build.keypad),
        leds=build.leds and (settings.leds or build.leds),
        panel=build.panel and (settings.panel or build.panel),
    )


def without(settings: TableSettings, name: str) -> TableSettings:
    return replace(
        settings,
        readers=tuple(reader for reader in settings.readers if reader.name != name),
        keypad=None if name == kinds.KEYPAD_NAME else settings.keypad,
        leds=None if name == kinds.LEDS_NAME else settings.leds,
        panel=None if name == kinds.PANEL_NAME else settings.panel,
    )


def with_role(settings: TableSettings, device: str, antenna: int, role: Role) -> TableSettings:
    """A table has one shoe, so any other is turned off, unless it and the muck were the wrong way round."""
    roles = settings.roles()
    if (device, antenna) not in roles:
        raise Refusal("moved_on", "That reader has been removed.")
    if (pair := lookalikes(settings)) and {roles[device, antenna], role} == {"shoe", "muck"}:
        shoe, muck = pair
        if device in (shoe.name, muck.name):
            # Each keeps its name, so that a fault is told of the right one.
            swapped = {a.name: replace(b, name=a.name, role=a.role) for a, b in (pair, (muck, shoe))}
            return replace(settings, readers=tuple(swapped.get(r.name, r) for r in settings.readers))
    roles = {place: "off" if old == role == "shoe" else old for place, old in roles.items()}
    roles[device, antenna] = role
    readers = (
        replace(reader, antennas=tuple(r for (name, _), r in roles.items() if name == reader.name))
        if isinstance(reader, PepperSettings)
        else replace(reader, role=roles[reader.name, 1])
        for reader in settings.readers
    )
    return replace(settings, readers=tuple(readers))


def lookalikes(settings: TableSettings) -> tuple[_Single, _Single] | None:
    """The shoe's reader and the muck's, where only a card laid on one tells which is which."""
    singles = [reader for reader in settings.readers if not isinstance(reader, PepperSettings)]
    pairs = ((a, b) for a in singles for b in singles if type(a) is type(b))
    return next(((a, b) for a, b in pairs if (a.role, b.role) == ("shoe", "muck")), None)


def with_device(
    settings: TableSettings, port: str, kind: Kind, plugged: list[Plugged], baud: int = 9600
) -> TableSettings:
    """It takes the place of a missing device of its kind, or is added."""
    if kind == "pico":
        if settings.panel and _exists(settings.panel.port):
            raise Refusal("two_panels", "A table has one panel. Unplug the other, and try again.")
        panel = settings.panel or kinds.PanelSettings(kind="pico", port=port)
        return replace(settings, panel=replace(panel, port=port))
    missing = [reader for reader in settings.readers if _is_missing(reader, plugged)]
    alike = [reader for reader in missing if kind_of(reader) == kind]
    old = alike[0] if alike else None
    new: ReaderSettings
    if old:
        new = replace(old, port=port, baud=baud) if kind == "line" else replace(old, port=port)
        # A guess at which reader this is could give one seat's cards to another.
        if alike[1:] or (isinstance(old, PepperSettings) and "/by-path/" not in old.port):
            new = replace(new, antennas=("off",) * len(old.roles), identity="") if kind == "pepper" else new
            new = replace(new, role="off") if kind != "pepper" and new.roles != ("shoe",) else new
    elif kind == "pepper":
        new = PepperSettings(name=_free_name(settings, "pepper"), port=port, antennas=("off",) * 8)
    else:
        # Only a build's own shoe gives way, when it has turned out to be another kind.
        old = next((r for r in missing if r.roles == ("shoe",) and r.port == "/dev/tablectl/shoe"), None)
        roles = set(settings.roles().values())
        first = old or not roles - {"desk"}
        name = old.name if old else _free_name(settings, "reader")
        role: Role = "shoe" if first else "desk"
        if kind == "line":
            new = kinds.LineReaderSettings(name=name, port=port, role=role, baud=baud)
        else:
            new = _ONE_ANTENNA[kind](name=name, port=port, role=role)
    readers = [new if reader is old else reader for reader in settings.readers]
    return replace(settings, readers=tuple(readers if old else [*readers, new]))


_ONE_ANTENNA: dict[Kind, type[kinds.Pn532Settings | kinds.Acr122uSettings | kinds.WedgeSettings]] = {
    "pn532": kinds.Pn532Settings,
    "acr122u": kinds.Acr122uSettings,
    "wedge": kinds.WedgeSettings,
}


def kind_of(reader: ReaderSettings) -> str:
    return str(reader.__struct_config__.tag)


def missing_devices(settings: TableSettings, plugged: list[Plugged]) -> list[str]:
    names = [reader.name for reader in settings.readers if _is_missing(reader, plugged)]
    return names + [kinds.PANEL_NAME] * bool(settings.panel and not _exists(settings.panel.port))


def _is_missing(reader: ReaderSettings, plugged: list[Plugged]) -> bool:
    if isinstance(reader, kinds.Acr122uSettings):
        return not any(each.kind == "acr122u" and reader.port in ("any", each.port) for each in plugged)
    return not _exists(reader.port)


def _exists(port: str) -> bool:
    return os.path.exists(port)  # noqa: PTH110 (never raises)


def _free_name(settings: TableSettings, stem: str) -> str:
    taken = {reader.name for reader in settings.readers}
    return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)
