"""Checks of the computer itself: its display, its header, its clock and its disk."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from tablectl.devices.gpio import header_chip
from tablectl.model.refusal import SetupError
from tablectl.runtime.doctor.findings import Finding, failure
from tablectl.runtime.doctor.machine import Machine
from tablectl.storage import stored_night
from tablectl.storage.journal import Journal, files

LEAST_FREE_BYTES = 100_000_000
LEAST_CLOCK_MICROVOLTS = 2_000_000
_REINSTALL = "Run `pip uninstall pygame pygame-ce`, then `pip install pygame-ce`."
_APT_LGPIO = "`sudo apt install python3-lgpio`, and make the venv with --system-site-packages."


def check_display(machine: Machine) -> Finding:
    def fail(detail: str, fix: str) -> Finding:
        return Finding("display", "fail", detail, fix)

    if machine.installed("pygame"):
        return fail(
            "The package pygame is installed. It has no KMSDRM, and overwrites pygame-ce.", _REINSTALL
        )
    try:
        driver, built = machine.video()
    except (ImportError, OSError, AttributeError) as error:
        return fail(f"pygame-ce does not load ({error}).", _REINSTALL)
    if driver:
        return Finding("display", "ok", f"There is a screen, through {driver}.")
    if "kmsdrm" not in built:
        return fail("There is no desktop, and this pygame has no KMSDRM to draw without one.", _REINSTALL)
    if not (cards := machine.glob("dev/dri/card*")):
        return fail(
            "There is no desktop and no graphics device (/dev/dri).",
            "On a Pi, put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt, and restart.",
        )
    if not any(machine.may_use(card) for card in cards):
        return fail(
            "This user may not use the graphics device.",
            "Run `sudo usermod -aG video,render,input $USER`, and log in again.",
        )
    if not any(machine.read(port).strip() == "connected" for port in machine.glob("sys/class/drm/*/status")):
        return fail("No screen is connected.", "Plug the TV in, and switch it on.")
    return fail(
        "A screen is connected, but KMSDRM does not start.",
        "Run `sudo apt install libgbm1 libegl1 libgl1-mesa-dri`, stop any desktop, "
        "and set SDL_VIDEODRIVER=kmsdrm.",
    )


def check_gpio(machine: Machine, library: str) -> Finding:
    def fail(detail: str, fix: str) -> Finding:
        return Finding("GPIO", "fail", detail, fix)

    chip = header_chip(machine.root / "dev", machine.chip_label)
    # A chip that this user may not open does not give its label.
    if chip is None and all(map(machine.may_use, machine.glob("dev/gpiochip*"))):
        return fail(
            "This computer has no GPIO header.", "Take [keypad] and [leds] out of the table settings."
        )
    if chip is None or not machine.may_use(chip):
        return fail(
            "This user may not use the header.", "Run `sudo usermod -aG gpio $USER`, and log in again."
        )
    is_pi_5 = "Raspberry Pi 5" in machine.read("proc/device-tree/model")
    if not is_pi_5 and machine.module_file("lgpio") is None and machine.module_file("RPi"):
        library = "rpigpio"
    if library == "rpigpio":
        if machine.installed("RPi.GPIO") and machine.installed("rpi-lgpio"):
            return fail("RPi.GPIO and rpi-lgpio overwrite each other.", "Remove both, and install only one.")
        if machine.installed("RPi.GPIO") and is_pi_5:
            return fail("RPi.GPIO does not work on a Pi 5.", "Take pin_factory out of the table settings.")
        if machine.module_file("RPi") is None:
            return fail("RPi.GPIO is not installed.", "Run `sudo apt install python3-rpi.gpio`.")
    elif (module := machine.module_file("lgpio")) is None:
        return fail("lgpio is not installed.", f"Run {_APT_LGPIO}")
    elif not machine.read(module).strip():
        return fail("This lgpio is pip's empty 0.0.0.2.", f"Run `pip uninstall lgpio`, then {_APT_LGPIO}")
    elif not machine.may_use(folder := Path(os.environ.get("LG_WD") or Path.cwd())):
        return fail(f"lgpio needs to write in {folder}, and may not.", "Set LG_WD to a folder of your own.")
    return Finding("GPIO", "ok", f"{library} is installed, and this user may use the header, {chip.name}.")


def check_time(machine: Machine) -> Finding:
    fit = "Fit a DS3231 to a Pi 4, or the clock battery to a Pi 5."
    clocks = machine.glob("sys/class/rtc/rtc*")
    lack = "The clock's battery is missing or flat" if clocks else "No real-time clock"
    match any(_keeps_time(machine, clock) for clock in clocks), machine.synchronised():
        case True, True:
            return Finding("time", "ok", "There is a real-time clock, and the time is synchronised.")
        case True, False:
            fix = "Check `date`. To set it, join a network once and run `sudo timedatectl set-ntp true`."
            return Finding("time", "warn", "The time is from the real-time clock, not synchronised.", fix)
        case False, True:
            return Finding("time", "warn", f"{lack}: without a network, dates will be wrong.", fit)
    detail = f"{lack}, and not synchronised: dates may be wrong. The blind clock is not affected."
    return Finding("time", "fail", detail, f"{fit} Or join a network.")


def _keeps_time(machine: Machine, clock: Path) -> bool:
    """A Pi 5 has its clock with or without a battery. Other clocks give no voltage."""
    microvolts = machine.read(clock / "battery_voltage").strip()
    return not microvolts.isdecimal() or int(microvolts) >= LEAST_CLOCK_MICROVOLTS


def check_disk(machine: Machine, data: Path, *, journal: bool = True) -> Iterator[Finding]:
    data = Path(os.path.realpath(data))
    # The table makes the folder when it first runs. The doctor leaves nothing behind.
    folder = next(path for path in (data, *data.parents) if os.path.exists(path))  # noqa: PTH110 (never raises)
    try:
        machine.try_writing(folder)
    except OSError as error:
        detail = f"A file cannot be written and synced in {folder} ({error.strerror})."
        fix = "Run as the folder's owner, or choose another --data. If the disk is failing, replace it."
        yield Finding("disk", "fail", detail, fix)
        return
    yield Finding("disk", "ok", f"A file can be written and synced in {folder}.")
    free = machine.free_bytes(folder)
    detail = f"{free // 1_000_000:,} MB is free."
    if free < LEAST_FREE_BYTES:
        yield Finding(
            "space", "fail", detail, f"Delete files until {LEAST_FREE_BYTES // 1_000_000} MB is free."
        )
    else:
        yield Finding("space", "ok", detail)
    yield _check_storage(machine, folder)
    if journal:
        yield _check_journal(data)


def _check_storage(machine: Machine, folder: Path) -> Finding:
    kinds = {}
    for line in machine.read("proc/mounts").splitlines():
        _, point, system, *_ = line.split(" ")
        kinds[Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point))] = system
    kind = next((kinds[path] for path in (folder, *folder.parents) if path in kinds), None)
    if kind is None:
        return Finding("storage", "skip", "The kind of file system is not known.")
    if kind in ("overlay", "tmpfs", "ramfs"):
        fix = "Put --data on a partition of its own, or turn the overlay off in raspi-config."
        return Finding(
            "storage", "fail", f"The data folder is on {kind}: a power cut can lose the night.", fix
        )
    return Finding("storage", "ok", f"The data folder is on {kind}.")


def _check_journal(data: Path) -> Finding:
    if not os.path.lexists(data / files.NAME):
        return Finding("journal", "ok", f"No night has been played in {data} yet.")
    try:
        journal = Journal.read(data)
        stored_night.decode(journal.parts(), str(data))
        entries = sum(1 for _ in journal.entries())
    except SetupError as error:
        return failure("journal", error)
    return Finding("journal", "ok", f"The night and its {entries:,} entries can be read.")
