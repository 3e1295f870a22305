"""`tablectl access`: the PINs, whether the room may connect, and TLS for its boxes."""

from pathlib import Path

import click

from tablectl.cli.options import data_option
from tablectl.cli.serving import pin_lines
from tablectl.live import certificate
from tablectl.refusal import SetupError
from tablectl.web.access import Access


@click.command()
@click.option("--open/--close", "to_room", default=None, help="Let the room's network connect, or stop it.")
@click.option("--new-pins", is_flag=True, help="Replace every PIN, and sign everyone out.")
@click.option(
    "--tls/--no-tls", default=None, help="Make the broker a certificate, or remove it. Boxes join after."
)
@data_option
def access(to_room: bool | None, new_pins: bool, tls: bool | None, data: Path) -> None:
    """Open the web pages to the room, make new PINs, or encrypt the boxes' link. A running box follows."""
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
    if tls is False:
        certificate.remove(data)
    elif tls and not certificate.read(data):
        certificate.make(data)
    if tls is not None:
        click.echo(
            f"The link {'uses' if tls else 'has no'} TLS. A box that joined otherwise needs a new code."
        )
    click.echo(f"The web pages are {'open to the room' if store.is_open else 'for this computer only'}.")
