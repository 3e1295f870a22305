"""`tablectl run`: a live table."""

import random
import signal
import time
from contextlib import closing
from pathlib import Path

import click

from tablectl.cli.serving import make_network, make_web_server, serving_options
from tablectl.files.house_file import load_house
from tablectl.files.table_settings import TableSettings, load_table_settings
from tablectl.model.refusal import SetupError
from tablectl.runtime.box import TableBox
from tablectl.runtime.local_time import local_time
from tablectl.runtime.loop import LiveTable
from tablectl.runtime.room import membership
from tablectl.runtime.session import Session
from tablectl.ui.screens import trouble
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.video import has_screen


@click.command()
@click.option("--house", metavar="NAME", help="A preset or a house file. Left out, the screen asks.")
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The table-settings file.")
@serving_options
def run(
    house: str | None,
    config: Path | None,
    data: Path,
    mirror: Path | None,
    port: int,
    listen: str,
    broker: str | None,
    broker_port: int,
) -> None:
    """Run a live table and its desk. With nothing attached, the computer's keyboard is the keypad.

    If the data folder holds a night, it comes back in the same hand, paused. A box that has joined a
    room goes back to it. F11 is full screen, and Ctrl+Q quits.
    """
    with trouble.shown_on_screen():
        # Set-up from the desk needs somewhere to save.
        path = config or data / "table.toml"
        settings = load_table_settings(path) if config or path.exists() else TableSettings()
        keymap = settings.load_keymap()
    if house and membership.path_in(data).exists():
        click.echo("This box is in a room, so it plays the floor's house and not --house.", err=True)
        house = None
    wanted = load_house(house) if house else None
    with Session(data, live=True, stick=mirror) as session:
        if not has_screen(or_chosen_blank=True):
            raise SetupError(
                "There is no screen to draw on. Run this on a desktop or with a TV attached; "
                "`tablectl demo` and `tablectl script` need no screen."
            )
        if session.night and wanted and wanted != session.night.house:
            click.echo(
                f"Carrying on with the night in {data}, under the rules that it began with. "
                f"To play {wanted.title} instead, press MENU and choose New night.",
                err=True,
            )
        screen = settings.screen
        show_keymap = settings.keypad is None and settings.panel is None
        display = Display(screen.layout, screen.fullscreen, screen.size, keymap, show_keymap, screen.sound)
        with (
            closing(display),
            closing(make_web_server(data, port, listen)) as web_server,
            closing(make_network(data, web_server, broker, broker_port)) as network,
        ):
            rng = random.SystemRandom()
            box = TableBox(
                session, settings, time.monotonic, rng, house, local_time, web_server, network, path
            )
            table = LiveTable(box, settings, display, started=web_server.start)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: table.stop())
            table.run()
        if session.not_saving:
            raise SetupError(f"The last of this night could not be saved in {data}: {session.not_saving}.")
