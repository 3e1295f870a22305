"""The box's readers, keys and lights: choosing a build, finding devices, antenna roles and tests."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from starlette.requests import Request

from tablectl.devices import finding
from tablectl.devices.finding import Kind, Plugged
from tablectl.files.table_settings import KEYPAD_NAME, LEDS_NAME, PANEL_NAME, Role, TableSettings
from tablectl.model.commands import Track
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime import device_edits as edits
from tablectl.runtime.device_tasks import PLACES, WHOLE_TABLE, GiveRoles, TryControls
from tablectl.runtime.table_setup import IN_HAND, TableSetup
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router

router = Router()
HERE = "/desk/box/devices"
BAUDS = (9600, 19_200, 38_400, 57_600, 115_200)
TITLES = {
    "pico": "Panel",
    "pn532": "PN532 reader",
    "pepper": "Pepper C1 reader",
    "acr122u": "ACR122U reader",
    "wedge": "Keyboard-style reader",
    "line": "Line reader",
}


class Row(NamedTuple):
    name: str
    title: str
    roles: tuple[Role, ...] = ()


@router.page(HERE, director_only)
def devices(request: Request) -> Page:
    setup = _setup(request)
    settings, task, plugged = setup.settings, setup.running, finding.plugged_in(setup.root)
    rows = [Row(reader.name, TITLES[edits.kind_of(reader)], reader.roles) for reader in settings.readers]
    rows += [Row(PANEL_NAME, "Panel")] * bool(settings.panel)
    rows += [Row(KEYPAD_NAME, "Keypad")] * bool(settings.keypad)
    rows += [Row(LEDS_NAME, "Seat lights")] * bool(settings.leds)
    return Page(
        "box/devices.html",
        rows=rows,
        health=setup.health,
        idle=setup.idle_readers(),
        new=finding.unused(plugged, settings),
        missing=edits.missing_devices(settings, plugged),
        titles=TITLES,
        bauds=BAUDS,
        places=PLACES,
        build="full" if settings.panel else "starter" if settings.keypad else "" if rows else "clock",
        in_hand=setup.in_hand,
        roles=task if isinstance(task, GiveRoles) else None,
        trying=task if isinstance(task, TryControls) else None,
        key_rows=settings.load_keymap().rows if isinstance(task, TryControls) else (),
        has_panel=bool(settings.panel),
        lights=10 if settings.panel else len(settings.leds.pins) if settings.leds else 0,
        antennas=len(settings.roles()),
        in_play=bool(set(settings.roles().values()) - {"desk", "off"}),
    )


@router.action(f"{HERE}/build", director_only)
async def choose_build(request: Request, form: Form) -> Done:
    if (name := form.text("build")) not in edits.BUILDS:
        raise Refusal("bad_form", "Choose the clock, starter or full build.")
    await _change(request, lambda settings: edits.with_build(settings, name))
    return Done(f"This is now the {name} build.")


@router.action(f"{HERE}/find", director_only)
async def find(request: Request, form: Form) -> Done:
    if (setup := _setup(request)).in_hand:
        raise Refusal("in_hand", IN_HAND)
    if not (new := _new(setup)):
        return Done("Nothing new is plugged in. Check its cable, or try another socket.")
    said, before = [], setup.settings
    for plugged, kind in zip(new, await asyncio.gather(*map(_identify, new)), strict=True):
        if isinstance(kind, SetupError):
            said.append(str(kind))
        elif kind is None:
            said.append("A device did not answer. Check its wiring, or add it as a line reader.")
        else:
            await _change(request, partial(_add, setup, plugged.port, kind))
            said.append(f"{TITLES[kind]} found.")
    added = {reader.roles for reader in setup.settings.readers if reader not in before.readers}
    pair = edits.lookalikes(setup.settings)
    missing = edits.missing_devices(setup.settings, finding.plugged_in(setup.root))
    if pair and added & {("shoe",), ("muck",)} and not any(each.name in missing for each in pair):
        said.append("Now show which is the shoe.")
        await night_access(request).ask(lambda _: setup.begin(GiveRoles(setup, [("shoe", "the shoe")])))
    elif added == {("desk",)} and "muck" not in setup.settings.roles().values():
        said.append("If it is for the muck, choose The muck under Antennas.")
    return Done(" ".join(said))


@router.action(f"{HERE}/add", director_only)
async def add_line_reader(request: Request, form: Form) -> Done:
    if (baud := form.number("baud")) not in BAUDS:
        raise Refusal("bad_form", "Choose one of the speeds listed.")
    await _change(request, partial(_add, _setup(request), form.text("port"), "line", baud=baud))
    return Done("Line reader added.")


@router.action(f"{HERE}/remove", director_only)
async def remove(request: Request, form: Form) -> Done:
    name = form.text("name")
    await _change(request, lambda settings: edits.without(settings, name))
    return Done(f"Removed: {name}.")


@router.action(f"{HERE}/roles", director_only)
async def give_roles(request: Request, form: Form) -> Done:
    setup, wanted = _setup(request), form.text("role")
    steps = WHOLE_TABLE if wanted == "all" else [step for step in PLACES.items() if step[0] == wanted]
    if not steps:
        raise Refusal("bad_form", "Choose one of the places listed.")
    if not setup.settings.readers:
        raise Refusal("unusable", "This table has no reader yet. Plug one in, and press Find.")
    await night_access(request).ask(lambda _: setup.begin(GiveRoles(setup, steps)))
    return Done()


@router.action(f"{HERE}/skip", director_only)
async def skip(request: Request, form: Form) -> Done:
    if isinstance(task := _setup(request).running, GiveRoles):
        await night_access(request).ask(lambda _: task.skip())
    return Done()


@router.action(f"{HERE}/test", director_only)
async def try_controls(request: Request, form: Form) -> Done:
    setup, seat = _setup(request), form.optional_number("seat") or 0

    def begin(_: object) -> None:
        task = setup.running if isinstance(setup.running, TryControls) else TryControls()
        setup.begin(task)
        task.light(seat)

    await night_access(request).ask(begin)
    return Done()


@router.action(f"{HERE}/stop", director_only)
async def stop(request: Request, form: Form) -> Done:
    setup = _setup(request)
    await night_access(request).ask(lambda _: _end_ours(setup))
    return Done()


@router.action(f"{HERE}/track", director_only)
async def track_cards(request: Request, form: Form) -> Done:
    return Done(await night_access(request).submit(Track("cards")))


def _setup(request: Request) -> TableSetup:
    if (setup := night_access(request).gateway.setup) is None:
        raise Refusal(
            "no_table", "This computer runs only the floor. Set up devices at each table's own box."
        )
    return setup


def _new(setup: TableSetup) -> list[Plugged]:
    return finding.unused(finding.plugged_in(setup.root), setup.settings)


async def _identify(plugged: Plugged) -> Kind | SetupError | None:
    try:
        return plugged.kind or await asyncio.to_thread(finding.identify, plugged.port)
    except SetupError as error:
        return error


def _add(setup: TableSetup, port: str, kind: Kind, old: TableSettings, baud: int = 9600) -> TableSettings:
    plugged = finding.plugged_in(setup.root)
    if not {Plugged(port), Plugged(port, kind)} & set(finding.unused(plugged, old)):
        raise Refusal("moved_on", "That device has been added already, or unplugged.")
    return edits.with_device(old, port, kind, plugged, baud)


def _end_ours(setup: TableSetup) -> None:
    """A page left open must not stop the enrolling of a deck."""
    if isinstance(setup.running, GiveRoles | TryControls):
        setup.end()


async def _change(request: Request, edit: Callable[[TableSettings], TableSettings]) -> None:
    setup = _setup(request)

    def change(_: object) -> None:
        setup.change(edit)
        _end_ours(setup)

    await night_access(request).ask(change)
