"""This computer's address on the room's network, found without sending anything."""

import socket
import struct
import sys
from contextlib import suppress

_SIOCGIFADDR = 0x8915


def own_address() -> str:
    """The address as text, or empty if the computer is on no network."""
    return next((each for each in _addresses() if not each.startswith("127.")), "")


def _addresses() -> list[str]:
    found = []
    if sys.platform == "linux":
        import fcntl

        # Wi-Fi and then cable, before any virtual interface.
        names = sorted((name for _, name in socket.if_nameindex()), key=lambda n: (n[0] != "w", n[0] != "e"))
        for name in names:
            with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                reply = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                found.append(socket.inet_ntoa(reply[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
