"""`tablectl status`: what a journal holds, without touching it."""

import json
from pathlib import Path

import click

from tablectl.cli.night_option import journal_of, night_option
from tablectl.cli.options import data_option
from tablectl.files import state_text
from tablectl.files.state_json import state_json
from tablectl.rules.night import public_view
from tablectl.storage import stored_night


@click.command()
@data_option
@night_option
@click.option("--json", "as_json", is_flag=True, help="Print the count and the state as JSON.")
def status(data: Path, night: str | None, as_json: bool) -> None:
    """Say how many commands a night has taken, and the state that they left. Safe beside a live table."""
    journal = journal_of(data, night)
    state = stored_night.decode(journal.parts(), str(data))
    view = public_view(state) if state else None
    if as_json:
        click.echo(json.dumps({"commands": journal.commands, "state": state_json(view)}))
    else:
        lines = state_text.summary(view) if view else ["No house has been picked yet."]
        click.echo("\n".join([*lines, f"Commands taken: {journal.commands:,}"]))
