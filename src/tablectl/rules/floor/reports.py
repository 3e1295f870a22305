"""The floor records what its tables tell it, and takes it back when they undo."""

from msgspec.structs import replace

from tablectl.model.money import MoneyEntry
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import (
    corrections,
    entering,
    hand_for_hand,
    knockouts,
    ledger,
    moves,
    results,
    tickets,
)
from tablectl.rules.floor.state import Bust, Floor, TableRecord
from tablectl.rules.link.directives import Correction
from tablectl.rules.link.messages import (
    Arrived,
    Bounty,
    Busted,
    Counted,
    Credited,
    Decided,
    Entered,
    Fact,
    FloorCalled,
    HighHand,
    LedgerLine,
    OrderRefused,
    RebuyVoided,
    Released,
    Renamed,
    Report,
    Retraction,
    TableSnapshot,
    Warned,
    Withdrew,
)

HIGH_HANDS_KEPT = 16
MOST_CONFLICTS = 50


def hear(floor: Floor, table: int, number: int, report: Report, context: RuleContext) -> None:
    """A repeat, or a message after a gap, is dropped: the table resends from the last one taken."""
    record = floor.tables.setdefault(table, TableRecord())
    if number != record.heard + 1:
        return
    record.heard = number
    match report:
        case TableSnapshot():
            record.snapshot = report = corrections.corrected(report, floor.directives, table)
            if report.rounds_closed and report.rounds_closed == floor.directives.rounds_closed:
                # A restored floor learns of a reseating from the tables.
                for seat in report.seats.values():
                    floor.entrants[seat.player].table = table
        case Released():
            moves.released(floor, report)
        case Arrived():
            _arrived(floor, table, report, context)
        case OrderRefused(refusal=refusal):
            flag(floor, table, f"Table {table} did not take what the desk sent. {refusal}")
        case Retraction(fact):
            _take_back(floor, table, fact, context)
        case _ if isinstance(report, Fact):
            _take(floor, table, report, context)


def after_hearing(floor: Floor, context: RuleContext) -> None:
    moves.reroute(floor, context.house.seats)
    hand_for_hand.review(floor, context)


def flag(floor: Floor, table: int, text: str) -> None:
    if (table, text) not in floor.conflicts:
        floor.conflicts = [*floor.conflicts[1 - MOST_CONFLICTS :], (table, text)]


def _arrived(floor: Floor, table: int, report: Arrived, context: RuleContext) -> None:
    player, entrant = report.player, floor.entrants.get(report.player)
    if player not in floor.directives.moves:
        # This floor was restored from a backup that is older than their check-in, or than their move.
        if entrant and entrant.bust and report.reentries > len(floor.reentries(player)):
            floor.record(replace(tickets.at_todays_price(floor, player, context), kind="reentry"))
            entrant.busts[-1], entrant.seatings = (
                replace(entrant.bust, state="reentered"),
                entrant.seatings + 1,
            )
        elif entrant is None or entrant.bust:
            entering.enter(floor, player, report.name, table, tickets.at_todays_price(floor, player, context))
        elif entrant.table != table and entrant.table not in context.boxed and player in floor.seated:
            corrections.send(floor, Correction(player, left_table=entrant.table, chips=report.chips))
            flag(
                floor,
                entrant.table,
                f"{report.name} left table {entrant.table} after the backup was made. Check it.",
            )
    floor.entrants[player].table = table
    floor.moves_made = max(floor.moves_made, report.move)
    moves.forget(floor, player)


def _take(floor: Floor, table: int, fact: Fact, context: RuleContext) -> None:
    match fact:
        case Entered(player, name, chips, ticket, restored):
            if not (fact.by_ruling and floor.left_seat(player)):
                entering.check_may_sit(floor, player, name, chips, context)
            if (left := floor.left_seat(player)) and not restored and not context.house.features.ledger:
                corrections.send(floor, Correction(player, left.seat.purchases))
            entering.enter(
                floor, player, name, table, ticket or tickets.at_todays_price(floor, player, context)
            )
        case Withdrew(player):
            floor.tables[table].withdrawn[player] = entering.withdraw(floor, player)
            moves.cancel(floor, player)
        case Renamed(player, _, new_name):
            tickets.set_name(floor, player, new_name, context)
        case MoneyEntry(player, kind):
            name = floor.name(player)
            if kind == "jackpot" and floor.paid("jackpot")[player]:
                context.disallow(
                    "already_paid", f"{name} has paid into the jackpot. Name only those who have not."
                )
            floor.record(fact)
        case RebuyVoided(player):
            theirs = [n for n, each in floor.money.items() if (each.player, each.kind) == (player, "rebuy")]
            floor.tables[table].voided |= {number: floor.money.pop(number) for number in theirs[-1:]}
        case Counted():
            floor.record(fact)
        case Bounty(_, payer, payee) if not {payer, payee} <= floor.entrants.keys():
            # No refusal, since a corrected pot may be repaid by the key that ends a later hand.
            text = (
                "A corrected pot is owed by or to someone whose buy-in is void, so it is not in the ledger."
            )
            flag(floor, table, text)
        case Bounty(_, payer, payee, amount, debt):
            for player, sign in ((payer, -1), (payee, 1)):
                floor.entrants[player].bounties += sign * amount
                floor.entrants[player].owed += sign * debt
        case HighHand() if fact.rounds_closed >= floor.directives.rounds_closed:
            _take_high_hand(floor, fact, context)
        case Busted():
            _take_busts(floor, table, fact)
        case Credited():
            knockouts.credit(floor, table, fact, context)
        case Decided(player, stays):
            busts = floor.entrants[player].busts
            busts[-1] = replace(busts[-1], state="void" if stays else "out", sold=floor.entries_made)
            if not stays:
                moves.cancel(floor, player)
        case LedgerLine(chips, by_rule=by_rule, correction=correction):
            floor.tables[table].chips += chips
            floor.tables[table].corrections += chips * correction
            floor.removed -= chips * by_rule
        case FloorCalled():
            floor.tables[table].calls.append(fact)
        case Warned():
            floor.warned.append(fact)


def _take_high_hand(floor: Floor, fact: HighHand, context: RuleContext) -> None:
    if ledger.in_the_running(floor, context.house, fact.player):
        hands = sorted([*floor.high_hands, fact], key=lambda each: -each.strength)
        weakest = [each for each in hands if each.rounds_closed == fact.rounds_closed][HIGH_HANDS_KEPT:]
        floor.high_hands = [each for each in hands if not any(each is other for other in weakest)]
    elif fact.called:
        raise Refusal(
            "no_high_hand",
            f"{floor.name(fact.player)} is in no high-hand contest. Start or join the jackpot first.",
        )


def _take_busts(floor: Floor, table: int, fact: Busted) -> None:
    floor.busts_heard += 1
    had, shared = {each.seat.player: each for each in fact.seats}, hand_for_hand.hand_of(floor, table, fact)
    standing = results.standing_busts(floor) if fact.next_out or fact.out_since else {}
    for player, stack in fact.stacks.items():
        coming = player in floor.directives.moves and player in had
        if coming and had[player].seat.reentries < len(floor.reentries(player)):
            # Their table undid this bust while it was cut off, and has keyed it again.
            continue
        bust = Bust(
            at=fact.at,
            turn=floor.busts_heard,
            stack=stack,
            table=table,
            state="deciding" if player in fact.deciding else "out",
            shared_hand=shared,
            rounds_closed=floor.directives.rounds_closed,
            had=had.get(player),
            hand=fact.hand,
            sold=0 if player in fact.deciding else floor.entries_made,
        )
        floor.entrants[player].busts.append(_in_its_place(floor, bust, fact, standing))
        moves.cancel(floor, player)


def _in_its_place(floor: Floor, bust: Bust, fact: Busted, standing: dict[PlayerId, Bust]) -> Bust:
    """For one that is heard after busts that it came before."""
    later = [player for player in fact.out_since if player in standing and standing[player].at == fact.at]
    if fact.next_out:
        if (player := floor.find(fact.next_out)) is None or player not in standing:
            text = f"{fact.next_out} is no longer out. Check the place of table {bust.table}'s late bust."
            flag(floor, bust.table, text)
            return bust
        other, later, bust = standing[player], [player], replace(bust, shared_hand=None)
        if fact.tie:
            bust = replace(bust, shared_hand=other.shared_hand, tied_at=other.tied_at or other.table)
            return replace(bust, at=other.at, turn=other.turn, stack=other.stack)
    if not later:
        return bust
    at, turn = results.just_before(standing, later)
    return replace(bust, at=at, turn=turn)


def _take_back(floor: Floor, table: int, fact: Fact, context: RuleContext) -> None:
    match fact:
        case Entered(player):
            entering.withdraw(floor, player)
            moves.cancel(floor, player)
        case Withdrew(player):
            entering.reinstate(floor, player, floor.tables[table].withdrawn.pop(player), context)
        case Renamed(player, name):
            tickets.set_name(floor, player, name, context)
        case Busted(stacks):
            for player in stacks:
                _busts_to_undo(floor, table, player).pop()
        case Decided(player, stays):
            busts = floor.entrants[player].busts if stays else _busts_to_undo(floor, table, player)
            busts[-1] = replace(busts[-1], state="deciding", sold=0)
        case Credited():
            knockouts.credit(floor, table, fact, None)
        case LedgerLine(chips):
            _take(floor, table, replace(fact, chips=-chips), context)
        case MoneyEntry(player, kind, at=at):
            # The desk may have corrected or voided it while the table was cut off.
            same = (n for n, e in floor.money.items() if (e.player, e.kind, e.at) == (player, kind, at))
            floor.money.pop(max(same, default=0), None)
        case RebuyVoided(player):
            voided = floor.tables[table].voided
            theirs = [number for number, entry in voided.items() if entry.player == player]
            floor.money = dict(sorted((floor.money | {n: voided.pop(n) for n in theirs[-1:]}).items()))
        case Counted(player, at=at):
            same = (n for n, each in floor.counts.items() if (each.player, each.at) == (player, at))
            floor.counts.pop(max(same, default=0), None)
        case Bounty(payer=payer, payee=payee):
            _take(floor, table, replace(fact, payer=payee, payee=payer), context)
        case HighHand() if fact in floor.high_hands:
            floor.high_hands.remove(fact)
        case Warned() if fact in floor.warned:
            floor.warned.remove(fact)
        case FloorCalled():
            # The director may have answered it already.
            del floor.tables[table].calls[-1:]


def _busts_to_undo(floor: Floor, table: int, player: PlayerId) -> list[Bust]:
    busts = floor.entrants[player].busts if player in floor.entrants else []
    if busts and busts[-1].state == "reentered":
        name = floor.name(player)
        raise Refusal(
            "reentered", f"{name} has re-entered since that bust. The desk voids the re-entry first."
        )
    if not busts or busts[-1].state == "void" or busts[-1].table != table:
        raise entering.seated_again(floor.name(player) if player in floor.roster else "That player")
    return busts
