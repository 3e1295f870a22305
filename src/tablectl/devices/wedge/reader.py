"""A reader that types its tags. It is grabbed, so that its digits reach no console or keypad."""

import errno
import fcntl
import os
import stat
from pathlib import Path

from tablectl.devices.driver import Wiring
from tablectl.devices.line_reader import TextReader
from tablectl.devices.wedge.codec import EVENT, WedgeCodec
from tablectl.files.table_settings import WedgeSettings
from tablectl.model.refusal import SetupError

EVIOCGRAB = 0x40044590
_PTY_MAJORS = range(136, 144)
_MOST_EVENTS = 512


class WedgeReader(TextReader):
    def __init__(self, settings: WedgeSettings, wiring: Wiring) -> None:
        super().__init__(settings, wiring, _InputDevice(settings.port), "cable")


class _InputDevice:
    def __init__(self, path: str) -> None:
        self._path = path
        self._codec = WedgeCodec()
        try:
            # Holding a pipe's other end too keeps it from ending between one writer and the next.
            access = os.O_RDWR if stat.S_ISFIFO(Path(path).stat().st_mode) else os.O_RDONLY
            self._file = os.open(path, access | os.O_NONBLOCK | os.O_NOCTTY)
        except PermissionError as error:
            raise SetupError(
                f"This user may not open {path}. Add the user to the input group, and log in again."
            ) from error
        except OSError as error:
            raise self._unplugged() from error
        try:
            fcntl.ioctl(self._file, EVIOCGRAB, 1)
        except OSError as error:
            if error.errno == errno.EBUSY or not _is_simulated(self._file):
                self.close()
                raise self._not_ours(error.errno) from error

    def fileno(self) -> int:
        return self._file

    def read(self) -> bytes:
        try:
            data = os.read(self._file, EVENT.size * _MOST_EVENTS)
        except BlockingIOError:
            return b""
        except OSError as error:
            raise self._unplugged() from error
        if not data:
            raise self._unplugged()
        return self._codec.feed(data)

    def close(self) -> None:
        os.close(self._file)

    def _unplugged(self) -> SetupError:
        return SetupError(
            f"No reader is connected at {self._path}. Plug it in, or correct the port in the table settings."
        )

    def _not_ours(self, code: int | None) -> SetupError:
        if code == errno.ENODEV:
            return self._unplugged()
        if code == errno.EBUSY:
            return SetupError(f"Another program has taken {self._path}. Close that program.")
        return SetupError(
            f"{self._path} cannot be taken as an input device, so a scan would be typed as keys. "
            "Set the port to the reader's own name under /dev/input/by-id, ending in event-kbd."
        )


def _is_simulated(file: int) -> bool:
    """A pty or a pipe cannot be grabbed, and need not be: neither types on any keyboard."""
    status = os.fstat(file)
    return stat.S_ISFIFO(status.st_mode) or os.major(status.st_rdev) in _PTY_MAJORS
