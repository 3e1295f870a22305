"""Enrolling, verifying and mending decks while the table runs."""

from collections.abc import Callable

from starlette.requests import Request

from tablectl.model.card import JOKER, RANKS, SUITS, UNKNOWN, is_card, read_card
from tablectl.model.refusal import Refusal
from tablectl.runtime.decks.live_decks import LiveDecks
from tablectl.runtime.decks.pack import spoken
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router

router = Router()
_HERE = "/desk/box/decks"
_RANKS = {rank: spoken(f"{rank}s").partition(" of ")[0] for rank in reversed(RANKS)}
_SUITS = {suit: spoken(f"A{suit}").partition(" of ")[2] for suit in SUITS}


@router.page(_HERE, director_only)
def decks_page(request: Request) -> Page:
    decks, setup = _decks(request), night_access(request).gateway.setup
    assert setup
    task = decks.task
    return Page(
        "box/decks.html",
        task=task,
        faults=[name for name, problem in setup.health.items() if problem],
        result=decks.result,
        has_reader=decks.has_reader,
        in_hand=setup.in_hand,
        decks=() if task else decks.in_use(),
        put_away=() if task else [(each.path.name, each.view) for each in decks.files.put_away()],
        ranks=_RANKS,
        suits=_SUITS,
    )


@router.action(f"{_HERE}/enrol", director_only)
async def enrol(request: Request, form: Form) -> Done:
    packs, jokers = form.optional_number("packs"), form.optional_number("jokers") or 0
    size = 1 if packs is None else packs, jokers
    return await _do(
        request, lambda decks: decks.enrol(form.optional("name"), *size, closing=form.flag("sure"))
    )


@router.action(f"{_HERE}/carry-on", director_only)
async def carry_on(request: Request, form: Form) -> Done:
    return await _do(request, lambda decks: decks.carry_on(form.text("deck"), closing=form.flag("sure")))


@router.action(f"{_HERE}/verify", director_only)
async def verify(request: Request, form: Form) -> Done:
    return await _do(request, lambda decks: decks.verify(form.text("deck"), closing=form.flag("sure")))


@router.action(f"{_HERE}/replace", director_only)
async def replace_card(request: Request, form: Form) -> Done:
    rank = form.optional("rank")
    card = form.optional("card") or (rank if rank == JOKER else rank + form.optional("suit"))
    if not is_card(card) or card == UNKNOWN:
        raise Refusal("bad_card", "Choose the card's rank and its suit.")
    return await _do(
        request, lambda decks: decks.replace(form.text("deck"), read_card(card), closing=form.flag("sure"))
    )


@router.action(f"{_HERE}/correct", director_only)
async def correct(request: Request, form: Form) -> Done:
    return await _do(request, lambda decks: decks.correct(form.text("word")))


@router.action(f"{_HERE}/stop", director_only)
async def stop(request: Request, form: Form) -> Done:
    return await _do(request, LiveDecks.stop)


@router.action(f"{_HERE}/remove", director_only)
async def remove(request: Request, form: Form) -> Done:
    return await _do(request, lambda decks: decks.remove(form.text("deck")), "The deck is removed")


@router.action(f"{_HERE}/put-back", director_only)
async def put_back(request: Request, form: Form) -> Done:
    return await _do(request, lambda decks: decks.files.put_back(form.text("file")), "The deck is in use")


async def _do(request: Request, job: Callable[[LiveDecks], object], echo: str = "") -> Done:
    decks = _decks(request)
    await night_access(request).ask(lambda runner: job(decks))
    return Done(echo)


def _decks(request: Request) -> LiveDecks:
    if (decks := night_access(request).gateway.decks) is None:
        raise Refusal("no_table", "This computer has no table of its own. Enrol decks on each table's box.")
    return decks
