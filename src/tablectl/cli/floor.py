"""`tablectl floor`: the desk, with no table."""

import random
import signal
import time
from contextlib import closing
from pathlib import Path

import click

from tablectl.cli.options import data_option
from tablectl.cli.serving import listen_option, make_door, port_option
from tablectl.formats.house_file import load_house
from tablectl.live.floor_loop import LiveFloor
from tablectl.live.keeper import Keeper
from tablectl.live.local_time import local_time
from tablectl.live.session import Session
from tablectl.refusal import SetupError


@click.command()
@click.option("--house", metavar="NAME", help="A preset or a house file. Left out, the desk asks.")
@data_option
@port_option
@listen_option
def floor(house: str | None, data: Path, port: int, listen: str) -> None:
    """Run the director's desk in a browser, with no table and no screen.

    If the data folder holds a night, it comes back paused. Ctrl+C quits.
    """
    wanted = load_house(house) if house else None
    with Session(data) as session, closing(make_door(data, port, listen)) as door:
        keeper = Keeper(session, time.monotonic, random.SystemRandom(), local_time, has_table=False)
        if wanted and not session.night:
            keeper.open_house(wanted)
        elif wanted and session.night and wanted != session.night.house:
            click.echo(
                f"Carrying on with the night in {data}, under the rules that it began with. "
                f"To play {wanted.title} instead, create a new event at the desk.",
                err=True,
            )
        live = LiveFloor(keeper)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: live.stop())
        door.start(live.hatch)
        door.settled.wait()
        if not door.url():
            raise SetupError("The desk could not start, for the reason above.")
        live.run()
        if session.not_saving:
            raise SetupError(f"The last of this night could not be saved in {data}: {session.not_saving}.")
