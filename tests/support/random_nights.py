"""Seeded nights on several tables: a director and dealers who mostly do the right thing, and undo a lot."""

from random import Random

from msgspec.structs import replace

from tablectl.files.house_file import load_house
from tablectl.model import commands as c
from tablectl.rules.night import desk_view, open_night, public_view
from tablectl.rules.timetable import MINUTE
from tests.support.careful_dealer import sensible
from tests.support.random_houses import vary
from tests.support.random_play import MOST_MOVES_IN_A_HAND, attempt, mistake

HOUSES = [load_house(name) for name in ("charity", "league", "dealers-choice", "standard")]
ALTERNATIVES = {
    "chips": {"round_up_to": [50_000]},
    "rebuys": {"most": [0], "only_when_broke": [True, False], "lapses_at_next_hand": [False]},
    "moves": {"seat": ["big-blind-soonest", "same-position"]},
    "rounds": {"score": ["less-rebuys"]},
    "high_hand": {"paid_from": ["house"]},
    "prizes": {"survivors": ["share"], "round_to": [500]},
}
# What goes wrong at a desk, as against within a hand.
SLIPS = [
    *(c.Out, c.Rebuy, c.CountStack, c.Adjust, c.Away, c.Back, c.SeatPlayer, c.Unseat, c.Rename, c.Track),
    *(c.MovePlayer, c.MovePlayer, c.Arrive, c.CheckIn, c.Register, c.Transfer, c.Unregister, c.LockSeat),
    *(c.Balance, c.HandForHand, c.ColourUp, c.SetLevel, c.PlaceBust, c.Warn, c.Amend, c.CallHighHand),
    *(c.PutBack, c.CheckInAll, c.CountTable, c.VoidEntry, c.CorrectEntry, c.VoidLatest, c.VoidCheckIn),
]


def play_night(seed, length=150, houses=HOUSES):
    """The moves of a whole night, which ends finished."""
    rng = Random(seed)
    house = vary(rng, houses[seed % len(houses)], ALTERNATIVES)
    night = open_night(replace(house, seats=rng.randint(3, 6)))
    slips, players = (
        rng.choice([0.05, 0.2, 0.5, 0.8]),
        rng.randint(night.house.seats + 1, 3 * night.house.seats),
    )
    opening = [
        c.TrackNewTables("bets"),
        *(c.Desk(c.Register(f"P{n}")) for n in range(players)),
        *(c.Desk(c.CheckIn(n + 1, reserve=rng.random() < 0.1, seed=seed)) for n in range(players)),
        *(c.At(n, c.Track(rng.choice(["clock", "button", "bets", "bets"]))) for n in (1, 2, 3)),
        c.Start(seed),
    ]
    for index in range(length):
        if opening:
            command = opening.pop(0)
        elif rng.random() < slips:
            command = _slip(rng, night)
        else:
            command = (rng.random() < 0.3 and answer_need(rng, night)) or _at_a_table(rng, night, index)
        yield (move := attempt(night, command))
        night = move.after
        if night.floor.directives.finished:
            return
    yield from _close(rng, night)


def _slip(rng, night):
    if rng.random() < 0.35:
        return rng.choice([c.Desk(c.Undo()), c.At(rng.choice(list(night.tables)), c.Undo())])
    command = mistake(rng, night, rng.choice(SLIPS) if rng.random() < 0.9 else None)
    if type(command) in SLIPS and rng.random() < 0.7:
        # A few players get most of the trouble, so that one slip lands on another.
        fields = [field for field in ("who", "name", "new_name") if hasattr(command, field)]
        command = replace(command, **{field: f"P{rng.randrange(3)}" for field in fields})
    command = c.Force(command) if rng.random() < 0.3 else command
    return c.Desk(command, rng.choice(list(night.tables))) if rng.random() < 0.6 else command


def answer_need(rng, night, kinds=None):
    """What the desk's list asks for, or None."""
    needs = [need for need in desk_view(night).needs if kinds is None or need.kind in kinds]
    if not needs:
        return None
    need, seed = rng.choice(needs), rng.randrange(99)
    match need.kind:
        case "balance" | "break" | "final":
            name, seat = (rng.choice(asked or [None]) for asked in (need.ask_names, need.ask_seats))
            command = c.Balance(name, seat, seed)
        case "deciding" | "overdue" | "expel":
            command = rng.choice([c.Out, c.Rebuy if need.kind == "deciding" else c.Back])(need.name)
        case "bounty":
            command = c.NameTakers(need.name, tuple(f"P{n}" for n in rng.sample(range(7), rng.randint(1, 3))))
        case "count":
            return _count(night, need.table)
        case _:
            command = {
                "arrive": c.Arrive(need.name),
                "bubble": c.HandForHand("on"),
                "shared-hand": c.HandForHand("next"),
                "colour-up": c.ColourUp(seed),
                "close-round": c.CloseRound(seed),
                "start": c.Start(seed),
            }.get(need.kind)
    return command and c.Desk(command)


def _count(night, number):
    """The next command that brings a table towards being counted, and balancing."""
    seats, gap = night.tables[number].state.seats, night.floor.tables[number].corrections
    if not seats:
        return None
    seat = max(seats, key=lambda each: (not seats[each].counted, seats[each].stack))
    return c.At(number, c.CountStack(seat, max(0, seats[seat].stack - gap * seats[seat].counted)))


def _at_a_table(rng, night, index):
    number = rng.choice(list(night.tables))
    felt, luck = night.tables[number].state, rng.random()
    if felt.in_play:
        turn = public_view(night, number).table.turn
        return c.At(
            number, c.Act("allin") if turn and turn.min_raise_to and luck < 0.2 else _deal(rng, night, number)
        )
    if luck < 0.25 or not felt.seats:
        return c.Wait(rng.randint(0, 60 if night.house.features.rounds else index // 6) * MINUTE)
    seat = rng.choice(list(felt.seats))
    if luck < 0.5 and night.house.features.plays_to_one:
        return c.At(number, rng.choice([c.Out(seat), c.CountStack(seat, 0), c.Rebuy(seat)]))
    return c.At(number, c.NewHand())


def _deal(rng, night, number):
    return sensible(rng, replace(night, current=number), public_view(night, number))


def play_out(rng, night):
    for number in night.tables:
        for _ in range(MOST_MOVES_IN_A_HAND):
            if not night.tables[number].state.in_play:
                break
            yield (move := attempt(night, c.At(number, _deal(rng, night, number))))
            night = move.after


def _close(rng, night):
    """With no undo, and no ruling but on counts that do not balance."""
    for move in play_out(rng, night):
        yield move
        night = move.after
    for _ in range(200):
        if night.floor.directives.finished:
            return
        floor = night.floor
        if player := next(
            (player for player in floor.uncounted if player not in floor.directives.moves), None
        ):
            command = c.CountStack(floor.name(player), floor.stacks[player])
        elif floor.directives.moves:
            command = rng.choice([c.Arrive(floor.name(player)) for player in floor.directives.moves])
        else:
            command = c.CloseRound() if night.house.features.rounds else c.Finish()
        if floor.directives.moves and (deciding := answer_need(rng, night, ["deciding"])):
            command = deciding
        move = attempt(night, command)
        if move.refusal and move.refusal.code in ("count_is_off", "not_started"):
            move = attempt(night, c.Force(command))
        yield move
        night = move.after
