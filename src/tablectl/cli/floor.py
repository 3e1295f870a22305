"""`tablectl floor`: the desk, with no table."""

import random
import signal
import time
from contextlib import closing
from pathlib import Path

import click

from tablectl.cli.serving import make_network, make_web_server, serving_options
from tablectl.files.house_file import load_house
from tablectl.model.refusal import SetupError
from tablectl.runtime.floor_loop import LiveFloor
from tablectl.runtime.local_time import local_time
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room import membership
from tablectl.runtime.session import Session


@click.command()
@click.option("--house", metavar="NAME", help="A preset or a house file. Left out, the desk asks.")
@serving_options
def floor(
    house: str | None,
    data: Path,
    mirror: Path | None,
    port: int,
    listen: str,
    broker: str | None,
    broker_port: int,
) -> None:
    """Run the director's desk in a browser, with no table and no screen, and host a room's boxes.

    If the data folder holds a night, it comes back paused. Ctrl+C quits.
    """
    wanted = load_house(house) if house else None
    with (
        Session(data, live=True, stick=mirror) as session,
        closing(make_web_server(data, port, listen)) as web_server,
        closing(make_network(data, web_server, broker, broker_port)) as network,
    ):
        if membership.path_in(data).exists():
            raise SetupError(
                f"{data} belongs to a box in a room. Choose another --data, or run: tablectl join --leave"
            )
        if session.night and session.night.joined:
            session.close_night()
        runner = NightRunner(session, time.monotonic, random.SystemRandom(), local_time, has_table=False)
        if wanted and not session.night:
            runner.open_house(wanted)
        elif wanted and session.night and wanted != session.night.house:
            click.echo(
                f"Carrying on with the night in {data}, under the rules that it began with. "
                f"To play {wanted.title} instead, create a new event at the desk.",
                err=True,
            )
        live = LiveFloor(runner, network)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: live.stop())
        web_server.start(live.gateway)
        web_server.settled.wait()
        if not web_server.url():
            raise SetupError("The desk could not start, for the reason above.")
        live.run()
        if session.not_saving:
            raise SetupError(f"The last of this night could not be saved in {data}: {session.not_saving}.")
