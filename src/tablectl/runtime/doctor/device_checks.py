"""Checks of what is attached: who holds it, its ports, whether it answers, and the decks."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from tablectl.devices.inputs import DeviceHealth
from tablectl.files import table_settings as kinds
from tablectl.files.deck_file import load_deck
from tablectl.files.table_settings import TableSettings
from tablectl.model.refusal import SetupError
from tablectl.runtime.decks.pack import briefly, not_enrolled
from tablectl.runtime.device_listener import Listener, Surroundings
from tablectl.runtime.doctor.findings import Finding, failure
from tablectl.runtime.doctor.machine import Machine
from tablectl.storage.journal import files

# Longer than any driver waits for a first answer.
ANSWER_SECONDS = 3.5
STOP_THE_TABLE = "Quit it, or run `sudo systemctl stop tablectl`, and try again."


def ports_of(settings: TableSettings) -> dict[str, Path]:
    """By device. An ACR122U has no file of its own."""
    ports = {r.name: Path(r.port) for r in settings.readers if not isinstance(r, kinds.Acr122uSettings)}
    return ports | ({kinds.PANEL_NAME: Path(settings.panel.port)} if settings.panel else {})


def table_is_running(machine: Machine, settings: TableSettings, data: Path) -> bool:
    """On this data folder, or on another but with these devices."""
    try:
        with suppress(OSError):
            os.close(files.lock(data))
    except SetupError:
        return True
    devices = [
        *ports_of(settings).values(),
        *(machine.glob("dev/gpiochip*") if uses_header(settings) else ()),
    ]
    wanted = {os.path.realpath(device) for device in devices}
    for folder, words in machine.processes().items():
        if "run" in words and any(Path(word).name == "tablectl" for word in words):
            with suppress(OSError):
                if any(os.path.realpath(link) in wanted for link in (folder / "fd").iterdir()):
                    return True
    return False


def uses_header(settings: TableSettings) -> bool:
    return bool(settings.keypad or settings.leds)


def check_ports(machine: Machine, settings: TableSettings) -> Iterator[Finding]:
    wedges = [reader.name for reader in settings.readers if isinstance(reader, kinds.WedgeSettings)]
    for name, port in ports_of(settings).items():
        check = f"{name} port"
        if not os.path.exists(port):  # noqa: PTH110 (never raises)
            there = machine.glob("dev/input/by-id/*-kbd" if name in wedges else "dev/serial/by-path/*")
            hint = f" Plugged in now: {', '.join(map(str, there))}." if there else ""
            yield Finding(check, "fail", f"There is no {port}.", f"Plug it in, or correct the port.{hint}")
        elif not machine.may_use(port):
            fix = (
                f"Run `sudo usermod -aG {'input' if name in wedges else 'dialout'} $USER`, and log in again."
            )
            yield Finding(check, "fail", f"This user may not open {port}.", fix)
        elif str(port).startswith(("/dev/ttyUSB", "/dev/ttyACM", "/dev/input/event")):
            fix = "Use its name under /dev/serial/by-path or /dev/input/by-path."
            yield Finding(check, "warn", f"{port} may get another number when it is plugged in again.", fix)
        else:
            yield Finding(check, "ok", f"This user may open {port}.")


def check_nfc_rivals(machine: Machine) -> Iterator[Finding]:
    """What else would claim an ACR122U."""
    loaded = {line.split(" ")[0] for line in machine.read("proc/modules").splitlines()}
    if modules := " ".join(name for name in ("pn533_usb", "pn533", "nfc") if name in loaded):
        fix = f"Run `sudo modprobe -r {modules}`, and blacklist them in /etc/modprobe.d."
        yield Finding("NFC modules", "fail", f"The kernel's own drivers claim an ACR122U: {modules}.", fix)
    else:
        yield Finding("NFC modules", "ok", "The kernel's own NFC drivers are not loaded.")
    if any(Path(words[0]).name == "pcscd" for words in machine.processes().values()):
        fix = "Run `sudo systemctl mask --now pcscd.socket pcscd.service`."
        yield Finding("pcscd", "fail", "pcscd is running, and claims an ACR122U.", fix)
    else:
        yield Finding("pcscd", "ok", "pcscd is not running.")


def check_devices(settings: TableSettings, around: Surroundings) -> Iterator[Finding]:
    """Runs the real drivers. Any fault counts, since a silent device looks well each time it is reopened."""
    problems: dict[str, str | None] = {}
    opened = set()
    with closing(Listener(settings, around)) as listener:
        end = listener.clock() + ANSWER_SECONDS
        while listener.clock() < end:
            for heard in listener.listen():
                if isinstance(heard, DeviceHealth):
                    problems[heard.device] = problems.get(heard.device) or heard.problem
                    if heard.problem is None:
                        opened.add(heard.device)
            if all(problems.values()):
                break
    mute = [reader.name for reader in settings.readers if reader.mute]
    for name, problem in problems.items():
        if problem and name in mute and name in opened:
            # Many such readers print a greeting when they are opened.
            yield replace(failure(name, problem), status="warn")
        elif problem:
            yield failure(name, problem)
        elif name in mute:
            yield Finding(name, "ok", "It opens. This kind speaks only when it reads a tag: try --test.")
        elif name in (kinds.KEYPAD_NAME, kinds.LEDS_NAME):
            yield Finding(name, "ok", "Its pins can be driven. To check the wiring, try --test.")
        else:
            yield Finding(name, "ok", "It answers.")


def check_decks(settings: TableSettings) -> Iterator[Finding]:
    if not settings.decks and settings.readers:
        fix = "Run `tablectl deck enroll FILE`, and list FILE under `decks` in the table settings."
        yield Finding("decks", "fail", "There is a reader but no deck, so no card would be known.", fix)
    readable = True
    for path in map(Path, settings.decks):
        enrol = f"Run `tablectl deck enroll {path}`, with this --config."
        try:
            deck = load_deck(path)
        except SetupError as error:
            readable = False
            absent = not os.path.lexists(path)
            yield Finding("deck", "fail", f"There is no {path}.", enrol) if absent else failure("deck", error)
            continue
        if left := not_enrolled(deck):
            yield Finding("deck", "fail", f'"{deck.name}" has no tag for: {briefly(left)}.', enrol)
        else:
            yield Finding("deck", "ok", f'"{deck.name}" has all its {len(deck.cards)} cards.')
    if readable:
        try:
            settings.load_decks()
        except SetupError as error:
            yield failure("decks", error)
