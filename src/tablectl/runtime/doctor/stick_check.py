"""The check of the USB stick that keeps a copy of the night."""

from contextlib import suppress
from pathlib import Path

from tablectl.model.refusal import SetupError
from tablectl.runtime.doctor.computer_checks import LEAST_FREE_BYTES
from tablectl.runtime.doctor.findings import Finding
from tablectl.runtime.doctor.machine import Machine
from tablectl.storage.journal import Journal, JournalReader, mirror
from tablectl.storage.journal.faults import disk_trouble


def check_stick(machine: Machine, stick: Path, data: Path) -> Finding:
    def fail(detail: str, fix: str) -> Finding:
        return Finding(mirror.NAME, "fail", detail, fix)

    try:
        if problem := mirror.absence(stick, data):
            return fail(problem, "Plug one in. On a Pi it must be FAT32 or exFAT, and named TABLECTL.")
        machine.try_writing(stick)
        free = machine.free_bytes(stick)
    except OSError as error:
        return fail(f"The stick cannot be written: {disk_trouble(error, stick)}.", "Use another stick.")
    try:
        copy = mirror.night_on(stick)
        entries = sum(1 for _ in copy.entries()) if copy else 0
    except SetupError:
        return fail("The copy on the stick cannot be read.", "Use another stick, or empty this one.")
    here = _nights(data)
    if copy and copy.head.parts and copy.id not in here:
        return Finding(mirror.NAME, "warn", mirror.ANOTHER_NIGHT, mirror.WAY_OUT)
    if free < LEAST_FREE_BYTES:
        return Finding(mirror.NAME, "warn", f"Only {free // 1_000_000} MB is free.", "Use an emptier stick.")
    if copy is None or copy.id not in here:
        return Finding(mirror.NAME, "ok", f"The stick at {stick} can be written, and holds no night yet.")
    own = here[copy.id].head.entries
    return Finding(mirror.NAME, "ok", f"The stick holds {entries:,} of its night's {own:,} entries.")


def _nights(data: Path) -> dict[str, JournalReader]:
    nights = mirror.earlier_nights(data)
    # A journal that cannot be read is the journal check's to report.
    with suppress(SetupError):
        tonight = Journal.read(data)
        nights[tonight.id] = tonight
    return nights
