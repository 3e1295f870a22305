"""The forms of the desk's real pages. Those that reach another computer or the root service are left out."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from html import unescape
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.clumsy_director.phone import Desk, desk_of, forms_on
from benchmarks.clumsy_director.thumbs import Thumbs
from benchmarks.fuzz import mutation
from benchmarks.fuzz.box import club_files, files_in, laid_out
from benchmarks.fuzz.play import Target
from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model.refusal import SetupError
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.session import Session

_SEATED = "track clock; seat 1 Ann; seat 2 Bob; seat 3 Cy; seat 4 Dee; register Eve; start; out Dee"
_NIGHTS = {
    "bounty-night": _SEATED,
    "charity": _SEATED,
    "club": "track bets; seat 1 Ann 200; seat 2 Bob 200; seat 3 Cy 200; out Cy",
    "dealers-choice": "seat 1 Ann; seat 2 Bob; start",
    "blackjack": "certificates Ann 1; register Bob",
}
_PAGES = (
    "", "/players", "/players/1", "/history", "/tables/1", "/tables/1/count", "/tables/1/same-hand", "/end",
    "/more", "/call-off", "/certificates", "/broadcast", "/people", "/seasons", "/nights", "/box/wall",
    "/setup", "/setup/import/players", "/setup/import/levels",
)  # fmt: skip
_SAFE = re.compile(r"/desk/(?!access|box(?!/wall))")
_LINKED = ("/desk/setup/rules/", "/desk/people/", "/desk/nights/")


@cache
def _folder_of(house: str) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        with Session(data := laid_out(Path(folder), club_files())) as session:
            session.open_house(load_house(house))
            for line in _NIGHTS[house].split("; "):
                session.submit(parse_line(line))
        return files_in(data)


@contextmanager
def _desk_at(house: str, folder: Path) -> Iterator[Desk]:
    with (
        Session(laid_out(folder, _folder_of(house))) as session,
        desk_of(NightRunner(session, lambda: 0.0, Random(0))) as desk,
    ):
        yield desk
        # They read the folder, which the next input lays out again.
        for worker in (desk.gateway.replay_worker, desk.gateway.season_worker):
            if worker.thread:
                worker.thread.join()


def _pages(desk: Desk, house: str) -> list[str]:
    pages = [desk.request("GET", f"/desk{page}", may_redirect=True) for page in (*_PAGES, f"/new/{house}")]
    links = {unescape(each.partition('"')[0]) for page in pages for each in page.split('href="')}
    return pages + [
        desk.request("GET", link, may_redirect=True) for link in sorted(links) if link.startswith(_LINKED)
    ]


@cache
def _forms() -> list[bytes]:
    found = {}
    for house in _NIGHTS:
        thumbs = Thumbs(Random(0), load_house(house))
        with TemporaryDirectory() as folder, _desk_at(house, Path(folder)) as desk:
            for form in (form for page in _pages(desk, house) for form in forms_on(page)):
                path, fields = thumbs.fill(form, slips=0)
                if fields and _SAFE.match(path):
                    found[house, path, *(name for name, _ in fields)] = [house, path, fields]
    return [json.dumps(each).encode() for each in found.values()]


def _spoil(rng: Random, data: bytes, others: list[bytes]) -> bytes:
    house, path, fields = json.loads(data)
    field, way = rng.choice(fields), rng.random()
    if way < 0.1:
        field[0] = mutation.spoil_text(rng, field[0].encode(), [field[0].encode()]).decode(errors="replace")
    elif way < 0.7:
        field[1] = rng.choice(mutation.NUMBERS + mutation.WORDS)
    else:
        field[1] = mutation.spoil_text(rng, field[1].encode(), others).decode(errors="replace")
    return json.dumps([house, path, fields]).encode()


def _send(data: bytes, folder: Path) -> None:
    """Whatever the desk takes, its main pages must still open."""
    house, path, fields = json.loads(data)
    with _desk_at(house, folder) as desk:
        done = json.loads(desk.request("POST", path, [*map(tuple, fields), ("sure", "yes")]))
        for page in () if "error" in done else ("/desk", "/desk/history", "/desk/end", done["go"] or "/"):
            desk.request("GET", page.partition("#")[0], may_redirect=True)
    if "error" in done:
        raise SetupError(done["error"])


TARGETS = {"desk forms": Target(_forms, _spoil, _send)}
