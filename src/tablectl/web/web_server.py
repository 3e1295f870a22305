"""Serves the app on a thread of its own, and is the table's `WebControl`. It imports the app only there."""

import gc
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.faults import log_fault
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.room.host import EVERYWHERE, LOOPBACK
from tablectl.runtime.room.network import Network
from tablectl.runtime.system.link import SystemLink
from tablectl.runtime.system.memory import readable_secret
from tablectl.runtime.web_control import Pins
from tablectl.storage.journal import Journal
from tablectl.web.access import DIRECTOR, Access
from tablectl.web.addresses import own_address
from tablectl.web.guessing import KEYPAD

RETRY_SECONDS = 2.0


class WebServer:
    def __init__(
        self,
        data: Path,
        port: int,
        room_address: str = EVERYWHERE,
        say: Callable[[str], None] = lambda line: None,
        show_pins: Callable[[Pins], None] | None = None,
        system_socket: Path | None = None,
    ) -> None:
        """`room_address` is listened on while open to the room. Port 0 takes any that is free.

        With `show_pins`, a first start makes PINs. Without it, the director chooses one at the keypad.
        """
        self.access, self.system = Access(data), SystemLink(system_socket)
        self._gateway: StateGateway | None = None
        self._claim_key, self._had_nights = readable_secret(10), True
        self._data, self._port, self._room_address = data, port, room_address
        self._say, self._show_pins = say, show_pins
        self._url = self._problem = ""
        self._has_read_pins = False
        self._network: Network | None = None
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        # Set once it is serving, or knows why it cannot.
        self.settled = threading.Event()

    def start(self, gateway: StateGateway) -> None:
        self._gateway = gateway
        self.system.start()
        if gateway.network:
            gateway.network.host.check_pin = self.check_director_pin
        self._thread = threading.Thread(target=self._run, args=(gateway,), name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.system.close()
        self._stopping.set()
        if self._thread:
            self._thread.join()
            gc.unfreeze()

    def url(self) -> str:
        return self._url

    def problem(self) -> str:
        return self._problem

    def is_open(self) -> bool:
        return self.access.is_open

    def claim_key(self) -> str:
        gateway = self._gateway
        if not (self.system.is_box and gateway and gateway.has_table and self.lacks_director_pin()):
            return ""
        self._had_nights |= gateway.latest.night is not None
        return "" if self._had_nights or self._floor() else self._claim_key

    def address(self) -> str:
        """The address that the pages now listen on. The broker uses the same."""
        return self._room_address if self._is_reachable() else LOOPBACK

    def _is_reachable(self) -> bool:
        """A new box has nothing to show or lose, and must be reached to be claimed."""
        return bool(self.claim_key()) or self.is_open()

    def set_open(self, is_open: bool) -> None:
        with _as_refusal():
            self.access.set_open(is_open)

    def lacks_director_pin(self) -> bool:
        return self._has_read_pins and not self.access.has_pin(DIRECTOR)

    def check_director_pin(self, pin: str, keypad: str = KEYPAD) -> bool:
        if not self._has_read_pins:
            raise Refusal("no_pin", self._problem or "The box is still starting. Try again in a moment.")
        return self.access.check(DIRECTOR, pin, keypad, known=True) is not None

    def set_director_pin(self, pin: str) -> None:
        with _as_refusal():
            self.access.set_director_pin(pin)

    def _run(self, gateway: StateGateway) -> None:
        while not self._stopping.is_set():
            try:
                self._serve(gateway)
                continue
            except SetupError as error:
                self._report("", str(error))
            except Exception as error:
                log_fault("the web app", error)
                self._report("", "A fault in tablectl stopped the web pages. Report it.")
            self.settled.set()
            self._stopping.wait(RETRY_SECONDS)

    def _serve(self, gateway: StateGateway) -> None:
        """Serves until it is stopped, or opened or closed to the room."""
        from tablectl.web.app import make_app
        from tablectl.web.uvicorn_server import serve

        self.access.refresh()
        self._network = gateway.network
        if not self.access.has_pin(DIRECTOR) and not self._floor():
            if self._show_pins:
                self._show_pins(self.access.new_pins())
            else:
                self._say("The director has no PIN. Choose it at the keypad, or: tablectl access --set-pin")
        self._had_nights = bool(Journal.archives(self._data))
        self._has_read_pins = True
        was_reachable = self._is_reachable()
        address = self._room_address if was_reachable else LOOPBACK

        def each_second() -> None:
            self.access.refresh()
            # The Wi-Fi may come up, or change its address, long after the box has started.
            shown = own_address() if address == EVERYWHERE else address
            problem = "" if shown else "This computer is on no network, so no phone can reach it."
            self._report(f"http://{shown or LOOPBACK}:{self._port}/", problem)
            self.settled.set()

        def is_over() -> bool:
            return self._stopping.is_set() or self._is_reachable() != was_reachable

        with self._listen(address) as listener:
            app = make_app(gateway, self.access, self, self._data)
            # Keep the imported objects out of garbage collection, which would otherwise delay a key.
            gc.freeze()
            serve(app, listener, each_second, is_over)

    def _listen(self, address: str) -> socket.socket:
        try:
            listener = socket.create_server((address, self._port), backlog=512)
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0]
            raise SetupError(
                f"The web pages cannot be served on {address}, port {self._port}: {cause}. "
                "Stop whatever uses that port, or change --port or --listen."
            ) from None
        # Accepted connections inherit it. Without it, a reply's body waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port = listener.getsockname()[1]
        return listener

    def _report(self, url: str, problem: str) -> None:
        if (url, problem) != (self._url, self._problem):
            self._url, self._problem = url, problem
            url = self._floor() or url
            self._say(problem or f"The desk is at {url}desk, and the players' page at {url}")

    def _floor(self) -> str:
        return self._network.member.floor_url if self._network else ""


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise Refusal("not_saving", str(error)) from None
