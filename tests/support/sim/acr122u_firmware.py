"""The controller inside an ACR122U, which stands between USB and the PN532."""

from tablectl.devices.pn532 import ccid
from tablectl.devices.pn532.acr122u import DONE, FETCH, READY_TO_FETCH, TO_CHIP
from tablectl.devices.pn532.commands import SAM_NORMAL
from tablectl.sim.pn532_chip import SimChip

_FAILED = bytes.fromhex("63 00")
_ATR = bytes.fromhex("3B 00")
# A real reader puts this error on good replies too.
_DETAIL = bytes.fromhex("00 FE 00")


class SimFirmware:
    def __init__(self, chip: SimChip) -> None:
        # An older unit keeps each reply of the chip until it is fetched.
        self.is_old = False
        self._chip = chip
        self._kept = b""

    def start_chip(self) -> None:
        self._chip.asleep = False
        self._chip.answer(SAM_NORMAL)

    def answer(self, message: ccid.Message) -> bytes:
        if message.kind == ccid.POWER_ON:
            self.start_chip()
        payload = _ATR if message.kind == ccid.POWER_ON else self._obey(message.payload)
        return ccid.Message(ccid.DATA_BLOCK, message.sequence, payload, _DETAIL).encode()

    def _obey(self, apdu: bytes) -> bytes:
        if apdu.startswith(TO_CHIP) and len(apdu) > 5 and apdu[4] == len(apdu) - 5:
            return self._ask_chip(apdu[5:])
        if apdu.startswith(FETCH):
            return self._kept
        match list(apdu):
            case [0xFF, 0x00, 0x48, 0x00, 0x00]:
                return b"ACR122U207"
            case [0xFF, 0x00, 0x51 | 0x40, setting, *_]:  # Its own polling, and its LEDs
                return bytes([0x90, setting])
        return _FAILED

    def _ask_chip(self, command: bytes) -> bytes:
        """An empty reply means that the chip did not answer in time."""
        if self._chip.asleep or (reply := self._chip.answer(command)) is None:
            return b""
        self._kept = reply + DONE
        return READY_TO_FETCH + bytes([len(self._kept)]) if self.is_old else self._kept
