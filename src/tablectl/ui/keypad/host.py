"""All that the keypad may ask of the box."""

from collections.abc import Sequence
from typing import Literal, Protocol

from tablectl.model.commands import Command
from tablectl.model.desk_views import NeedView
from tablectl.model.views import PublicView


class KeypadHost(Protocol):
    def view(self) -> PublicView | None:
        """None until a house is picked."""

    def submit(self, command: Command) -> None:
        """Raises `Refusal`."""

    def houses(self) -> Sequence[tuple[str, str]]:
        """The name and title of each."""

    def open_house(self, name: str) -> None:
        """Begin a night, keeping the journal of the one before. Raises `Refusal`."""


class LocalControls(Protocol):
    """What only the keypad on the box itself may ask. A dealer's page on a phone has none of it."""

    @property
    def dealer_screen(self) -> Literal["own", "shared", "none"]:
        """Whether the dealer's screen has a display to itself, or shares the wall's."""

    def needs(self) -> Sequence[NeedView]:
        """What is waiting for the director, most urgent first."""

    def deals(self) -> dict[str, dict[str, int]]:
        """S30: for `icm` and `chips`, each player's prize."""

    def desk_is_open(self) -> bool:
        """To the room's network. Raises `Refusal`."""

    def address(self) -> str:
        """The desk's as of now, and anything that is wrong with it."""

    @property
    def lacks_director_pin(self) -> bool:
        """Whether nobody has chosen one yet."""

    def check_director_pin(self, pin: str) -> None:
        """Raises `Refusal` if it is wrong, and after too many that were."""

    def set_director_pin(self, old: str, new: str) -> None:
        """`old` is ignored only if there is none yet. Raises `Refusal`."""

    def open_desk(self, to_room: bool) -> None:
        """Raises `Refusal`."""

    def show_folded(self, pin: str) -> None:
        """L14: on the dealer's screen, until the next key. A room takes a moment. Raises `Refusal`."""


class Member(Protocol):
    """The box's place in a room of tables. A change takes a moment, and its failure is shown afterwards."""

    @property
    def title(self) -> str:
        """`Table 3` or `Wall 1`. Empty for a single box."""

    @property
    def watching(self) -> bool:
        """It only shows the wall."""

    @property
    def floor_address(self) -> str:
        """Or the last one that was tried."""

    def join(self, address: str, code: str) -> None:
        """Raises `Refusal`."""

    def move(self, address: str) -> None:
        """The floor has a new address. Raises `Refusal`."""

    def leave(self) -> None: ...
