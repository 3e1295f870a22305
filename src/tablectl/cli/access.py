"""`tablectl access`: the PINs, and whether the room may connect."""

from pathlib import Path

import click

from tablectl.cli.options import data_option
from tablectl.cli.serving import pin_lines
from tablectl.refusal import SetupError
from tablectl.web.access import Access


@click.command()
@click.option("--open/--close", "to_room", default=None, help="Let the room's network connect, or stop it.")
@click.option("--new-pins", is_flag=True, help="Replace every PIN, and sign everyone out.")
@data_option
def access(to_room: bool | None, new_pins: bool, data: Path) -> None:
    """Open the web pages to the room, or make new PINs. A running box follows within a second."""
    store = Access(data)
    try:
        store.refresh()
    except SetupError:
        # New PINs are how a damaged file is mended.
        if not new_pins:
            raise
    if new_pins:
        click.echo(pin_lines(store.new_pins()))
    if to_room is not None:
        store.set_open(to_room)
    click.echo(f"The web pages are {'open to the room' if store.is_open else 'for this computer only'}.")
