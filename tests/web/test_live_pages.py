"""News from the box never disturbs what a thumb is doing on the page, however late either comes."""

import random

import pytest
from playwright.sync_api import expect

from tablectl.model.commands import Desk, MovePlayer, Register
from tests.support.live import SEATED

HEAR = "document.addEventListener('live', () => (document.body.dataset.heard = 'yes'))"
LOG_THE_STREAM = """EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => console.log(event.data));
  }
}"""


def hold_back(page, is_held):
    """Requests wait in the list that is returned, as on slow Wi-Fi."""
    held = []
    page.route("**", lambda route: held.append(route) if is_held(route.request) else route.continue_())
    return held


def is_stream(request):
    return request.resource_type == "eventsource"


@pytest.mark.parametrize(
    ("path", "label"),
    [("/desk/players", "Name"), ("/desk/tables/1/count", "Bob")],
)
def test_typing_goes_on_through_a_pages_first_news(served, phone, path, label):
    served.do("house standard", *SEATED)
    page = phone("/desk/more", "director")
    held = hold_back(page, is_stream)
    with page.expect_request(is_stream):
        page.goto(path)
    page.evaluate(HEAR)
    for fold in page.locator("details:not([open]) summary").all()[:1]:
        fold.click()
    box = page.get_by_label(label).first
    box.fill("12")
    held[-1].continue_()
    expect(page.locator("body[data-heard]")).to_be_attached()
    page.keyboard.type("34")
    expect(box).to_have_value("1234")


@pytest.mark.parametrize(
    ("chosen", "taken", "left"),
    [("1/6", (1, 4), "1/6"), ("2/3", (2, 1), "2/3"), ("1/6", (1, 6), "")],
)
def test_a_chosen_seat_never_turns_into_another(served, phone, chosen, taken, left):
    served.do("house standard", *SEATED)
    page = phone("/desk/players/1", "director")
    page.get_by_text("Move or lock the seat").click()
    seats = page.locator("select[name=place]")
    seats.select_option(chosen)
    served.do(Desk(MovePlayer("Bob", *taken)))
    expect(seats.locator("[value='1/2']")).to_have_count(1)
    expect(seats).to_have_value(left)


def test_a_tap_that_comes_before_the_pages_scripts_is_not_lost(served, phone):
    served.do("house charity", Register("Ann"))
    page = phone("/desk/more", "director")
    held = hold_back(page, lambda request: request.url.endswith("/app.js"))
    with page.expect_request("**/app.js"):
        page.goto("/desk/players", wait_until="commit")
    button = page.get_by_role("button", name="Check in", exact=True)
    expect(button).to_be_attached()
    # A thumb can reach only what has been drawn.
    page.evaluate("requestAnimationFrame(() => (document.body.dataset.drawn = typeof app))")
    page.evaluate("new Promise((go) => setTimeout(go, 100))")
    held[0].continue_()
    expect(page.locator("body")).to_have_attribute("data-drawn", "object")


def test_a_page_that_a_form_did_away_with_still_leads_on_from_it(served, phone):
    served.do("house charity", Register("Ann"))
    page = phone("/desk/more", "director")
    page.add_init_script(LOG_THE_STREAM)
    page.goto("/desk/players/1")
    page.get_by_text("Put something right").click()
    held = hold_back(page, lambda request: request.method == "POST")
    with page.expect_request("**/strike"):
        page.get_by_role("button", name="Strike out the ticket").click()
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
    # The box takes it, but its news overtakes its answer.
    with page.expect_console_message(lambda line: '"names":[]' in line.text):
        answer = held[0].fetch()
    held[0].fulfill(response=answer)
    expect(page).to_have_url("/desk/players")
    assert loads == [page.url]
    expect(page.locator("#toast")).to_contain_text("Ann")


PIECES = (
    "words ",
    "<!--a comment-->",
    "<p>one</p>",
    '<p class="soft">two</p>',
    '<p id="first">three</p>',
    '<section id="second"><p>four</p></section>',
    '<div class="pair"><form action="/out"><button>Out</button></form></div>',
    '<form action="/count"><input type="hidden" name="name" value="Ann"><button>Count</button></form>',
    '<label>Phone<input name="phone"></label>',
    '<label><input type="radio" name="seat" value="3">Seat 3</label>',
)
IN_USE = {
    "box": '<label>Chips<input name="chips" class="mine"></label>',
    "radio": '<label><input type="radio" name="seat" value="5" class="mine">Seat 5</label>',
}
REDRAW = """([pages, kind]) => {
  const region = document.body.appendChild(document.createElement("div")), faults = [];
  region.innerHTML = pages[0];
  const mine = region.querySelector(".mine");
  mine.focus();
  if (kind === "radio") mine.checked = true; else mine.value = "12";
  for (const html of pages) {
    live.fill(region, html);
    const wanted = Object.assign(document.createElement("div"), { innerHTML: html });
    if (!region.isEqualNode(wanted)) faults.push(["differs", html, region.innerHTML]);
    if (region.querySelector(".mine") !== mine) faults.push(["replaced", html]);
    if (document.activeElement !== mine) faults.push(["lost the focus", html]);
    if (kind === "radio" ? !mine.checked : mine.value !== "12") faults.push(["forgot", html]);
  }
  region.remove();
  return faults.slice(0, 1);
}"""


@pytest.mark.parametrize("kind", IN_USE)
def test_whatever_comes_and_goes_around_a_field_it_keeps_its_focus_and_value(served, phone, kind):
    chance = random.Random(kind)

    def among_others(html):
        pieces = [*chance.sample(PIECES, chance.randrange(6)), html]
        chance.shuffle(pieces)
        return "".join(pieces)

    def a_page():
        # A form cannot hold a form, so its own fields come and go instead.
        fields = "".join(chance.sample([*PIECES[:4], *PIECES[-2:], IN_USE[kind]], 7)[: chance.randrange(8)])
        form = f'<form action="/rebuy">{fields}{"" if "mine" in fields else IN_USE[kind]}</form>'
        return among_others(f"<div>{form}</div>")

    assert phone("/").evaluate(REDRAW, [[a_page() for _ in range(300)], kind]) == []
