"""All that the keypad may ask of the box."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from tablectl.model.commands import Command
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.model.views import PublicView


class Offer(NamedTuple):
    """A house that a night can be started from."""

    title: str
    # Raises `Refusal`.
    load: Callable[[], House]


class KeypadHost(Protocol):
    def view(self) -> PublicView | None:
        """The public view, or None until a house is picked."""

    def submit(self, command: Command) -> None:
        """Raises `Refusal`."""

    def houses(self) -> Sequence[Offer]:
        """The organiser's own events, and then the presets."""

    def open_house(self, house: House) -> None:
        """Begin a night, keeping the journal of the one before. Raises `Refusal`."""


class SystemControls(Protocol):
    """What the keypad may ask of a box's operating system."""

    @property
    def is_reachable(self) -> bool:
        """Whether phones may connect."""

    @property
    def upgrade_waiting(self) -> str:
        """The version of the package that a phone has sent, if there is one."""

    def install(self, code: str) -> None:
        """Raises `Refusal` if that is not the phone's code, and during a hand."""

    def use_hotspot(self) -> None:
        """Raises `Refusal`."""


class LocalControls(Protocol):
    """What only the keypad on the box itself may ask. A dealer's page on a phone has none of it."""

    @property
    def system(self) -> SystemControls | None:
        """None on a computer that is not a box."""

    @property
    def dealer_screen(self) -> Literal["own", "shared", "none"]:
        """Whether the dealer's screen has a display to itself, or shares the wall's."""

    def needs(self) -> Sequence[NeedView]:
        """What is waiting for the director, most urgent first."""

    def deals(self) -> dict[str, dict[str, int]]:
        """Each player's prize under an `icm` deal and under a `chips` deal (S30)."""

    def regulars(self, typed: str) -> Sequence[str]:
        """The names in the register that match, of those who have no seat. It never waits."""

    def not_counted(self) -> str:
        """What will not count if another night is begun now. Empty if nothing would be lost."""

    def save_event(self, house: House, *, replacing: bool) -> None:
        """Raises `Refusal`, which is a question if another event has the name."""

    def desk_is_open(self) -> bool:
        """Whether the room's network can reach the desk. Raises `Refusal`."""

    def address(self) -> str:
        """The desk's address now, and anything that is wrong with it."""

    @property
    def lacks_director_pin(self) -> bool:
        """Whether the director's PIN has yet to be chosen."""

    def check_director_pin(self, pin: str) -> None:
        """Raises `Refusal` if it is wrong, and after too many that were."""

    def set_director_pin(self, old: str, new: str) -> None:
        """`old` is ignored only if there is none yet. Raises `Refusal`."""

    def open_desk(self, to_room: bool) -> None:
        """Raises `Refusal`."""

    def show_folded(self, pin: str) -> None:
        """Shows the folded cards on the dealer's screen, until the next key (L14). Raises `Refusal`."""


class Member(Protocol):
    """The box's place in a room of tables. A change takes a moment, and its failure is shown afterwards."""

    @property
    def title(self) -> str:
        """`Table 3` or `Wall 1`. Empty for a single box."""

    @property
    def watching(self) -> bool:
        """Whether this box only shows the wall, and has no table."""

    @property
    def floor_address(self) -> str:
        """The floor's address, or the last one that was tried."""

    def join(self, address: str, code: str) -> None:
        """Raises `Refusal`."""

    def move(self, address: str) -> None:
        """The floor has a new address. Raises `Refusal`."""

    def leave(self) -> None: ...
