"""`tablectl join`: join or leave a room, as MENU, SEAT does on the keypad."""

from pathlib import Path

import click

from tablectl.cli.options import data_option
from tablectl.files.room_files import read_address, read_code, title
from tablectl.runtime.room import membership


@click.command()
@click.argument("address", required=False)
@click.argument("code", nargs=-1)
@click.option("--leave", is_flag=True, help="Leave the room, and be a single box again.")
@data_option
def join(address: str | None, code: tuple[str, ...], leave: bool, data: Path) -> None:
    """Make this box a table or a wall in a room. A running box follows within a second.

    The desk's Boxes page shows the floor's ADDRESS and the CODE. Any night that the box holds is put away.
    If the floor's address has changed, give the new ADDRESS alone. With neither, it says where the box is.
    """
    if leave and address:
        raise click.UsageError("--leave takes no address.")
    if leave:
        membership.leave(data)
    elif address and code:
        membership.join(data, read_address(address), read_code("".join(code)))
    elif address:
        membership.move(data, read_address(address))
    joined = membership.read(data)
    click.echo(
        f"This box is {title(joined.box).lower()} of the floor at {joined.floor}."
        if joined
        else "This box is in no room."
    )
