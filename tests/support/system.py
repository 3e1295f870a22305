"""The real root service on a socket of its own, with stand-in programs and a folder for its root."""

import marshal
import random
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tablectl.devices.inputs import KeyPress
from tablectl.files.script import parse_line
from tablectl.files.table_settings import TableSettings
from tablectl.model.keys import Key
from tablectl.runtime.box import TableBox
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.session import Session
from tablectl.runtime.system.link import SystemLink
from tablectl.runtime.system.messages import Look
from tablectl.runtime.system.programs import Programs
from tablectl.runtime.system.service import Service
from tablectl.web.web_server import LOOPBACK, WebServer
from tests.support import system_programs
from tests.support.live import TIMEOUT

UNITS = Path(__file__).parents[2] / "systemd"
PASSWORD = " two \\s words;"
PIN = "482916"


def disk(path, fstype=None, label=None, mountpoint=None, tran=None, **more):
    row = {"path": path, "tran": tran, "size": "14.9G", "model": "Cruzer" if tran else None}
    return row | {"fstype": fstype, "label": label, "mountpoint": mountpoint} | more


class Machine:
    def __init__(self, root, stack):
        self.root, self.now, self._state = root, 0.0, root / "machine.state"
        for folder in ("bin", "run", "etc/tablectl"):
            (root / folder).mkdir(parents=True)
        for name in system_programs.NAMES:
            (root / "bin" / name).write_text(
                f"#!{sys.executable} -IS\nimport sys\nsys.path.append({str(Path(__file__).parent)!r})\n"
                f"import system_programs\nsystem_programs.main({str(self._state)!r}, {name!r})\n"
            )
            (root / "bin" / name).chmod(0o755)
        # The only real programs within its reach. The service only reads and compares with them.
        for name in ("dpkg", "dpkg-deb", "tar", "rm"):
            if found := shutil.which(name):
                (root / "bin" / name).symlink_to(found)
        air = {
            "The Crown: bar": [80, "WPA2", PASSWORD],
            "Guest": [40, "", ""],
            "Staff": [30, "WPA2 802.1X", ""],
        }
        state = {"calls": [], "profiles": {}, "active": "", "air": air, "cable": False, "radio": True}
        state |= {"guests": False, "set-timezone": "Etc/UTC", "timesyncd": "start", "disks": []}
        self._state.write_bytes(marshal.dumps(state | {"package": "installed 0.1.0", "upgrading": False}))
        self.restart_service()
        # A socket's path must be short.
        self.socket = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "s"
        listener = stack.enter_context(socket.create_server(str(self.socket), family=socket.AF_UNIX))
        stack.callback(listener.shutdown, socket.SHUT_RDWR)
        threading.Thread(target=self._listen, args=(listener,), daemon=True).start()
        self.link = SystemLink(self.socket)

    def _listen(self, listener):
        with suppress(OSError):
            while True:
                connection = listener.accept()[0]
                self.service.answer(connection)

    def __getitem__(self, name):
        return marshal.loads(self._state.read_bytes())[name]

    def set(self, **values):
        self._state.write_bytes(marshal.dumps(marshal.loads(self._state.read_bytes()) | values))

    def restart_service(self):
        self.service = Service(Programs(str(self.root / "bin")), self.root, lambda: self.now)

    def wait(self, seconds=0):
        self.now += seconds
        self.service.tick()
        return self.link.ask(Look()).status

    def do(self, operation):
        self.link.ask(operation)
        return self.wait(3)

    def package(self, version="0.2.0", name="tablectl", architecture=None):
        if not shutil.which("dpkg-deb"):
            pytest.skip("needs dpkg")
        architecture = architecture or subprocess.getoutput("dpkg --print-architecture")
        control = self.root / "package/DEBIAN/control"
        control.parent.mkdir(mode=0o755, parents=True, exist_ok=True)
        control.write_text(f"Package: {name}\nVersion: {version}\nArchitecture: {architecture}\n")
        (self.root / "package/contents").write_bytes(random.Random(0).randbytes(100_000))
        built = self.root / "built.deb"
        subprocess.run(
            ["dpkg-deb", "-Znone", "-b", control.parents[1], built], check=True, capture_output=True
        )
        return built.read_bytes()

    def run_upgrade_unit(self):
        """The unit's own command line, given to the stand-in."""
        line = (UNITS / "tablectl-upgrade.service").read_text().partition("\nExecStart=")[2].splitlines()[0]
        program, *options, file = shlex.split(line)
        subprocess.run([self.root / "bin" / Path(program).name, *options, f"{self.root}{file}"], check=True)
        self.set(upgrading=False)


@contextmanager
def machine_in(root):
    with ExitStack() as stack:
        yield Machine(root, stack)


class Box:
    """A table and its web pages on that machine, as its unit starts them, but on loopback."""

    def __init__(self, machine, data, stack, settings=None):
        self.machine, self._stack, self._lock = machine, stack, threading.Lock()
        self.session = stack.enter_context(Session(data))
        self.server = stack.enter_context(closing(WebServer(data, 0, LOOPBACK, system_socket=machine.socket)))
        settings = settings or TableSettings()
        self.table = TableBox(
            self.session, settings, time.monotonic, random.Random(1), web_control=self.server
        )
        self.gateway = StateGateway(self.table.runner, self._serve, setup=self.table.setup)
        self.server.start(self.gateway)
        assert self.server.settled.wait(TIMEOUT)
        self.url = self.server.url().rstrip("/")

    def _serve(self, job):
        with self._lock:
            self.gateway.serve(job)

    @property
    def scene(self):
        return self.keys("")

    def keys(self, words):
        self.server.system.ask(Look())
        with self._lock:
            for word in words.split():
                self.table.take(KeyPress(key=Key(word), at=0))
            self.gateway.publish()
            return self.table.take(None).scene

    def wait(self, seconds=0):
        self.machine.wait(seconds)
        return self.scene

    def play(self, house, *lines):
        self.gateway.ask(lambda runner: runner.open_house(house)).result()
        for line in lines:
            self.gateway.ask(lambda runner, line=line: runner.submit(parse_line(line))).result()

    def client(self):
        client = httpx.Client(
            base_url=self.url, headers={"X-Tablectl": "1"}, timeout=TIMEOUT, trust_env=False
        )
        return self._stack.enter_context(client)

    def claim(self):
        client, key = self.client(), self.scene.codes.codes[-1].data.partition("key=")[2]
        client.post("/claim", data={"key": key, "new_pin": PIN, "new_pin_again": PIN}).raise_for_status()
        return client


@contextmanager
def box_on(machine, data, settings=None):
    with ExitStack() as stack:
        yield Box(machine, data, stack, settings)
