"""A serial port that never waits, and whose every failure is a `SetupError` with its fix."""

import contextlib
import errno
import os
import termios

import serial

from tablectl.model.refusal import SetupError

# pyserial lets termios.error through, and that is no OSError.
_FAULTS = (OSError, termios.error)
# A device that never stops sending must not keep its driver from returning.
_MOST_BYTES = 4096


class SerialPort:
    def __init__(self, path: str, baud: int, *, dtr_rts: bool = True) -> None:
        self._path = path
        try:
            self._serial = serial.Serial(None, baud, timeout=0, exclusive=True)
            # Set before opening, since some boards wire these lines to their reset.
            self._serial.dtr = self._serial.rts = dtr_rts
            self._serial.port = path
            self._serial.open()
        except (*_FAULTS, ValueError) as error:
            raise SetupError(_why_not(path, baud, getattr(error, "errno", None))) from error

    def fileno(self) -> int:
        return self._serial.fileno()

    def read(self) -> bytes:
        """What has arrived, which may be nothing."""
        data = b""
        try:
            while len(data) < _MOST_BYTES and (more := self._serial.read(_MOST_BYTES)):
                data += more
        except _FAULTS as error:
            # Bytes that came before the plug was pulled still count; the next read fails again.
            if not data:
                raise SetupError(_unplugged(self._path)) from error
        return data

    def write(self, data: bytes) -> None:
        """Never blocks. Bytes that do not fit are dropped, and the driver then gets no reply."""
        try:
            # pyserial's own write would spin for as long as the line stayed full.
            with contextlib.suppress(BlockingIOError):
                os.write(self.fileno(), data)
        except _FAULTS as error:
            raise SetupError(_unplugged(self._path)) from error

    def close(self) -> None:
        with contextlib.suppress(*_FAULTS):
            self._serial.close()


def _unplugged(path: str) -> str:
    return f"Nothing is connected at {path}. Plug it in, or correct the port in the table settings."


def _why_not(path: str, baud: int, code: int | None) -> str:
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO):
        return _unplugged(path)
    if code in (errno.EACCES, errno.EPERM):
        return f"This user may not open {path}. Add the user to the dialout group, and log in again."
    if code in (errno.EBUSY, errno.EAGAIN):
        return f"Another program is using {path}. Close that program."
    return f"{path} does not work as a serial port at {baud} baud. Correct it in the table settings."
