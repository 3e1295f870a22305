"""Changing the house's rules during the night. What was sold or played stays as it was (M11)."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from msgspec import Struct, inspect
from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.houses.settings import House, Level
from tablectl.model.refusal import Refusal
from tablectl.rules import clock as clocks
from tablectl.rules.clock import Clock
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import knockouts, moves
from tablectl.rules.floor.state import Floor
from tablectl.rules.timetable import MINUTE

_MOST_CHANGES_TOLD = 12


def amend(floor: Floor, command: commands.Amend, context: RuleContext) -> None:
    old, new = context.house, command.house
    if floor.entrants and new.features != old.features:
        raise Refusal(
            "format_is_fixed", "Players are seated, so the kind of event cannot change. Start a new one."
        )
    used = max((seat for seats in moves.plan(floor).values() for seat in seats), default=0)
    if new.seats < used:
        raise Refusal("seat_in_use", f"Someone has seat {used}. Move them before making the tables smaller.")
    if new.rounds.count <= floor.directives.rounds_closed:
        raise Refusal(
            "round_under_way", f"Round {floor.directives.rounds_closed + 1} has begun, so keep that many."
        )
    if not (changes := list(_changes(old, new, inspect.type_info(House), ""))):
        raise Refusal("no_change", "Nothing was changed.")
    was = clocks.read(floor.directives.clock, old.levels, context.now)
    clock = _on_new_levels(was, old, new.levels)
    if was.status != "waiting":
        _ask_about_play(was, old, clock, new, context)
    if new.bounty.progressive != old.bounty.progressive and knockouts.counts(floor):
        context.ask("changes_bounties", "This works out again every bounty that has been won so far.")
    chip = (
        floor.directives.chip
        if new.chips.smallest == old.chips.smallest or floor.directives.colour_ups
        else new.chips.smallest
    )
    floor.directives, context.house = replace(floor.directives, clock=clock, chip=chip), new
    more = [f"and {len(changes) - _MOST_CHANGES_TOLD} more"] * (len(changes) > _MOST_CHANGES_TOLD)
    context.echo = f"The house's rules are changed: {'; '.join(changes[:_MOST_CHANGES_TOLD] + more)}"
    if floor.roster:
        context.rule(context.echo)
    if floor.roster and new.prizes.entry != old.prizes.entry:
        context.warnings.append("Tickets that are already sold keep their price")
    if floor.roster and new.bounty.amount != old.bounty.amount:
        context.warnings.append("Tickets that are already sold keep the bounty that they were sold with")


def _on_new_levels(clock: Clock, old: House, new: tuple[Level, ...]) -> Clock:
    """The level or break in play stays in play, wherever it now is, and keeps the time that it has run."""
    same = 1 if clock.status == "waiting" and clock.level == 1 else _same_level(clock.level, old.levels, new)
    was = old.levels[clock.level - 1]
    if same is None and all(each.big < was.big for each in new):
        raise Refusal("no_such_level", f"The clock is at level {clock.level}, so keep it or a higher one.")
    # One that is gone from the list plays on to its end, and the next higher follows.
    number = same or max((n for n, each in enumerate(new, 1) if each.big <= was.big), default=1)
    now, by_hand = new[number - 1] if same else was, clock.set_blinds
    if same is None and not clock.on_break:
        by_hand = clock.level, clocks.blinds(clock, old)
    longer = now.break_minutes - was.break_minutes if clock.on_break else now.minutes - was.minutes
    clock = replace(
        clock, level=number, set_blinds=by_hand and (by_hand[0] + number - clock.level, by_hand[1])
    )
    if not now.minutes:
        return replace(clock, left=None, on_break=False)
    if clock.left is not None or longer > 0 or len(new) > number:
        return clocks.wind(clock, new, (clock.left or 0) + longer * MINUTE)
    return clock


def _same_level(number: int, old: tuple[Level, ...], new: tuple[Level, ...]) -> int | None:
    for key in (_stakes, lambda level: (level.small, level.big)):
        for start, end, new_start, new_end in _aligned(list(map(key, old)), list(map(key, new))):
            # A run of rows that was edited where it stands is as long as it was.
            if start < number <= end and end - start == new_end - new_start:
                return new_start + number - start
    return None


def _aligned(old: list[object], new: list[object]) -> list[tuple[int, int, int, int]]:
    return [each[1:] for each in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()]


def _stakes(level: Level) -> object:
    return level.small, level.big, level.ante


def _ask_about_play(was: Clock, old: House, clock: Clock, new: House, context: RuleContext) -> None:
    before, after = clocks.blinds(was, old), clocks.blinds(clock, new)
    if was.on_break and not clock.on_break:
        context.ask("ends_break", "This ends the break now.")
    elif before != after and not was.on_break:
        stakes = (
            " / ".join(say(n) for n in (each.small, each.big, each.ante) if n) for each in (before, after)
        )
        context.ask("changes_blinds", "This changes the blinds in play, from {} to {}.".format(*stakes))
    for what, is_closed in (
        ("re-buys", lambda at, house: clocks.until_rebuys_close(at, house) == 0),
        ("the add-on", lambda at, house: clocks.add_on_window(at, house) != "open"),
        ("entry", lambda at, house: 0 < house.entry.closes_at_level <= at.level),
    ):
        if is_closed(was, old) != is_closed(clock, new):
            context.ask(what, f"This {'closes' if is_closed(clock, new) else 'reopens'} {what} now.")


def _changes(old: object, new: object, kind: inspect.Type, name: str) -> Iterator[str]:
    """Each setting that differs, with its old value and its new one."""
    if old == new:
        return
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            was, now = getattr(old, field.name), getattr(new, field.name)
            yield from _changes(was, now, field.type, f"{name} {field.name.replace('_', ' ')}".strip())
    elif name == "levels" and isinstance(old, tuple) and isinstance(new, tuple):
        for start, end, new_start, new_end in _aligned(list(old), list(new)):
            if (was := old[start:end]) != (now := new[new_start:new_end]):
                told = (
                    ", ".join(_say_level(each) for each in run[:3]) + "…" * bool(run[3:])
                    for run in (was, now)
                )
                yield "level {} from {} to {}".format(start + 1, *(each or "none" for each in told))
    else:
        yield f"{name} from {_say(old, kind)} to {_say(new, kind)}"


def _say_level(level: Level) -> str:
    stakes = "/".join(say(each) for each in (level.small, level.big, level.ante) if each)
    rest = f" and a {level.break_minutes}-minute break" * bool(level.break_minutes)
    return f"{stakes} for {level.minutes} minutes{rest}"


def _say(value: object, kind: inspect.Type) -> str:
    if isinstance(value, Struct) and isinstance(kind, inspect.StructType):
        return f"({', '.join(_say(getattr(value, field.name), field.type) for field in kind.fields)})"
    if isinstance(value, tuple):
        item = kind.item_type if isinstance(kind, inspect.VarTupleType) else inspect.Metadata(kind)
        return " ".join(_say(each, item) for each in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(kind, inspect.Metadata) and isinstance(value, int):
        return say(value)
    return f"{value:g}" if isinstance(value, float) else "none" if value in ("", None) else str(value)
