"""From settings to drivers. A new kind of device is a settings struct, a driver, and a line here."""

from functools import partial
from pkgutil import resolve_name

from tablectl.devices.driver import Device, Driver, Wiring
from tablectl.files import table_settings as kinds
from tablectl.files.table_settings import ReaderSettings, TableSettings

# By name, so that a table imports only the drivers, and the libraries, of what is attached to it.
_DRIVERS: dict[type, str] = {
    kinds.LineReaderSettings: "line_reader:LineReader",
    kinds.Pn532Settings: "pn532.uart:Pn532Reader",
    kinds.Acr122uSettings: "pn532.acr122u:Acr122uReader",
    kinds.PepperSettings: "pepper.reader:PepperReader",
    kinds.WedgeSettings: "wedge.reader:WedgeReader",
    kinds.PanelSettings: "panel.driver:Panel",
    kinds.MatrixSettings: "matrix_keypad:MatrixKeypad",
    kinds.PlainLedSettings: "seat_leds:SeatLeds",
}


def devices_of(settings: TableSettings) -> list[Device]:
    """The table's devices. Outputs come last, so that one poll shows what its own inputs caused."""
    devices = [reader_device(reader) for reader in settings.readers]
    if settings.keypad:
        devices.append(_device(kinds.KEYPAD_NAME, settings.keypad, settings.load_keymap()))
    if settings.panel:
        devices.append(_device(kinds.PANEL_NAME, settings.panel, settings.load_keymap(), is_output=True))
    if settings.leds:
        devices.append(_device(kinds.LEDS_NAME, settings.leds, is_output=True))
    return devices


def reader_device(reader: ReaderSettings) -> Device:
    return _device(reader.name, reader)


def _device(name: str, *settings: object, is_output: bool = False) -> Device:
    return Device(name, partial(_open, settings), is_output, settings)


def _open(arguments: tuple[object, ...], wiring: Wiring) -> Driver:
    driver: Driver = resolve_name(f"tablectl.devices.{_DRIVERS[type(arguments[0])]}")(*arguments, wiring)
    return driver
