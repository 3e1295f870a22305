"""Turns the USB copy on and off. A stick is only ever renamed: nothing here can erase one."""

import json
import os
from pathlib import Path

from tablectl.model.refusal import SetupError
from tablectl.runtime.system.messages import STICK, Drive
from tablectl.runtime.system.programs import Programs

LABEL = "TABLECTL"
_MOUNT = "media-tablectl-stick.mount"
_RENAMERS = {"vfat": "fatlabel", "exfat": "exfatlabel"}


class Sticks:
    def __init__(self, run: Programs, root: Path) -> None:
        self._run, self._switch = run, root / "etc/tablectl/mirror.env"

    def drives(self) -> tuple[Drive, ...]:
        return tuple(drive for drive, _, _ in self._find())

    def start(self, device: str) -> None:
        found = {drive.device: (drive, kind, label) for drive, kind, label in self._find()}
        if device not in found:
            raise SetupError("That stick is no longer plugged in. Plug it in, and choose it again.")
        drive, kind, label = found.pop(device)
        if not drive.usable:
            raise SetupError(
                "The box cannot write to that stick. On a computer, format it as exFAT or FAT32."
            )
        if any(other == LABEL for _, _, other in found.values()):
            raise SetupError(f"Another stick named {LABEL} is plugged in. Take one of them out.")
        if label != LABEL:
            self._run(_RENAMERS[kind], drive.device, LABEL)
            self._run("udevadm", "trigger", "--settle", drive.device)
        self._run("systemctl", "enable", "--now", _MOUNT)
        # The table may write in that folder, so root must not follow a link there.
        self._switch.unlink(missing_ok=True)
        with self._switch.open("x") as file:
            file.write(f"TABLECTL_MIRROR={STICK}\n")
            file.flush()
            os.fsync(file.fileno())

    def stop(self) -> None:
        self._switch.unlink(missing_ok=True)
        self._run("systemctl", "disable", "--now", _MOUNT)

    def _find(self) -> list[tuple[Drive, str, str]]:
        """Each with its file system and label."""
        columns = "PATH,TRAN,SIZE,MODEL,FSTYPE,LABEL,MOUNTPOINT"
        found = []
        for disk in json.loads(self._run("lsblk", "--json", "--tree", "--output", columns))["blockdevices"]:
            parts = disk.get("children") or [disk]
            # The box itself may have started from a USB drive.
            if disk["tran"] != "usb" or any(part["mountpoint"] not in (None, STICK) for part in parts):
                continue
            for part in parts:
                kind, label = part["fstype"] or "", part["label"] or ""
                title = ", ".join(filter(None, (label, (disk["model"] or "").strip(), part["size"])))
                drive = Drive(part["path"], title, kind in _RENAMERS, part["mountpoint"] == STICK)
                found.append((drive, kind, label))
        return found
