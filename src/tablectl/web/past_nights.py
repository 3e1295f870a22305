"""Serves the desk's own pages and forms for a past night, at `/desk/past/KEY/...`.

The night is in the address, and nowhere else. Templates and actions write plain `/desk/...` addresses,
and those of a past night's page are rewritten as it is sent.
"""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace
from starlette.requests import Request

from tablectl.model.desk_views import DeskView
from tablectl.model.refusal import Refusal
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.past_night import PastRunner, take_corrected_certificates
from tablectl.storage.nights import IN_A_ROOM, Listed, all_nights
from tablectl.web.night_access import NightAccess

T = TypeVar("T")
PREFIX = "/desk/past/"
# The parts of the desk that are about one night. The rest are about the box.
_OF_A_NIGHT = re.compile(
    r"/desk(/(players|tables|end|more|certificates|call-off|history|add-ons|do|reports|setup)"
    r"(?![\w-])|(?![\w/-]))"
)
_ADDRESS = re.compile(r"""(\s(href|action|formaction)=["'])(/desk[^"']*)""")
_KEPT_OPEN = 2
# They are about running the room, which is over.
_NOT_NEEDED = ("set-time", "start", "curfew", "overdue", "bubble", "shared-hand", "colour-up", "conflict")


class PastNight(NightAccess):
    def __init__(self, listed: Listed, worker: ThreadPoolExecutor) -> None:
        assert listed.path
        self.runner = PastRunner(listed.path)
        super().__init__(StateGateway(self.runner, lambda job: worker.submit(self.gateway.serve, job)))
        self.key, self._listed = listed.key, listed

    @property
    def date(self) -> str:
        return self.house().schedule.date or self._listed.result.date

    def desk(self) -> DeskView:
        view = super().desk()
        return replace(view, needs=tuple(each for each in view.needs if each.kind not in _NOT_NEEDED))

    def address(self, path: str) -> str:
        return PREFIX + self.key + path.removeprefix("/desk") if is_of_a_night(path) else path

    def with_own_addresses(self, html: str) -> str:
        """A form for any other part of the desk leads nowhere, rather than to tonight."""

        def rewritten(found: re.Match[str]) -> str:
            own = PREFIX + self.key + found[3].removeprefix("/desk")
            return found[1] + (self.address(found[3]) if found[2] == "href" else own)

        return re.sub(r"<[a-z][^<>]*>", lambda tag: _ADDRESS.sub(rewritten, tag[0]), html)


class PastNights:
    """Past nights have one thread between them, so that none waits for tonight's or holds it up."""

    def __init__(self, data: Path, tonight: StateGateway) -> None:
        self.data, self._tonight = data, tonight
        self._worker = ThreadPoolExecutor(1, "past-nights")
        self._open: WeakValueDictionary[str, PastNight] = WeakValueDictionary()
        self._recent: deque[PastNight] = deque(maxlen=_KEPT_OPEN)

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._worker.submit(job))

    async def open(self, key: str) -> PastNight:
        """Raises `Refusal`."""
        past = await self.run(lambda: self._opened(key))
        if await past.ask(lambda runner: runner.session.night) is None:
            self._open.pop(key, None)
            raise no_such_night()
        return past

    async def pass_on_certificates(self) -> str:
        """Call it after a correction. Returns anything to add to its echo."""
        return await asyncio.wrap_future(self._tonight.ask(take_corrected_certificates))

    def _opened(self, key: str) -> PastNight:
        if (past := self._open.get(key)) is None:
            listed = next((each for each in all_nights(self.data).listed if each.key == key), None)
            if listed is None or not can_be_opened(listed):
                raise no_such_night()
            past = self._open[key] = PastNight(listed, self._worker)
            past.gateway.on_change = lambda: self._tonight.on_change()
            self._recent.append(past)
        return past


def can_be_opened(night: Listed) -> bool:
    return night.path is not None and not night.is_tonight and night.state != IN_A_ROOM


def is_of_a_night(path: str) -> bool:
    return bool(_OF_A_NIGHT.match(path))


def past_nights(request: Request) -> PastNights:
    found: PastNights = request.app.state.past_nights
    return found


def past_night(request: Request) -> PastNight | None:
    """None if the request is for tonight."""
    found: PastNight | None = getattr(request.state, "night_access", None)
    return found


def no_such_night() -> Refusal:
    return Refusal("no_such_night", "That night is not among the past nights now. See More, then All nights.")
