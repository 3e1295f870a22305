"""What `run` and `floor` share: the web app's options, and what it says at the terminal."""

import os
import sys
from pathlib import Path

import click

from tablectl.live.room import Pins
from tablectl.web.door import EVERYWHERE, Door

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8080,
    envvar="TABLECTL_PORT",
    show_default=True,
    help="The web pages' port. 0 takes any that is free.",
)
listen_option = click.option(
    "--listen",
    default=EVERYWHERE,
    metavar="ADDRESS",
    help="Where to listen once open to the room. Until then it is loopback.  [default: every IPv4 address]",
)


def make_door(data: Path, port: int, listen: str) -> Door:
    return Door(data, port, listen, lambda line: click.echo(line, err=True), _show_first_pins)


def pin_lines(pins: Pins) -> str:
    return (
        f"Director's PIN: {pins.director}\nTable 1 dealer's PIN: {pins.dealer}\n"
        "Write them down: they are shown only once."
    )


def _show_first_pins(pins: Pins) -> None:
    # Under systemd they would stay in the system's log for good.
    if os.environ.get("JOURNAL_STREAM") and not sys.stderr.isatty():
        click.echo("PINs were made. If you did not see them, run: tablectl access --new-pins", err=True)
    else:
        click.echo(pin_lines(pins), err=True)
