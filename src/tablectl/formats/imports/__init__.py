"""Organisers' player lists and blind structures. A file that cannot be read for certain is a `SetupError`."""

from tablectl.formats.imports.levels import Period, as_levels, read_structure
from tablectl.formats.imports.players import Player, read_players
from tablectl.formats.imports.source import LARGEST_IMPORT

__all__ = ["LARGEST_IMPORT", "Period", "Player", "as_levels", "read_players", "read_structure"]
