"""When the room should hear something, and the chimes themselves."""

import logging
import math
import os
from array import array
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.club_wall import SOUND_RATE, Cue
from tablectl.model.views import PublicView
from tablectl.ui.screens import words

log = logging.getLogger(__name__)

# Seconds from one note to the next, and the notes in hertz.
_TUNES: dict[Cue, tuple[float, tuple[int, ...]]] = {
    "level": (0.18, (523, 659, 784, 1047)),
    "break": (0.3, (784, 659, 523)),
    "resume": (0.18, (523, 784, 523, 784, 1047)),
    "last minute": (0.3, (880, 880)),
    "shot clock": (0.12, (1175, 831, 1175, 831)),
    "elimination": (0.22, (587, 587, 587, 466, 523, 523, 523, 440)),
    "playoff": (0.2, (659, 880, 659, 880)),
}
_LAST_NOTE_SECONDS = 0.8


def cue(before: PublicView | None, after: PublicView | None) -> Cue | None:
    """The one sound, if any, that this change calls for."""
    if before is None or after is None or after.event.finished:
        return None
    if before.table.blackjack and after.table.blackjack:
        return _blackjack_cue(before.table.blackjack, after.table.blackjack)
    was, now = before.clock, after.clock
    if now.on_break != was.on_break:
        return "break" if now.on_break else "resume"
    if now.status != "waiting" and (now.level != was.level or was.status == "waiting"):
        return "level"
    if before.table.shot_clock_seconds and after.table.shot_clock_seconds == 0:
        return "shot clock"
    if now.status == "running" and words.in_last_minute(now) and not words.in_last_minute(was):
        return "last minute"
    return None


def _blackjack_cue(was: BlackjackView, now: BlackjackView) -> Cue | None:
    """Each sounds as the hand before ends, so that it is heard before anyone bets (B10)."""
    if now.puts_out and (not was.puts_out or was.number != now.number):
        return "elimination"
    if now.playoff and not was.playoff:
        return "playoff"
    risen = now.number > was.number and now.next_minimum > was.minimum
    return "level" if risen and not now.over else None


def hdmi_device(root: Path = Path("/")) -> str | None:
    """ALSA's name for the Pi's HDMI socket that has a TV. Its default on a Pi 4 is the headphone jack."""
    for card, socket in (("vc4hdmi0", 1), ("vc4hdmi1", 2), ("vc4hdmi", 1)):
        for status in root.glob(f"sys/class/drm/card*-HDMI-A-{socket}/status"):
            with suppress(OSError):
                if (root / "proc/asound" / card).exists() and status.read_text().strip() == "connected":
                    return f"sysdefault:CARD={card}"
    return None


class Speaker:
    """Silent where there is no audio device, which it logs once."""

    def __init__(self, *, to_tv: bool = False) -> None:
        if to_tv and (device := hdmi_device()):
            os.environ.setdefault("AUDIODEV", device)
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        self._tried = False
        # The club's sounds are read from the disk, which must not hold up the next key.
        self._reader = ThreadPoolExecutor(1, "sound")

    def open(self) -> None:
        """Opens the device, which is slow enough to be left until the first frame is up."""
        if self._tried:
            return
        self._tried = True
        try:
            with _no_stderr():
                # A long buffer wakes the audio thread seldom, and a chime is in no hurry.
                pygame.mixer.init(SOUND_RATE, -16, 1, 2048, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            device = os.environ.get("AUDIODEV", "default")
            log.warning("No chimes: the sound device %s cannot be opened (%s).", device, error)
            return
        self._sounds = {name: pygame.mixer.Sound(buffer=_chime(*tune)) for name, tune in _TUNES.items()}

    def play(self, name: Cue, own: str = "") -> None:
        """`own` is the path of the club's sound for it, if there is one."""
        self.open()
        if name in self._sounds and own:
            self._reader.submit(self._play_own, name, own)
        elif name in self._sounds:
            self._sounds[name].play()

    def _play_own(self, name: Cue, path: str) -> None:
        try:
            pygame.mixer.Sound(path).play()
        except (OSError, pygame.error) as error:
            log.warning("The club's sound for %s cannot be played (%s). Upload it again.", name, error)
            self._sounds[name].play()

    def close(self) -> None:
        self._reader.shutdown()
        if self._sounds:
            self._sounds = {}
            pygame.mixer.quit()


def _chime(beat: float, notes: tuple[int, ...]) -> bytes:
    samples = array("h")
    for index, pitch in enumerate(notes, 1):
        length = int(SOUND_RATE * (_LAST_NOTE_SECONDS if index == len(notes) else beat))
        step = math.tau * pitch / SOUND_RATE
        for at in range(length):
            # Rising from silence and falling back to it keeps a note from clicking.
            loudness = min(1, at / 60) * (1 - at / length) ** 2
            samples.append(int(loudness * (20_000 * math.sin(step * at) + 6_000 * math.sin(2 * step * at))))
    return samples.tobytes()


@contextmanager
def _no_stderr() -> Iterator[None]:
    """ALSA reports a missing sound card straight to the file descriptor, in a dozen lines."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
