"""`tablectl run` coming back into a night, against a bare pygame program with the same libraries."""

import compileall
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import tablectl
from benchmarks.figures import Figure, folder_on_disk
from tablectl.runtime.session import Session
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat
from tablectl.ui.screens.display import DEFAULT_SIZE
from tablectl.ui.screens.video import has_screen

RUNS = 11
_TIMEOUT_SECONDS = 30
_LIBRARIES = """
import sys, tablectl.cli.main, tablectl.cli.run
specs = {name: getattr(module, "__spec__", None) for name, module in sys.modules.items()}
print(*(name for name, spec in specs.items() if spec and spec.name == name))
"""
_BARE = """
import {libraries}
pygame.display.init()
window = pygame.Window("bare", {size})
window.get_surface().fill("navy")
window.flip()
socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
"""


def measure() -> list[Figure]:
    # As installing does, for the libraries and for tablectl alike.
    compileall.compile_dir(Path(tablectl.__file__).parent, quiet=1)
    loaded = subprocess.run([sys.executable, "-c", _LIBRARIES], check=True, capture_output=True, text=True)
    libraries = [name for name in loaded.stdout.splitlines()[-1].split() if not name.startswith("tablectl")]
    bare = ["-c", _BARE.format(libraries=", ".join(libraries), size=DEFAULT_SIZE)]
    with folder_on_disk() as folder:
        with Session(folder / "data") as session, DealerSeat(session, "charity", 1) as seat:
            room = SimRoom(session, seat, 1)
            room.set_up(120)
            room.play(10)
        ours = ["-m", "tablectl", "run", "--data", str(folder / "data"), "--port", "0"]
        # The first pair only warms the caches.
        _, *runs = [(_until_ready(ours, folder), _until_ready(bare, folder)) for _ in range(1 + RUNS)]
    table, floor = map(median, zip(*runs, strict=True))
    return [
        Figure("bare pygame to its first frame", 1000 * floor, "ms"),
        Figure("tablectl run to its first frame", 1000 * table, "ms"),
        Figure("ratio", table / floor, "x", 1.5),
    ]


def _until_ready(arguments: list[str], folder: Path) -> float:
    """Each program says, as it would to systemd, that its first frame is up."""
    environment = os.environ | {"NOTIFY_SOCKET": str(path := folder / "notify")}
    if not has_screen():
        environment |= {"SDL_VIDEODRIVER": "offscreen", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        path.unlink(missing_ok=True)
        systemd.bind(str(path))
        systemd.settimeout(_TIMEOUT_SECONDS)
        began, quiet = time.perf_counter(), subprocess.DEVNULL
        with subprocess.Popen(
            [sys.executable, *arguments], env=environment, stdout=quiet, stderr=quiet
        ) as child:
            try:
                systemd.recv(64)
                return time.perf_counter() - began
            finally:
                child.terminate()
