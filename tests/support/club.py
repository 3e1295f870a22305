"""Pictures and sounds such as a club would upload."""

import io
import math
import wave
from array import array

from PIL import Image


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def picture(colour="magenta", size=(200, 100), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def tone(seconds=0.5, rate=44_100, channels=2, loudness=3000):
    samples = (int(loudness * math.sin(at * math.tau * 440 / rate)) for at in range(int(seconds * rate)))
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((channels, 2, rate, 0, "NONE", ""))
        writer.writeframes(array("h", (each for each in samples for _ in range(channels))))
    return file.getvalue()


def hum(seconds, rate=44_100):
    """A FLAC of one level, which takes 11 bytes for each 4,096 samples."""
    frames = seconds * rate // 4096
    shape = rate << 44 | 15 << 36 | frames * 4096
    head = b"fLaC\x80\0\0\x22\x10\0\x10\0" + bytes(6) + shape.to_bytes(8) + bytes(16)
    frame = b"\xff\xf8\xc0\x08\0"
    frame += _crc(frame, 0x107, 8) + b"\0\x10\0"
    return head + (frame + _crc(frame, 0x18005, 16)) * frames


def _crc(data, polynomial, bits):
    rest = int.from_bytes(data) << bits
    while rest >> bits:
        rest ^= polynomial << rest.bit_length() - bits - 1
    return rest.to_bytes(bits // 8)
