"""Blackjack's own rule for each command that it takes differently."""

from functools import partial

from tablectl.model import commands
from tablectl.model.names import checked_name
from tablectl.model.refusal import Refusal
from tablectl.rules.floor import results
from tablectl.rules.formats.base import FLOOR_RULES, TABLE_RULES, Format, refusing
from tablectl.rules.formats.blackjack import contest_view, eliminations, finals, hands, view
from tablectl.rules.table import busts, seating, stacks
from tablectl.rules.table.state import Change

_POKER_ONLY = (commands.SetGame, commands.PostBlind, commands.SitOut, commands.CallHighHand)


def _seat(change: Change, command: commands.SeatPlayer) -> None:
    contest, name = change.contest, checked_name(command.name)
    if contest.over or (contest.hands and contest.stage != "qualifier"):
        change.context.disallow(
            "entry_closed", "Nobody joins a final once it has begun, or a table that is over."
        )
    if name in contest.names_waiting:
        eliminations.leave_queue(change, name)
    seating.seat(change, command, usual=eliminations.starting_stack(change, name))


def _unseat(change: Change, command: commands.Unseat) -> None:
    if isinstance(command.who, str) and command.who in change.contest.names_waiting:
        eliminations.leave_queue(change, command.who)
    else:
        seating.unseat(change, command)


def _set_away(change: Change, command: commands.Away | commands.Back) -> None:
    seating.set_away(change, command)
    echo = change.context.echo
    hands.set_away(change, change.state.seat_of(command.who), away=isinstance(command, commands.Away))
    change.context.echo = echo


def _out(change: Change, command: commands.Out) -> None:
    number, _ = busts.leaving(change, command)
    if change.contest.undecided:
        raise Refusal("in_playoff", eliminations.undecided(change.contest))
    eliminations.put_out(change, {number: 0})
    eliminations.see_if_over(change)


FORMAT = Format(
    table_rules=TABLE_RULES
    | dict.fromkeys(_POKER_ONLY, refusing(Refusal("wrong_game", "That is for poker, and this is blackjack.")))
    | {
        commands.HandCommand: hands.in_hand,
        commands.NewHand: hands.new_hand,
        commands.Shuffle: hands.shuffle,
        commands.SetStage: eliminations.set_stage,
        commands.Queue: eliminations.queue,
        commands.StopQualifier: eliminations.stop,
        commands.SeatPlayer: _seat,
        commands.Unseat: _unseat,
        commands.Away: _set_away,
        commands.Back: _set_away,
        commands.Out: _out,
        commands.CountStack: partial(stacks.count, restack=hands.restack),
        commands.CountTable: partial(stacks.count_table, restack=hands.restack),
        commands.Adjust: partial(stacks.adjust, restack=hands.restack),
    },
    floor_rules=FLOOR_RULES | {commands.DrawFinal: finals.draw_final},
    ranks=results.by_lasting,
    needs=contest_view.needs,
    show_event=finals.show_event,
    show_table=view.with_blackjack,
)
