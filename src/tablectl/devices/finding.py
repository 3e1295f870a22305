"""Finding what is plugged into USB, and asking a serial device what it is."""

import os
import select
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from tablectl.devices.panel import codec as panel
from tablectl.devices.pepper import codec as pepper
from tablectl.devices.pn532 import commands, frames
from tablectl.devices.serial_port import SerialPort
from tablectl.files.table_settings import PanelSettings, TableSettings

Kind = Literal["pico", "pn532", "pepper", "acr122u", "wedge", "line"]

ASK_SECONDS = 0.25
_BAUD = 115_200
_ACR122U = {("072f", "2200"), ("072f", "2214"), ("072f", "90cc")}
_PEPPER_PING = b"\x01"


class Plugged(NamedTuple):
    port: str
    # None for a serial device that has not said.
    kind: Kind | None = None


def plugged_in(root: Path) -> list[Plugged]:
    """`root` holds /dev and /sys. A serial port is named by its socket: cheap adapters all look alike."""
    pico, wedge = root / "dev/tablectl/panel", root / "dev/tablectl/wedge"
    ports: dict[str, Plugged] = {}
    for link in sorted(root.glob("dev/serial/by-path/*usb*")):
        if link.exists():
            ports.setdefault(os.path.realpath(link), Plugged(str(link)))
    # udev knows these two by their USB numbers, in any socket.
    if pico.exists():
        ports[os.path.realpath(pico)] = Plugged(str(pico), "pico")
    found = [*ports.values(), *[Plugged(str(wedge), "wedge")] * wedge.exists()]
    for folder in sorted(root.glob("sys/bus/usb/devices/*")):
        with suppress(OSError):
            if tuple((folder / name).read_text().strip() for name in ("idVendor", "idProduct")) in _ACR122U:
                found.append(Plugged(folder.name, "acr122u"))
    return found


def unused(plugged: Iterable[Plugged], settings: TableSettings) -> list[Plugged]:
    """Those that the settings do not name, by any of their names."""
    ports = [reader.port for reader in settings.readers] + ([settings.panel.port] if settings.panel else [])
    used = set(map(os.path.realpath, ports))
    free = [each for each in plugged if os.path.realpath(each.port) not in used]
    return [each for each in free if not (each.kind == "acr122u" and "any" in ports)]


def identify(port: str) -> Kind | None:
    """It waits, for a few seconds at most. Raises `SetupError` if another program has locked the port."""
    show = b"\n" + panel.show_line("find", 1, PanelSettings(kind="pico", port=port), {}, 0, None)
    # The panel goes first, since the others' bytes could interrupt a Pico's program.
    if _answers(port, show, lambda data: bool(panel.PanelCodec().feed(data))):
        return "pico"
    if _answers(port, frames.WAKE_UP + frames.encode(commands.SAM_NORMAL), _is_pn532):
        return "pn532"
    # Opening its port may have restarted it, and it is then deaf for a second.
    return "pepper" if _answers(port, pepper.frame(_PEPPER_PING), _is_pepper, 6, dtr_rts=False) else None


def _is_pn532(data: bytes) -> bool:
    heard = frames.FrameCodec().feed(data)
    return any(isinstance(frame, bytes) and commands.answers(commands.SAM_NORMAL, frame) for frame in heard)


def _is_pepper(data: bytes) -> bool:
    return bytes([pepper.Reply.DONE]) + _PEPPER_PING in pepper.PepperCodec().feed(data)


def _answers(
    path: str, question: bytes, is_answer: Callable[[bytes], bool], tries: int = 2, *, dtr_rts: bool = True
) -> bool:
    heard = b""
    with closing(SerialPort(path, _BAUD, dtr_rts=dtr_rts)) as port:
        for _ in range(tries):
            port.write(question)
            until = time.monotonic() + ASK_SECONDS
            while (left := until - time.monotonic()) > 0 and select.select([port], [], [], left)[0]:
                if is_answer(heard := heard[-4096:] + port.read()):
                    return True
    return False
