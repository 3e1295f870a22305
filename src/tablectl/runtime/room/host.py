"""A floor's side of the network: its broker, its own connection to it, and the link on top of that.

Until the first box is added it does nothing, and a single box has no broker.
"""

import logging
import math
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tablectl.files import link_json, mosquitto_files, private_file
from tablectl.files.room_files import PIN_ANSWER, PIN_QUESTION, Reach, Welcome, table_of
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.faults import log_fault
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room import certificate, pin_check, tls
from tablectl.runtime.room.box_list import BoxList
from tablectl.runtime.room.broker import Broker, free_port, need_program
from tablectl.runtime.room.floor_link import FloorLink

if TYPE_CHECKING:
    from tablectl.runtime.room.connection import Connection

log = logging.getLogger(__name__)

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Not MQTT's usual 1883, which Debian's package takes for a broker of its own as soon as it is installed.
BROKER_PORT = 1884
FLOOR = "floor"
LOOK_ROUND_SECONDS = 0.25
RETRY_SECONDS = 2.0


class Given(NamedTuple):
    """A broker that someone else runs. With no password, the floor's is in the files that it writes."""

    reach: Reach
    user: str = FLOOR
    password: str = ""


class Host:
    """`hear`, `tick` and `due` are for the state thread. The rest may wait, and is for any other."""

    def __init__(
        self,
        data: Path,
        port: int = 0,
        listen: Callable[[], str] = lambda: LOOPBACK,
        given: Given | None = None,
    ) -> None:
        """Port 0 takes any that is free, and keeps to it. `listen` gives the address as of now."""
        self.box_list = BoxList(data)
        self._data, self._port, self._listen, self.given = data, port, listen, given
        self.broker: Broker | None = None
        # For a box that joins now.
        self.reach: Reach | None = None
        self.listeners: tls.Listeners | None = None
        self.check_pin: pin_check.Check = lambda pin, box: False
        # While this computer is a box in another floor's room.
        self.resting = False
        self._problem = ""
        self._connection: Connection | None = None
        self._link: FloorLink | None = None
        self._hashes: dict[str, str] = {}
        self._running: tuple[str, Reach, int] | None = None
        self._heard_at: dict[str, float] = {}
        self._wake: Callable[[], None] = lambda: None
        self._lock, self._closing = threading.RLock(), threading.Event()

    def start(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        threading.Thread(target=self._supervise, name="host", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            self._stop()

    @property
    def problem(self) -> str:
        """Why no box can be heard. Usually empty."""
        connection = self._connection
        if self._problem or not connection or not self.given or connection.is_connected:
            return self._problem
        host = self.given.reach.host
        return connection.refusal or f"The broker at {host} does not answer. Check that it is on."

    def seconds_silent(self, box: str) -> int | None:
        return int(time.monotonic() - self._heard_at[box]) if box in self._heard_at else None

    def table_feed(self, number: int, changed: Callable[[], None]) -> bytes:
        """What that table's box last published, if anything. From now on each change calls `changed`."""
        connection = self._connection
        return connection.watch(link_json.table_topic(number), changed) if connection else b""

    def invite(self, box: str) -> str:
        """A join code. Any box that had this name is cut off."""
        code = self.box_list.invite(box)
        self._heard_at.pop(box, None)
        self.refresh()
        return code

    def admit(self, code: str, hashed: str) -> Welcome:
        """Raises `Refusal`."""
        with self._lock:
            if self._problem or not self.reach:
                raise Refusal("no_room", "The floor is not ready for boxes. See the desk's Boxes page.")
            # To a box, a broker on the floor's loopback is at the floor's address.
            near = self.reach.host in (LOOPBACK, "localhost")
            welcome = Welcome(
                self.box_list.admit(code, hashed), replace(self.reach, host="") if near else self.reach
            )
            self.refresh()
            return welcome

    def revoke(self, name: str) -> None:
        self.box_list.revoke(name)
        if table := table_of(name):
            self._send(link_json.table_topic(table), b"", True)
        self.refresh()

    def refresh(self) -> None:
        """Brings the broker into line with the roster, and starts it if it has died."""
        with self._lock:
            problem = ""
            try:
                self.box_list.load()
                if self.box_list.accounts and not self.resting and not self._closing.is_set():
                    self._serve()
                else:
                    self._stop()
            except SetupError as error:
                problem = str(error)
            except Exception as error:
                log_fault("the broker", error)
                problem = "A fault in tablectl stopped the broker. Report it."
            if problem and problem != self._problem:
                log.warning("%s", problem)
            self._problem = problem

    @property
    def due(self) -> float:
        return self._link.due if self._link and not self.resting else math.inf

    def hear(self, runner: NightRunner) -> None:
        if (connection := self._connection) is None or self.resting:
            return
        self._link = self._link or FloorLink(runner, time.monotonic, self._send)
        accounts = self.box_list.stored.accounts
        for topic, payload in connection.heard():
            box, _, kind = topic.removeprefix(f"{link_json.ROOT}/").rpartition("/")
            # A late message from a revoked box must not take its table back.
            if (account := accounts.get(box)) and account.hash:
                self._heard_at[box] = time.monotonic()
                if kind == PIN_QUESTION:
                    answer = pin_check.answer(payload, box, self.check_pin)
                    self._send(link_json.topic(box, PIN_ANSWER), answer, False)
                else:
                    self._link.hear(topic, payload)

    def tick(self) -> None:
        if self._link and not self.resting:
            self._link.tick()

    def _send(self, topic: str, payload: bytes, retain: bool) -> None:
        if connection := self._connection:
            connection.send(topic, payload, retain)

    def _supervise(self) -> None:
        while not self._closing.is_set():
            self.refresh()
            self._closing.wait(RETRY_SECONDS if self._problem else LOOK_ROUND_SECONDS)

    def _serve(self) -> None:
        given, folder = self.given, certificate.broker_folder(self._data)
        user, password = (
            given.user if given else FLOOR,
            (given and given.password) or self.box_list.stored.password,
        )
        changed = self._write_accounts(folder, user, password)
        if self.broker and not self.broker.is_running:
            log.warning("The broker has died, and is being started again.")
            self._stop()
        if given:
            address, reach, plain_port = "", given.reach, 0
        else:
            address = self._listen()
            self.listeners = self._own_listeners(address)
            reach, plain_port = self.listeners.reach, self.listeners.plain_port
        if (address, reach, plain_port) == self._running:
            if changed and self.broker:
                self.broker.reload()
            return
        self._stop()
        self.reach = reach
        if not given:
            for port in filter(None, (reach.port, plain_port)):
                free_port(address, port)
            text = mosquitto_files.configuration(
                address, reach.port, tls=bool(reach.tls), as_root=os.geteuid() == 0, plain_port=plain_port
            )
            self.broker = Broker(folder, text)
        from tablectl.runtime.room.connection import Connection

        near = reach if given else replace(reach, host=LOOPBACK if address == EVERYWHERE else address)
        topics = [link_json.topic("+/+", "up"), link_json.topic("table/+", PIN_QUESTION)]
        self._connection = Connection(near, user, password, topics, self._wake)
        self._running = address, reach, plain_port

    def _own_listeners(self, address: str) -> tls.Listeners:
        need_program()
        if not self._port and not self.box_list.stored.port:
            self.box_list.keep_port(free_port(address, 0))
        return tls.listeners(
            self._data, address, self._port or self.box_list.stored.port, self.box_list.accounts
        )

    def _write_accounts(self, folder: Path, user: str, password: str) -> bool:
        """Writes the broker's accounts, and returns whether they had changed."""
        boxes = {name: each.hash for name, each in self.box_list.accounts.items() if each.hash}
        salt = os.urandom(mosquitto_files.SALT_BYTES)
        hashes = boxes | {user: self._hashes.get(user) or mosquitto_files.hashed(password, salt)}
        if hashes == self._hashes:
            return False
        private_file.write(folder / mosquitto_files.ACL, mosquitto_files.acl(user, boxes).encode())
        private_file.write(folder / mosquitto_files.PASSWORDS, mosquitto_files.passwords(hashes).encode())
        self._hashes = hashes
        return True

    def _stop(self) -> None:
        if self._connection:
            self._connection.close()
        if self.broker:
            self.broker.stop()
        self._connection = self.broker = self._running = self.reach = None
