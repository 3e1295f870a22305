"""A cash night's money (K4), and who holds the high hand (K8, D5)."""

from tablectl.model.amounts import say
from tablectl.model.commands import CountCashBox
from tablectl.model.houses.settings import House
from tablectl.model.ledger_views import AccountView, CashBoxView, LedgerView, PaymentView
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.views import HighHandView
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections
from tablectl.rules.floor.settling import fewest_payments
from tablectl.rules.floor.sharing import share_out
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import HighHand

# Who is owed the rake and the tips, among the payments. No player can have this name.
THE_HOUSE = ""


def in_the_running(floor: Floor, house: House, player: PlayerId) -> bool:
    return bool(house.high_hand.bonus or floor.paid("jackpot")[player])


def best_hands(floor: Floor, rounds_closed: int) -> list[HighHand]:
    """One for each player who holds the best. An unseated player's is kept, in case of an undo."""
    entered = [h for h in floor.high_hands if h.player in floor.entrants and h.rounds_closed == rounds_closed]
    tied = (each for each in entered if each.strength == entered[0].strength)
    return list({each.player: each for each in tied}.values())


def high_hand_shares(floor: Floor, prize: int, rounds_closed: int = 0) -> dict[PlayerId, int]:
    """Ties share. An odd cent goes to whoever showed theirs first."""
    holders = [each.player for each in best_hands(floor, rounds_closed)]
    return dict(zip(holders, share_out(prize, [1] * len(holders)), strict=True))


def jackpot(floor: Floor) -> int:
    return floor.paid("jackpot").total()


def high_hand_view(floor: Floor, house: House) -> HighHandView | None:
    prize, holders = house.high_hand.bonus or jackpot(floor), best_hands(floor, len(floor.directives.scored))
    if not prize:
        return None
    return HighHandView(
        prize=prize,
        names=tuple(floor.name(each.player) for each in holders),
        hand_name=holders[0].hand_name if holders else "",
        five=holders[0].five if holders else (),
    )


def ledger_view(floor: Floor, house: House) -> LedgerView:
    """As it would close now. With no hand shown, the jackpot goes back to those who paid in."""
    stacks, won = floor.stacks, high_hand_shares(floor, jackpot(floor))
    bought, cashed_out, paid_in = floor.paid("buy-in", "rebuy"), floor.paid("cash-out"), floor.paid("jackpot")
    last_in, last_out = (
        {each.player: each.amount for each in floor.money.values() if each.kind in kinds}
        for kinds in (("buy-in", "rebuy"), ("cash-out",))
    )
    tips, owed_by_bank = floor.paid("tip"), {}
    at_the_close, accounts = stacks if floor.directives.finished else {}, []
    for player, entrant in floor.entrants.items():
        from_jackpot = won.get(player, 0) - paid_in[player] if won else 0
        jackpot_due = from_jackpot + paid_in[player]
        owed_by_bank[floor.name(player)] = stacks.get(player, 0) + entrant.owed + jackpot_due
        accounts.append(
            AccountView(
                name=floor.name(player),
                bought=bought[player],
                cashed_out=cashed_out[player],
                stack=stacks.get(player),
                bounties=entrant.bounties,
                owed=entrant.owed,
                jackpot=from_jackpot,
                tips=tips[player],
                last_buy_in=last_in.get(player, 0),
                last_cash_out=at_the_close.get(player, last_out.get(player)),
                net=cashed_out[player] + stacks.get(player, 0) - bought[player] + entrant.owed + from_jackpot,
            )
        )
    rake = floor.removed
    nets = {account.name: account.net for account in accounts} | {THE_HOUSE: rake + tips.total()}
    if not floor.directives.finished:
        payments = []
    elif house.cash.bank:
        payments = [
            (THE_HOUSE, name, owed) if owed > 0 else (name, THE_HOUSE, -owed)
            for name, owed in owed_by_bank.items()
            if owed
        ]
    else:
        payments = list(fewest_payments(tuple(nets.items())))
    return LedgerView(
        accounts=tuple(accounts),
        rake=rake,
        gap=sum(nets.values()),
        payments=tuple(
            PaymentView(payer=payer, payee=payee, amount=amount) for payer, payee, amount in payments
        ),
        tips=tips.total(),
        cash_box=_cash_box(floor, sum(owed_by_bank.values())) if house.cash.bank else None,
    )


def _cash_box(floor: Floor, owed: int) -> CashBoxView:
    taken, paid_out = floor.paid("buy-in", "rebuy", "jackpot").total(), floor.paid("cash-out").total()
    counted, last_entry = floor.decisions.cash_box or (None, 0)
    outdated = any(number > last_entry and each.kind != "tip" for number, each in floor.money.items())
    return CashBoxView(
        taken=taken,
        paid_out=paid_out,
        house_keeps=taken - paid_out - owed,
        counted=None if outdated else counted,
    )


def count_cash_box(floor: Floor, command: CountCashBox, context: RuleContext) -> None:
    """T14. A count changes nobody's result."""
    if not (context.house.features.ledger and context.house.cash.bank):
        raise Refusal("no_bank", "This house keeps no bank, so it has no cash box to check.")
    if command.amount < 0:
        raise Refusal("bad_amount", "An amount cannot be less than 0.")
    floor.decisions.cash_box = command.amount, floor.entries_made
    over, currency = _cash_box(floor, 0).over, context.house.currency
    verdict = f"{currency}{say(abs(over))} {'over' if over > 0 else 'short'}" if over else "right"
    context.echo = f"The cash box holds {currency}{say(command.amount)}, which is {verdict}"
    corrections.note(floor, context, context.echo, [])
