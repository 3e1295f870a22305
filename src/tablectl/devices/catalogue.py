"""From settings to drivers. A new kind of device is a settings struct, a driver, and a line here."""

from functools import partial

from tablectl.devices.driver import Device
from tablectl.devices.line_reader import LineReader
from tablectl.devices.matrix_keypad import MatrixKeypad
from tablectl.devices.seat_leds import SeatLeds
from tablectl.formats.table_settings import KEYPAD_NAME, LEDS_NAME, TableSettings


def devices_of(settings: TableSettings) -> list[Device]:
    """Outputs come last, so that one step of the rig shows what that same step's inputs caused."""
    devices = [Device(reader.name, partial(LineReader, reader)) for reader in settings.readers]
    if settings.keypad:
        devices.append(Device(KEYPAD_NAME, partial(MatrixKeypad, settings.keypad, settings.load_keymap())))
    if settings.leds:
        devices.append(Device(LEDS_NAME, partial(SeatLeds, settings.leds), is_output=True))
    return devices
