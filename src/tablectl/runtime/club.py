"""The look that this box shows: its own files, the director's message, and in a room its floor's theme."""

from pathlib import Path

from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.model.club_wall import Look
from tablectl.model.refusal import SetupError
from tablectl.storage import club_wall


class Club:
    """Change it on the state thread. Any thread may read `look`."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.look = self._own = Look()
        self._stamp: object = None
        # The message is not stored, since it would be stale after a restart. It ends by the monotonic clock.
        self.message, self.message_ends = "", 0.0
        self.floor_theme = ""
        self.refresh(0, joined=False)

    def say(self, message: str, ends: float) -> None:
        self.message, self.message_ends = message, ends

    def refresh(self, now: float, *, joined: bool) -> None:
        """It looks at the disk, so it is for when no key is waiting."""
        if self._folder and (stamp := private_file.stamp(self._folder / club_wall.NAME)) != self._stamp:
            self._stamp = stamp
            try:
                self._own = club_wall.read(self._folder).look(self._folder)
            except SetupError:
                # The desk's page says what is wrong.
                self._own = Look()
        theme = (joined and self.floor_theme) or self._own.theme
        self.look = replace(self._own, theme=theme, message=self.message if now < self.message_ends else "")
