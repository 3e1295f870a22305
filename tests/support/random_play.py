"""Seeded nights of sensible play mixed with mistakes.

Mistakes are built from the fields of every class in `commands`, so a new command is misused as soon as it
exists. The houses are in `random_houses`, and the sensible play is in `careful_dealer`.
"""

from random import Random
from typing import Literal, NamedTuple, get_args, get_origin

from msgspec.structs import fields, replace

from tablectl.model import commands as c
from tablectl.model.card import DECK, JOKER, UNKNOWN
from tablectl.model.houses.settings import Penalty
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView
from tablectl.rules.night import Night, open_night, public_view, step
from tablectl.rules.poker.games import GAMES
from tests.support import led_dealer
from tests.support.careful_dealer import call_of, cards_out, scan_of, sensible, unseen
from tests.support.random_houses import KINDS, NAMES, POKER, some_stack, vary

COMMANDS = [
    kind
    for kind in vars(c).values()
    if isinstance(kind, type)
    and issubclass(kind, c.Command)
    and not kind.__subclasses__()
    # Only the floor sends it, and no person.
    and kind is not c.Reidentify
]
# Against 1 for the rest. Those that end a hand or a night are rare, or little else would be reached.
WEIGHTS = {c.Undo: 8, c.Scans: 4, c.Force: 5, c.Act: 3, c.OutOfTurn: 3, c.Wait: 2, c.Show: 2}
WEIGHTS |= {c.Finish: 0.1, c.Abandon: 0.4, c.Misdeal: 0.5, c.Track: 2, c.SelectTable: 0.7}
WEIGHTS |= {c.CorrectWinner: 4, c.Exposed: 4, c.Sense: 2, c.StopSideGame: 0.3}
WEIGHTS |= dict.fromkeys((c.AgreeDeal, c.CloseRound, c.MovePlayer, c.HandForHand, c.Balance), 0.1)
BLACKJACK_SLIPS = [
    *(c.Undo, c.Undo, c.Undo, c.Undo, c.Play, c.Play, c.Insure, c.Peek, c.TurnHole, c.Result, c.ForgotStand),
    *(c.MissedCard, c.FixBet, c.Unscan, c.KeyCard, c.Scans, c.Hole, c.Board, c.Away, c.CountStack, c.Queue),
]
MOST_MOVES_IN_A_HAND = 600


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
        """The command without any `force` or sender round it, or None if it was refused."""
        command = self.command
        while isinstance(command, c.Force | c.Desk | c.At | c.Careful):
            command = command.command
        return None if self.refusal else command


def attempt(night, command):
    try:
        after, events, echo = step(night, command)
    except Refusal as refusal:
        return Move(night, command, night, public_view(night), refusal)
    return Move(night, command, after, public_view(after), None, echo, tuple(events))


def play(seed, length=250, mistakes=None, kind=None, game=None, led=False):
    """A night's moves. `mistakes` is the share of commands that are picked blindly.

    `game`, a name and whether it has the joker, is called for every hand. With `led`, the cards lead.
    """
    rng = Random(seed)
    mistakes = rng.choice([0.03, 0.1, 0.2, 0.4]) if mistakes is None else mistakes
    kind = KINDS[kind or POKER[seed % len(POKER)]]
    night = open_night(vary(rng, kind.house(rng)))
    view, queued = public_view(night), kind.opening(rng, night.house, 10 - seed // len(POKER) * 7 % 9)
    queued += led_dealer.opening(rng) if led else []
    for left in reversed(range(length)):
        if left == length // 2 and mistakes and not led:
            # Chance alone would leave some rare command out of a short run of seeds.
            queued = [mistake(rng, night, each) for each in COMMANDS[seed % 7 :: 7] if each is not c.Finish]
        if queued:
            command = queued.pop(0)
        elif night.floor.directives.finished or rng.random() < mistakes:
            likely = night.house.features.contests and rng.random() < 0.6
            command = mistake(rng, night, rng.choice(BLACKJACK_SLIPS) if likely else None)
        else:
            command, *queued = led_dealer.led(rng, night, view) if led else [sensible(rng, night, view)]
            if game and isinstance(getattr(command, "command", command), c.NewHand):
                command = call_of(rng, night, *game)
            if isinstance(command, c.Scans) and rng.random() < mistakes / 2:
                # The reader missed a card or caught a stray, and the dealer plays on.
                queued = [c.Rest("check"), c.Act("call")]
                stray = scan_of(_card(rng, night))
                command = c.Scans(rng.choice([command.scans[1:], (stray, *command.scans)]))
        move = attempt(night, command)
        yield move
        night, view = move.after, move.view
        if night.floor.directives.finished and rng.random() < 0.2:
            return
    yield from _close(rng, night)


def _close(rng, night):
    """Every table plays out its hand, and the director ends the night."""
    for number in night.tables:
        yield (move := attempt(night, c.SelectTable(number)))
        for _ in range(MOST_MOVES_IN_A_HAND):
            if not move.after.table.state.playing:
                break
            yield (move := attempt(move.after, sensible(rng, move.after, move.view)))
        night = move.after
    for player in night.floor.directives.moves:
        yield (move := attempt(night, c.Arrive(night.floor.name(player))))
        night = move.after
    yield (move := attempt(night, c.Finish()))
    if move.refusal:
        yield attempt(night, c.Force(c.Finish()))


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
    seats = list(night.table.state.seats)
    return rng.choice(seats) if seats and rng.random() < 0.85 else rng.randint(0, 11)


def _name(rng, night):
    return rng.choice([*NAMES, *map(night.floor.name, night.floor.entrants), "", "x" * 99])


def _who(rng, night):
    return (_seat if rng.random() < 0.85 else _name)(rng, night)


def _amount(rng, night):
    stacks = [seat.stack for seat in night.table.state.seats.values()]
    chips = [night.house.chips.smallest * count for count in (0, -1, 1, 2, 4, 8)]
    return rng.choice([*chips, 1, some_stack(rng, night.house), rng.choice([0, *stacks])])


def _card(rng, night):
    if rng.random() < 0.8:
        return unseen(rng, night, 1)[0]
    return rng.choice([UNKNOWN, UNKNOWN, JOKER, *cards_out(night)[:6], rng.choice(DECK)])


def _amended(rng, night):
    house = vary(rng, night.house)
    return replace(house, seats=rng.choice([house.seats, 6, 10]), levels=house.levels[: rng.choice([2, 99])])


VALUES = {
    "sales": lambda rng, night: mistake(rng, night, c.Register),
    "refused": lambda rng, night: mistake(rng, night, rng.choice([c.Rebuy, c.Act, c.Show, c.Hole])),
    **dict.fromkeys(("who", "giver", "taker", "charge"), _who),
    **dict.fromkeys(("chips", "amount", "small", "big", "ante", "chip"), _amount),
    **dict.fromkeys(("name", "new_name", "other", "by", "bought_by", "reason", "phone"), _name),
    **dict.fromkeys(("seed", "ticket", "days"), lambda rng, _: rng.randint(0, 3)),
    "ago": lambda rng, _: rng.choice([0, 0, 60_000]),
    "penalty": lambda rng, _: rng.choice(get_args(Penalty)),
    **dict.fromkeys(
        ("counts", "began"), lambda rng, night: {_name(rng, night): _amount(rng, night) for _ in "ab"}
    ),
    "commands": mistake,
    "entry": lambda rng, night: rng.randint(0, night.floor.entries_made + 1),
    "what": lambda rng, _: rng.choice(["rebuy", "highhand"]),
    "really": _name,
    "next_out": _name,
    "winners": lambda rng, night: c.RightWinner(
        (_who(rng, night),), rng.choice([None, None, 0, 1]), rng.choice(["", "", "", "high", "low"])
    ),
    (c.CorrectWinner, "hand"): lambda rng, night: night.table.state.hand_number - rng.randint(0, 2),
    "round": lambda rng, _: rng.randint(0, 3),
    "amounts": lambda rng, night: {_name(rng, night): _amount(rng, night)},
    "house": _amended,
    (c.MovePlayer, "seat"): lambda rng, night: rng.randint(0, night.house.seats),
    **dict.fromkeys(("number", "table", "nth"), lambda rng, _: rng.choice([0, 1, 1, 1, 2, 2, 3, 999])),
    "seat": _seat,
    "places": lambda rng, _: rng.randint(0, 4),
    "card": _card,
    "count": lambda rng, _: rng.randint(-1, 6),
    "place": lambda rng, night: rng.choice(["board", "board2", "muck", _seat(rng, night)]),
    "scan": lambda rng, night: scan_of(_card(rng, night), "01"),
    (c.SeatPlayer, "seat"): lambda rng, _: rng.randint(0, 11),
    "command": mistake,
    "game": lambda rng, _: rng.choice([*GAMES, "snap"]),
    "milliseconds": lambda rng, _: rng.choice([0, 1, 5_000, 31_000, 200_000]),
    "cards": lambda rng, night: tuple(_card(rng, night) for _ in range(rng.choice([0, 1, 2, 2, 3, 4, 5, 7]))),
    "scans": lambda rng, night: scan_of(_card(rng, night), "02" if rng.random() < 0.05 else "01"),
}
