"""A PN532 and the Type A tags in its field, behind either simulated reader."""

from enum import Enum, auto

from tablectl.devices.pn532.commands import HAS_ATS, TYPE_A_LENGTHS
from tablectl.sim.reader_faults import Field

_SYNTAX_ERROR = b"\x7f"
_FIRMWARE = bytes.fromhex("32 01 06 07")
_ATS = bytes.fromhex("0B 78 80 70 02 53 49 4D 00 FF 00")
_FOR_EVER = 0xFF
_AUTOMATIC_RATS = 0x10
# After a look that nothing answered, the chip's FIFO still holds the REQA. nfcpy checks that.
_FIFO, _REQA = b"\x63\x39", 0x26


class _Tag(Enum):
    """A tag in neither state is idle, and answers."""

    SELECTED = auto()
    HALTED = auto()


class SimChip:
    def __init__(self, field: Field) -> None:
        self.field = field
        # Those of the field's UIDs that can hold a session, as a bank card or a phone does.
        self.bank_cards: set[str] = set()
        self.sleep()

    def sleep(self) -> None:
        """As at power-up, or after a dip in power: deaf, with the field off and every setting lost."""
        self.asleep = True
        self._low_battery = True
        self._retries = _FOR_EVER
        self._flags = _AUTOMATIC_RATS
        self._registers = {_FIFO: _REQA}
        self._tags: dict[str, _Tag] = {}

    def answer(self, body: bytes) -> bytes | None:
        """None while it is still looking for a tag."""
        if len(body) < 2 or body[0] != 0xD4:
            return _SYNTAX_ERROR
        data = body[2:]
        reply: bytes | None = b""
        match list(body[1:]):
            case [0x00, *_]:  # Diagnose
                reply = data
            case [0x02]:  # GetFirmwareVersion
                reply = _FIRMWARE
            case [0x06, *_]:  # ReadRegister
                reply = bytes(self._registers.get(data[at : at + 2], 0) for at in range(0, len(data), 2))
            case [0x08, *_]:  # WriteRegister
                self._registers |= {data[at - 2 : at]: data[at] for at in range(2, len(data), 3)}
            case [0x12, flags]:  # SetParameters
                self._flags = flags
            case [0x14, _, *_]:  # SAMConfiguration
                self._low_battery = False
            case [0x16, _, *_]:  # PowerDown
                self.asleep, self._tags, reply = True, {}, b"\x00"
            case [0x32, 0x01, field] if not field & 1:  # RFConfiguration: field off
                self._tags = {}
            case [0x32, 0x05, _, _, retries]:  # RFConfiguration: retries
                self._retries = retries
            case [0x10, _] | [0x32, _, _, *_]:  # SetSerialBaudRate, and the radio's other settings
                pass
            case [0x44 | 0x52, _]:  # InDeselect, InRelease
                self._tags, reply = dict.fromkeys(self._tags, _Tag.HALTED), b"\x00"
            case [0x4A, 1 | 2 as most, family, *_]:  # InListPassiveTarget
                reply = self._list(most if family == 0 else 0)
            case _:
                return _SYNTAX_ERROR
        return None if reply is None else bytes([0xD5, body[1] + 1]) + reply

    def _list(self, most: int) -> bytes | None:
        if self._low_battery:
            return None
        look = [uid for uid in self.field.look() if len(uid) // 2 in TYPE_A_LENGTHS]
        # A tag that has left lost its power, and one that repeats has failed to halt.
        self._tags = {uid: state for uid, state in self._tags.items() if look.count(uid) == 1}
        # Anticollision goes by the bits of the UIDs, and knows nothing of which came first.
        idle = sorted(set(look) - set(self._tags))
        # A selected tag falls back to idle at a REQA without answering, so only a second try hears it.
        fallen = sorted(uid for uid, state in self._tags.items() if state is _Tag.SELECTED)
        found = (idle or (fallen if self._retries else []))[:most]
        self._tags = {uid: state for uid, state in self._tags.items() if state is _Tag.HALTED}
        self._tags |= dict.fromkeys(found, _Tag.SELECTED)
        if not found and self._retries == _FOR_EVER:
            return None
        return bytes([len(found)]) + b"".join(self._record(*each) for each in enumerate(found, start=1))

    def _record(self, number: int, uid: str) -> bytes:
        tag = bytes.fromhex(uid)
        atqa = 0x04 | TYPE_A_LENGTHS.index(len(tag)) << 6
        # Otherwise a Classic 1K, or an Ultralight.
        sak = HAS_ATS if uid in self.bank_cards else 0x08 if len(tag) == 4 else 0x00
        ats = _ATS if sak & HAS_ATS and self._flags & _AUTOMATIC_RATS else b""
        return bytes([number, 0, atqa, sak, len(tag)]) + tag + ats
