"""`tablectl demo`: a simulated dealer plays a night through simulated devices, with the real screens."""

import json
import random
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tablectl.files import state_text
from tablectl.files.house_file import load_house
from tablectl.files.keymap_file import load_keymap
from tablectl.files.state_json import state_json
from tablectl.model.houses.settings import House
from tablectl.model.refusal import SetupError
from tablectl.model.views import PublicView
from tablectl.runtime.session import Session
from tablectl.sim.blackjack_dealer import BlackjackDealer
from tablectl.sim.blackjack_players import USUAL_WAITING
from tablectl.sim.builds import BUILDS
from tablectl.sim.dealer import SimDealer
from tablectl.sim.demo_output import DemoOutput, WindowClosed
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.video import has_screen

USUAL_PICTURES = Path("tablectl-pictures")
USUAL_PLAYERS = 8
USUAL_TABLES = 3
USUAL_QUALIFIERS = 2
MOST_PLAYERS = 400
RESULTS_SECONDS = 30

SeatAt = Callable[[Session], DealerSeat]


@click.command()
@click.option("--house", default="standard", metavar="NAME", help="A preset or a house file.")
@click.option(
    "--build",
    type=click.Choice(list(BUILDS), case_sensitive=False),
    default="starter",
    help="The hardware: a line reader or a PN532 (starter) with GPIO keys, or antennas and a panel (full).",
)
@click.option(
    "--players",
    type=click.IntRange(min=2),
    metavar="N",
    help="How many play, at as many tables as they need.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed plays the same night.")
@click.option("--hands", type=click.IntRange(min=0), metavar="N", help="Stop after this many.")
@click.option("--fast", is_flag=True, help="Do not wait.")
@click.option("--json", "as_json", is_flag=True, help="Print the final state as the last line.")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="Journal the night here.")
@click.option("--screenshots", type=click.Path(path_type=Path), metavar="DIR", help="Write pictures here.")
@click.option("--networked", is_flag=True, help="A process for each table and the floor, over a real broker.")
def demo(
    house: str,
    build: str,
    players: int | None,
    seed: int | None,
    hands: int | None,
    fast: bool,
    as_json: bool,
    data: Path | None,
    screenshots: Path | None,
    networked: bool,
) -> None:
    """Watch a simulated dealer play a night, through the real drivers and simulated devices."""
    rules = load_house(house)
    players = players or _usual_players(rules)
    most = rules.seats if rules.features.ledger else rules.entry.most_players or MOST_PLAYERS
    if players > most:
        raise SetupError(f"The demo of this house has room for {most}. Give --players {most} or fewer.")
    seed = random.randrange(1_000_000) if seed is None else seed

    if data:
        with Session(data) as session:
            if session.night:
                raise SetupError(f"{data} already holds a night. Give the demo a new data folder.")
    headless = not has_screen()
    if headless:
        screenshots = screenshots or USUAL_PICTURES
        click.echo(f"There is no screen, so the demo will write pictures to {screenshots} instead.")
    size = (1920, 1080) if headless else None
    fast = fast or headless
    with closing(
        Display("both", False, size, load_keymap(), False, sound=not fast, headless=headless)
    ) as display:
        demo_output = DemoOutput(display, screenshots, fast=fast)
        seat_at = partial(DealerSeat, house=house, seed=seed, watcher=demo_output.watch, build=build)
        view = (_in_a_room if networked else _on_one_box)(rules, players, hands, data, seed, seat_at)

    if screenshots:
        click.echo(f"{len(demo_output.pictures)} pictures are in {screenshots}.")
    click.echo(
        json.dumps(state_json(view)) if as_json else "\n".join([*state_text.summary(view), f"Seed {seed}"])
    )


def _on_one_box(
    house: House, players: int, hands: int | None, data: Path | None, seed: int, seat_at: SeatAt
) -> PublicView:
    with Session(data) as session, seat_at(session) as seat:
        night: BlackjackDealer | SimRoom | SimDealer = SimDealer(seat, seed)
        if house.features.contests:
            night = BlackjackDealer(seat, house, seed)
        elif _needs_director(house, players):
            night = SimRoom(session, seat, seed)
        with suppress(WindowClosed, KeyboardInterrupt):
            night.set_up(players)
            night.play(hands)
            seat.wait(0, watched=RESULTS_SECONDS)
    return seat.view


def _in_a_room(
    house: House, players: int, hands: int | None, data: Path | None, seed: int, seat_at: SeatAt
) -> PublicView:
    from tablectl.sim.processes.room import ProcessRoom
    from tablectl.sim.processes.shown_table import ShownTable

    with (
        TemporaryDirectory() as spare,
        closing(ProcessRoom(house, players, data or Path(spare), seed)) as room,
        Session(room.folder(ShownTable.box)) as session,
        seat_at(session) as seat,
        closing(ShownTable(seat, room.folder(ShownTable.box), house, seed)) as shown,
    ):
        with suppress(WindowClosed, KeyboardInterrupt):
            room.open(shown)
            click.echo(f"A floor, its broker and {len(room.boxes)} table(s) are on loopback.", err=True)
            room.play(lambda: hands is not None and seat.table.hand_number >= hands)
            seat.wait(0)
            seat.wait(0, watched=RESULTS_SECONDS)
        return seat.view


def _usual_players(house: House) -> int:
    if house.features.contests:
        return house.entry.most_players or USUAL_QUALIFIERS * (house.seats + USUAL_WAITING)
    if house.features.rounds or house.league.points != "none":
        return house.entry.most_players or USUAL_TABLES * house.seats
    return (not house.features.ledger and house.entry.most_players) or min(USUAL_PLAYERS, house.seats)


def _needs_director(house: House, players: int) -> bool:
    """Whether there is more to the night than one dealer can run from the keypad."""
    more = players > house.seats or house.rounds.count > 1 or house.rebuys.chips or house.schedule.start
    return not house.features.ledger and bool(more)
