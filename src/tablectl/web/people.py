"""The register's pages, finding a regular at the door, and a player's receipt."""

from collections.abc import Callable
from typing import TypeVar, get_args

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablectl.files import people
from tablectl.files.people import spelling
from tablectl.model.money import TITLES, PurchaseKind
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.night import Night
from tablectl.storage import erasing
from tablectl.storage.register import Known, Regular
from tablectl.web.desk.pages import room_view
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.past_nights import past_nights
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router

T = TypeVar("T")
LISTED, SUGGESTED = 100, 5
PAID_FOR = ("ticket", "buy-in", "reentry", *get_args(PurchaseKind))
_FIELDS = ("nickname", "phone", "notes")

router = Router()


@router.file("/desk/people", director_only)
async def index(request: Request) -> Response:
    typed = request.query_params.get("find", "")
    found, register = await _with_register(request, lambda known: (known.find(typed), known.stored))
    unread = sorted({name for each in register.erasures for name in each.unread})
    values = {"find": typed, "found": found[:LISTED], "total": len(found), "unread": unread}
    return _page(request, "index", unfinished=bool(erasing.unfinished(register)), **values)


@router.file("/desk/people/find", director_only)
async def find(request: Request) -> Response:
    """The rows under a name that is being typed: at the door, in the register, or to merge with `person`."""
    asked = request.query_params
    typed, purpose = asked.get("find", "").strip(), asked.get("for", "")

    def look(known: Known) -> dict[str, object]:
        found = [each for each in known.find(typed) if each.id != asked.get("person")]
        same = next((each for each in found if spelling(typed) in map(spelling, each.spellings)), None)
        return {
            "found": found[: LISTED if purpose == "list" else SUGGESTED],
            "total": len(found),
            "another": known.free_spelling(typed) if same else "",
        }

    values = await _with_register(request, look)
    return _page(request, "found", purpose=purpose, person=asked.get("person", ""), **values)


@router.file("/desk/people/{person}", director_only)
async def show(request: Request) -> Response:
    def look(known: Known) -> dict[str, object]:
        person = known.get(request.path_params["person"])
        merged = {each: known.register.people[each] for each in known.register.with_merged(person.id)[1:]}
        return {"person": person, "merged": merged, "alike": known.alike(person)[:SUGGESTED]}

    return _page(request, "person", **await _with_register(request, look))


@router.action("/desk/people/add", director_only)
async def add(request: Request, form: Form) -> Done:
    def change(known: Known) -> str:
        name = form.text("name")
        if spelling(name) in known.register.by_spelling and not form.flag("sure"):
            raise Refusal("same_name", f"The register has a {name}, and this adds another.", question=True)
        return known.add(name, *map(form.optional, _FIELDS))

    return Done("Added to the register", go=f"/desk/people/{await _with_register(request, change)}")


@router.action("/desk/people/{person}/edit", director_only)
async def edit(request: Request, form: Form) -> Done:
    person, name = request.path_params["person"], form.text("name")
    await _with_register(request, lambda known: known.edit(person, name, *map(form.optional, _FIELDS)))
    return Done("Saved", go=f"/desk/people/{person}")


@router.action("/desk/people/{person}/merge", director_only)
async def merge(request: Request, form: Form) -> Done:
    person = request.path_params["person"]

    def change(known: Known) -> str:
        staying, going = known.get(person), known.get(form.text("other"))
        shared = {each.roster.night for each in going.visits}
        dates = [each.roster.date for each in staying.visits if each.roster.night in shared]
        if dates and staying.id != going.id and not form.flag("sure"):
            both = f"{staying.plays_as} and {going.plays_as} both played on {dates[-1]}"
            raise Refusal("same_night", f"{both}, and this makes them one person.", question=True)
        known.merge(going.id, into=staying.id)
        return f"{going.plays_as} now counts as {staying.plays_as}, on every night"

    return Done(await _with_register(request, change), go=f"/desk/people/{person}")


@router.action("/desk/people/{person}/unmerge", director_only)
async def unmerge(request: Request, form: Form) -> Done:
    await _with_register(request, lambda known: known.unmerge(form.text("other")))
    return Done("They are two people again", go=f"/desk/people/{request.path_params['person']}")


@router.action("/desk/people/{person}/split", director_only)
async def split(request: Request, form: Form) -> Done:
    person, night = request.path_params["person"], form.text("night")
    new = await _with_register(request, lambda known: known.split(person, night))
    return Done("That night is now this other person's", go=f"/desk/people/{new}")


@router.action("/desk/people/{person}/erase", director_only)
async def erase(request: Request, form: Form) -> Done:
    if form.optional("word").casefold() != "erase":
        raise Refusal("not_confirmed", "Nothing was erased. To erase this person, type the word ERASE.")
    person, latest = request.path_params["person"], night_access(request).gateway.latest
    if latest.not_saving:
        raise Refusal("not_saving", f"Nothing was erased, as the box is not saving: {latest.not_saving}.")

    def begin(known: Known) -> str:
        _check_not_in_a_room(known.get(person), latest.night)
        return erasing.begin(known, person)

    placeholder = await _with_register(request, begin)
    await finish_erasing(request)
    if any(each.unread for each in (await _with_register(request, lambda known: known.stored)).erasures):
        return Done("Erased, except from the files that are listed here", go="/desk/people")
    return Done(f"Erased. Their results are under “{placeholder}”", go="/desk/people")


@router.action("/desk/people/finish-erasing", director_only)
async def erase_again(request: Request, form: Form) -> Done:
    past = past_nights(request)
    await past.run(lambda: erasing.reopen(past.data))
    await finish_erasing(request)
    return Done("Every night has been gone through again", go="/desk/people")


async def finish_erasing(request: Request) -> None:
    """Tonight is first, so that it has been done if it is put away meanwhile."""
    past, source = past_nights(request), night_access(request)
    if not await past.run(lambda: erasing.unfinished(people.read(past.data))):
        return
    try:
        unread = await source.ask(lambda runner: runner.session.erase_tonight())
        await past.run(lambda: erasing.finish(past.data, unread))
        # This tells the stick that the box has finished.
        await source.ask(lambda runner: runner.session.erase_tonight())
    except (Refusal, SetupError) as error:
        raise SetupError(f"The erasure is not finished. {error} Then finish it under More, People.") from None


@router.file("/desk/players/{ticket:int}/slip", director_only)
async def slip(request: Request) -> Response:
    work = await night_access(request).ask(lambda runner: runner.session.documents())
    date = await run_in_threadpool(lambda: work.report_data().date if work else "")
    room, night, ticket = room_view(request), night_access(request).night, request.path_params["ticket"]
    assert night
    for player in room.desk.players:
        if player.ticket == ticket:
            own = night.floor.find(player.name)
            entries = [each for each in night.floor.money.values() if each.player == own]
            paid = [each for each in entries if each.kind in PAID_FOR]
            return _page(request, "slip", room=room, player=player, paid=paid, titles=TITLES, date=date)
    raise Refusal("no_ticket", f"There is no ticket {ticket} now. Search for the player under Players.")


def _check_not_in_a_room(person: Regular, night: Night | None) -> None:
    if night and night.boxes and person.here_tonight:
        raise Refusal(
            "has_boxes",
            f"The tables' boxes have {person.plays_as} in tonight's event, so nothing was erased. "
            "Create the next event, then erase them.",
        )


async def _with_register(request: Request, job: Callable[[Known], T]) -> T:
    """On the past nights' thread, so that changes come one at a time and never hold up play."""
    past = past_nights(request)
    return await past.run(lambda: job(Known(past.data)))


def _page(request: Request, template: str, **values: object) -> Response:
    return HTMLResponse(render(request, Page(f"people/{template}.html", **values)))
