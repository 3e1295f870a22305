"""From a page's template and values to HTML."""

import re
import time
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup
from starlette.requests import Request

from tablectl.files.season import not_counted
from tablectl.model.amounts import say
from tablectl.model.folding import search_words
from tablectl.model.names import keep_direction
from tablectl.model.views import ClockView
from tablectl.rules.night import Night
from tablectl.ui.blackjack.screens import phrases
from tablectl.ui.screens import words
from tablectl.web.guards import role
from tablectl.web.night_access import night_access
from tablectl.web.past_nights import PREFIX, past_night

_REGION = re.compile(r"<!--live (\S+?)-->(.*?)<!--/live-->", re.DOTALL)
# Only text that is not all ASCII.
_BETWEEN_TAGS = re.compile(r">[^<>\x80-\U0010ffff]*+[^<>]+")


class Page:
    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values


def render(request: Request, page: Page) -> str:
    source = night_access(request)
    night, past = source.night, past_night(request)
    view = source.view() if night else None
    shared = {
        "view": view,
        "role": role(request),
        "path": request.url.path.replace(PREFIX + past.key, "/desk") if past else request.url.path,
        "past": past.date if past and night else None,
        "journal": source.gateway.latest.journal,
        "not_counted": lambda: (
            not_counted(view.event, source.house().league.points != "none") if view else ""
        ),
        "look": source.gateway.latest.look,
        "not_saving": source.gateway.latest.not_saving,
        "not_mirroring": source.gateway.latest.not_mirroring,
        "countdown": partial(_countdown, night, view.clock if view else None),
        "now": night_time(request),
    }
    html = templates.get_template(page.template).render(shared | page.values)
    html = past.with_own_addresses(html) if past else html
    return _BETWEEN_TAGS.sub(lambda text: keep_direction(text[0]), html)


def night_time(request: Request) -> int:
    """The night's time in milliseconds. Pages count down from it, and not from the phone's clock."""
    return int((time.monotonic() - night_access(request).gateway.latest.zero) * 1000)


def regions(html: str) -> dict[str, str]:
    return dict(_REGION.findall(html))


def _live(name: str, caller: Callable[[], str]) -> Markup:
    return Markup('<div data-live="{0}"><!--live {0}-->{1}<!--/live--></div>').format(name, caller())


def _countdown(night: Night | None, view: ClockView | None, seconds: int) -> Markup:
    """A countdown element. It holds its end time, so the HTML does not change each second."""
    clock = night.table.directives.clock if night else None
    if not (clock and view and view.status == "running") or clock.left is None or view.seconds_left is None:
        return Markup("<time>{}</time>").format(words.time(seconds))
    level_ends = clock.at + clock.left
    if night and level_ends <= night.now:
        # The stored clock is of an earlier level, but every level is a whole number of seconds.
        level_ends = night.now + view.seconds_left * 1000 - (night.now - level_ends) % 1000
    return Markup('<time data-ends="{}"></time>').format(level_ends + (seconds - view.seconds_left) * 1000)


@pass_context
def _money(context: Context, amount: int) -> str:
    return words.money(context["view"].event, amount) if context.get("view") else say(amount)


templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {"live": _live, "words": words, "phrases": phrases}
templates.filters |= {
    "say": say,
    "searchable": lambda text: " ".join(dict.fromkeys((text, *chain(*search_words(text))))),
    "money": _money,
    "ordinal": words.ordinal,
    "time": words.time,
}
