"""Creating an event: from a saved one, from a preset, from the rules in use, or from a house file."""

from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from tablectl.files.house_file import house_from_text, ready_made
from tablectl.files.house_writer import house_text
from tablectl.files.text_file import decode_text
from tablectl.model.commands import Desk
from tablectl.model.houses import wording
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.runtime.night_runner import NightRunner, time_command
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router
from tablectl.web.setup import extras, preview, season_choice
from tablectl.web.setup.catalogue import SETTINGS, assumptions
from tablectl.web.setup.saved import saved_events
from tablectl.web.setup.settings_form import SettingsForm

router = Router()

FIRST = [SETTINGS[path] for path in ("title", "schedule.date", "schedule.start", "licence")]


def _settings(house: House, form: Form | None = None) -> SettingsForm:
    added = [setting for extra in extras.extras_for(house) for setting in extra.settings]
    return SettingsForm(
        [*FIRST, *(each for each in assumptions(house) if each not in added), *added], house, form
    )


def _unfinished(request: Request) -> str:
    """The title of the event that a new one would cut short."""
    source = night_access(request)
    return source.house().title if source.night and not source.view().event.finished else ""


def _form(
    request: Request, template: str, house: House, settings_form: SettingsForm | None = None, taken: str = ""
) -> Page:
    settings_form = settings_form or _settings(house)
    settings_form.seasons = season_choice.choices(request.app.state.data, settings_form)
    return Page(
        f"setup/{template}.html",
        settings_form=settings_form,
        layout=preview.layout(settings_form, extras.extras_for(house), not house.features.ledger),
        first=len(FIRST),
        house=house_text(house),
        unfinished=_unfinished(request),
        taken=taken,
    )


def tell_the_time(runner: NightRunner, house: House, form: Form) -> None:
    # If the phone sent no usable time, the event is still created and the desk asks for the time.
    with suppress(ValueError):
        runner.submit(Desk(time_command(house, datetime.fromisoformat(form.optional("phone_time")))))


async def uploaded_house(form: Form) -> House:
    if not (upload := await form.upload("file")):
        raise Refusal("missing", "Choose a house file.")
    name, data = upload
    return house_from_text(decode_text(data, name), name)


@router.page("/desk/new", director_only)
def choose(request: Request) -> Page:
    saved = saved_events(request)
    return Page(
        "setup/choose.html",
        presets=ready_made(),
        saved=saved.all(),
        unreadable=saved.unreadable(),
        in_brief=wording.in_brief,
    )


@router.page("/desk/new/saved/{event}", director_only)
def from_saved(request: Request) -> Page:
    return _form(request, "new", saved_events(request).get(request.path_params["event"]))


@router.page("/desk/new/{preset}", director_only)
def from_preset(request: Request) -> Page:
    if (house := ready_made().get(request.path_params["preset"])) is None:
        raise Refusal("no_preset", "There is no such preset. Go back, and pick one from the list.")
    return _form(request, "new", house)


@router.page("/desk/again", director_only)
def from_tonight(request: Request) -> Page:
    return _form(request, "new", night_access(request).house())


@router.action("/desk/new-from-file", director_only)
async def from_file(request: Request, form: Form) -> Done:
    return Done(html=render(request, _form(request, "new_form", await uploaded_house(form))))


@router.action("/desk/new-preview", director_only)
async def try_out(request: Request, form: Form) -> Response:
    house = house_from_text(form.text("house"), "The house")
    return preview.reply(request, _settings(house, form), form)


@router.action("/desk/new", director_only)
async def create(request: Request, form: Form) -> Done:
    base = house_from_text(form.text("house"), "The house")
    settings_form = _settings(base, form)
    house = settings_form.house()
    if house and (title := _unfinished(request)) and not form.flag("put_away"):
        settings_form.errors[""] = (
            f"“{title}” is not finished. Press the button again to start this in its place."
        )
    saved = saved_events(request)
    taken = house.title if house and saved.named(house.title) and saved.is_new(house) else ""
    # An answer holds only for the name that was asked about.
    answer = form.optional("same_name") if taken and form.optional("taken") == taken else ""
    if house is None or settings_form.errors or (taken and not answer):
        return Done(html=render(request, _form(request, "new_fields", base, settings_form, taken)))
    if answer == "both":
        house = replace(house, title=saved.free_name(taken))

    def begin(runner: NightRunner) -> None:
        if settings_form.new_season:
            season_choice.create(runner.session.data, house)
        runner.open_house(house)
        season_choice.keep(runner.session, house)
        night = runner.session.night
        if night and not night.floor.directives.daytime.trusted:
            tell_the_time(runner, house, form)
        if answer == "replace":
            # The night has begun whatever the disk does. Set-up shows whether it is saved.
            with suppress(Refusal):
                saved.save(house, replacing=True, night=runner.session.journal_id)

    await night_access(request).ask(begin)
    kept = ", and saved for other nights" * saved.holds(house)
    return Done(f"{house.title} is ready{kept}", go="/desk")
