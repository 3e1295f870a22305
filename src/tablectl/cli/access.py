"""`tablectl access`: the PINs, whether the room may connect, and TLS for its boxes."""

import sys
from pathlib import Path

import click

from tablectl.cli.options import data_option
from tablectl.cli.serving import pin_lines
from tablectl.files.text_file import decode_text
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.room import tls
from tablectl.web.access import Access


@click.command()
@click.option("--open/--close", "to_room", default=None, help="Let the room's network connect, or stop it.")
@click.option("--set-pin", is_flag=True, help="Choose the director's PIN. It is asked for, or piped in.")
@click.option("--new-pins", is_flag=True, help="Replace every PIN, and sign everyone out.")
@click.option(
    "--tls/--no-tls",
    "use_tls",
    default=None,
    help="Have a room's broker speak only TLS, or none. Boxes get TLS unless --no-tls is given.",
)
@data_option
def access(to_room: bool | None, set_pin: bool, new_pins: bool, use_tls: bool | None, data: Path) -> None:
    """Open the web pages to the room, replace PINs, or set TLS for the boxes. A running box follows."""
    if set_pin and new_pins:
        raise click.UsageError("Give --set-pin or --new-pins, not both.")
    chosen = _ask_pin() if set_pin else None
    store = Access(data)
    try:
        store.refresh()
    except SetupError:
        # New PINs are how a damaged file is mended.
        if not new_pins and not set_pin:
            raise
    if new_pins:
        click.echo(pin_lines(store.new_pins()))
    if chosen is not None:
        try:
            store.set_director_pin(chosen)
        except Refusal as refusal:
            raise SetupError(f"The PIN was not changed. {refusal.message}") from None
        click.echo("The director's PIN is set. Phones at the desk must sign in again.")
    if to_room is not None:
        store.set_open(to_room)
    if use_tls is not None:
        tls.choose(data, tls=use_tls)
        click.echo(
            f"The link {'uses' if use_tls else 'has no'} TLS. A box that joined otherwise needs a new code."
        )
    click.echo(f"The web pages are {'open to the room' if store.is_open else 'for this computer only'}.")


def _ask_pin() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("The director's new PIN", hide_input=True, confirmation_prompt=True))
    return decode_text(sys.stdin.buffer.read(1024), "The PIN")
