"""How a backup is known by its first bytes, wherever it has been put."""

MARK = b'"tablectl_backup"'
WRONG_PLACE = (
    "That file is a tablectl backup, and nothing was changed. "
    "To restore it, open More at the desk, then Reports and backup, and use Restore."
)


def is_backup(data: bytes) -> bool:
    return MARK in data[:100]
