"""A cash night's money (K4), and who holds the high hand (K8, D5)."""

from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.views import AccountView, HighHandView, LedgerView, PaymentView
from tablectl.rules.floor.settling import fewest_payments
from tablectl.rules.floor.sharing import share_out
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import HighHand

# Who is owed the rake, among the payments. No player can have this name.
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


def ledger_view(floor: Floor) -> LedgerView:
    """As it would close now. With no hand shown, the jackpot goes back to those who paid in."""
    stacks, won = floor.stacks, high_hand_shares(floor, jackpot(floor))
    bought, cashed_out, paid_in = floor.paid("buy-in", "rebuy"), floor.paid("cash-out"), floor.paid("jackpot")
    last_in, last_out = (
        {each.player: each.amount for each in floor.money.values() if each.kind in kinds}
        for kinds in (("buy-in", "rebuy"), ("cash-out",))
    )
    at_the_close, accounts = stacks if floor.directives.finished else {}, []
    for player, entrant in floor.entrants.items():
        from_jackpot = won.get(player, 0) - paid_in[player] if won else 0
        accounts.append(
            AccountView(
                name=floor.name(player),
                bought=bought[player],
                cashed_out=cashed_out[player],
                stack=stacks.get(player),
                bounties=entrant.bounties,
                owed=entrant.owed,
                jackpot=from_jackpot,
                last_buy_in=last_in.get(player, 0),
                last_cash_out=at_the_close.get(player, last_out.get(player)),
                net=cashed_out[player] + stacks.get(player, 0) - bought[player] + entrant.owed + from_jackpot,
            )
        )
    rake = floor.removed
    nets = {account.name: account.net for account in accounts} | {THE_HOUSE: rake}
    closed = floor.directives.finished
    return LedgerView(
        accounts=tuple(accounts),
        rake=rake,
        gap=sum(nets.values()),
        payments=tuple(
            PaymentView(payer=payer, payee=payee, amount=amount)
            for payer, payee, amount in (fewest_payments(tuple(nets.items())) if closed else ())
        ),
    )
