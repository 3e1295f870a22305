"""Organisers' player lists and blind structures. A file that cannot be read at all is a `SetupError`."""

from tablectl.files.imports.levels import as_levels, read_structure, structure_reading
from tablectl.files.imports.period import Period
from tablectl.files.imports.player import Player
from tablectl.files.imports.players import players_reading, read_players, taken_players
from tablectl.files.imports.reading import Line, Question, Questions, Reading
from tablectl.files.imports.source import LARGEST_IMPORT

__all__ = [
    "LARGEST_IMPORT",
    "Line",
    "Period",
    "Player",
    "Question",
    "Questions",
    "Reading",
    "as_levels",
    "players_reading",
    "read_players",
    "read_structure",
    "structure_reading",
    "taken_players",
]
