"""Takes in a package, and installs it once its code has been keyed at the box.

A package installs as root, and anyone can give one the right name. So the director's PIN, which crosses the
network as plain text, is not enough: whoever sent the file must also be at the keypad.
"""

import os
import secrets
import shutil
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path

from tablectl.model.refusal import SetupError
from tablectl.runtime.system.memory import Memory
from tablectl.runtime.system.messages import LARGEST_PACKAGE, UpgradeStatus
from tablectl.runtime.system.programs import Programs

# A unit of its own runs apt, since the package restarts this service.
_UNIT = "tablectl-upgrade.service"
# Unpacked, beside the version that it replaces.
_ROOM_PER_BYTE = 6
_NOT_OURS = "That is not a tablectl package. Choose the file whose name is like tablectl_1.0_arm64.deb."


class Upgrades:
    def __init__(self, run: Programs, memory: Memory, folder: Path) -> None:
        self._run, self._memory, self._path = run, memory, folder / "upgrade.deb"
        self._waiting = self._code = ""

    def status(self) -> UpgradeStatus:
        return UpgradeStatus(self._waiting, self._memory.stored.installing, self._memory.stored.outcome)

    def check_idle(self) -> None:
        if self._memory.stored.installing:
            raise SetupError("An upgrade is being installed. Leave the power on, and wait for it to finish.")

    def receive(self, source: BufferedIOBase, size: int) -> str:
        """Keeps a copy that the sender cannot change after it is checked. Returns its code."""
        self.discard()
        if size > LARGEST_PACKAGE:
            raise SetupError(_NOT_OURS)
        if shutil.disk_usage(self._path.parent).free < size * _ROOM_PER_BYTE:
            raise SetupError("The box's card is too full for an upgrade. Back up and delete some old nights.")
        try:
            with self._path.open("wb") as file:
                while size and (chunk := source.read(min(size, 1 << 20))):
                    size -= file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
            if size:
                raise SetupError("The file did not arrive whole. Send it again.")
            self._waiting = self._checked_version()
        finally:
            if not self._waiting:
                self._path.unlink(missing_ok=True)
        self._code = f"{secrets.randbelow(10_000):04}"
        self._memory.change(outcome="")
        return self._code

    def discard(self) -> None:
        self.check_idle()
        self._waiting = self._code = ""
        self._path.unlink(missing_ok=True)

    def install(self, code: str) -> None:
        if not self._waiting:
            raise SetupError("No upgrade is waiting. Send the file from the phone again.")
        if code != self._code:
            raise SetupError("That is not the code on the phone that sent the file. Nothing was installed.")
        self._memory.change(installing=self._waiting)
        self._waiting = self._code = ""
        self._run("systemctl", "start", "--no-block", _UNIT)

    def tick(self) -> None:
        """Learns how an upgrade ended, which may be after this service or the whole box has restarted."""
        if not (wanted := self._memory.stored.installing):
            return
        unit = set(self._run("systemctl", "show", "--property=ActiveState,Job", _UNIT).split())
        if "Job=" not in unit or "ActiveState=activating" in unit:
            return
        if (installed := self._installed()) == wanted:
            outcome = f"Version {wanted} is installed."
        elif installed:
            outcome = (
                f"Version {wanted} was not installed, and the box still has {installed}. "
                "It may need other packages: put the box on the internet, and send the file again."
            )
        else:
            outcome = f"The upgrade to {wanted} stopped part-way. Send the file again. Your nights are kept."
        self._path.unlink(missing_ok=True)
        self._memory.change(installing="", outcome=outcome)

    def _installed(self) -> str:
        """Empty unless it is installed whole."""
        with suppress(SetupError):
            said = self._run(
                "dpkg-query", "--show", "--showformat=${db:Status-Status} ${Version}", "tablectl"
            )
            return said.removeprefix("installed ") if said.startswith("installed ") else ""
        return ""

    def _checked_version(self) -> str:
        try:
            shown = "--showformat=${Package} ${Architecture} ${Version}"
            name, architecture, version = self._run("dpkg-deb", "--show", shown, str(self._path)).split()
        except (SetupError, ValueError):
            raise SetupError(_NOT_OURS) from None
        if name != "tablectl":
            raise SetupError(_NOT_OURS)
        if architecture != (own := self._run("dpkg", "--print-architecture").strip()):
            raise SetupError(f"That package is for {architecture}. This box needs the one for {own}.")
        try:
            self._run("dpkg-deb", "--contents", str(self._path))
        except SetupError:
            raise SetupError("That package is damaged or cut short. Download it again.") from None
        if installed := self._installed():
            try:
                self._run("dpkg", "--compare-versions", "--", version, "gt", installed)
            except SetupError:
                # An older version might not open the nights that this one has saved.
                raise SetupError(
                    f"That is version {version}, and the box has {installed}. Send a newer one."
                ) from None
        return version
