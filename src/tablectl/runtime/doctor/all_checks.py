"""Every check, in the order that they are reported."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from tablectl.files.table_settings import PANEL_NAME, Acr122uSettings, TableSettings, load_table_settings
from tablectl.model.refusal import SetupError
from tablectl.runtime.device_listener import Surroundings
from tablectl.runtime.doctor import computer_checks as computer
from tablectl.runtime.doctor import device_checks as attached
from tablectl.runtime.doctor.findings import Finding, failure
from tablectl.runtime.doctor.machine import Machine
from tablectl.runtime.doctor.stick_check import check_stick


def examine(
    config: Path | None, data: Path, machine: Machine, around: Surroundings, stick: Path | None = None
) -> Iterator[Finding]:
    settings = TableSettings()
    if config is None:
        yield Finding("settings", "skip", "No devices or decks were checked.", "Give --config FILE.")
    else:
        try:
            loaded = load_table_settings(config)
            loaded.load_keymap()
            settings = loaded
            yield Finding("settings", "ok", f"{config} is valid.")
        except SetupError as error:
            yield failure("settings", error)
    if running := attached.table_is_running(machine, settings, data):
        detail = "A running table holds the screen and the devices, so they were not tried."
        yield Finding("table", "warn", detail, attached.STOP_THE_TABLE)
    else:
        yield computer.check_display(machine)
    # What has failed already is not opened, so that one fault is reported once.
    usable = settings
    if attached.uses_header(settings):
        yield (gpio := computer.check_gpio(machine, settings.pin_factory))
        if gpio.status == "fail":
            usable = replace(usable, keypad=None, leds=None)
    for name, port in zip(attached.ports_of(settings), attached.check_ports(machine, settings), strict=True):
        yield port
        if port.status == "fail":
            readers = tuple(reader for reader in usable.readers if reader.name != name)
            usable = replace(usable, readers=readers, panel=None if name == PANEL_NAME else usable.panel)
    if any(isinstance(reader, Acr122uSettings) for reader in settings.readers):
        yield from attached.check_nfc_rivals(machine)
    if not running:
        yield from attached.check_devices(usable, around)
    yield from attached.check_decks(settings)
    yield computer.check_time(machine)
    yield from computer.check_disk(machine, data)
    if stick:
        yield check_stick(machine, stick, data)
