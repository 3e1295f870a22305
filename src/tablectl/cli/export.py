"""`tablectl export`: a night's hands and reports, from its public records alone."""

from pathlib import Path

import click

from tablectl.cli.night_option import journal_of, night_option
from tablectl.cli.options import data_option
from tablectl.files import reports
from tablectl.files.phh.export import export_phh
from tablectl.files.reports.as_csv import as_csv
from tablectl.files.reports.as_html import as_html
from tablectl.files.reports.tables import Report
from tablectl.model.refusal import SetupError
from tablectl.storage import stored_night
from tablectl.storage.documents import NightDocuments
from tablectl.storage.hands import recorded_hands
from tablectl.storage.journal import JournalReader

_WRITERS = {"csv": as_csv, "html": as_html}


@click.command()
@data_option
@night_option
@click.option(
    "--format",
    "kind",
    type=click.Choice(["phh", *_WRITERS], case_sensitive=False),
    help="phh is the hands; csv and html are the reports.  [default: phh, or csv with --report]",
)
@click.option(
    "--report",
    type=click.Choice(list(reports.KINDS), case_sensitive=False),
    help="One report.  [default: all that the night has]",
)
def export(data: Path, night: str | None, kind: str | None, report: str | None) -> None:
    """Print the night's hands or reports, with no hidden card. Safe beside a live table."""
    if report and kind == "phh":
        raise SetupError("A report is written as csv or html. Give one of those as --format.")
    journal = journal_of(data, night)
    if report or kind in _WRITERS:
        click.echo(_WRITERS[kind or "csv"](_reports(journal, report)), nl=False)
        return
    text, notes = export_phh(recorded_hands(journal))
    # As bytes, so that the file is UTF-8 whatever the terminal is.
    click.echo(text.encode(), nl=False)
    click.echo("\n".join(notes), err=True)


def _reports(journal: JournalReader, only: str | None) -> list[Report]:
    folder = journal.path.parent
    night = stored_night.decode(journal.parts(), str(folder))
    if night is None:
        raise SetupError(f"No night has begun in {folder}. Check the name of the data folder.")
    report_data = NightDocuments(night, journal).report_data()
    names = list(reports.available(report_data))
    if only and only not in names:
        raise SetupError(f"This night has no {only} report. It has: {', '.join(names)}.")
    return [reports.report(name, report_data) for name in ([only] if only else names)]
