"""A floor and its tables in one process: `step(night, command)` gives a new night and what happened.

Nothing here or below does I/O, or reads a clock or a random source. A night is never changed once it has
been returned, so it can be kept, compared and handed to another thread.
"""

from tablectl.rules.night.state import Night, open_night
from tablectl.rules.night.stepping import Outcome, after_power_cut, step
from tablectl.rules.night.viewing import desk_view, folded_cards, history_view, needs_view, public_view

__all__ = [
    "Night",
    "Outcome",
    "after_power_cut",
    "desk_view",
    "folded_cards",
    "history_view",
    "needs_view",
    "open_night",
    "public_view",
    "step",
]
