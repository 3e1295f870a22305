"""A connection to the broker that always reconnects. Only a room imports this, and with it paho."""

import logging
import secrets
import socket
import ssl
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from tablectl.files.room_files import Reach

log = logging.getLogger(__name__)

KEEPALIVE_SECONDS = 5
RETRY_SECONDS = 0.25
# A refusal is seldom mended within a moment, and each one is a line in the broker's log.
REFUSED_RETRY_SECONDS = 2.0
# Past this the oldest are dropped, which is safe: each message makes up for all before it.
MOST_WAITING = 1024
# OpenSSL's flag, which `ssl` does not name. A Pi that has been off does not know the date.
_NO_CHECK_TIME = 0x200000


class Connection:
    """Its thread only fills the inbox and calls `wake`. Nothing here makes the caller wait."""

    def __init__(
        self, reach: Reach, user: str, password: str, topics: Sequence[str], wake: Callable[[], None]
    ) -> None:
        self._reach, self._user, self._password, self._topics = reach, user, password, topics
        self._wake = wake
        self._inbox: deque[tuple[str, bytes]] = deque(maxlen=MOST_WAITING)
        self._woken = False
        # By topic: who to tell of a message, and the latest. These never reach the inbox.
        self._watchers: dict[str, Callable[[], None]] = {}
        self._latest: dict[str, bytes] = {}
        self._connected: Client | None = None
        self._closing = threading.Event()
        # Why the last try to connect failed, if waiting will not mend it.
        self.refusal = ""
        threading.Thread(target=self._run, name="connection", daemon=True).start()

    @property
    def is_connected(self) -> bool:
        return self._connected is not None

    def send(self, topic: str, payload: bytes, retain: bool) -> None:
        """Publishes a message, or drops it while there is no connection."""
        if client := self._connected:
            with suppress(OSError):
                client.publish(topic, payload, retain=retain)

    def watch(self, topic: str, changed: Callable[[], None]) -> bytes:
        """The latest on a retained topic, or nothing yet. The first call subscribes to it."""
        is_new, self._watchers = topic not in self._watchers, self._watchers | {topic: changed}
        if is_new and (client := self._connected):
            with suppress(OSError):
                client.subscribe(topic)
        return self._latest.get(topic, b"")

    def heard(self) -> Iterator[tuple[str, bytes]]:
        """Only those that are waiting now, so that a flood cannot keep the caller."""
        self._woken = False
        for _ in range(len(self._inbox)):
            yield self._inbox.popleft()

    def close(self) -> None:
        self._closing.set()
        if client := self._connected:
            with suppress(OSError):
                client.disconnect()

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self._converse()
            except ssl.SSLCertVerificationError:
                self._refused("The broker's certificate is not the one that was expected.")
            except OSError:
                pass
            except Exception:
                # Whatever paho makes of a port where something else answers.
                self._refused(f"What answers on port {self._reach.port} is not a working broker.")
            self._connected = None
            self._closing.wait(REFUSED_RETRY_SECONDS if self.refusal else RETRY_SECONDS)

    def _converse(self) -> None:
        """A new client each time, so that nothing is left over from the last connection."""
        # Whoever connects under a client's id throws it off, so it must not be guessable.
        name = f"{self._user}-{secrets.token_hex(6)}"
        client = Client(CallbackAPIVersion.VERSION2, name, protocol=MQTTv5, reconnect_on_failure=False)
        client.username_pw_set(self._user, self._password)
        client.on_connect, client.on_message = self._on_connect, self._on_message
        # With this set, `publish` leaves the writing to this thread.
        client.on_socket_register_write = lambda *_: None
        if self._reach.tls:
            client.tls_set_context(_context(self._reach))
        client.connect(self._reach.host, self._reach.port, KEEPALIVE_SECONDS, clean_start=True)
        if isinstance(connection := client.socket(), socket.socket):
            try:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                while client.loop(1.0) == MQTTErrorCode.MQTT_ERR_SUCCESS and not self._closing.is_set():
                    pass
            finally:
                connection.close()

    def _on_connect(self, client: Client, _: Any, flags: Any, reason: ReasonCode, properties: Any) -> None:
        if reason.is_failure:
            self._refused(f"The broker refused {self._user}: {str(reason).lower()}.")
            return
        client.subscribe([(topic, 0) for topic in self._topics])
        self._connected, self.refusal = client, ""
        # Only now, so that a topic that is first watched meanwhile is not missed.
        for topic in self._watchers:
            client.subscribe(topic)
        self._wake()

    def _on_message(self, client: Client, _: Any, message: MQTTMessage) -> None:
        if changed := self._watchers.get(message.topic):
            self._latest[message.topic] = bytes(message.payload)
            changed()
            return
        self._inbox.append((message.topic, bytes(message.payload)))
        if not self._woken:
            self._woken = True
            self._wake()

    def _refused(self, why: str) -> None:
        if why != self.refusal:
            log.warning("%s", why)
        self.refusal = why


def _context(reach: Reach) -> ssl.SSLContext:
    context = ssl.create_default_context(cadata=reach.certificate or None)
    if reach.tls == "pinned":
        context.check_hostname = False
        context.verify_flags = ssl.VerifyFlags(ssl.VERIFY_X509_PARTIAL_CHAIN | _NO_CHECK_TIME)
    return context
