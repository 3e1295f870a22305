"""How a fault in tablectl itself is logged."""

import logging
import traceback
from collections import deque

log = logging.getLogger(__name__)
# For the support file, since the program may not read the system's log.
recent: deque[str] = deque(maxlen=20)


def log_fault(doing: str, error: Exception) -> None:
    """Where it went wrong, but not the exception's message, which might quote a hidden card."""
    where = "".join(traceback.format_tb(error.__traceback__))
    recent.append(text := f"{type(error).__name__} while taking {doing}:\n{where}")
    log.error("%s", text)
