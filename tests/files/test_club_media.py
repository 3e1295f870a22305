import io
import itertools
import wave
import zlib
from array import array

import pytest
from PIL import Image, ImageCms, ImageFile

from tablectl.files import club_media
from tablectl.model.refusal import SetupError
from tablectl.runtime.club_worker import apart
from tests.support.club import hum, picture, saved, tone


@pytest.fixture(autouse=True)
def no_speaker(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize("prepare", [club_media.logo, club_media.sponsor])
def test_a_phone_photo_comes_out_upright_small_and_without_its_metadata(prepare):
    photo = Image.new("RGB", (2400, 1200), "blue")
    photo.paste("red", (0, 0, 1200, 1200))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretPhone"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = prepare(
        saved(photo, "JPEG", exif=exif, comment="SecretNote", xmp=b"SecretPlace", icc_profile=profile)
    )
    kept = opened(data)
    assert kept.height == 2 * kept.width <= 800
    assert kept.getpixel((50, 10))[0] > 240 and kept.getpixel((50, kept.height - 10))[2] > 240
    assert b"Secret" not in data and not kept.getexif() and "icc_profile" not in kept.info


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("L", "JPEG"), ("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG"), ("RGB", "WEBP"), ("I;16", "PNG")],
)
def test_grey_stays_grey_however_it_was_saved(mode, kind):
    grey = Image.new(mode, (64, 32), 32896) if mode == "I;16" else Image.new("L", (64, 32), 128).convert(mode)
    assert opened(club_media.logo(saved(grey, kind))).getpixel((9, 9)) == pytest.approx(
        (128, 128, 128, 255), abs=3
    )


@pytest.mark.parametrize(("ink", "ground"), [("black", (255, 255, 255, 255)), ("white", (0, 0, 0, 0))])
def test_only_a_dark_logo_with_nothing_behind_it_gets_a_white_ground(ink, ground):
    ring = Image.new("RGBA", (300, 300))
    ring.paste(ink, (100, 100, 200, 200))
    ring.paste((0, 0, 0, 0), (120, 120, 180, 180))
    kept = opened(club_media.logo(saved(ring))).convert("RGBA")
    assert kept.width <= 120 and kept.getpixel((kept.width // 2, kept.height // 2)) == ground


@pytest.mark.parametrize("side", [4001, 10_000, 60_000])
def test_too_many_pixels_are_refused_before_any_is_decoded(side, monkeypatch):
    data = bytearray(picture())
    data[16:24] = side.to_bytes(4) * 2
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    with pytest.raises(SetupError, match="pixels"):
        club_media.sponsor(bytes(data))


BAD = {
    "empty": (club_media.logo, lambda: b""),
    "over 20 MB": (club_media.logo, lambda: bytes(club_media.LARGEST_PICTURE + 1)),
    "HEIC": (club_media.logo, lambda: b"\0\0\0\x18ftypheic" + bytes(40)),
    "SVG": (club_media.logo, lambda: b'<?xml version="1.0"?>\n<svg/>'),
    "PDF": (club_media.sponsor, lambda: b"%PDF-1.7"),
    "not a picture": (club_media.logo, tone),
    "cut short": (club_media.logo, lambda: saved(Image.effect_noise((99, 99), 50), "JPEG")[:-900]),
    "too small": (club_media.logo, lambda: picture(size=(4000, 2))),
    "transparent": (club_media.logo, lambda: saved(Image.new("RGBA", (50, 50)))),
    "over 4 MB": (club_media.sound, lambda: bytes(club_media.LARGEST_SOUND + 1)),
    "M4A": (club_media.sound, lambda: b"\0\0\0\x1cftypM4A " + bytes(40)),
    "not a sound": (club_media.sound, picture),
    "damaged": (club_media.sound, lambda: tone()[:30]),
    "lasts 11.0 seconds": (club_media.sound, lambda: tone(11, 8000, 1)),
    "silent": (club_media.sound, lambda: tone(loudness=0)),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_upload_is_refused_with_its_cause(cause):
    prepare, make = BAD[cause]
    with pytest.raises(SetupError, match=cause):
        prepare(make())


def test_hours_of_sound_in_a_small_file_are_refused_without_being_read(monkeypatch):
    assert club_media.sound(hum(2))
    reads = itertools.count()
    monkeypatch.setattr(club_media.time, "thread_time", lambda: next(reads) / 20)
    with pytest.raises(SetupError, match="far too long"):
        club_media.sound(hum(5 * 3600))
    assert next(reads) < 40


def test_a_sound_that_crashes_the_decoder_is_refused_as_damaged():
    # It says that it has eight channels, and has one.
    flac = hum(1)[:20] + b"\x2e" + hum(1)[21:91]
    with pytest.raises(SetupError, match="damaged"):
        apart(club_media.sound, flac)


def test_a_sound_is_kept_at_the_mixers_rate_and_as_loud_as_a_chime():
    with wave.open(io.BytesIO(club_media.sound(tone()))) as kept:
        assert (kept.getnchannels(), kept.getframerate()) == (1, 16_000)
        assert kept.getnframes() == pytest.approx(8000, abs=20)
        assert max(map(abs, array("h", kept.readframes(9000)))) == 24_000
