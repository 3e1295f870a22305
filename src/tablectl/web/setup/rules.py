"""Changing the house's rules and levels, before or during play."""

from collections.abc import Sequence

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from tablectl.files.house_writer import house_text
from tablectl.model.amounts import UNIT, read_amount, say
from tablectl.model.commands import Amend
from tablectl.model.houses.settings import House
from tablectl.model.houses.structure import generate
from tablectl.model.refusal import Refusal
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import direct, night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router
from tablectl.web.setup import preview
from tablectl.web.setup.catalogue import SECTIONS, SETTINGS, Section, Setting, sections_for
from tablectl.web.setup.events import tell_the_time, uploaded_house
from tablectl.web.setup.extras import extras_for
from tablectl.web.setup.saved import saved_events
from tablectl.web.setup.settings_form import SettingsForm, amounts_in

router = Router()

# New levels often need another smallest chip, and neither could be saved without the other.
LEVELS = [SETTINGS[path] for path in ("levels", "chips.smallest", "chips.stack", "betting.ante_from")]


def _section(request: Request) -> tuple[Section, Sequence[Setting]]:
    section = SECTIONS.get(request.path_params["section"])
    if section not in sections_for(night_access(request).house()) or section is None:
        raise Refusal("no_section", "This event has no such settings. Go back, and pick from the list.")
    return section, LEVELS if section.name == "levels" else section.settings


@router.page("/desk/setup", director_only)
def index(request: Request) -> Page:
    house, saved = night_access(request).house(), saved_events(request)
    state = "same" if saved.holds(house) else "differs" if saved.named(house.title) else ""
    return Page("setup/index.html", sections=sections_for(house), saved=state)


@router.page("/desk/setup/rules/{section}", director_only)
def show(request: Request) -> Page:
    (section, settings), house = _section(request), night_access(request).house()
    chips = " ".join(say(chip.value) for chip in house.chips.set) or say(house.chips.smallest)
    players = house.entry.most_players or max(len(night_access(request).desk().players), house.seats)
    settings_form = SettingsForm(settings, house)
    return Page(
        "setup/section.html",
        section=section,
        settings_form=settings_form,
        layout=_layout(request, section, settings_form),
        house=house,
        chips=chips,
        players=players,
    )


@router.action("/desk/setup/rules/{section}", director_only)
async def save(request: Request, form: Form) -> Done:
    section, settings = _section(request)
    settings_form = SettingsForm(settings, night_access(request).house(), form)
    if (house := settings_form.house()) is None:
        return _fields(request, section, settings_form)
    return await _amend(request, form, house)


@router.action("/desk/setup/rules/{section}/preview", director_only)
async def try_out(request: Request, form: Form) -> Response:
    return preview.reply(
        request, SettingsForm(_section(request)[1], night_access(request).house(), form), form
    )


def _layout(request: Request, section: Section, settings_form: SettingsForm) -> preview.Layout:
    house = settings_form.base
    # On any other page, the format is what the director came for.
    folds = [each for each in extras_for(house) if each.settings[0].path.startswith("prizes.")]
    return preview.layout(
        settings_form,
        folds * (section.name == "prizes"),
        section.name in preview.SECTIONS and not house.features.ledger,
        night_access(request).desk().money.tickets,
    )


def _fields(request: Request, section: Section, settings_form: SettingsForm, note: str = "") -> Done:
    layout = _layout(request, section, settings_form)
    page = Page("setup/fields.html", section=section, settings_form=settings_form, layout=layout, note=note)
    return Done(html=render(request, page))


async def _amend(request: Request, form: Form, house: House) -> Done:
    redated = house.schedule.date != night_access(request).house().schedule.date
    echo = await direct(request, form, Amend(house))
    if redated:
        # The night counts its time from the event's day.
        await night_access(request).ask(lambda runner: tell_the_time(runner, house, form))
    await night_access(request).ask(lambda runner: runner.keep_event())
    return Done(
        echo + ". The saved event has them too" * saved_events(request).holds(house), go="/desk/setup"
    )


@router.action("/desk/setup/generate", director_only)
async def generate_levels(request: Request, form: Form) -> Done:
    try:
        chips = [read_amount(each) for each in amounts_in(form.text("chips"))]
    except ValueError as error:
        raise Refusal("bad_amount", str(error)) from None
    try:
        minutes = read_amount(form.text("hours").replace(",", ".")) * 60 // UNIT
    except Refusal:
        raise Refusal("bad_hours", "Give the hours as a number, such as 4 or 3.5.") from None
    stack = form.amount("stack")
    made = await run_in_threadpool(generate, form.number("players"), stack, chips, minutes)
    settings_form = SettingsForm(LEVELS, night_access(request).house())
    for setting, value in zip(LEVELS[:3], (made.levels, min(chips), stack), strict=True):
        settings_form.show(setting, value)
    note = (
        f"Play should end at about level {made.last_level}, after {made.minutes // 60} h "
        f"{made.minutes % 60:02} min. Nothing changes until you save."
    )
    return _fields(request, SECTIONS["levels"], settings_form, note)


@router.file("/desk/setup/house.toml", director_only)
async def download(request: Request) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="house.toml"'}
    return Response(house_text(night_access(request).house()), headers=headers, media_type="application/toml")


@router.action("/desk/setup/house", director_only)
async def upload(request: Request, form: Form) -> Done:
    return await _amend(request, form, await uploaded_house(form))
