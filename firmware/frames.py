"""Lines on the wire: `$VERSION VERB FIELDS*CRC`. See docs/panel.md."""

from binascii import crc32

VERSION = "1"
LONGEST_LINE = 96


def encode(*words):
    body = " ".join([VERSION] + [str(word) for word in words]).encode()
    return b"$" + body + _check(body) + b"\n"


class Decoder:
    def __init__(self):
        self.line = None

    def feed(self, data):
        """The words of each sound line that `data` completes, version first."""
        found = []
        for byte in data:
            if byte == 0x24:
                self.line = bytearray()
            elif self.line is None:
                continue
            elif 0x20 <= byte < 0x7F and len(self.line) < LONGEST_LINE:
                self.line.append(byte)
            else:
                line, self.line = bytes(self.line), None
                if byte in (0x0A, 0x0D) and line[-9:] == _check(line[:-9]):
                    found.append(line[:-9].decode().split(" "))
        return found


def _check(body):
    return f"*{crc32(body):08x}".encode()
