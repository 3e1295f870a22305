"""`tablectl resume`: carry on a night from the copy on another box's USB stick."""

from pathlib import Path

import click

from tablectl.cli.options import data_option, mirror_option
from tablectl.runtime.spare import take_from_stick


@click.command()
@mirror_option
@data_option
def resume(mirror: Path | None, data: Path) -> None:
    """Make the night on a USB stick this box's own, with its decks and earlier nights.

    Any night here is put away, and kept. Stop the table first; a running one has a button for this on
    the desk's Reports page.
    """
    if mirror is None:
        raise click.UsageError("Say where the stick is, with --mirror DIR.")
    night = take_from_stick(mirror, data)
    click.echo(f"{night.house.title} is now in {data}. Start the table or the floor, and it carries on.")
