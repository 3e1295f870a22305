"""What tablectl-system.service runs. systemd makes the socket, and decides who may use it."""

import os
import socket
import sys
import threading
import time
from pathlib import Path

from tablectl.runtime.system.programs import SYSTEM_PATH, Programs
from tablectl.runtime.system.service import Service

_FIRST_SOCKET = 3
_TICK_SECONDS = 4


def _listen(service: Service, listener: socket.socket) -> None:
    while True:
        service.answer(listener.accept()[0])


def main() -> None:
    if os.environ.get("LISTEN_PID") != str(os.getpid()):
        sys.exit("Only systemd starts this, through tablectl-system.socket.")
    service = Service(Programs(SYSTEM_PATH), Path("/"), time.monotonic)
    listener = socket.socket(fileno=_FIRST_SOCKET)
    answering = threading.Thread(target=_listen, args=(service, listener), daemon=True)
    answering.start()
    # If either half fails the process ends, and systemd starts it again.
    while answering.is_alive():
        service.tick()
        answering.join(_TICK_SECONDS)


if __name__ == "__main__":
    main()
