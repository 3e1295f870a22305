"""The director's commands that void or correct one entry of the history (M1-M5, M8)."""

from bisect import bisect

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.money import TITLES, MoneyEntry, MoneyKind, usual_buy_in
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules import purchases
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections, entries, ledger, reentry, results, scoring, tickets
from tablectl.rules.floor.entries import Entry
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.directives import Correction
from tablectl.rules.link.messages import Counted, HighHand


def void_entry(floor: Floor, command: commands.VoidEntry, context: RuleContext) -> None:
    number, entry = command.entry, _entry(floor, command.entry)
    name, text = floor.name(entry.player), f"{_describe(floor, entry, context)} is void"
    kind = entry.kind if isinstance(entry, MoneyEntry) else "count"
    others = (each for n, each in floor.money.items() if n != number and each.player == entry.player)
    if kind == "ticket" or (kind == "buy-in" and all(each.kind == "ticket" for each in others)):
        if entry.player in floor.entrants:
            text += _take_out_of_event(floor, entry.player, context)
        if kind == "ticket":
            floor.roster.pop(entry.player, None)
            floor.money.pop(number, None)
    elif kind == "reentry":
        _check_reentry_may_go(floor, entry.player, context)
        text += reentry.void(floor, number, context)
    elif kind == "cash-out" and floor.entrants[entry.player].bust and _is_last_cash_out(floor, entry, number):
        raise Refusal("put_back", f"That is how {name} left. Put them back, or correct the amount.")
    else:
        _replace(floor, number, None, context, count_stands=command.count_stands)
    corrections.record(floor, context, text, [entry.player], command.reason)


def correct_entry(floor: Floor, command: commands.CorrectEntry, context: RuleContext) -> None:
    old = new = _entry(floor, command.entry)
    changes = []
    if command.name and (player := floor.entrant(command.name)) != old.player:
        new = _given_to(floor, command.entry, old, player, context)
        changes.append(f"{command.name}'s")
    if command.amount is not None and command.amount != _amount(old):
        new = _for_amount(floor, new, command.amount, context)
        changes.append(_say_amount(new, context))
    if not changes:
        raise Refusal(
            "no_change", "That is what it says already. Give the right amount, or the right player."
        )
    text = f"{_describe(floor, old, context)} was really {', and '.join(changes)}"
    _replace(floor, command.entry, new, context, count_stands=command.count_stands)
    corrections.record(floor, context, text, [old.player, new.player], command.reason)


def void_latest(floor: Floor, command: commands.VoidLatest, context: RuleContext) -> None:
    name = str(command.who)
    player = floor.entrant(name)
    if command.what != "highhand":
        void_entry(floor, commands.VoidEntry(_latest(floor, player, command.what)), context)
    elif theirs := [each for each in floor.high_hands if each.player == player]:
        best = max(theirs, key=lambda each: (each.rounds_closed, each.strength))
        _void_high_hand(floor, best, None, "", context)
    else:
        raise Refusal("no_high_hand", f"{name} has shown no high hand. History lists those that were.")


def correct_latest(floor: Floor, command: commands.CorrectLatest, context: RuleContext) -> None:
    name = str(command.who)
    player, seats = floor.entrant(name), floor.seated
    if not context.house.features.ledger:
        raise Refusal("no_ledger", "Only a cash game has buy-ins and cash-outs. Correct others in History.")
    if command.what == "cashout" and floor.directives.finished and player in seats:
        correct_stack(floor, commands.CorrectStack(name, 0, command.amount), context)
        return
    kinds: tuple[MoneyKind, ...] = ("cash-out",) if command.what == "cashout" else ("buy-in", "rebuy")
    correct_entry(floor, commands.CorrectEntry(_latest(floor, player, *kinds), command.amount), context)


def correct_stack(floor: Floor, command: commands.CorrectStack, context: RuleContext) -> None:
    """It is recorded as a count that was made late."""
    house, player, directives = context.house, floor.entrant(command.name), floor.directives
    if 0 < command.round <= len(directives.scored):
        was, what = (
            scoring.stacks_scored(floor, house, command.round - 1).get(player),
            f"stack after round {command.round}",
        )
    else:
        was, what = (
            floor.stacks.get(player) if directives.finished and house.features.ledger else None,
            "cash-out",
        )
    if was is None:
        raise _gone()
    if command.chips < 0 or command.chips == was:
        raise Refusal("no_change", f"That is {say(was)} now. Give another amount, of 0 or more.")
    context.ask_if_unusual(command.chips, max(was, house.chips.stack))
    count = Counted(
        player, command.chips, was, context.by or "director", context.now, max(command.round - 1, 0)
    )
    number = floor.entries_made = floor.entries_made + 1
    entries.replace_entry(floor, house, number, count, number)
    context.replaced, text = (
        (number, number),
        f"{command.name}'s {what} of {say(was)} was really {say(command.chips)}",
    )
    corrections.record(floor, context, text, [player], command.reason)


def void_high_hand(floor: Floor, command: commands.VoidHighHand, context: RuleContext) -> None:
    player = floor.entrant(command.name)
    meant = player, command.cards, command.round - 1
    hand = next((h for h in floor.high_hands if (h.player, h.five, h.rounds_closed) == meant), None)
    if hand is None:
        raise _gone()
    really = floor.entrant(command.really) if command.really else None
    if really == player:
        raise Refusal("no_change", "That is what it says already. Choose the right player.")
    if really and not ledger.in_the_running(floor, context.house, really):
        raise Refusal(
            "no_high_hand", f"{command.really} has not paid into the jackpot. Void the hand instead."
        )
    _void_high_hand(floor, hand, really, command.reason, context)


def void_check_in(floor: Floor, command: commands.VoidCheckIn, context: RuleContext) -> None:
    player = floor.entrant(command.name)
    text = f"{command.name}'s check-in is void{_take_out_of_event(floor, player, context)}"
    corrections.record(floor, context, text, [player], command.reason)


def _entry(floor: Floor, number: int) -> Entry:
    if (entry := entries.find(floor, number)) is None or entry.player not in floor.roster:
        raise _gone()
    return entry


def _gone() -> Refusal:
    return Refusal("no_such_entry", "That entry has been voided or undone already. Look at History again.")


def _latest(floor: Floor, player: PlayerId, *kinds: MoneyKind) -> int:
    theirs = [n for n, each in floor.money.items() if each.player == player and each.kind in kinds]
    if not theirs:
        raise Refusal("no_such_entry", f"{floor.name(player)} has no {TITLES[kinds[0]].lower()} on record.")
    return theirs[-1]


def _is_last_cash_out(floor: Floor, entry: Entry, number: int) -> bool:
    return entries.next_cash_out(floor, entry.player, number) is None


def _amount(entry: Entry) -> int:
    return entry.chips if isinstance(entry, Counted) else entry.amount


def _say_amount(entry: Entry, context: RuleContext) -> str:
    return context.house.currency * isinstance(entry, MoneyEntry) + say(_amount(entry))


def _describe(floor: Floor, entry: Entry, context: RuleContext) -> str:
    what = "count" if isinstance(entry, Counted) else TITLES[entry.kind].lower()
    return f"{floor.name(entry.player)}'s {what} of {_say_amount(entry, context)}"


def _replace(
    floor: Floor, number: int, new: Entry | None, context: RuleContext, *, count_stands: bool
) -> None:
    old, stacks = _entry(floor, number), floor.stacks
    counts_after = number if count_stands else floor.entries_made
    entries.replace_entry(floor, context.house, number, new, counts_after)
    context.replaced = number, counts_after
    counts = entries.later_counts(floor, old, number)
    if counts and isinstance(old, MoneyEntry) and floor.stacks.get(old.player) != stacks.get(old.player):
        name, counted = floor.name(old.player), say(counts[-1].chips)
        context.ask("counted_since", f"{name} has been counted since, at {counted}, and that changes too.")


def _given_to(floor: Floor, number: int, entry: Entry, player: PlayerId, context: RuleContext) -> Entry:
    if isinstance(entry, Counted) or entry.kind not in (*purchases.KINDS, "jackpot", "tip"):
        raise Refusal(
            "cannot_give", "That entry cannot pass to another player. Correct the name, or void it."
        )
    # Allowances start afresh at a re-entry, so only what went into the same stack counts.
    reentries = floor.reentries(player)
    had = sum(
        (each.player, each.kind, each.rounds_closed) == (player, entry.kind, entry.rounds_closed)
        and bisect(reentries, n) == bisect(reentries, number)
        for n, each in floor.money.items()
    )
    most = {"rebuy": context.house.rebuys.most, "addon": 1, "jackpot": 1}.get(entry.kind, 0)
    if 0 < most <= had:
        code = "had_addon" if entry.kind == "addon" else "no_rebuys_left"
        context.disallow(code, f"{floor.name(player)} has had {had}, which is the most.")
    return replace(entry, player=player)


def _for_amount(floor: Floor, entry: Entry, amount: int, context: RuleContext) -> Entry:
    house = context.house
    if amount < 0:
        raise Refusal("bad_amount", "An amount cannot be less than 0.")
    if isinstance(entry, Counted):
        context.ask_if_unusual(amount, max(entry.chips, entry.was, house.chips.stack))
        return replace(entry, chips=amount)
    if not house.features.ledger or entry.kind in ("ticket", "jackpot"):
        context.ask_if_unusual(amount, entry.amount or amount)
        fee, bounty = entry.fee, entry.bounty
        if entry.kind in ("ticket", "reentry") and entry.amount == fee + bounty:
            # A price that was keyed too low may have cut these short.
            fee, bounty = max(fee, house.prizes.fee), max(bounty, house.bounty.amount)
        return replace(entry, amount=amount, fee=min(fee, amount), bounty=min(bounty, max(amount - fee, 0)))
    if entry.kind == "tip":
        context.check_buy_in(amount, 0, floor.directives.chip)
        context.ask_if_unusual(amount, entry.amount)
        return replace(entry, amount=amount, chips=-amount)
    if entry.kind != "cash-out":
        # The house's least is not asked for, since this is what was really paid.
        context.check_buy_in(amount, 0, floor.directives.chip)
        bought = (each for seat in floor.seats.values() for each in seat.purchases)
        context.ask_if_unusual(amount, usual_buy_in(bought, house.chips.stack))
    return replace(entry, amount=amount, chips=amount)


def _void_high_hand(
    floor: Floor, hand: HighHand, really: PlayerId | None, reason: str, context: RuleContext
) -> None:
    def is_it(each: HighHand) -> bool:
        """A hand can be both seen by the box and called by its player."""
        return (each.player, each.rounds_closed, {*each.five}) == (
            hand.player,
            hand.rounds_closed,
            {*hand.five},
        )

    floor.high_hands = [
        replace(each, player=really) if really and is_it(each) else each
        for each in floor.high_hands
        if really or not is_it(each)
    ]
    scoring.award_high_hand_again(floor, context.house, hand.rounds_closed)
    verdict = f"was really {floor.name(really)}'s" if really else "is void"
    text = f"{floor.name(hand.player)}'s high hand, {hand.hand_name.lower()}, {verdict}"
    corrections.record(floor, context, text, filter(None, [hand.player, really]), reason)


def _take_out_of_event(floor: Floor, player: PlayerId, context: RuleContext) -> str:
    """As if they had never sat down. Returns the end of a sentence, about what else that voids."""
    house, name, entrant = context.house, floor.name(player), floor.entrants[player]
    _check_may_take_out(floor, player, context)
    bought = {n: each for n, each in floor.money.items() if each.player == player and each.kind != "ticket"}
    chips = sum(-each.chips if each.kind == "cash-out" else each.chips for each in bought.values())
    if seat := floor.seated.get(player):
        chips = chips if house.features.ledger else seat.stack
        corrections.send(floor, Correction(player, left_table=entrant.table, chips=chips))
    elif house.features.ledger:
        floor.tables[entrant.table].corrections += chips
    was_over = results.is_over(floor, house)
    floor.money = {n: each for n, each in floor.money.items() if n not in bought}
    floor.counts = {n: each for n, each in floor.counts.items() if each.player != player}
    del floor.entrants[player]
    for index in {each.rounds_closed for each in floor.high_hands if each.player == player}:
        scoring.award_high_hand_again(floor, house, index)
    others = [f"{TITLES[e.kind].lower()} of {house.currency}{say(e.amount)}" for e in bought.values()]
    if floor.roster[player].walk_in:
        tickets.strike_out(floor, player)
        others += ["ticket"] * (not house.features.ledger)
    if results.is_over(floor, house) and not was_over:
        context.ask("ends_event", "That leaves one player, and so ends the event.")
    return f". {name} is out of the event{', with their ' * bool(others)}{', '.join(others)}"


def _check_reentry_may_go(floor: Floor, player: PlayerId, context: RuleContext) -> None:
    """One that its table has not taken can go only once that table has been heard to refuse it."""
    move = floor.directives.moves.get(player)
    if not (move and move.source is None and player in floor.seated):
        _check_may_take_out(floor, player, context)


def _check_may_take_out(floor: Floor, player: PlayerId, context: RuleContext) -> None:
    name, entrant = floor.name(player), floor.entrants[player]
    if player in floor.directives.moves:
        raise Refusal("moving", f"{name} is on the way to a seat. Confirm that they have sat down first.")
    if player in floor.decisions.deal:
        raise Refusal("in_deal", f"{name} is in the deal. Void the deal first.")
    if entrant.bounties or entrant.owed:
        raise Refusal(
            "has_played", f"{name} has won or paid side-game bounties. Correct the amounts instead."
        )
    if entrant.bust:
        return
    if player not in floor.seated:
        raise Refusal("waiting", f"{name} is on a waiting list. Take them off it from their own page.")
    snapshot = floor.tables[entrant.table].snapshot
    if entrant.table not in context.cut_off and (
        snapshot.playing or (snapshot.contest and snapshot.contest.undecided)
    ):
        raise Refusal("hand_in_play", f"Table {entrant.table} is in a hand. Void this once it has ended.")
