"""Turns an uploaded picture or sound into the small, plain file that the box keeps.

These take time and memory, and one opens the mixer, so the box runs them in `runtime/club_worker.py`.
"""

import io
import re
import time
import warnings
import wave
from array import array
from typing import TYPE_CHECKING

from tablectl.model.club_wall import SOUND_RATE
from tablectl.model.refusal import SetupError

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_PICTURE = 20 * 2**20
MOST_PIXELS = 16_000_000
# A JPEG is decoded at a fraction of its size.
MOST_JPEG_PIXELS = 52_000_000
LARGEST_SOUND = 4 * 2**20
LONGEST_SOUND = 10
_LOGO_SIZE, _SPONSOR_SIZE = (800, 400), (1600, 800)
_SMALLEST_SIDE = 16
_PICTURES = "Use a JPEG, PNG, WebP or GIF. A screenshot of it will do."
_SOUNDS = "Use an MP3, WAV, Ogg or FLAC file."
_OTHER_KINDS = {
    rb"....ftyp(hei|mif1)": "a HEIC photo",
    rb"....ftypavi": "an AVIF picture",
    rb"....ftyp": "an M4A sound or a video",
    rb"%PDF": "a PDF",
    rb".{0,400}<svg": "an SVG drawing",
}
_SOUND_START = re.compile(rb"RIFF....WAVE|OggS|fLaC|ID3|\xff[\xe2-\xfb]", re.DOTALL)
# As loud as the built-in chimes.
_PEAK = 24_000
# Of the processor's time. Ten seconds of sound take a desktop a twentieth of this.
_DECODING_SECONDS = 1.0


class _Hurried(io.BytesIO):
    """It ends early if decoding takes too long: a small file can hold hours, and the mixer reads them all."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.ended_early, self._deadline = False, time.thread_time() + _DECODING_SECONDS

    def read(self, size: int | None = -1, /) -> bytes:
        self.ended_early = time.thread_time() > self._deadline
        return b"" if self.ended_early else super().read(size)


def logo(data: bytes) -> bytes:
    """A PNG. Dark ink with nothing behind it would be lost on the wall, so it gets a white ground."""
    picture = _opened(data, _LOGO_SIZE)
    return _saved(_on_ground(picture, "white") if _is_dark_ink(picture) else picture, "PNG")


def sponsor(data: bytes) -> bytes:
    """A JPEG, so that a dozen leave room in the backup."""
    picture = _opened(data, _SPONSOR_SIZE)
    return _saved(_on_ground(picture, "white" if _is_dark_ink(picture) else "black"), "JPEG")


def sound(data: bytes) -> bytes:
    """A WAV at the mixer's own rate, so that playing it converts nothing."""
    import pygame

    _check_size(data, LARGEST_SOUND, "sound")
    if not _SOUND_START.match(data):
        raise SetupError(f"That is {_kind(data, 'sound')}. {_SOUNDS}")
    pygame.mixer.init(SOUND_RATE, -16, 1, allowedchanges=0)
    try:
        decoded = pygame.mixer.Sound(file=(source := _Hurried(data)))
        if source.ended_early:
            raise SetupError(f"That sound is far too long. Trim it to {LONGEST_SOUND} seconds or less.")
        if (seconds := decoded.get_length()) > LONGEST_SOUND + 0.2:
            raise SetupError(f"That sound lasts {seconds:.1f} seconds. Trim it to {LONGEST_SOUND} or less.")
        samples = array("h", decoded.get_raw())
    except (pygame.error, MemoryError):
        raise SetupError(f"That sound is damaged, or far over {LONGEST_SOUND} seconds. {_SOUNDS}") from None
    finally:
        pygame.mixer.quit()
    if (peak := max(map(abs, samples), default=0)) < 100:
        raise SetupError("That sound is silent. Choose another.")
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, SOUND_RATE, 0, "NONE", ""))
        writer.writeframes(array("h", (each * _PEAK // peak for each in samples)))
    return file.getvalue()


def _check_size(data: bytes, largest: int, thing: str) -> None:
    if not data:
        raise SetupError("That file is empty. Choose it again.")
    if len(data) > largest:
        raise SetupError(f"That {thing} is over {largest >> 20} MB. Choose a smaller copy.")


def _kind(data: bytes, wanted: str) -> str:
    found = (kind for start, kind in _OTHER_KINDS.items() if re.match(start, data, re.DOTALL))
    return next(found, f"not a {wanted} that the box can read")


def _opened(data: bytes, largest: tuple[int, int]) -> "Image":
    """Upright, in sRGB with alpha, without clear margins or metadata, and no larger than `largest`."""
    from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

    _check_size(data, LARGEST_PICTURE, "picture")
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP", "GIF"))
        most = MOST_JPEG_PIXELS if file.format in ("JPEG", "MPO") else MOST_PIXELS
        if file.width * file.height > most:
            raise SetupError(
                f"That picture is {file.width:,} by {file.height:,} pixels, which is over "
                f"{most // 10**6} megapixels. Choose a smaller copy."
            )
        file.draft(None, (max(largest), max(largest)))
        profile = file.info.get("icc_profile")
        picture = ImageOps.exif_transpose(file)
        if picture.mode == "I;16":
            picture = picture.point(lambda level: level / 257)
        if profile and picture.mode in ("RGB", "RGBA", "CMYK"):
            mode, srgb = picture.mode.replace("CMYK", "RGB"), ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
            )
        picture = picture.convert("RGBA")
    except UnidentifiedImageError:
        raise SetupError(f"That is {_kind(data, 'picture')}. {_PICTURES}") from None
    except (Image.DecompressionBombError, MemoryError):
        raise SetupError("That picture has too many pixels. Choose a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, ImageCms.PyCMSError):
        raise SetupError("That picture is damaged or cut short. Save it again, or choose another.") from None
    if not (inked := picture.getbbox()):
        raise SetupError("That picture is wholly transparent. Choose another.")
    picture = picture.crop(inked)
    picture.thumbnail(largest, Image.Resampling.LANCZOS)
    if min(picture.size) < _SMALLEST_SIDE:
        raise SetupError("That picture is too small or too thin to see on the wall. Choose a larger copy.")
    picture.info.clear()
    return picture


def _is_dark_ink(picture: "Image") -> bool:
    from PIL import ImageStat

    alpha = picture.getchannel("A")
    return ImageStat.Stat(alpha).mean[0] < 250 and ImageStat.Stat(picture.convert("L"), alpha).mean[0] < 90


def _on_ground(picture: "Image", colour: str) -> "Image":
    from PIL import Image

    margin = 0 if picture.getchannel("A").getextrema()[0] == 255 else min(picture.size) // 10
    ground = Image.new("RGB", (picture.width + 2 * margin, picture.height + 2 * margin), colour)
    ground.paste(picture, (margin, margin), picture)
    return ground


def _saved(picture: "Image", kind: str) -> bytes:
    picture.save(file := io.BytesIO(), kind, quality=88)
    return file.getvalue()
