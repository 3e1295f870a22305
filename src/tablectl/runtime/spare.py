"""A spare box takes up the night that another left on a stick."""

from contextlib import suppress
from pathlib import Path

from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night
from tablectl.runtime.room import membership
from tablectl.storage import erasing, hidden_cards, stored_night
from tablectl.storage.journal import Redactor, mirror

REDACTOR = Redactor(stored_night.without_hidden_cards, hidden_cards.without_cards)


def take_from_stick(stick: Path, data: Path) -> Night:
    """No journal may be open in `data`. Raises `SetupError`."""
    if membership.path_in(data).exists():
        raise SetupError("This box is in a room, and plays the floor's night. Leave the room first.")
    found = mirror.night_on(stick)
    night = stored_night.decode(found.parts(), str(stick)) if found else None
    if found is None or night is None:
        raise SetupError(f"There is no night at {stick}. Plug in the stick from the other box.")
    if night.joined:
        raise SetupError(
            "That stick holds one table of a room, and the floor has the night. "
            "Press Replace on the desk's Boxes page, and type the new code on this box."
        )
    # Tonight must go on, even if a register cannot be read.
    with suppress(SetupError):
        erasing.reopen(data, found.path.parent)
    mirror.take_over(found, data, REDACTOR)
    return night
