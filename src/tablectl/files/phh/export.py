"""A night's hands as a `.phhs` file."""

import json
from collections import Counter
from collections.abc import Sequence

import tomli_w

from tablectl.files.phh.from_record import retell
from tablectl.files.phh.other_readers import LeftOut
from tablectl.model.amounts import say
from tablectl.model.records import HandRecord


def export_phh(records: Sequence[HandRecord]) -> tuple[str, list[str]]:
    """The file, and what to tell the user about it. A hand that is left out leaves a comment in its place."""
    parts, written = [], 0
    reasons: Counter[str] = Counter()
    for record in records:
        try:
            fields = retell(record)
        except LeftOut as reason:
            reasons[str(reason)] += 1
            parts.append(_comment(record, reason))
        else:
            written += 1
            parts.append(tomli_w.dumps({str(written): fields}))
    notes = [f"Hands written: {written:,}. Left out: {reasons.total():,}."]
    return "\n".join(parts), notes + [f"  {count:,}: {reason}" for reason, count in reasons.most_common()]


def _comment(record: HandRecord, reason: LeftOut) -> str:
    lines = [f"Left out: table {record.table}, hand {record.number}, {record.title}: {reason}."]
    for player in record.players:
        name = json.dumps(player.name, ensure_ascii=False)
        lines.append(f"  {name}: {say(player.started_with)} to {say(player.ended_with)}")
    return "".join(f"# {line}\n" for line in lines)
