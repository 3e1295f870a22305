"""A dealer's call for the director."""

from typing import cast

from tablectl.model import commands
from tablectl.rules.link.messages import FloorCalled, Overrulable
from tablectl.rules.table.state import Change


def call_floor(change: Change, command: commands.CallFloor) -> None:
    refused = command.refused
    # Cards that were keyed for a refused `show` are not public.
    public = isinstance(refused, Overrulable) and not (isinstance(refused, commands.Show) and refused.cards)
    change.facts.append(FloorCalled(command.reason, cast(Overrulable, refused) if public else None))
    change.context.echo = "The director is called"
