"""One command: a new night, or a refusal and no change."""

from typing import NamedTuple

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import private_copy
from tablectl.model.events import Event
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import hand_for_hand, moves
from tablectl.rules.night import consequences, desk, hosting, joining, requests
from tablectl.rules.night.exchange import exchange
from tablectl.rules.night.finishing import with_results
from tablectl.rules.night.routing import give, table_for
from tablectl.rules.night.state import Night
from tablectl.rules.poker.scanning import proof_pays
from tablectl.rules.poker.turns import timed_out
from tablectl.rules.table.leading import drop_old_scans


class Outcome(NamedTuple):
    night: Night
    events: list[Event]
    echo: str = ""


def step(night: Night, command: commands.Command) -> Outcome:
    """Applies one command, and returns the new night with what happened. Raises `Refusal`."""
    context = night.context()
    careful = isinstance(command, commands.Careful)
    after, events, echo = _step(
        night, command.command if isinstance(command, commands.Careful) else command, context
    )
    after = with_results(night, after, context)
    if careful and context.corrects:
        context.questions.pop("prizes_change", None)
        asked = "\n".join([f"{echo}.", *context.questions.values(), consequences.describe(night, after)])
        raise Refusal("correction", asked, question=True)
    if careful and context.questions:
        # Only now, so that nobody answers a question about a command that is then refused.
        raise Refusal(next(iter(context.questions)), " ".join(context.questions.values()), question=True)
    return Outcome(
        joining.pass_on(night, after, events) if after.joined else hosting.revised(night, after),
        events,
        echo,
    )


def _step(night: Night, command: commands.Command, context: RuleContext) -> Outcome:
    if night.joined and isinstance(
        command, commands.SelectTable | commands.At | commands.Desk | commands.DropBox
    ):
        raise Refusal("director_only", "In a room that is done at the desk. FLOOR calls the director.")
    match command:
        case commands.Wait(milliseconds):
            return _wait(night, milliseconds, context)
        case commands.SelectTable(number):
            moves.check_table(number)
            if number in night.boxes:
                raise Refusal("has_a_box", f"Table {number} has a box of its own. Key that there.")
            return Outcome(replace(night.with_table(night.table_numbered(number)), current=number), [])
        case commands.DropBox(number):
            return Outcome(hosting.drop_box(night, number, context), context.events, context.echo)
        case commands.TrackNewTables(level):
            return Outcome(replace(night, new_tables=level), [])
        case commands.Request():
            number = night.current
            night = desk.overtaken(night, requests.make(night, command, number, context))
        case commands.At(number, commands.Request() as request):
            night = desk.overtaken(night, requests.make(night, request, number, context))
        case commands.At(number, action):
            named = isinstance(action, commands.Rename) and isinstance(action.who, str)
            if not isinstance(action, commands.TableCommand) or (
                named and table_for(night, action, 0) != number
            ):
                raise Refusal("director_only", "That is for the director. FLOOR calls them.")
            night = desk.overtaken(night, give(night, action, number, context))
        case commands.Desk(action, table, by):
            context.by, number = by, table_for(night, action, table or night.current)
            night = desk.act(night, action, number, context)
        case _:
            number = table_for(night, command, night.current)
            night = desk.overtaken(night, give(night, command, number, context))
    echo = ". ".join([context.echo, *dict.fromkeys(each.rstrip(".") for each in context.warnings)])
    # The dealer is not told of the desk's business elsewhere, which would cover their own last key.
    elsewhere = isinstance(command, commands.Desk) and not isinstance(command.command, commands.TableCommand)
    if echo and not elsewhere and number in night.tables:
        night = night.with_table(replace(night.tables[number], echo=echo))
    return Outcome(night, context.events, echo)


def after_power_cut(night: Night) -> Night:
    """Nobody knows how long the box was off, so no clock runs and no deadline binds until someone says."""
    context = RuleContext(night.house, night.now)
    # A table in a room keeps the room's clock.
    if night.floor.directives.clock.status == "running" and not night.joined:
        # Not through `step`, which would cover the last thing that the table took with its own echo.
        night = give(night, commands.Pause(), night.current, context)
    if (directives := night.floor.directives).daytime.trusted:
        floor = replace(
            night.floor, directives=replace(directives, daytime=directives.daytime.changed(night.now, None))
        )
        night = exchange(replace(night, floor=floor), context)
    for table in night.tables.values():
        if (hand := table.state.in_play) and hand.shot_clock_ends is not None:
            state = replace(table.state, hand=replace(hand, shot_clock_ends=None))
            night = night.with_table(replace(table, state=state))
    return hosting.restarted(night)


def _wait(night: Night, milliseconds: int, context: RuleContext) -> Outcome:
    night = replace(night, now=night.now + milliseconds)
    context.now, echo = night.now, ""
    if not night.joined and hand_for_hand.hand_is_over(night.floor, night.now):
        night = replace(night, floor=private_copy(night.floor))
        hand_for_hand.review(night.floor, context)
    for number, table in night.tables.items():
        if (fresh := drop_old_scans(table, night.now)) is not table:
            night = night.with_table(fresh)
        if (hand := table.state.in_play) and (action := timed_out(hand, night.now)):
            night = give(night, action, number, context)
            echo = f"Time is up. {context.echo}"
            night = night.with_table(replace(night.tables[number], echo=echo))
        elif hand and not table.directives.finished and (pay := proof_pays(hand, night.now)):
            night, echo = give(night, pay, number, context), context.echo
            night = night.with_table(replace(night.tables[number], echo=echo))
    return Outcome(exchange(night, context, night.tables), context.events, echo)
