"""All that the table may ask of the web app, about who in the room can reach it."""

from typing import NamedTuple, Protocol

from tablectl.runtime.system.link import SystemLink


class Pins(NamedTuple):
    director: str
    # For table 1. The director makes the other tables' PINs at the desk.
    dealer: str


class WebControl(Protocol):
    system: SystemLink

    def claim_key(self) -> str:
        """What a phone must send to choose the first PIN. Empty unless this is a box that was never used."""

    def url(self) -> str:
        """The players' page as of now, or empty while nothing is served. Cheap enough for every frame."""

    def problem(self) -> str:
        """Why the pages are not served as asked, such as a busy port. Usually empty."""

    def is_open(self) -> bool:
        """Whether the room's network may reach the pages, and not only this computer."""

    def set_open(self, is_open: bool) -> None:
        """It is remembered, and `url` follows a moment later. Raises `Refusal`."""

    def lacks_director_pin(self) -> bool:
        """Whether nobody has chosen one yet. False while that is not known."""

    def check_director_pin(self, pin: str) -> bool:
        """Raises `Refusal` if there is none, and after too many wrong guesses."""

    def set_director_pin(self, pin: str) -> None:
        """Signs out the director's phones. Raises `Refusal`."""
