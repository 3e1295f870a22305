"""Lets a web request read the latest night, or run a job on the state thread and wait for the result."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from starlette.requests import Request

from tablectl.model.commands import At, Careful, Command, Desk, Force, Together
from tablectl.model.desk_views import DeskView
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView
from tablectl.rules.night import Night, desk_view, public_view
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.night_runner import NightRunner
from tablectl.web.forms import Form

T = TypeVar("T")


class NightAccess:
    def __init__(self, gateway: StateGateway) -> None:
        self.gateway = gateway
        self._viewed: Night | None = None
        self._views: dict[int | None, PublicView] = {}
        self._desk: DeskView | None = None

    @property
    def night(self) -> Night | None:
        """The whole night, with its hidden cards: never give it to a template."""
        return self.gateway.latest.night

    def house(self) -> House:
        return self._open_night().house

    def view(self, table: int | None = None) -> PublicView:
        night = self._open_night()
        if table not in self._views:
            self._views[table] = public_view(night, table)
        return self._views[table]

    def desk(self) -> DeskView:
        night = self._open_night()
        self._desk = self._desk or desk_view(night)
        return self._desk

    async def ask(self, job: Callable[[NightRunner], T]) -> T:
        """Runs `job` on the state thread. Raises `Refusal`."""
        return await asyncio.wrap_future(self.gateway.ask(job))

    async def submit(self, command: Command) -> str:
        return await self.ask(lambda runner: runner.submit(command))

    async def open_house(self, house: House) -> None:
        await self.ask(lambda runner: runner.open_house(house))

    def _open_night(self) -> Night:
        if (night := self.night) is None:
            raise Refusal("no_house", "No event has been created yet.")
        if night is not self._viewed:
            self._viewed, self._views, self._desk = night, {}, None
        return night


def night_access(request: Request) -> NightAccess:
    """Tonight's, unless the address is a past night's."""
    found: NightAccess = getattr(request.state, "night_access", request.app.state.night_access)
    return found


async def direct(request: Request, form: Form, command: Command, table: int | None = None) -> str:
    """Gives the director's command, as a ruling if they pressed Overrule. Returns its echo."""
    return await night_access(request).submit(from_desk(form, [command], table))


def from_desk(form: Form, commands: Sequence[Command], table: int | None = None) -> Command:
    """Wraps commands as one desk action, which asks about anything odd unless the form has `sure`."""
    by = form.optional("by") or "director"

    def ruled(command: Command) -> Command:
        if isinstance(command, At):
            return At(command.table, ruled(command.command))
        return Force(command, by, form.optional("overrule_reason")) if form.flag("overrule") else command

    given = tuple(map(ruled, commands))
    desk = Desk(Together(given) if given[1:] else given[0], table, by)
    return desk if form.flag("sure") else Careful(desk)
