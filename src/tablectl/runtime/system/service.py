"""Answers the table's requests. It trusts nothing in them: each argument is checked here."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from io import BufferedIOBase
from pathlib import Path

import msgspec

from tablectl.model.refusal import SetupError
from tablectl.runtime.system import messages, places
from tablectl.runtime.system.memory import Memory
from tablectl.runtime.system.messages import AnyOperation, Drive, Reply, Status
from tablectl.runtime.system.network_manager import NetworkManager
from tablectl.runtime.system.programs import Programs
from tablectl.runtime.system.sticks import Sticks
from tablectl.runtime.system.upgrades import Upgrades
from tablectl.runtime.system.wifi import Wifi

_TIME_SERVICE = "systemd-timesyncd.service"
_LONGEST_LINE = 4096
_PATIENCE_SECONDS = 20
# From 2025 until 2100.
_SANE_TIMES = range(1_735_689_600, 4_102_444_800)


class Service:
    def __init__(self, run: Programs, root: Path, clock: Callable[[], float]) -> None:
        self._run, self._root = run, root
        folder = root / "var/lib/tablectl-system"
        self._memory = Memory(folder)
        self._wifi = Wifi(NetworkManager(run, root), self._memory, clock)
        self._sticks = Sticks(run, root)
        self._upgrades = Upgrades(run, self._memory, folder)
        self._drives: tuple[Drive, ...] = ()
        self._zone = self._radio_country = ""
        # The Wi-Fi is outside it, since joining a network can take a minute.
        self._lock = threading.Lock()

    def tick(self) -> None:
        """Call it every few seconds, from another thread than `answer`."""
        for chore in (self._tell_radio, self._learn_zone, self._find_drives, self._upgrades.tick):
            with self._lock, suppress(SetupError):
                chore()
        self._wifi.tick()

    def answer(self, connection: socket.socket) -> None:
        connection.settimeout(_PATIENCE_SECONDS)
        with suppress(OSError), connection, connection.makefile("rb") as source:
            connection.sendall(msgspec.json.encode(self._reply(source)) + b"\n")

    def _reply(self, source: BufferedIOBase) -> Reply:
        try:
            operation = msgspec.json.decode(source.readline(_LONGEST_LINE), type=AnyOperation)
        except (msgspec.MsgspecError, ValueError, RecursionError):
            return Reply(error="The box did not understand that. Check what you typed.")
        try:
            with self._lock:
                code = self._do(operation, source)
        except SetupError as error:
            return Reply(error=str(error))
        except OSError as error:
            return Reply(error=f"The box could not do that: {error.strerror or error}.")
        country = self._memory.stored.country
        status = Status(self._wifi.status(), self._upgrades.status(), country, self._zone, self._drives)
        return Reply(status, code=code)

    def _do(self, operation: AnyOperation, source: BufferedIOBase) -> str:
        match operation:
            case messages.Scan() | messages.Join() | messages.Forget() | messages.UseHotspot():
                self._wifi.ask(operation)
            case messages.SetPlace():
                self._set_place(operation.country, operation.zone)
            case messages.SetClock():
                self._set_clock(operation.epoch)
            case messages.StartCopy():
                self._sticks.start(operation.device)
                self._find_drives()
            case messages.StopCopy():
                self._sticks.stop()
                self._find_drives()
            case messages.Upload():
                return self._upgrades.receive(source, operation.size)
            case messages.Install():
                self._upgrades.install(operation.code)
            case messages.Discard():
                self._upgrades.discard()
            case messages.Power():
                self._upgrades.check_idle()
                self._run("systemctl", "--no-block", "poweroff" if operation.do == "off" else "reboot")
        return ""

    def _set_place(self, country: str, zone: str) -> None:
        if country not in places.countries() or zone not in places.zones():
            raise SetupError("Choose a country and a time zone from the lists.")
        self._run("timedatectl", "set-timezone", zone)
        self._zone = zone
        self._memory.change(country=country)

    def _set_clock(self, epoch: int) -> None:
        if epoch not in _SANE_TIMES:
            raise SetupError("That date cannot be right. Check the year.")
        # The internet's time is better than a phone's, and would soon replace it.
        if not (self._root / "run/systemd/timesync/synchronized").exists():
            # timedatectl refuses while that runs, and its own set-ntp returns before it has stopped.
            with suppress(SetupError):
                self._run("systemctl", "stop", _TIME_SERVICE)
            try:
                self._run("timedatectl", "set-time", f"{datetime.fromtimestamp(epoch, UTC):%F %T} UTC")
                # As it starts, it moves the clock on to this file's time, which would undo a step back.
                with suppress(FileNotFoundError):
                    os.utime(self._root / "var/lib/systemd/timesync/clock")
            finally:
                with suppress(SetupError):
                    self._run("systemctl", "start", _TIME_SERVICE)
        (self._root / messages.TIME_IS_SET).touch()

    def _tell_radio(self) -> None:
        """The kernel forgets the country at each start."""
        if (country := self._memory.stored.country) != self._radio_country:
            self._run("iw", "reg", "set", country)
            self._radio_country = country

    def _learn_zone(self) -> None:
        self._zone = self._zone or self._run("timedatectl", "show", "--property=Timezone", "--value").strip()

    def _find_drives(self) -> None:
        self._drives = self._sticks.drives()
