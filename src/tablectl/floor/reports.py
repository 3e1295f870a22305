"""The floor records what its tables tell it, and takes it back when they undo."""

from msgspec.structs import replace

from tablectl.copying import private_copy
from tablectl.events import Ruling
from tablectl.floor import ledger, moves, tickets
from tablectl.floor.state import Bust, Floor, TableRecord
from tablectl.link.messages import (
    Arrived,
    Bounty,
    Busted,
    Cash,
    Decided,
    Entered,
    Fact,
    FloorCalled,
    HighHand,
    LedgerLine,
    OrderRefused,
    Released,
    Renamed,
    Report,
    Retraction,
    Standing,
    Warned,
    Withdrew,
)
from tablectl.link.terms import ClosedRound
from tablectl.referee import Referee
from tablectl.refusal import Refusal

HIGH_HANDS_KEPT = 16


def hear(floor: Floor, table: int, number: int, report: Report, referee: Referee) -> None:
    """A repeat, or a message after a gap, is dropped: the table resends from the last one taken."""
    record = floor.tables.setdefault(table, TableRecord())
    if number != record.heard + 1:
        return
    record.heard = number
    match report:
        case Standing():
            record.standing = report
            if report.rounds_closed and report.rounds_closed == floor.terms.rounds_closed:
                # A restored floor learns of a reseating from the tables.
                for sitter in report.sitters:
                    floor.entrants[sitter.name].table = table
            moves.reroute(floor, table, referee.house.seats)
        case Released():
            moves.released(floor, report)
        case Arrived():
            moves.arrived(floor, table, report)
        case OrderRefused(refusal=refusal):
            floor.conflicts.append((table, f"Table {table} did not take what the desk sent. {refusal}"))
        case Ruling():
            pass
        case HighHand() if report.rounds_closed < floor.terms.rounds_closed:
            pass
        case Retraction(fact):
            _take_back(floor, table, fact)
        case _:
            _check(floor, report, referee)
            if not isinstance(report, HighHand) or ledger.in_the_running(floor, referee.house, report.name):
                _take(floor, table, report)


def _check(floor: Floor, fact: Fact, referee: Referee) -> None:
    match fact:
        case Entered(name, chips):
            tickets.check_may_sit(floor, name, chips, referee)
        case HighHand(name, called=True) if not ledger.in_the_running(floor, referee.house, name):
            raise Refusal(
                "no_high_hand", f"{name} is in no high-hand contest. Start or join the jackpot first."
            )
        case Cash(name, "jackpot") if floor.entrants[name].paid("jackpot"):
            referee.object("already_paid", f"{name} has paid into the jackpot. Name only those who have not.")


def _take(floor: Floor, table: int, fact: Fact) -> None:
    match fact:
        case Entered(name):
            tickets.enter(floor, name, table)
        case Withdrew(name):
            floor.tables[table].withdrawn.append(private_copy(floor.entrants[name]))
            tickets.withdraw(floor, name)
            moves.cancel(floor, name)
        case Renamed(name, new_name):
            _rename(floor, name, new_name)
        case Cash(name):
            floor.entrants[name].cash.append(fact)
        case Bounty(_, payer, payee, amount, debt):
            for name, sign in ((payer, -1), (payee, 1)):
                floor.entrants[name].bounties += sign * amount
                floor.entrants[name].owed += sign * debt
        case HighHand():
            ranked = sorted([*floor.high_hands, fact], key=lambda each: -each.strength)
            floor.high_hands = ranked[:HIGH_HANDS_KEPT]
        case Busted(stacks, at, deciding, shared_hand):
            floor.busts_heard += 1
            for name, stack in stacks.items():
                bust = Bust(
                    at, floor.busts_heard, stack, table, "out", shared_hand, floor.terms.rounds_closed
                )
                floor.entrants[name].busts.append(
                    replace(bust, state="deciding") if name in deciding else bust
                )
                moves.cancel(floor, name)
        case Decided(name, stays):
            busts = floor.entrants[name].busts
            busts[-1] = replace(busts[-1], state="void" if stays else "out")
            if not stays:
                moves.cancel(floor, name)
        case LedgerLine(chips, by_rule=by_rule, correction=correction):
            floor.tables[table].chips += chips
            floor.tables[table].corrections += chips * correction
            floor.removed -= chips * by_rule
        case FloorCalled(reason):
            floor.tables[table].calls.append(reason)
        case Warned():
            floor.warned.append(fact)


def _take_back(floor: Floor, table: int, fact: Fact) -> None:
    match fact:
        case Entered(name):
            tickets.withdraw(floor, name)
            moves.cancel(floor, name)
        case Withdrew(name):
            tickets.reinstate(floor, name, floor.tables[table].withdrawn.pop())
        case Renamed(name, new_name):
            _rename(floor, new_name, name)
        case Busted(stacks):
            for name in stacks:
                _busts_to_undo(floor, table, name).pop()
        case Decided(name, stays):
            busts = floor.entrants[name].busts if stays else _busts_to_undo(floor, table, name)
            busts[-1] = replace(busts[-1], state="deciding")
        case LedgerLine(chips):
            _take(floor, table, replace(fact, chips=-chips))
        case Cash(name):
            floor.entrants[name].cash.remove(fact)
        case Bounty(payer=payer, payee=payee):
            _take(floor, table, replace(fact, payer=payee, payee=payer))
        case HighHand() if fact in floor.high_hands:
            floor.high_hands.remove(fact)
        case Warned() if fact in floor.warned:
            floor.warned.remove(fact)
        case FloorCalled():
            # The director may have answered it already.
            del floor.tables[table].calls[-1:]


def _rename(floor: Floor, old: str, new: str) -> None:
    tickets.check_name_free(floor, new)
    if floor.move_of(old):
        raise Refusal("moving", f"{old} is being moved. Rename them at their new table.")

    def name(each: str) -> str:
        return new if each == old else each

    books, terms = floor.books, floor.terms
    floor.entrants = {name(each): entrant for each, entrant in floor.entrants.items()}
    floor.entrants[new].cash = [replace(each, name=new) for each in floor.entrants[new].cash]
    floor.high_hands = [replace(each, name=name(each.name)) for each in floor.high_hands]
    floor.warned = [replace(each, name=name(each.name)) for each in floor.warned]
    books.tickets = {name(each): ticket for each, ticket in books.tickets.items()}
    books.deal = {name(each): prize for each, prize in books.deal.items()}
    books.locked = [name(each) for each in books.locked]
    books.sanctions = [replace(each, name=name(each.name)) for each in books.sanctions]
    floor.terms = replace(
        terms,
        officials={table: name(each) for table, each in terms.officials.items()},
        scored=tuple(
            ClosedRound(
                *({name(each): amount for each, amount in part.items()} for part in (r.scores, r.bonuses))
            )
            for r in terms.scored
        ),
        timed_out={name(each): until for each, until in terms.timed_out.items()},
    )


def _busts_to_undo(floor: Floor, table: int, name: str) -> list[Bust]:
    busts = floor.entrants[name].busts if name in floor.entrants else []
    if not busts or busts[-1].state == "void" or busts[-1].table != table:
        raise tickets.seated_again(name)
    return busts
