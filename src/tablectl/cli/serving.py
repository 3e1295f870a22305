"""What `run` and `floor` share: the web app's and broker's options, and what is said at the terminal."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import click

from tablectl.cli.options import data_option, mirror_option
from tablectl.files.room_files import Reach
from tablectl.model.refusal import SetupError
from tablectl.runtime.room import certificate, tls
from tablectl.runtime.room.host import BROKER_PORT, EVERYWHERE, FLOOR, Given, Host
from tablectl.runtime.room.network import Network
from tablectl.runtime.web_control import Pins
from tablectl.web.web_server import WebServer

Command = TypeVar("Command", bound=Callable[..., None])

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


def serving_options(command: Command) -> Command:
    given = click.option(
        "--broker",
        metavar="URL",
        envvar="TABLECTL_BROKER",
        help="Use this broker for a room, and start none: mqtt://[USER@]HOST[:PORT], or mqtts:// for TLS. "
        "A USER's password is taken from TABLECTL_BROKER_PASSWORD.",
    )
    port = click.option(
        "--broker-port",
        type=click.IntRange(0, 65535),
        default=BROKER_PORT,
        envvar="TABLECTL_BROKER_PORT",
        show_default=True,
        help="The port of its own broker, which starts once a box is added. 0 takes any that is free.",
    )
    return data_option(mirror_option(port_option(listen_option(given(port(command))))))


def make_network(data: Path, web_server: WebServer, broker: str | None, port: int) -> Network:
    return Network(data, Host(data, port, web_server.address, _given(broker, data) if broker else None))


def _given(url: str, data: Path) -> Given:
    password = os.environ.get("TABLECTL_BROKER_PASSWORD", "")
    try:
        parts = urlsplit(url)
        port = parts.port or {"mqtt": 1883, "mqtts": 8883}[parts.scheme]
        if parts.scheme not in ("mqtt", "mqtts") or not parts.hostname or parts.path.strip("/"):
            raise ValueError
    except (ValueError, KeyError):
        raise SetupError(
            "--broker must look like mqtt://192.168.1.5 or mqtts://floor@hall.lan:8883."
        ) from None
    if parts.password is not None or (parts.username and not password):
        raise SetupError(
            "Give the broker's password in TABLECTL_BROKER_PASSWORD. On a command line anyone could read it."
        )
    secure = parts.scheme == "mqtts"
    # The floor's self-signed certificate is for its own broker, and cannot verify another.
    authority = certificate.read(data) if secure and tls.read(data).mode == "only" else ""
    reach = Reach(port, parts.hostname, "named" if secure else "", authority)
    return Given(reach, parts.username or FLOOR, password)


def make_web_server(data: Path, port: int, listen: str) -> WebServer:
    # Under systemd nobody would see new PINs, and they would stay in the system's log for good.
    logged = os.environ.get("JOURNAL_STREAM") and not sys.stderr.isatty()
    show_pins = None if logged else lambda pins: _say(pin_lines(pins))
    # Only a box's own units name the socket.
    system = os.environ.get("TABLECTL_SYSTEM")
    return WebServer(data, port, listen, _say, show_pins, Path(system) if system else None)


def pin_lines(pins: Pins) -> str:
    return (
        f"Director's PIN: {pins.director}\nTable 1 dealer's PIN: {pins.dealer}\n"
        "Write them down: they are shown only once."
    )


def _say(line: str) -> None:
    click.echo(line, err=True)
