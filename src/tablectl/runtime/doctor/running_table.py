"""The checks that a running table makes of itself. It opens no device, screen or journal a second time."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from tablectl.files.table_settings import KEYPAD_NAME, LEDS_NAME, PANEL_NAME, Acr122uSettings
from tablectl.model.refusal import SetupError
from tablectl.runtime.decks.deck_list import DeckList
from tablectl.runtime.doctor import computer_checks as computer
from tablectl.runtime.doctor import device_checks as attached
from tablectl.runtime.doctor.findings import Finding, Status, failure
from tablectl.runtime.doctor.machine import Machine
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.local_time import local_time
from tablectl.runtime.table_setup import TableSetup
from tablectl.storage.journal import mirror

# The check of every attached device, whose own name is the owner's choice and so heads its detail.
DEVICE = "device"


def examine_running(gateway: StateGateway, data: Path, machine: Machine) -> Iterator[Finding]:
    """For any thread but the state thread, as it waits on the disk. No finding names a card."""
    if gateway.setup and gateway.decks:
        yield from _check_devices(gateway.setup, machine)
        yield from _check_decks(gateway.setup, gateway.decks.files, has_reader=gateway.decks.has_reader)
    time = computer.check_time(machine)
    if time.status == "fail" and local_time(machine.root):
        time = Finding("time", "warn", "The time is set, but will be lost when the box is switched off.")
    yield time
    yield from computer.check_disk(machine, data, journal=False)
    latest = gateway.latest
    if latest.not_saving:
        yield Finding("journal", "fail", f"The night is not being saved: {latest.not_saving}.")
    elif latest.night:
        yield Finding("journal", "ok", "The night is being saved.")
    if latest.not_mirroring:
        yield Finding(mirror.NAME, "warn", latest.not_mirroring)
    elif latest.not_mirroring is not None:
        yield Finding(mirror.NAME, "ok", "The stick has a copy of the night.")
    if network := gateway.network:
        if problem := network.host.problem:
            yield failure("floor", problem)
        if network.member.title and network.member.offline:
            yield Finding("room", "fail", "This box is out of touch with its floor.")
        elif network.member.title:
            yield Finding("room", "ok", f"This is {network.member.title}, and its floor answers.")


def _check_devices(setup: TableSetup, machine: Machine) -> Iterator[Finding]:
    settings, health, idle = setup.settings, setup.health, setup.idle_readers()
    if attached.uses_header(settings):
        yield computer.check_gpio(machine, settings.pin_factory)
    if any(isinstance(reader, Acr122uSettings) for reader in settings.readers):
        yield from attached.check_nfc_rivals(machine)
    ports = dict(zip(attached.ports_of(settings), attached.check_ports(machine, settings), strict=True))
    others = {KEYPAD_NAME: settings.keypad, LEDS_NAME: settings.leds, PANEL_NAME: settings.panel}
    mute = {KEYPAD_NAME, LEDS_NAME, *(reader.name for reader in settings.readers if reader.mute)}
    for name in [*(reader.name for reader in settings.readers), *filter(others.get, others)]:
        port = ports.get(name)
        if problem := health.get(name):
            found = failure(DEVICE, problem)
        elif port and port.status != "ok":
            found = port
        elif name not in health:
            found = Finding(
                DEVICE, "skip", "It is opened only for decks." if name in idle else "It is starting."
            )
        else:
            found = Finding(
                DEVICE, "ok", "It is open, and reports no fault." if name in mute else "It answers."
            )
        # A reader that is only for decks may be put away.
        status = "warn" if name in idle and found.status == "fail" else found.status
        yield replace(found, check=DEVICE, status=status, detail=f"{name}: {found.detail}")


def _check_decks(setup: TableSetup, files: DeckList, *, has_reader: bool) -> Iterator[Finding]:
    decks = [each.view for each in files.in_use()]
    if has_reader and not decks:
        yield Finding("deck", "fail", "There is a reader but no deck, so no card would be known.")
    for deck in decks:
        if deck.problem:
            yield Finding("deck", "fail", f'The file of "{deck.name}" is damaged.')
        else:
            status: Status = "ok" if deck.enrolled == deck.size else "fail"
            yield Finding("deck", status, f'"{deck.name}" has {deck.enrolled} of its {deck.size} cards.')
    if all(deck.enrolled for deck in decks):
        try:
            setup.settings.load_decks()
        except SetupError:
            yield Finding("deck", "fail", "Two decks have the same name, or share a card.")
