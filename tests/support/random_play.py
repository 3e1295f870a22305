"""Seeded nights of sensible play mixed with mistakes.

Mistakes are built from the fields of every class in `commands`, so a new command is misused as soon as it
exists. A new game needs an entry in `SENSIBLE` for each phase that it adds.
"""

from random import Random
from typing import Literal, NamedTuple, get_args, get_origin

from msgspec.structs import fields, replace

from tablectl import commands as c
from tablectl.amounts import UNIT
from tablectl.cards.card import DECK, JOKER, UNKNOWN, Scan
from tablectl.formats.house_file import load_house
from tablectl.houses.settings import Betting, Level
from tablectl.night import Night, open_night, public_view, step
from tablectl.poker.games import GAMES
from tablectl.refusal import Refusal
from tablectl.views import PublicView

CHIP = 25 * UNIT
NAMES = ["Ann", "Bo", "Cy", "Dée", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
STANDARD = load_house("standard")
COMMANDS = [
    kind
    for kind in vars(c).values()
    if isinstance(kind, type) and issubclass(kind, c.Command) and not kind.__subclasses__()
]
# Against 1 for the rest. Those that end a hand or a night are rare, or little else would be reached.
WEIGHTS = {c.Undo: 8, c.Scans: 4, c.Force: 5, c.Act: 3, c.OutOfTurn: 3, c.Wait: 2, c.Show: 2}
WEIGHTS |= {c.Finish: 0.3, c.Abandon: 0.4, c.Misdeal: 0.5, c.Track: 2, c.SelectTable: 0.7}


class Move(NamedTuple):
    """One command and what came of it. After a refusal, `after` is `before`."""

    before: Night
    command: c.Command
    after: Night
    view: PublicView
    refusal: Refusal | None = None
    echo: str = ""
    events: tuple = ()

    @property
    def taken(self):
        """The command without any `force` round it, or None if it was refused."""
        command = self.command
        while isinstance(command, c.Force):
            command = command.command
        return None if self.refusal else command


def attempt(night, command):
    try:
        after, events, echo = step(night, command)
    except Refusal as refusal:
        return Move(night, command, night, public_view(night), refusal)
    return Move(night, command, after, public_view(after), None, echo, tuple(events))


def play(seed, length=200, mistakes=None):
    """A night's moves. `mistakes` is the share of commands that are picked blindly."""
    rng = Random(seed)
    mistakes = rng.choice([0.05, 0.15, 0.3, 0.5]) if mistakes is None else mistakes
    night = open_night(_house(rng))
    view, queued = public_view(night), _opening(rng, players=10 - seed % 9)
    for left in reversed(range(length)):
        if left == length // 2:
            # Chance alone would leave some rare command out of a short run of seeds.
            queued = [mistake(rng, night, kind) for kind in COMMANDS[seed % 7 :: 7] if kind is not c.Finish]
        if left == 5:
            queued = [c.Abandon(), c.Finish()]
        if queued:
            command = queued.pop(0)
        elif night.floor.terms.finished or rng.random() < mistakes:
            command = mistake(rng, night)
        else:
            command = sensible(rng, night, view)
            if isinstance(command, c.Scans) and rng.random() < mistakes / 3:
                # The reader missed a card, and the dealer plays on.
                queued = [c.Rest("check"), c.Act("call")]
                command = c.Scans(command.scans[1:])
        move = attempt(night, command)
        yield move
        night, view = move.after, move.view
        if night.floor.terms.finished and rng.random() < 0.2:
            return


def scan_of(card, deck="01"):
    return Scan(card, card.encode().hex().upper() + deck)


def _house(rng):
    ante = rng.choice([0, CHIP, 2 * CHIP])
    levels = tuple(
        Level(minutes=5, small=n * CHIP, big=2 * n * CHIP, ante=n * ante, break_minutes=2 * (n == 2))
        for n in (1, 2, 4, 8)
    )
    prizes = replace(
        STANDARD.prizes, entry=rng.choice([20 * UNIT, 1_333]), round_to=rng.choice([1, 5 * UNIT])
    )
    betting = Betting(ante_from=rng.choice(["everyone", "big-blind"]))
    return replace(STANDARD, levels=levels, prizes=prizes, betting=betting)


def _opening(rng, players):
    seats = rng.sample(range(1, 11), players)
    seating = [c.SeatPlayer(seat, name, _stack(rng)) for seat, name in zip(seats, NAMES, strict=False)]
    return [c.ConfirmShowdowns(rng.random() < 0.5), *seating, c.Start(), c.NewHand()]


def _stack(rng):
    return CHIP * rng.randint(1, rng.choice([4, 40, 400])) + rng.choice([0, 0, 0, 7 * UNIT])


def sensible(rng, night, view):
    """What a careful dealer might do next. It needs no memory, so it can take over from any state."""
    table = view.table
    if table.scans_seen < table.scans_expected:
        missing = table.scans_expected - table.scans_seen
        return c.Scans(tuple(map(scan_of, _unseen(rng, night, rng.choice([1, missing, missing])))))
    return SENSIBLE[table.phase](rng, night, view)


def _seat_someone(rng, night, view):
    seat = rng.choice([n for n in range(1, night.house.seats + 1) if n not in night.table.felt.seats])
    name = next(f"Late {n}" for n in range(1, 9999) if f"Late {n}" not in night.floor.entrants)
    return c.SeatPlayer(seat, name, _stack(rng))


def _between_hands(rng, night, view):
    felt = night.table.felt
    if len(felt.seats) < 2:
        return _seat_someone(rng, night, view)
    if felt.tracking == "clock" or (felt.tracking != "cards" and rng.random() < 0.3):
        return c.Track("cards")
    for number, seat in felt.seats.items():
        if seat.away and rng.random() < 0.6:
            return c.Back(number)
        if not seat.counted and rng.random() < 0.5:
            return c.CountStack(number, _stack(rng))
    return c.NewHand(rng.choice(list(GAMES)))


def _bet(rng, night, view):
    turn, luck = view.table.turn, rng.random()
    if turn.min_raise_to and luck < 0.05:
        return c.Act("allin")
    if turn.min_raise_to and luck < 0.2:
        return c.Act("bet", min(turn.min_raise_to + CHIP * rng.randint(0, 6), turn.max_raise_to))
    if turn.to_call:
        return c.Act("fold" if luck > 0.65 else "call")
    return c.Rest("check") if luck > 0.7 else c.Act("check")


def _show_down(rng, night, view):
    table, hand = view.table, night.table.felt.hand
    if table.to_show and rng.random() < 0.9:
        seat = table.to_show[0]
        known = UNKNOWN not in hand.cards.piles[seat]
        if rng.random() < 0.1:
            return c.Muck(seat)
        return c.Show(seat, () if known else _unseen(rng, night, table.hand_size))
    if (len(table.board) < table.board_due or UNKNOWN in table.board) and rng.random() < 0.7:
        return c.Board(_unseen(rng, night, table.board_due))
    seats = table.pots[0].seats
    return c.Winner(tuple(rng.sample(seats, min(len(seats), rng.choice([1, 1, 2, 3])))))


SENSIBLE = {
    "seating": _seat_someone,
    "ready": _between_hands,
    "finished": _between_hands,
    "break": lambda *_: c.SetTimeLeft(0),
    "betting": _bet,
    "showdown": _show_down,
    "confirm": lambda *_: c.Pay(),
}


def cards_out(night):
    """Every card that the box believes has left the deck, hidden or not."""
    if (hand := night.table.felt.hand) is None:
        return []
    piled = [card for pile in hand.cards.piles.values() for card in pile]
    return [card for card in (*piled, *(scan.card for scan in hand.cards.waiting)) if card != UNKNOWN]


def _unseen(rng, night, count):
    hand = night.table.felt.hand
    out = {*cards_out(night), *(hand.cards.tags if hand else ())}
    left = [card for card in DECK if card not in out]
    return tuple(rng.sample(left if len(left) >= count else DECK, count))


def mistake(rng, night, kind=None):
    """Any command at all, with values near enough to the real ones that many are taken."""
    kind = kind or rng.choices(COMMANDS, [WEIGHTS.get(each, 1) for each in COMMANDS])[0]
    given = [field for field in fields(kind) if field.required or rng.random() < 0.5]
    return kind(**{field.name: _value(rng, night, kind, field) for field in given})


def _value(rng, night, kind, field):
    if field.type is bool:
        return rng.random() < 0.5
    if get_origin(field.type) is Literal:
        return rng.choice(get_args(field.type))
    pick = VALUES.get((kind, field.name)) or VALUES[field.name]
    if get_origin(field.type) is tuple and field.name != "cards":
        return tuple(pick(rng, night) for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 2, 4])))
    return pick(rng, night)


def _seat(rng, night):
    seats = list(night.table.felt.seats)
    return rng.choice(seats) if seats and rng.random() < 0.85 else rng.randint(0, 11)


def _name(rng, night):
    return rng.choice([*NAMES, *night.floor.entrants, "", "x" * 99])


def _who(rng, night):
    return (_seat if rng.random() < 0.85 else _name)(rng, night)


def _amount(rng, night):
    stacks = [seat.stack for seat in night.table.felt.seats.values()]
    return rng.choice(
        [0, -CHIP, 1, CHIP, 2 * CHIP, 4 * CHIP, 8 * CHIP, _stack(rng), rng.choice([0, *stacks])]
    )


def _card(rng, night):
    if rng.random() < 0.8:
        return _unseen(rng, night, 1)[0]
    return rng.choice([UNKNOWN, UNKNOWN, JOKER, *cards_out(night)[:6], rng.choice(DECK)])


VALUES = {
    **dict.fromkeys(("who", "giver", "taker"), _who),
    **dict.fromkeys(("chips", "amount", "small", "big", "ante", "chip"), _amount),
    **dict.fromkeys(("name", "by", "reason"), _name),
    **dict.fromkeys(("number", "table", "nth"), lambda rng, _: rng.choice([0, 1, 1, 1, 2, 2, 3, 999])),
    "seat": _seat,
    "place": lambda rng, night: rng.choice(["board", "muck", _seat(rng, night)]),
    "scan": lambda rng, night: scan_of(_card(rng, night), "01"),
    (c.SeatPlayer, "seat"): lambda rng, _: rng.randint(0, 11),
    "command": mistake,
    "game": lambda rng, _: rng.choice([*GAMES, "snap"]),
    "milliseconds": lambda rng, _: rng.choice([0, 1, 5_000, 31_000, 200_000]),
    "cards": lambda rng, night: tuple(_card(rng, night) for _ in range(rng.choice([0, 1, 2, 2, 2, 3, 4, 5]))),
    "scans": lambda rng, night: scan_of(_card(rng, night), "02" if rng.random() < 0.05 else "01"),
}
