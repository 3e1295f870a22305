"""The floor records what its tables tell it, and takes it back when they undo."""

from msgspec.structs import replace

from tablectl.amounts import say
from tablectl.floor import ledger
from tablectl.floor.state import Bust, Entrant, Floor, TableRecord
from tablectl.link.messages import (
    Bounty,
    Busted,
    Cash,
    Entered,
    Fact,
    FloorCalled,
    HighHand,
    LedgerLine,
    Renamed,
    Report,
    Retraction,
    Standing,
    Withdrew,
)
from tablectl.referee import Referee
from tablectl.refusal import Refusal

HIGH_HANDS_KEPT = 16


def hear(floor: Floor, table: int, number: int, report: Report, referee: Referee) -> None:
    """A repeat, or a message after a gap, is dropped: the table resends from the last one taken."""
    record = floor.tables.setdefault(table, TableRecord())
    if number != record.heard + 1:
        return
    record.heard = number
    if isinstance(report, Standing):
        record.stacks, record.playing, record.uncounted = report.stacks, report.playing, report.uncounted
    elif isinstance(report, Retraction):
        _take_back(floor, table, report.fact)
    else:
        _check(floor, report, referee)
        if not isinstance(report, HighHand) or ledger.in_the_running(floor, referee.house, report.name):
            _take(floor, table, report)


def _check(floor: Floor, fact: Fact, referee: Referee) -> None:
    if isinstance(fact, Entered) and (entrant := floor.entrants.get(fact.name)):
        if not entrant.bust:
            raise _name_taken(fact.name, entrant)
        house = referee.house
        if house.format != "cash":
            referee.object("already_out", f"{fact.name} is out, and may not enter again.")
        elif not house.cash.may_return:
            referee.object("already_out", f"{fact.name} has cashed out, which ends their night.")
        elif fact.chips < entrant.bust.stack:
            referee.object(
                "under_minimum", f"{fact.name} must bring back at least {say(entrant.bust.stack)}."
            )
    if (
        isinstance(fact, HighHand)
        and fact.called
        and not ledger.in_the_running(floor, referee.house, fact.name)
    ):
        raise Refusal(
            "no_high_hand", f"{fact.name} is in no high-hand contest. Start or join the jackpot first."
        )
    if isinstance(fact, Cash) and fact.kind == "jackpot" and floor.entrants[fact.name].cash.get("jackpot"):
        referee.object(
            "already_paid", f"{fact.name} has paid into the jackpot. Name only those who have not."
        )


def _take(floor: Floor, table: int, fact: Fact) -> None:
    match fact:
        case Entered(name):
            entrant = floor.entrants.setdefault(name, Entrant(table))
            entrant.table = table
            entrant.seatings += 1
        case Withdrew(name):
            floor.entrants[name].seatings -= 1
            if not floor.entrants[name].seatings:
                del floor.entrants[name]
        case Renamed(name, new_name):
            if new_name in floor.entrants:
                raise _name_taken(new_name, floor.entrants[new_name])
            floor.entrants = {new_name if old == name else old: each for old, each in floor.entrants.items()}
            floor.high_hands = [
                replace(each, name=new_name) if each.name == name else each for each in floor.high_hands
            ]
        case Cash(name, kind, amount):
            cash = floor.entrants[name].cash
            cash[kind] = cash.get(kind, 0) + amount
            if not cash[kind]:
                del cash[kind]
        case Bounty(_, payer, payee, amount, debt):
            for name, sign in ((payer, -1), (payee, 1)):
                floor.entrants[name].bounties += sign * amount
                floor.entrants[name].owed += sign * debt
        case HighHand():
            ranked = sorted([*floor.high_hands, fact], key=lambda each: -each.strength)
            floor.high_hands = ranked[:HIGH_HANDS_KEPT]
        case Busted(stacks, at):
            floor.busts_heard += 1
            for name, stack in stacks.items():
                floor.entrants[name].busts.append(Bust(at, floor.busts_heard, stack))
        case LedgerLine(chips, by_rule=by_rule):
            floor.tables[table].chips += chips
            floor.removed -= chips if by_rule else 0
        case FloorCalled(reason):
            floor.tables[table].calls.append(reason)


def _take_back(floor: Floor, table: int, fact: Fact) -> None:
    match fact:
        case Entered(name):
            _take(floor, table, Withdrew(name))
        case Withdrew(name):
            if (entrant := floor.entrants.get(name)) and not entrant.bust:
                raise _name_taken(name, entrant)
            _take(floor, table, Entered(name))
        case Renamed(name, new_name):
            _take(floor, table, Renamed(new_name, name))
        case Busted(stacks):
            for name in stacks:
                if not floor.entrants[name].bust:
                    raise _name_taken(name, floor.entrants[name])
                floor.entrants[name].busts.pop()
        case LedgerLine(chips, reason, name, by_rule):
            _take(floor, table, LedgerLine(-chips, reason, name, by_rule))
        case Cash(amount=amount):
            _take(floor, table, replace(fact, amount=-amount))
        case Bounty(payer=payer, payee=payee):
            _take(floor, table, replace(fact, payer=payee, payee=payer))
        case HighHand() if fact in floor.high_hands:
            floor.high_hands.remove(fact)
        case FloorCalled():
            # The director may have answered it already.
            del floor.tables[table].calls[-1:]


def _name_taken(name: str, entrant: Entrant) -> Refusal:
    where = "has already played" if entrant.bust else f"is already seated at table {entrant.table}"
    return Refusal("name_taken", f"{name} {where}. If this is someone else, add an initial to the name.")
