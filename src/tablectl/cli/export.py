"""`tablectl export`: a night's hands for other programs, from their public records alone."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click
import msgspec

from tablectl.cli.options import data_option
from tablectl.formats import stored_night
from tablectl.formats.phh.export import export_phh
from tablectl.journal import Journal, JournalReader
from tablectl.records import HandRecord
from tablectl.refusal import SetupError
from tablectl.table.step import history

# Each gives the file's text, and lines for standard error.
FORMATS: dict[str, Callable[[Sequence[HandRecord]], tuple[str, list[str]]]] = {"phh": export_phh}


class _Event(msgspec.Struct):
    """Any event. Only `HandRecorded` has a record."""

    record: HandRecord | None = None


@click.command()
@data_option
@click.option("--format", "kind", type=click.Choice(list(FORMATS)), default="phh", show_default=True)
def export(data: Path, kind: str) -> None:
    """Write the night's hands to standard output, with no hidden card. Safe beside a live table."""
    text, notes = FORMATS[kind](recorded_hands(Journal.read(data)))
    # As bytes, so that the file is UTF-8 whatever the terminal is.
    click.echo(text.encode(), nl=False)
    click.echo("\n".join(notes), err=True)


def recorded_hands(journal: JournalReader) -> list[HandRecord]:
    """Every hand that has ended, by table and number. After an undo, the last record of a hand stands."""
    folder = str(journal.path.parent)
    night = stored_night.decode(journal.parts(), folder)
    decoder = msgspec.json.Decoder(list[_Event])
    try:
        records = [e.record for entry in journal.entries() for e in decoder.decode(entry.events) if e.record]
    except msgspec.DecodeError:
        raise SetupError(
            f"The journal in {folder} holds a hand that this version cannot read. Upgrade tablectl."
        ) from None
    for table in night.tables.values() if night else ():
        records += history(table)[-1:]
    latest = {(record.table, record.number): record for record in records}
    return [latest[key] for key in sorted(latest)]
