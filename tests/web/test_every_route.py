"""Walks every route of the app, so a new one is covered as soon as it is added."""

import io
import re
import zipfile
from importlib import import_module
from itertools import product

import pytest

from tablectl.model.commands import Desk, Register
from tablectl.web.app import MODULES

ROUTES = [route for name in MODULES for route in import_module(f"tablectl.web.{name}").router.routes]
OPEN_TO_ALL = {"/", "/clock", "/overlay", "/overlay/1", "/sign-in", "/sign-out", "/dealer", "/join", "/claim"}
OPEN_TO_ALL |= {"/club/logo", "/club/themes.css"}
# Its address is its secret.
OPEN_TO_ALL |= {"/broadcast/Ann"}
OPEN_TO_ALL |= {"/hands", "/hands/1/1", "/season", "/season/Ann", "/player/Ann"}
# These refuse whatever the house has not published.
OPEN_TO_ALL |= {"/statistics", "/statistics/report.css", "/season/Ann/statistics", "/player/Ann/statistics"}
PHONE = "555 0142"
HIDDEN, FLOP = ("Tc", "9h", "Kh", "8h", "Qd", "Kd", "4d"), ("2h", "7c", "9d")
GLYPHS = dict(zip("cdhs", "♣♦♥♠", strict=True))


def paths(method, table=1):
    values = {"int": str(table), "": "Ann"}
    return [
        re.sub(r"\{\w+:?(int|)\w*\}", lambda part: values[part[1]], route.path)
        for route in ROUTES
        if method in route.methods
    ]


def contents(reply):
    if not zipfile.is_zipfile(io.BytesIO(reply.content)):
        return reply.text
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        return "".join(name + archive.read(name).decode("latin-1") for name in archive.namelist())


def everything(client):
    """Every page, the first message of its stream, and all that the pages link to."""
    found, due = {}, paths("GET")
    while due:
        if (path := due.pop()) in found:
            continue
        reply = client.get(path)
        assert reply.status_code < 500, path
        found[path] = contents(reply)
        due += re.findall(r'<a [^>]*href="(/[^"#]*)"', found[path].replace("&amp;", "&"))
        if reply.status_code == 200 and "data-live" in found[path]:
            with client.stream("GET", path, headers={"Accept": "text/event-stream"}) as stream:
                found[path] += next((line for line in stream.iter_lines() if line.startswith("data:")), "")
    return found


def shows(text, card):
    # Not within base64 or hex, which can spell anything.
    plain = re.search(rf"(?<![\w+/=-]){card}(?![\w+/=])", text)
    return bool(plain) or card[0].replace("T", "10") + GLYPHS[card[1]] in text


@pytest.fixture
def mid_hand(served):
    served.do("house standard", "track cards", Desk(Register("Ann", phone=PHONE)))
    served.do("seat 1 Ann", "seat 2 Bob", "seat 3 Cy", "button 3", "start", "hand")
    served.do(f"card {' '.join(HIDDEN[:6])}", "fold", "call", "check", f"card {HIDDEN[6]} {' '.join(FLOP)}")
    served.do("pause")
    return served


def test_no_write_is_possible_without_the_right_pin(mid_hand):
    nobody, other_dealer, dealer, forger = (mid_hand.client(who) for who in (None, 2, 1, None))
    forger.cookies["tablectl"] = "director." + dealer.cookies["tablectl"]
    before, pins = mid_hand.night, (mid_hand.data / "access.json").read_bytes()
    for client, path in product((nobody, other_dealer, dealer, forger), set(paths("POST")) - OPEN_TO_ALL):
        if not (client is dealer and path.startswith("/dealer/1/")):
            reply = client.post(path, data={"name": "Ann", "table": 1})
            assert (reply.status_code, reply.json()["code"]) == (403, "needs_pin"), path
    assert (mid_hand.night.floor, mid_hand.night.tables) == (before.floor, before.tables)
    assert (mid_hand.data / "access.json").read_bytes() == pins


def test_no_other_page_can_be_read_without_the_right_pin(mid_hand):
    for client, path in product(map(mid_hand.client, (None, 2)), set(paths("GET")) - OPEN_TO_ALL):
        assert client.get(path).headers["location"].startswith("/sign-in"), path
        assert client.get(path, headers={"Accept": "text/event-stream"}).status_code == 403


def test_another_site_cannot_write_even_from_the_directors_phone(served):
    director = served.client("director")
    for path in paths("POST"):
        assert director.post(path, headers={"Origin": "http://elsewhere.invalid"}).status_code == 403
    del director.headers["X-Tablectl"]
    assert {director.post(path).status_code for path in paths("POST")} == {403}


def test_no_route_carries_a_hidden_card_or_changes_the_night_by_being_read(mid_hand):
    before = mid_hand.night
    pages = everything(mid_hand.client("director"))
    assert all(shows(pages["/dealer/1"], card) for card in FLOP)
    assert [(path, card) for path, text in pages.items() for card in HIDDEN if shows(text, card)] == []
    assert not any("scrypt" in text for text in pages.values())
    assert (mid_hand.night.floor, mid_hand.night.tables) == (before.floor, before.tables)


def test_no_route_carries_the_hole_card_or_a_split_aces_card(served):
    served.do("house blackjack", "track cards", "seat 1 Ann", "seat 2 Bob", "hand", "bet 200", "bet 200")
    served.do("card Ah 9c 6d As 7c Qd", "split", "card Kh 4d")
    pages = everything(served.client("director"))
    assert all(shows(pages["/dealer/1"], card) for card in ("Ah", "As", "6d"))
    assert [(path, c) for path, text in pages.items() for c in ("Qd", "Kh", "4d") if shows(text, c)] == []


def test_only_the_director_sees_phone_numbers(mid_hand):
    for who in (None, 1, "director"):
        seen = any(PHONE in text for text in everything(mid_hand.client(who)).values())
        assert seen == (who == "director")


def test_every_route_copes_with_no_night_and_with_an_empty_form(served):
    director = served.client("director")
    everything(director)
    for path in set(paths("POST")) - {"/sign-out"}:
        assert director.post(path).status_code < 500, path
