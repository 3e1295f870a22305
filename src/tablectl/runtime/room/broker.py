"""The floor's own Mosquitto: a child process that never outlives the floor, and whose refusals are logged."""

import logging
import os
import re
import shutil
import signal
import socket
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from tablectl.files import mosquitto_files, private_file
from tablectl.model.refusal import SetupError

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 10.0
# A box that has been revoked keeps trying to connect all night.
REPEAT_AFTER_SECONDS = 60.0
# The shell becomes Mosquitto. Its helper waits on a pipe, which closes if the floor is killed.
_TETHER = 'exec 3<&0; { read -r _ <&3 || kill $$; } >/dev/null 2>&1 & exec "$@" 3<&- </dev/null'
_ROUTINE = (b"Sending ", b"Received ", b"\t", b"No will")
_CAME = re.compile(r"New connection from (\S+):\d+ ")
_KNOWN = re.compile(r"New client connected from \S+ as (.+) \(p\d, .* u'(.*)'\)")
_REFUSALS = (
    (re.compile(r"Client (.+) disconnected, not authorised"), "a wrong name or password from {who}"),
    (re.compile(r"Denied PUBLISH from (.+?) \(d\d.*? '(.*)', "), "{who} the topic {what}"),
    (re.compile(r"Client (.+) disconnected due to oversize packet"), "an oversized message from {who}"),
    (re.compile(r"Client (.+) disconnected due to (?:malformed|protocol)"), "a malformed packet from {who}"),
    (re.compile(r"(OpenSSL) Error(?!.*unexpected eof)"), "a connection from {who} that failed at TLS"),
)  # fmt: skip


def program() -> str | None:
    """Debian and Homebrew put it where a user's PATH does not look."""
    folders = (os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin")
    return shutil.which("mosquitto", path=os.pathsep.join(folders))


def need_program() -> str:
    if (found := program()) is None:
        raise SetupError(
            "A room needs Mosquitto, which is not installed here. Run: sudo apt install mosquitto"
        )
    return found


def free_port(address: str, port: int) -> int:
    """`port`, or for 0 any. Raises `SetupError` if it is not free."""
    try:
        with socket.create_server((address, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise SetupError(
            f"The broker cannot listen on {address}, port {port}: {cause}. "
            "Stop whatever uses that port, or change --broker-port or --listen."
        ) from None


class Broker:
    def __init__(self, folder: Path, configuration: str) -> None:
        """Returns once it is listening. `folder` holds its other files already. Raises `SetupError`."""
        mosquitto = need_program()
        private_file.write(folder / mosquitto_files.CONFIGURATION, configuration.encode())
        try:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, "sh", mosquitto, "-c", mosquitto_files.CONFIGURATION],
                cwd=folder,
                # It must not speak to systemd in the floor's name.
                env={},
                bufsize=1 << 16,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # Ctrl+C is for the floor, which stops the broker in its turn.
                start_new_session=True,
            )
        except OSError as error:
            raise SetupError(f"Mosquitto cannot be started: {error.strerror}.") from None
        self.pid = self._process.pid
        self._settled, self._reloading, self._ran = threading.Event(), threading.Event(), False
        self._errors: list[str] = []
        self._last_address = "an unknown address"
        self._users: dict[str, str] = {}
        self._said: dict[str, float] = {}
        self._reader = threading.Thread(target=self._read, name="broker", daemon=True)
        self._reader.start()
        self._settled.wait(PATIENCE_SECONDS)
        if not self._ran:
            self.stop()
            raise SetupError(f"Mosquitto would not start. {' '.join(self._errors[:2])} Its files: {folder}")

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def reload(self) -> None:
        """It reads the accounts again, and cuts off any client whose password no longer stands."""
        self._reloading.clear()
        self._process.send_signal(signal.SIGHUP)
        self._reloading.wait(1.0)

    def stop(self) -> None:
        process = self._process
        assert process.stdin and process.stderr
        with suppress(OSError), process.stdin:
            process.stdin.write(b"\n")
        process.terminate()
        try:
            process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        self._reader.join()
        process.stderr.close()

    def _read(self) -> None:
        assert self._process.stderr
        for line in self._process.stderr:
            if not line.startswith(_ROUTINE):
                self._take(line.decode(errors="replace").strip()[:400])
        self._settled.set()

    def _take(self, line: str) -> None:
        if not self._ran:
            self._errors += [line] * ("Error" in line)
            if line.endswith(" running"):
                self._ran = True
                self._settled.set()
        elif line.startswith("Reloading config"):
            self._reloading.set()
        elif found := _CAME.match(line):
            self._last_address = found[1]
        elif found := _KNOWN.match(line):
            self._users[found[1]] = found[2]
            if len(self._users) > 4096:
                del self._users[next(iter(self._users))]
        elif line.startswith("Error"):
            self._say(f"The broker says: {line}")
        for pattern, words in _REFUSALS:
            if found := pattern.match(line):
                who = self._users.get(found[1], self._last_address)
                self._say(f"The broker refused {words.format(who=who, what=ascii(found.groups()[-1]))}.")

    def _say(self, message: str) -> None:
        now = time.monotonic()
        self._said = {each: at for each, at in self._said.items() if now - at < REPEAT_AFTER_SECONDS}
        if message not in self._said and len(self._said) < 200:
            self._said[message] = now
            log.warning("%s", message)
