"""How a fault in tablectl itself is logged."""

import logging
import traceback

log = logging.getLogger(__name__)


def log_fault(doing: str, error: Exception) -> None:
    """Where it went wrong, but not the exception's message, which might quote a hidden card."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s while taking %s:\n%s", type(error).__name__, doing, where)
