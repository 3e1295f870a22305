"""How what an earlier release stored becomes what this one reads.

A step works on plain data as JSON gives it: dicts with text keys (a seat is "3"), lists, text and numbers.
A field that held its default may be absent. A step changes its argument in place, imports no struct and runs
no rule, so that it means the same however the code changes. A released step never changes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from tablectl.storage import from_version_1

Data = dict[str, Any]


class Migration(NamedTuple):
    # The whole `Night`, from a journal or a backup. Its tables have their `steps` and `history`.
    night: Callable[[Data], None]
    # One event of the log. Those inside the night, such as an undo step's facts, are left to `night`.
    event: Callable[[Data], None]
    # One `SeasonNight`, as a backup carries the season's earlier nights.
    season_night: Callable[[Data], None] = lambda night: None


# The first takes version 1 to 2. A new field with a default needs no step; any other change does.
MIGRATIONS = (Migration(from_version_1.night, from_version_1.event),)
VERSION = len(MIGRATIONS) + 1
