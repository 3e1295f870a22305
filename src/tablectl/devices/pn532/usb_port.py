"""An ACR122U's pair of USB pipes. A failure that trying again cannot cure is a `SetupError` with its fix."""

import contextlib
import errno
from collections.abc import Iterator
from typing import Any

import usb.core
import usb.util

from tablectl.model.refusal import SetupError

ANY_PORT = "any"
VENDOR = 0x072F
PRODUCTS = (0x2200, 0x2214, 0x90CC)
_INTERFACE = 0
# pyusb has no read that returns at once: to it, 0 means for ever.
_READ_MILLISECONDS = 1
_WRITE_MILLISECONDS = 50
# Whole packets, and more than the longest message.
_READ_BYTES = 320


class UsbPort:
    def __init__(self, port: str, backend: object) -> None:
        self._port = port
        self._device: Any = None
        try:
            self._device = self._find(backend)
            self._claim()
        except usb.core.NoBackendError as error:
            raise SetupError("The USB library is missing. Install the package libusb-1.0-0.") from error
        except usb.core.USBError as error:
            self.close()
            raise SetupError(self._why_not(error.errno)) from error

    def read(self) -> bytes | None:
        """What has arrived, which may be nothing. None means that it was damaged on the way."""
        with self._transfer():
            try:
                return bytes(self._in.read(_READ_BYTES, _READ_MILLISECONDS))
            except usb.core.USBTimeoutError:
                return b""
        return None

    def write(self, data: bytes) -> None:
        with self._transfer():
            self._out.write(data, _WRITE_MILLISECONDS)

    def close(self) -> None:
        # The kernel's driver stays detached, or it would take the reader at each restart.
        if self._device is not None:
            usb.util.dispose_resources(self._device)

    def _find(self, backend: object) -> Any:
        readers = {
            f"{device.bus}-{'.'.join(map(str, device.port_numbers or ()))}": device
            for device in usb.core.find(find_all=True, backend=backend, idVendor=VENDOR)
            if device.idProduct in PRODUCTS
        }
        places = " and ".join(f'"{place}"' for place in sorted(readers))
        if not readers:
            raise SetupError(self._unplugged())
        if self._port == ANY_PORT:
            if len(readers) > 1:
                raise SetupError(
                    f"There are ACR122U readers at {places}. Give one as the port in the table settings."
                )
            return readers.popitem()[1]
        if self._port not in readers:
            raise SetupError(
                f'No ACR122U is connected at USB port "{self._port}", only at {places}. '
                "Plug it in there, or correct the port in the table settings."
            )
        return readers[self._port]

    def _claim(self) -> None:
        device = self._device
        if device.is_kernel_driver_active(_INTERFACE):
            device.detach_kernel_driver(_INTERFACE)
        usb.util.claim_interface(device, _INTERFACE)
        bulk = {
            usb.util.endpoint_direction(endpoint.bEndpointAddress): endpoint
            for endpoint in device.get_active_configuration()[_INTERFACE, 0]
            if usb.util.endpoint_type(endpoint.bmAttributes) == usb.util.ENDPOINT_TYPE_BULK
        }
        self._in, self._out = bulk[usb.util.ENDPOINT_IN], bulk[usb.util.ENDPOINT_OUT]

    @contextlib.contextmanager
    def _transfer(self) -> Iterator[None]:
        try:
            yield
        except usb.core.USBError as error:
            # A late or damaged transfer is only lost, and the reader's silence tells if that goes on.
            if error.errno not in (errno.ETIMEDOUT, errno.EIO, errno.EOVERFLOW):
                raise SetupError(self._why_not(error.errno)) from error

    def _unplugged(self) -> str:
        where = "" if self._port == ANY_PORT else f' at USB port "{self._port}"'
        return f"No ACR122U is connected{where}. Plug it in."

    def _why_not(self, code: int | None) -> str:
        if code in (errno.ENODEV, errno.ENOENT):
            return self._unplugged()
        if code in (errno.EACCES, errno.EPERM):
            return "This user may not open the ACR122U. Install tablectl's udev rules, and plug it in again."
        if code == errno.EBUSY:
            return "Another program is using the ACR122U. Close that program, which is often pcscd."
        return "The ACR122U does not work on this USB port. Plug it in again, or try another port."
