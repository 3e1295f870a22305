"""What a format must supply, and the rule for each command where a format has none of its own."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, NoReturn

from tablectl.model import commands
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.model.views import EventView, TableView
from tablectl.rules.floor import (
    amending,
    balancing,
    check_in,
    chips,
    contests,
    correcting,
    director,
    discipline,
    ending,
    hand_for_hand,
    knockouts,
    ledger,
    moves,
    putting_back,
    reentry,
    results,
    tickets,
    timekeeping,
)
from tablectl.rules.floor.director import FloorRules
from tablectl.rules.floor.state import Floor, Results
from tablectl.rules.poker.play import wrong_game
from tablectl.rules.table import (
    buying,
    hands,
    high_hands,
    leading,
    naming,
    new_hand,
    seating,
    side_games,
    stacks,
    view,
    wrong_winner,
)
from tablectl.rules.table.calling_the_floor import call_floor
from tablectl.rules.table.state import TableState
from tablectl.rules.table.step import TableRules


def refusing(refusal: Refusal) -> Callable[..., NoReturn]:
    """The rule for a command that a format does not have."""

    def refuse(*_: object) -> NoReturn:
        raise Refusal(refusal.code, refusal.message)

    return refuse


TABLE_RULES: TableRules = {
    commands.HandCommand: hands.in_hand,
    commands.SeatPlayer: seating.seat,
    commands.Unseat: seating.unseat,
    commands.Rename: naming.rename,
    commands.Away: seating.set_away,
    commands.Back: seating.set_away,
    commands.DrawButton: seating.draw_button,
    commands.SetButton: seating.set_button,
    commands.CountStack: stacks.count,
    commands.CountTable: stacks.count_table,
    commands.Adjust: stacks.adjust,
    commands.CorrectWinner: wrong_winner.correct,
    commands.Track: hands.track,
    commands.ConfirmShowdowns: hands.confirm_showdowns,
    commands.Lead: leading.set_lead,
    commands.Antennas: leading.set_antennas,
    commands.NewHand: new_hand.new_hand,
    commands.SetGame: new_hand.set_game,
    commands.PostBlind: seating.post,
    commands.SitOut: seating.sit_out,
    commands.Rebuy: buying.buy,
    commands.StartSideGame: side_games.start,
    commands.StopSideGame: side_games.stop,
    commands.EndRound: side_games.end_round,
    commands.CallHighHand: high_hands.call,
    commands.CallFloor: call_floor,
    commands.Tip: refusing(Refusal("cash_only", "Chips are money only in a cash game. Tip in cash instead.")),
    **dict.fromkeys(
        (commands.Shuffle, commands.SetStage, commands.Queue, commands.StopQualifier), refusing(wrong_game())
    ),
}
FLOOR_RULES: FloorRules = {
    **dict.fromkeys(
        (commands.Start, commands.Pause, commands.Resume, commands.SetLevel, commands.SetTimeLeft),
        timekeeping.work_clock,
    ),
    commands.SetChip: timekeeping.set_chip,
    commands.SetBlinds: timekeeping.set_blinds,
    commands.SetTime: timekeeping.set_time,
    commands.AnswerCall: director.answer,
    commands.DismissConflicts: director.dismiss,
    commands.Amend: amending.amend,
    commands.Finish: ending.finish,
    commands.AgreeDeal: ending.finish,
    commands.Register: tickets.register,
    commands.RegisterList: tickets.register_list,
    commands.Transfer: tickets.transfer,
    commands.Unregister: tickets.unregister,
    commands.Rename: tickets.rename,
    commands.CallOff: tickets.call_off,
    commands.SettleTicket: tickets.settle_ticket,
    commands.PlanTables: check_in.plan_tables,
    commands.CheckIn: check_in.check_in,
    commands.CheckInAll: check_in.check_in_all,
    commands.Reenter: reentry.reenter,
    commands.PutBack: putting_back.put_back,
    commands.Reopen: ending.reopen,
    commands.VoidEntry: correcting.void_entry,
    commands.CorrectEntry: correcting.correct_entry,
    commands.CorrectStack: correcting.correct_stack,
    commands.VoidLatest: correcting.void_latest,
    commands.CorrectLatest: correcting.correct_latest,
    commands.VoidHighHand: correcting.void_high_hand,
    commands.VoidCheckIn: correcting.void_check_in,
    commands.LockSeat: moves.lock_seat,
    commands.MovePlayer: moves.move_player,
    commands.Balance: balancing.balance,
    commands.HandForHand: hand_for_hand.direct,
    commands.ColourUp: chips.colour_up,
    commands.PlaceBust: results.place_bust,
    commands.NameTakers: knockouts.name_takers,
    commands.Certify: contests.certify,
    commands.Warn: discipline.warn,
    commands.CountCashBox: ledger.count_cash_box,
    commands.CloseRound: refusing(
        Refusal("no_rounds", "This house plays no rounds. `finish` ends the event.")
    ),
    commands.DrawFinal: refusing(Refusal("nobody_advanced", "This event has no qualifiers to advance from.")),
}


class Format(NamedTuple):
    """How one kind of night differs from the others. What can be done in it is in `model/formats.py`."""

    # `TABLE_RULES`, with its own in place of some. Every format says what `Out` means.
    table_rules: TableRules
    # Who places above whom: of those who are out, or of everyone once the event is over.
    ranks: results.Ranking
    # What only this format needs the director for, given the night's time.
    needs: Callable[[Floor, House, int], Iterable[NeedView]]
    floor_rules: FloorRules = FLOOR_RULES
    # Each adds the format's own part to a view that has what all formats share.
    show_event: Callable[[EventView, Floor, House, Results], EventView] = lambda view, *_: view
    show_table: Callable[[TableView, TableState, House, int], TableView] = view.with_poker
