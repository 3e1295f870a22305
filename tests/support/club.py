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
