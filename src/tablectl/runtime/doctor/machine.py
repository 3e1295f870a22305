"""The computer that the doctor looks at."""

import ctypes
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata, util
from pathlib import Path

from tablectl.devices.gpio import chip_label

# What adjtimex returns for a clock that nothing has set.
_TIME_ERROR = 5


def _installed(distribution: str) -> bool:
    return any(True for _ in metadata.distributions(name=distribution))


def _module_file(name: str) -> Path | None:
    # Not imported: lgpio would leave a FIFO in the working directory.
    spec = util.find_spec(name)
    return Path(spec.origin) if spec and spec.origin else None


def _synchronised() -> bool:
    # A request of all zeros only reads.
    return ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512)) not in (_TIME_ERROR, -1)


def _video() -> tuple[str | None, list[str]]:
    """The driver that has a screen, if any, and all the drivers that this SDL was built with."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    from tablectl.ui.screens.video import has_screen

    driver = pygame.display.get_driver() if has_screen() else None
    pygame.display.quit()
    sdl = ctypes.CDLL(pygame.display.__file__)
    sdl.SDL_GetVideoDriver.restype = ctypes.c_char_p
    return driver, [sdl.SDL_GetVideoDriver(n).decode().lower() for n in range(sdl.SDL_GetNumVideoDrivers())]


@dataclass(frozen=True)
class Machine:
    """This computer, unless the parts of another are given."""

    # Where /dev, /proc and /sys are.
    root: Path = Path("/")
    installed: Callable[[str], bool] = _installed
    module_file: Callable[[str], Path | None] = _module_file
    synchronised: Callable[[], bool] = _synchronised
    video: Callable[[], tuple[str | None, list[str]]] = _video
    may_use: Callable[[Path], bool] = lambda path: os.access(path, os.R_OK | os.W_OK)
    free_bytes: Callable[[Path], int] = lambda path: shutil.disk_usage(path).free
    chip_label: Callable[[Path], str] = chip_label
    fsync: Callable[[int], None] = os.fsync

    def read(self, path: str | Path) -> str:
        """Empty for a file that is absent or closed to this user."""
        try:
            return (self.root / path).read_text(errors="replace")
        except OSError:
            return ""

    def try_writing(self, folder: Path) -> None:
        """Writes and syncs a file that leaves no trace. Raises `OSError`."""
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
            self.fsync(probe.fileno())

    def glob(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern))

    def processes(self) -> dict[Path, list[str]]:
        """Each other process's folder, with its command line."""
        folders = [folder for folder in self.glob("proc/[0-9]*") if folder.name != str(os.getpid())]
        return {folder: self.read(folder / "cmdline").split("\0") for folder in folders}
