"""Each player's figures in a hand of a PHH file."""

from collections.abc import Mapping

from msgspec import ValidationError, convert

from tablectl.files.phh.files import Entry
from tablectl.files.phh.history import History, read_history
from tablectl.files.phh.replay import replay
from tablectl.files.statistics import Figures, of_hand
from tablectl.model.amounts import LARGEST, UNIT
from tablectl.model.names import LONGEST_NAME, visible
from tablectl.model.refusal import SetupError
from tablectl.rules.poker.hand import Hand


def count_hand(entry: Entry) -> list[tuple[str, Figures]]:
    """Raises `SetupError`."""
    history = read_history(entry.fields)
    seats = len(history.stacks)
    names = _names(entry.fields, seats)
    stacks = None if None in history.stacks else _amounts(entry.fields.get("finishing_stacks"), seats)
    winnings = _amounts(entry.fields.get("winnings"), seats)
    hand = replay(history, result_known=bool(stacks or winnings))
    lines = [line for line in hand.log if not _is_post(history, line.seat, line.action, line.amount)]
    return list(zip(names, of_hand(lines, _nets(hand, stacks, winnings)).values(), strict=True))


def _is_post(history: History, seat: int, action: str, amount: int) -> bool:
    return action == "call" and bool(history.posted) and amount <= history.posted[seat - 1]


def _nets(hand: Hand, stacks: list[int] | None, winnings: list[int] | None) -> dict[int, int]:
    """The recorded result where the play bears it out, since only that knows the rake and the odd chips."""
    players = hand.players
    won = [sum(award.amount for award in hand.awards if award.seat == player.seat) for player in players]
    behind = [player.stack - amount for player, amount in zip(players, won, strict=True)]
    recorded = [winnings] if winnings else []
    if stacks:
        recorded.insert(0, [after - before for after, before in zip(stacks, behind, strict=True)])
    may_win = [
        bool(amount) or (hand.in_play and not p.folded) for p, amount in zip(players, won, strict=True)
    ]
    # A hundredth each, for a record that splits a cent.
    pot = sum(player.started_with + 1 for player in players) - sum(behind)
    for paid in recorded:
        if sum(paid) <= pot and all(n >= 0 if may else not n for n, may in zip(paid, may_win, strict=True)):
            won = paid
            break
    else:
        if hand.in_play:
            raise SetupError("The cards do not decide it, and its recorded result does not fit the bets.")
    return {p.seat: left + paid - p.started_with for p, left, paid in zip(players, behind, won, strict=True)}


def _names(fields: Mapping[str, object], seats: int) -> list[str]:
    """A player with no name is known by position, as the actions know them."""
    try:
        given = convert(fields.get("players", [""] * seats), list[str])
    except ValidationError:
        given = []
    if len(given) != seats:
        raise SetupError(f"players must give {seats} names in quotes. Correct it, or take it out.")
    return [visible(name[: 20 * LONGEST_NAME]) or f"p{number}" for number, name in enumerate(given, 1)]


def _amounts(value: object, seats: int) -> list[int] | None:
    try:
        given = convert(value, list[float])
    except ValidationError:
        return None
    usable = len(given) == seats and any(given) and all(0 <= each * UNIT <= 10 * LARGEST for each in given)
    return [round(each * UNIT) for each in given] if usable else None
