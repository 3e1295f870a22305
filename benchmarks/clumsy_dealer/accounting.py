"""Whether every chip and every cent is accounted for."""

from benchmarks.bare_table import Fault
from tablectl.model.views import LedgerView, PublicView
from tablectl.rules.floor.pool import takings
from tablectl.rules.night import Night
from tests.support.sim.audit import chips_issued


class Unaccounted(Fault):
    kind = "chips or cash unaccounted for"


class Allowances:
    """Why the chips in play may rightly differ from those sold. It is kept from one check to the next."""

    def __init__(self) -> None:
        # What each ticket gave up by walking in late.
        self.docked: dict[int | None, int] = {}
        # After so many corrections: the least and the most that voided sales can have left on the table.
        self._left_behind: dict[int, tuple[int, int]] = {}
        self._last: Night | None = None

    def least_and_most(self, night: Night) -> tuple[int, int]:
        last, self._last, notes = self._last, night, len(night.floor.notes)
        if last and notes > (had := len(last.floor.notes)):
            (least, most), (less, more) = self._left_behind.get(had, (0, 0)), _left_behind(last, night)
            self._left_behind[notes] = least + less, most + more
        (least, most), docked = self._left_behind.get(notes, (0, 0)), sum(self.docked.values())
        return least - docked, most - docked


def _left_behind(before: Night, after: Night) -> tuple[int, int]:
    """A void takes its chips once the hand is over, if they are there. A re-entry's takes the whole stack."""
    gone = [each for n, each in before.floor.money.items() if n not in after.floor.money]
    sold = chips_issued(before)[0] - chips_issued(after)[0] if gone else 0
    if not (players := {each.player for each in gone if each.kind == "reentry"}):
        return 0, sold
    state = before.table.state
    if state.in_hand:
        return sold - chips_issued(before)[0], sold
    held = sum(seat.stack for seat in state.seats.values() if seat.player in players)
    return sold - held, sold - held


def check_decisions(night: Night, view: PublicView, allowances: Allowances) -> None:
    table, felt, floor = view.table, night.table.state, night.floor
    held = [*(seat.stack for seat in table.seats), table.pot, felt.loose]
    if min(held) < 0:
        raise Unaccounted(f"A stack or the pot is below nothing: {held}")
    record = floor.tables.get(night.current)
    _equal("The chips on the table, and its ledger", sum(held), record.chips if record else 0)
    if view.event.ledger:
        _check_cash(night, view.event.ledger)
    elif view.event.features.plays_to_one:
        _note_walk_ins(night, view, allowances.docked)
        _check_issued(night, *allowances.least_and_most(night))
    elif table.blackjack and felt.contest and (hand := felt.contest.hand) and hand.step == "paid":
        results = [each.net or 0 for each in table.blackjack.spots]
        results += [each.net or 0 for each in table.blackjack.insurance]
        moved = sum(player.stack - player.started_with for player in hand.players)
        _equal("The results shown, and the chips that the bank moved", sum(results), moved)
    prizes = sum(place.prize for place in view.event.places)
    if prizes > max(takings(floor, night.house), night.house.prizes.guarantee):
        raise Unaccounted(f"Prizes of {prizes} are more than was taken")


def _check_cash(night: Night, ledger: LedgerView) -> None:
    """The money must explain the chips. Only a count, which the ledger shows as its gap, may differ."""
    counted = sum(record.corrections for record in night.floor.tables.values())
    owed = sum(account.net for account in ledger.accounts) + ledger.rake + ledger.tips
    # The ledger has the stacks as the last hand left them.
    if not night.table.state.playing:
        _equal("The players' results, and the counts", owed + night.table.state.loose, counted)
    if night.floor.directives.finished and not ledger.gap:
        for account in ledger.accounts:
            got = sum(each.amount for each in ledger.payments if each.payee == account.name)
            paid = sum(each.amount for each in ledger.payments if each.payer == account.name)
            # A bank has had their buy-ins and their stake in the jackpot, and has paid their cash-outs.
            staked = night.floor.paid("jackpot")[night.floor.find(account.name)]
            banked = (account.cashed_out - account.bought - staked) * night.house.cash.bank
            _equal(f"The payments of {account.name}, and their result", got - paid + banked, account.net)


def _note_walk_ins(night: Night, view: PublicView, docked: dict[int | None, int]) -> None:
    chips = night.house.chips
    blinds = min(view.clock.blinds.small + view.clock.blinds.big, chips.stack - chips.smallest)
    entrants = {night.floor.name(player): night.floor.roster[player] for player in night.floor.entrants}
    for ticket in docked.keys() - {each.ticket for each in entrants.values()}:
        del docked[ticket]
    if night.house.entry.walk_in_gives_up == "blinds":
        for seat in view.table.seats:
            if seat.name in entrants:
                is_docked = seat.stack == chips.stack - blinds
                docked.setdefault(entrants[seat.name].ticket, blinds * is_docked)


def _check_issued(night: Night, least: int, most: int) -> None:
    """From the entries and re-buys, and not from the table's own ledger lines."""
    issued, slack = chips_issued(night)
    in_play = sum(record.chips - record.corrections for record in night.floor.tables.values())
    if not least - slack <= in_play - issued <= most + slack:
        raise Unaccounted(f"{in_play} chips are in play, of {issued} issued")


def _equal(what: str, one: int, other: int) -> None:
    if one != other:
        raise Unaccounted(f"{what}: {one} against {other}")
