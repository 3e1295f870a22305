"""From Linux input events to the text that a wedge typed. No I/O."""

import struct

# struct input_event: seconds, microseconds, type, code, value.
EVENT = struct.Struct("llHHi")
EV_SYN, EV_KEY = 0, 1
PRESSED = 1
_SYN_DROPPED = 3

# By position, as on a US keyboard. The only use that a reader has for the semicolon key is a colon.
MAIN_KEYS = {
    **dict(zip(range(2, 13), "1234567890-", strict=True)),
    **dict(zip(range(16, 26), "QWERTYUIOP", strict=True)),
    **dict(zip(range(30, 40), "ASDFGHJKL:", strict=True)),
    **dict(zip(range(44, 52), "ZXCVBNM,", strict=True)),
    28: "\n",
    57: " ",
}
_NUMBER_PAD = dict(zip(range(71, 83), "789-456+1230", strict=True))
_TAB, _PAD_ENTER = 15, 96
# Both Shift keys, Caps Lock and Num Lock.
_MODIFIERS = (42, 54, 58, 69)
_TYPED = MAIN_KEYS | _NUMBER_PAD | {_TAB: "\n", _PAD_ENTER: "\n"} | dict.fromkeys(_MODIFIERS, "")
# No UID has one, so the line that gets it is refused, and not read a digit short.
_SPOILT = "?"


class WedgeCodec:
    def __init__(self) -> None:
        self._held = b""

    @property
    def pending(self) -> int:
        return len(self._held)

    def feed(self, data: bytes) -> bytes:
        data = self._held + data
        whole = len(data) - len(data) % EVENT.size
        self._held = data[whole:]
        text = ""
        for _, _, kind, code, value in EVENT.iter_unpack(data[:whole]):
            if (kind, value) == (EV_KEY, PRESSED):
                text += _TYPED.get(code, _SPOILT)
            elif (kind, code) == (EV_SYN, _SYN_DROPPED):
                text += _SPOILT
        return text.encode()
