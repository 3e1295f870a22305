"""An ACR122U on a USB bus of its own, as a pyusb backend. It answers at once, and needs no serving."""

import errno
import os
from array import array
from collections import deque
from collections.abc import Callable
from functools import wraps
from threading import RLock
from types import SimpleNamespace
from typing import Any, TypeVar

from usb.backend import IBackend
from usb.core import USBError, USBTimeoutError

from tablectl.devices.pn532 import ccid
from tablectl.devices.pn532.usb_port import PRODUCTS, VENDOR
from tablectl.sim.pn532_chip import SimChip
from tablectl.sim.reader_faults import Field
from tests.support.sim.acr122u_firmware import SimFirmware

# Address and transfer type: interrupt in, bulk out, bulk in.
_ENDPOINTS = ((0x81, 3), (0x02, 2), (0x82, 2))
T = TypeVar("T")


class _Descriptor(SimpleNamespace):
    def __getattr__(self, name: str) -> int:
        """pyusb copies every field, and most are of no account."""
        return 0


def _error(code: int) -> Exception:
    kind = USBTimeoutError if code == errno.ETIMEDOUT else USBError
    error: Exception = kind(os.strerror(code), errno=code)
    return error


def _on_open_device(method: Callable[..., T]) -> Callable[..., T]:
    """A handle dies with the unplugging, even if the reader is back by the time it is next used."""

    @wraps(method)
    def checked(self: "SimAcr122u", handle: Any, *arguments: object) -> T:
        with self._lock:
            if handle.address != self._address:
                raise _error(errno.ENODEV)
            return method(self, handle, *arguments)

    return checked


class SimAcr122u(IBackend):  # type: ignore[misc]
    def __init__(self, field: Field, port: str = "1-1.2") -> None:
        self.field = field
        self.port = port
        self.chip = SimChip(field)
        self.firmware = SimFirmware(self.chip)
        # False is a box without the udev rule.
        self.permitted = True
        self._lock = RLock()
        self._pluggings = 0
        self._address: int | None = None
        self.plug()

    def plug(self) -> None:
        with self._lock:
            if self._address is None:
                self._address = self._pluggings = self._pluggings + 1
                self.kernel_driver_attached = True
                self._owner: object = None
                self._codec = ccid.CcidCodec([ccid.POWER_ON, ccid.TRANSFER])
                # None is a transfer that failed.
                self._pieces: deque[bytes | None] = deque()
                self.chip.sleep()
                self.firmware.start_chip()

    def unplug(self) -> None:
        with self._lock:
            self._address = None

    def sleep(self) -> None:
        with self._lock:
            self.chip.sleep()

    def enumerate_devices(self) -> list[int]:
        return [] if (address := self._address) is None else [address]

    def get_device_descriptor(self, address: int) -> _Descriptor:
        bus, path = self.port.split("-")
        return _Descriptor(
            idVendor=VENDOR,
            idProduct=PRODUCTS[0],
            bNumConfigurations=1,
            address=address,
            bus=int(bus),
            port_numbers=tuple(map(int, path.split("."))),
        )

    def get_configuration_descriptor(self, *_: int) -> _Descriptor:
        return _Descriptor(bNumInterfaces=1, bConfigurationValue=1)

    def get_interface_descriptor(self, _: int, interface: int, alternative: int, __: int) -> _Descriptor:
        if interface or alternative:
            raise IndexError("It has one interface, with one setting.")
        return _Descriptor(bNumEndpoints=len(_ENDPOINTS))

    def get_endpoint_descriptor(self, _: int, endpoint: int, *__: int) -> _Descriptor:
        address, kind = _ENDPOINTS[endpoint]
        return _Descriptor(bEndpointAddress=address, bmAttributes=kind, wMaxPacketSize=64)

    def open_device(self, address: int) -> object:
        if not self.permitted:
            raise _error(errno.EACCES)
        return SimpleNamespace(address=address)

    def close_device(self, handle: object) -> None:
        if self._owner is handle:
            self._owner = None

    @_on_open_device
    def get_configuration(self, _: object) -> int:
        return 1

    @_on_open_device
    def is_kernel_driver_active(self, *_: object) -> bool:
        return self.kernel_driver_attached

    @_on_open_device
    def detach_kernel_driver(self, *_: object) -> None:
        self.kernel_driver_attached = False

    @_on_open_device
    def claim_interface(self, handle: object, _: int) -> None:
        if self.kernel_driver_attached or self._owner is not None:
            raise _error(errno.EBUSY)
        self._owner = handle

    @_on_open_device
    def release_interface(self, *_: object) -> None:
        self._owner = None

    @_on_open_device
    def bulk_write(self, _: object, __: int, ___: int, data: "array[int]", ____: int) -> int:
        for message in self._codec.feed(bytes(data)):
            reply = self.firmware.answer(message)
            pieces = self.field.reader_faults.pieces(reply)
            # USB has a checksum of its own, so a changed UID comes as a failed transfer. A changed header
            # gets through, as a confused controller's would.
            is_sound = b"".join(pieces).endswith(reply[ccid.HEADER.size :])
            self._pieces.extend(pieces if is_sound else [None])
        return len(data)

    @_on_open_device
    def bulk_read(self, _: object, __: int, ___: int, buffer: "array[int]", ____: int) -> int:
        if not self._pieces:
            raise _error(errno.ETIMEDOUT)
        if (piece := self._pieces.popleft()) is None:
            raise _error(errno.EIO)
        if len(piece) > len(buffer):
            raise _error(errno.EOVERFLOW)
        buffer[: len(piece)] = array("B", piece)
        return len(piece)
