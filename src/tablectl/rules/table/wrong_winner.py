"""Naming the right winner of a hand that has been paid (M1, M2). `repaying` then moves the chips."""

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.copying import private_copy
from tablectl.model.events import HandRecorded
from tablectl.model.records import Half, HandRecord, Payment, pot_title
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import repairs
from tablectl.rules.poker.hand import Award
from tablectl.rules.poker.reawarding import reaward
from tablectl.rules.table import repaying
from tablectl.rules.table.showdowns import HANDS_KEPT
from tablectl.rules.table.state import Change, Showdown, TableState


def correct(change: Change, command: commands.CorrectWinner) -> None:
    state, context = change.state, change.context
    showdown, old = _find(change, command.hand)
    new, doubts = old, []
    for number, winners in _named(showdown, command).items():
        new, doubt = reaward(new, context.house, number, showdown.pots[number], winners)
        doubts.append(doubt)
    if new.players == old.players:
        raise Refusal("no_change", f"That is how hand {old.number} was paid. Name the right winner.")
    for was, now in zip(old.players, new.players, strict=True):
        if now.ended_with != was.ended_with:
            claimant = showdown.claimants[now.seat]
            claimant.owed += now.ended_with - was.ended_with
            if obstacle := repaying.obstacle(change, claimant):
                raise Refusal("cannot_repay", obstacle)
    showdown.payments = new.payments
    _correct_last_hand(change, old, new)
    context.events.append(HandRecorded(new))

    told, notes = _old_and_new(showdown, old, new), [next(filter(None, doubts), "")]
    if repaying.must_wait(state, showdown, new):
        moved = "The chips move when this hand ends"
        notes[:0] = [f"As stacks stood: {_as_stacks_stand(change, showdown, new)}.", _risk(state)]
    else:
        moved = repaying.repay(change, showdown, new)
    if state.side_games.keys() - {"high-hand"}:
        notes.append("Side games stay as they were scored.")
    state.ruling, context.echo = f"{told}. {moved}", f"Hand {new.number} is corrected. {moved}"
    context.rule(state.ruling, change.by)
    context.ask("corrects_winner", " ".join(filter(None, [f"{state.ruling}.", *notes])))


def _find(change: Change, number: int | None) -> tuple[Showdown, HandRecord]:
    records = {each.number: each for each in change.history()}
    kept = {each.number: each for each in change.state.showdowns if each.number in records}
    if (showdown := kept.get(max(kept, default=0) if number is None else number)) is None:
        others = f"Name one of these hands: {', '.join(map(str, kept))}. " * bool(kept)
        raise Refusal(
            "no_showdown",
            f"The box can correct a showdown in this table's last {HANDS_KEPT} hands, and has no such one. "
            f"{others}For anything else, move the chips.",
        )
    return showdown, records[showdown.number]


def _named(showdown: Showdown, command: commands.CorrectWinner) -> dict[int, dict[Half, set[int]]]:
    """For each pot that is named, the seats that win it or its halves."""
    found: dict[int, dict[Half, set[int]]] = {}
    for named in command.winners:
        if named.pot is not None and not 0 <= named.pot < len(showdown.pots):
            raise Refusal("no_such_pot", f"Hand {showdown.number} had no such side pot. Name another pot.")
        if named.half and named.half not in (halves := showdown.pots[0].halves):
            fix = f"Its halves are {' and '.join(halves)}." if halves else "Name just the winner."
            raise Refusal("no_such_half", f"That hand's pot had no such half. {fix}")
        pots = {number: pot for number, pot in enumerate(showdown.pots) if named.pot in (None, number)}
        able = {n: showdown.claimants[n].name for pot in pots.values() for n in pot.seats}
        seats = {next((n for n, name in able.items() if who in (n, name)), 0) for who in named.who}
        if not seats or 0 in seats:
            among = ", ".join(f"{number} {name}" for number, name in able.items())
            raise Refusal("not_in_pot", f"The winner must be one who was still in that pot: {among}.")
        for number, pot in pots.items():
            if winners := seats & set(pot.seats):
                parts = found.setdefault(number, {})
                if not named.half:
                    parts.clear()
                elif whole := parts.pop("", None):
                    parts |= dict.fromkeys(pot.halves, whole)
                parts[named.half] = winners
    return found


def _correct_last_hand(change: Change, old: HandRecord, new: HandRecord) -> None:
    """Until the next hand begins, the screens show who won this one."""
    if (hand := change.state.hand) and hand.number == new.number:
        hand.awards = [
            Award(each.pot_number or 0, each.seat, each.amount, 0, each.half) for each in new.payments
        ]
        for player, was, now in zip(hand.players, old.players, new.players, strict=True):
            player.stack += now.ended_with - was.ended_with


def _old_and_new(showdown: Showdown, old: HandRecord, new: HandRecord) -> str:
    def names(seats: tuple[int, ...]) -> str:
        return " and ".join(showdown.claimants[seat].name for seat in seats)

    parts = []
    for number, pot in enumerate(showdown.pots):
        winners = {half: (old.winners(number, half), new.winners(number, half)) for half in pot.halves}
        if len(set(winners.values())) < 2:
            winners = {"": (old.winners(number, ""), new.winners(number, ""))}
        for half, (was, now) in winners.items():
            if was != now:
                title = pot_title(None if len(showdown.pots) == 1 else number, half).lower()
                amount = say(sum(each.amount for each in _paid(new, number, half)))
                parts.append(f"{title} ({amount}) to {names(now)}, not {names(was)}")
    return f"Hand {new.number}: {'; '.join(parts) or 'the odd chips go otherwise'}"


def _paid(record: HandRecord, number: int, half: Half) -> list[Payment]:
    return [each for each in record.payments if (each.pot_number or 0) == number and half in ("", each.half)]


def _as_stacks_stand(change: Change, showdown: Showdown, record: HandRecord) -> str:
    """What `repay` would do if the hand in play changed nothing."""
    context, state = change.context, private_copy(change.state)
    for number, chips in state.playing.items():
        state.seats[number].stack = chips
    state.hand = None
    scratch = RuleContext(context.house, context.now, table_of=context.table_of)
    copy = state.showdowns[change.state.showdowns.index(showdown)]
    return repaying.repay(Change(change.number, state, change.directives, scratch), copy, record)


def _risk(state: TableState) -> str:
    risk = "Chips lost in this hand cannot be handed over"
    if state.in_play and not repairs.substantial_action(state.in_play):
        return f"{risk}; a misdeal moves them at once."
    return f"{risk}."
