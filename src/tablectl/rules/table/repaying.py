"""Moving the chips after a winner is corrected, and putting right who is in and who is out (M3, M4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablectl.model.amounts import round_down, say
from tablectl.model.records import HandRecord
from tablectl.model.seat import Seat
from tablectl.rules.link.messages import Bounty, Busted, Decided, Entered, RebuyVoided
from tablectl.rules.poker import repairs
from tablectl.rules.table import busts, hands, knockouts, seating
from tablectl.rules.table.state import Change, Claimant, Showdown, TableState


def obstacle(change: Change, claimant: Claimant) -> str:
    """Why this table cannot settle with them, if it cannot."""
    name, player, left = claimant.name, claimant.player, claimant.left
    if left and (seat := _seat(change.state, claimant)) and seat.reentries > left.seat.reentries:
        return f"{name} has re-entered since. The director voids the re-entry first."
    if change.state.find(player) or change.context.house.features.ledger:
        return ""
    move, table = change.directives.moves.get(player), change.context.table_of(player)
    if left is None or (move and move.in_transit) or table not in (None, change.number):
        return f"{name} has gone to another table. The director moves them back first, or counts both stacks."
    if claimant.owed > 0 and left.took_chips:
        return f"{name} has left the event with their chips. The director puts them back first."
    claims = (each for showdown in change.state.showdowns for each in showdown.claimants.values())
    coming = {each.player for each in claims if each.owed > 0 and not change.state.find(each.player)}
    if claimant.owed > 0 and len(coming) > len(_free_seats(change)):
        return f"There is no seat for {name} to come back to. The director moves someone first."
    return ""


def must_wait(state: TableState, showdown: Showdown, record: HandRecord) -> bool:
    """Whether moving the chips now would put someone all in, or reopen their betting, in the hand in play."""
    hand, ended = state.in_play, {each.seat: each.ended_with for each in record.players}
    for number, claimant in showdown.claimants.items():
        player = hand.find(state.find(claimant.player) or 0) if hand and claimant.owed else None
        if player and (player.all_in or player.stack + claimant.owed <= 0 or not ended[number]):
            return True
    return False


def repay_what_waited(change: Change) -> None:
    """Once the hand in play is over. This must never refuse the key that ended it."""
    state, context = change.state, change.context
    for showdown in () if state.in_hand else state.showdowns:
        if any(each.owed for each in showdown.claimants.values()):
            record = next(each for each in change.history() if each.number == showdown.number)
            state.ruling = f"Hand {showdown.number} is put right: {repay(change, showdown, record)}"
            context.rule(state.ruling, f"dealer at table {change.number}")
            context.warnings.append(state.ruling)


def repay(change: Change, showdown: Showdown, record: HandRecord) -> str:
    """Settles all that is owed from that hand. Returns what the dealer must do, and who is in or out."""
    state, features = change.state, change.context.house.features
    claimants = {n: each for n, each in showdown.claimants.items() if each.owed}
    told = [why.rstrip(".") for each in claimants.values() if (why := obstacle(change, each))]
    ended = {each.seat: each.ended_with for each in record.players}
    owed = {n: each.owed for n, each in claimants.items()}
    for claimant in claimants.values():
        claimant.owed = 0
    if told:
        return ". ".join(["No chips are moved", *told])

    # With no chips left after that hand, all that they have now came from the pot that was not theirs.
    beaten = {n for n in claimants if not ended[n] and features.plays_to_one}
    got, stacks = dict.fromkeys(claimants, 0), {n: _stack(state, each) for n, each in claimants.items()}
    debts = list(_debts(owed))
    for index, (payer, payee, amount) in enumerate(debts):
        giver, taker = claimants.get(payer), claimants.get(payee)
        chips = amount
        if giver:
            has = 0 if payer in beaten and _rebuys_since(state, giver) else stacks[payer] + got[payer]
            due = sum(each for who, _, each in debts[index:] if who == payer)
            chips = has * amount // due if payer in beaten or has < due else amount
            if chips != has and change.directives.chip != record.chip:
                chips = round_down(chips, change.directives.chip)
            elif chips not in (has, amount):
                chips = round_down(chips, record.chip)
        if features.ledger and taker and not state.find(taker.player):
            chips = 0
        for number, sign in ((payer, -1), (payee, 1)):
            if number:
                got[number] += sign * chips
            elif chips:
                change.ledger(-sign * chips, "odd-chips", by_rule=True)
        told += _tell(change, giver, taker, amount, chips, everything=payer in beaten)

    for number, claimant in claimants.items():
        if got[number] > 0:
            told += _receive(change, claimant, got[number], was_broke=ended[number] == owed[number])
        elif seat := _seat(state, claimant):
            seat.stack += got[number]
        elif owed[number] > 0 and not features.ledger:
            told.append(f"{claimant.name} stays out, unless the director puts them back")
    broke = {n: at for n in claimants if got[n] < 0 and (at := state.find(claimants[n].player))}
    broke = {n: at for n, at in broke.items() if not state.seats[at].stack}
    told += _knock_out(change, showdown, record, {n: at for n, at in broke.items() if n in beaten})
    told += _bust(change, {at: stacks[n] for n, at in broke.items() if n not in beaten})
    change.facts += knockouts.by_corrected_pots(showdown, record)
    _follow_in_hand(change)
    return ". ".join(told) or "No chips need to move"


def _debts(owed: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """Payer, payee and amount. Seat 0 is the rack, where a house takes odd chips out of play (C7)."""
    left = owed | {0: -sum(owed.values())}
    for payer in left:
        for payee in left:
            if (amount := min(-left[payer], left[payee])) > 0:
                left[payer] += amount
                left[payee] -= amount
                yield payer, payee, amount


def _tell(
    change: Change,
    giver: Claimant | None,
    taker: Claimant | None,
    amount: int,
    chips: int,
    *,
    everything: bool,
) -> list[str]:
    """In a cash game, what no stack can cover goes into the ledger."""
    payer, payee = (each.name if each else "the rack" for each in (giver, taker))
    told = [f"Move {say(chips)} from {payer} to {payee}"] * bool(chips)
    if chips < amount and giver and taker and change.context.house.features.ledger:
        change.facts.append(Bounty("winner", giver.player, taker.player, 0, amount - chips))
        told.append(f"{payer} owes {payee} {say(amount - chips)} in the ledger")
    elif amount - chips >= change.directives.chip:
        told.append(f"{payer} no longer has {'the other ' * bool(chips)}{say(amount - chips)}")
    elif chips > amount and everything:
        told[0] += f", with the {say(chips - amount)} won since"
    return told


def _receive(change: Change, claimant: Claimant, chips: int, *, was_broke: bool) -> list[str]:
    state, name = change.state, claimant.name
    if (number := state.find(claimant.player)) is None:
        assert claimant.left
        free = _free_seats(change)
        number = claimant.left.number if claimant.left.number in free else free[0]
        had = replace(claimant.left.seat, name=name, stack=chips)
        seating.sit_down(state, number, seating.back_from_out(change, had))
        change.facts.append(Entered(claimant.player, name, restored=True, by_ruling=True))
        claimant.left = None
        return [f"{name} is back in seat {number}"]
    seat = state.seats[number]
    seat.stack += chips
    if seat.deciding:
        busts.decide(change, number, stays=True)
        return [f"{name} is still in"]
    if not was_broke or change.context.house.features.ledger or not _rebuys_since(state, claimant):
        return []
    # Chips that they have since lost were played, and so stay paid for.
    bought = seat.purchases[-1]
    if _rebuys_since(state, claimant) > 1 or bought.kind != "rebuy" or seat.stack <= bought.chips:
        return [f"{name}'s re-buy stands, as its chips have been played"]
    seat.stack, seat.purchases = seat.stack - bought.chips, seat.purchases[:-1]
    change.ledger(-bought.chips, bought.kind, seat)
    change.facts.append(RebuyVoided(seat.player))
    return [f"{name}'s re-buy is void: take back {say(bought.chips)} in chips, and return the money"]


def _knock_out(change: Change, showdown: Showdown, record: HandRecord, seats: dict[int, int]) -> list[str]:
    """As of that hand. `seats` has where each of its seats' players sits now."""
    if not seats:
        return []
    state, players = change.state, {each.seat: each for each in record.players}
    told = _bust(change, {at: players[number].started_with for number, at in seats.items()})
    if not isinstance(fact := change.facts[-1], Busted):
        return told
    change.facts.pop()
    # S26 ranks them against any others whom that hand knocked out, so those go out again with them.
    for number, other in showdown.claimants.items():
        if number in seats or players[number].ended_with or not other.left:
            continue
        seat = _seat(state, other)
        if len(other.left.seat.bought("rebuy")) != other.rebuys or obstacle(change, other):
            continue
        if seat is None:
            change.facts.append(Entered(other.player, other.name, restored=True, by_ruling=True))
        elif seat.deciding:
            change.facts.append(Decided(other.player, True))
            fact = replace(fact, deciding=(*fact.deciding, other.player))
        else:
            continue
        stacks = fact.stacks | {other.player: players[number].started_with}
        fact = replace(fact, stacks=stacks, seats=(*fact.seats, other.left))
    for each in state.showdowns:
        if each.number >= showdown.number:
            each.out_since = tuple(player for player in each.out_since if player not in fact.stacks)
    fact = replace(fact, hand=showdown.number)
    change.facts.append(
        replace(fact, at=showdown.at, shared_hand=showdown.shared_hand, out_since=showdown.out_since)
    )
    return told


def _bust(change: Change, ranked_by: dict[int, int]) -> list[str]:
    seats = change.state.seats
    names = {number: seats[number].name for number in ranked_by}
    busts.bust(change, ranked_by)
    return [
        f"{name} {'is out' if n not in seats else 'may re-buy' if seats[n].deciding else 'has no chips'}"
        for n, name in names.items()
    ]


def _follow_in_hand(change: Change) -> None:
    if hand := change.state.in_play:
        seats = change.state.seats
        if stacks := {p.seat: seats[p.seat].stack for p in hand.players if seats[p.seat].stack != p.stack}:
            repairs.restack(hand, stacks, change.context)
            hands.follow(change, hand)


def _seat(state: TableState, claimant: Claimant) -> Seat | None:
    return state.seats.get(state.find(claimant.player) or 0)


def _stack(state: TableState, claimant: Claimant) -> int:
    return seat.stack if (seat := _seat(state, claimant)) else 0


def _rebuys_since(state: TableState, claimant: Claimant) -> int:
    return max(0, len(seat.bought("rebuy")) - claimant.rebuys) if (seat := _seat(state, claimant)) else 0


def _free_seats(change: Change) -> list[int]:
    promised = {move.seat for move in change.directives.moves.values() if move.table == change.number}
    return sorted(set(range(1, change.context.house.seats + 1)) - change.state.seats.keys() - promised)
