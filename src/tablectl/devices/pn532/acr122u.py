"""An ACR122U: a PN532 behind a USB smart-card controller."""

from tablectl.devices.driver import NEVER, Wiring
from tablectl.devices.pn532 import ccid, commands
from tablectl.devices.pn532.sweep import REPLY_SECONDS, ChipReader, NoAnswer, Steps
from tablectl.devices.pn532.usb_port import UsbPort
from tablectl.files.table_settings import Acr122uSettings

# pyusb offers nothing to wait on, so a reply that is due is looked for this often.
CHECK_SECONDS = 0.002
# A message still unfinished after this long is damaged.
QUIET_SECONDS = 0.01

TO_CHIP = bytes.fromhex("FF 00 00 00")
FETCH = bytes.fromhex("FF C0 00 00")
DONE = bytes.fromhex("90 00")
# Followed by a length. Older units answer so, and wait to be asked for the reply.
READY_TO_FETCH = b"\x61"
_STOP_OWN_POLLING = bytes.fromhex("FF 00 51 00 00")
_GREEN_AND_QUIET = bytes.fromhex("FF 00 40 0E 04 00 00 00 00")
_FIVE_VOLTS = bytes.fromhex("01 00 00")


class Acr122uReader(ChipReader):
    def __init__(self, settings: Acr122uSettings, wiring: Wiring) -> None:
        super().__init__(
            settings, wiring, "The ACR122U does not answer properly. Unplug it, and plug it in again."
        )
        self._sequence = 0
        self._port = UsbPort(settings.port, wiring.usb)

    def close(self) -> None:
        self._port.close()

    def _wake(self) -> Steps[None]:
        yield from self._exchange(b"", ccid.POWER_ON, _FIVE_VOLTS)
        yield from self._exchange(_STOP_OWN_POLLING)
        yield from self._exchange(_GREEN_AND_QUIET)

    def _ask(self, command: bytes) -> Steps[bytes]:
        reply = yield from self._exchange(TO_CHIP + bytes([len(command)]) + command)
        if len(reply) == 2 and reply.startswith(READY_TO_FETCH):
            reply = yield from self._exchange(FETCH + reply[1:])
        if not (reply.endswith(DONE) and commands.answers(command, reply)):
            raise NoAnswer
        return reply.removesuffix(DONE)

    def _exchange(self, payload: bytes, kind: int = ccid.TRANSFER, detail: bytes = bytes(3)) -> Steps[bytes]:
        give_up_at, send_at = self._now + REPLY_SECONDS, self._now
        while self._now < give_up_at:
            # Every request is safe to repeat, so a damaged reply is asked for while the card is there.
            if self._now >= send_at:
                self._sequence = (self._sequence + 1) & 0xFF
                self._port.write(ccid.Message(kind, self._sequence, payload, detail).encode())
                codec, send_at = ccid.CcidCodec([ccid.DATA_BLOCK]), NEVER
            yield self._now + CHECK_SECONDS
            data = self._port.read()
            for message in codec.feed(data or b""):
                # Any other is the late reply to something given up on.
                if message.sequence == self._sequence:
                    return message.payload
            if data is None:
                send_at = self._now
            elif data:
                send_at = self._now + QUIET_SECONDS if codec.pending else NEVER
        raise NoAnswer
