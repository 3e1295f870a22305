"""How a backup is known by its first bytes, wherever it has been put."""

import re

# Any of its three keys, since a program that rewrites JSON may put them in another order.
MARK = re.compile(rb'"tablectl_backup"|\{\s*"backup"\s*:\s*\{|\{\s*"sha256"\s*:\s*"[0-9a-f]{64}"')
WRONG_PLACE = (
    "That file is a tablectl backup, and nothing was changed. "
    "To restore it, open More at the desk, then Reports and backup, and use Restore."
)


def is_backup(data: bytes) -> bool:
    return bool(MARK.search(data[:100]))
