"""How a club has dressed its wall."""

from typing import Literal

from tablectl.model.views import View

Cue = Literal["level", "break", "resume", "last minute", "shot clock", "elimination", "playoff"]

USUAL_THEME = "classic"
# Of every chime, in one channel of 16 bits.
SOUND_RATE = 16_000


class Look(View, frozen=True, kw_only=True):
    theme: str = USUAL_THEME
    message: str = ""
    # The paths of files on this box.
    logo: str = ""
    sponsors: tuple[str, ...] = ()
    sounds: dict[Cue, str] = {}
