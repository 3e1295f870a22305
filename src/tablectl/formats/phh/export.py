"""A night's hands as a `.phhs` file."""

from collections import Counter
from collections.abc import Sequence

from tablectl.amounts import say
from tablectl.formats.phh.other_readers import LeftOut
from tablectl.formats.phh.retelling import retell
from tablectl.formats.toml_values import as_toml
from tablectl.records import HandRecord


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
            parts.append(f"[{written}]\n" + "".join(f"{key} = {as_toml(fields[key])}\n" for key in fields))
    notes = [f"Hands written: {written:,}. Left out: {reasons.total():,}."]
    return "\n".join(parts), notes + [f"  {count:,}: {reason}" for reason, count in reasons.most_common()]


def _comment(record: HandRecord, reason: LeftOut) -> str:
    lines = [f"Left out: table {record.table}, hand {record.number}, {record.title}: {reason}."]
    lines += [f"  {as_toml(p.name)}: {say(p.started_with)} to {say(p.ended_with)}" for p in record.players]
    return "".join(f"# {line}\n" for line in lines)
