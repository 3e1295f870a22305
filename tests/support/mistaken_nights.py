"""One seeded night, played rightly and with mistakes that the director corrects later, from the history."""

from random import Random

from starlette.datastructures import FormData

from tablectl.model import commands as c
from tablectl.rules.night import history_view
from tablectl.web.desk.actions import commands_for
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form
from tests.support.game import NAMES, Game

HANDS = ["2c 2d 5h 7s 9c", "3c 3d 3h 7s 9c", "4c 4d 4h 7s 7c"]
ROYAL = "As Ks Qs Js Ts"


class Night:
    """Both plays draw the same true events from `truth`. Only the mistaken one ever uses `slips`."""

    def __init__(self, seed, house, *, mistakes):
        self.truth, self.slips, self.mistakes = Random(seed), Random(-seed - 1), mistakes
        self.game, self.due, self.made = Game(house=house), [], set()

    def slip(self, kind, chance=0.3):
        if found := self.mistakes and self.slips.random() < chance:
            self.made.add(kind)
        return found

    def key(self, *lines, needs=()):
        """A player who was wrongly put out is noticed once they next do something."""
        for mistake in [each for each in self.due if each["blocks"] in needs]:
            self._correct(mistake)
        self.game.play(";".join(["wait 1s", *lines]))

    def noticed_later(self, kind, name, action, blocks=None, **typed):
        """The latest such line of the history is wrong."""
        at = next(line.at for line in self._history() if (line.kind, line.name) == (kind, name))
        self.due.append({"line": (kind, name, at), "action": action, "blocks": blocks, "typed": typed})

    def correct_some(self, chance=0.15):
        for mistake in self.slips.sample(self.due, len(self.due)):
            if self.slips.random() < chance:
                self._correct(mistake)

    def finish(self, *lines):
        self.key(*lines)
        self.correct_some(1)
        if self.game["phase"] != "finished":
            self.key(*lines)

    def outcome(self):
        event, money = self.game.session.view().event, self.game.desk.money
        accounts = event.ledger.accounts if event.ledger else ()
        ledger = {
            each.name: (each.bought, each.cashed_out + (each.stack or 0), each.net) for each in accounts
        }
        places = sorted((each.name, each.place, each.prize, each.points) for each in event.places)
        scores = {each.name: each.rounds for each in event.scores}
        return places, event.payouts, money, ledger, event.ledger and event.ledger.gap, scores, event.bonuses

    def _history(self):
        return history_view(self.game.session.night)

    def _correct(self, mistake):
        self.due.remove(mistake)
        before = self.outcome()
        self._submit(mistake)
        if self.game.desk.undo and self.slips.random() < 0.3:
            self.game.play("desk undo")
            assert self.outcome() == before
            self._submit(mistake)

    def _submit(self, mistake):
        session = self.game.session
        line = next(each for each in self._history() if (each.kind, each.name, each.at) == mistake["line"])
        was = " ".join(line.cards) if line.amount is None else line.amount
        shown = {"kind": line.kind, "number": line.number, "name": line.name, "was": was}
        # The page ticks this box whenever it has it.
        ticked = {"count_stands": "yes"} if line.counted_since is not None else {}
        form = Form(FormData({key: str(value) for key, value in (shown | ticked | mistake["typed"]).items()}))
        view, night = session.view(), session.night
        room = RoomView(night.house, view.clock, view.event, self.game.desk, self._history, night.now)
        commands = tuple(map(c.Force, commands_for(mistake["action"], form, room)))
        assert self.game.attempt(c.Desk(c.Together(commands))) is None

    def buy(self, name, others, amount=""):
        """A re-buy, which may be keyed twice or for the wrong player."""
        wrongly_out = {each["blocks"] for each in self.due}
        others = [each for each in others if each != name and each not in wrongly_out]
        if others and self.slip("re-buy for the wrong player"):
            self.key(f"force rebuy {(wrong := self.slips.choice(others))} {amount}", needs=[name])
            self.noticed_later("rebuy", wrong, "correct", really=name)
        elif amount and self.slip("top-up with a nought too many"):
            self.key(f"rebuy {name} {amount}0", needs=[name])
            self.noticed_later("rebuy", name, "correct", amount=amount)
        else:
            self.key(f"force rebuy {name} {amount}", needs=[name])
        if self.slip("re-buy keyed twice"):
            self.game.play(f"wait 0.1s; force rebuy {name} {amount}")
            self.noticed_later("rebuy", name, "void")

    def count(self, name, chips):
        if self.slip("count with a nought too many"):
            self.key(f"stack {name} {chips}0", needs=[name])
            self.noticed_later("count", name, "correct", amount=chips)
        else:
            self.key(f"stack {name} {chips}", needs=[name])


def tournament(seed, *, mistakes):
    night = Night(seed, ["charity", "league"][seed % 2], mistakes=mistakes)
    truth, left = night.truth, list(NAMES)
    for index, name in enumerate(left):
        night.key(f"table {index % 2 + 1}", "track clock", f"force seat {index // 2 + 1} {name}")
    if night.slip("ticket for nobody", 0.5):
        night.key("force register Ghost")
        night.noticed_later("ticket", "Ghost", "void")
    if night.slip("check-in for nobody", 0.5):
        night.key("force seat 6 Phantom")
        night.noticed_later("check-in", "Phantom", "void")
    night.key("start")
    while len(left) > 4:
        name = truth.choice(left)
        others = [each for each in left if all(each != due["blocks"] for due in night.due) and each != name]
        if seed % 2 == 0 and truth.random() < 0.5:
            night.buy(name, left)
        elif others[2:] and night.slip("bust of the wrong player"):
            left.remove(name)
            night.key(f"out {(wrong := night.slips.choice(others))}", needs=[name])
            night.noticed_later("out", wrong, "correct", blocks=wrong, really=name)
        else:
            left.remove(name)
            night.key(f"out {name}", needs=[name])
            if others[2:] and night.slip("bust that never was"):
                night.key(f"out {(wrong := night.slips.choice(others))}")
                night.noticed_later("out", wrong, "void", blocks=wrong)
        night.correct_some()
    for name in left:
        night.count(name, truth.randrange(1, 90) * 100)
    night.finish("force finish")
    return night


def cash_game(seed, *, mistakes):
    night = Night(seed, "club", mistakes=mistakes)
    truth, stacks, followed = night.truth, {}, seed % 2
    night.key("track bets" if followed else "track clock")
    for seat, name in enumerate(NAMES[:6], 1):
        stacks[name] = truth.choice([200, 300, 400])
        wrong = night.slip("buy-in with a nought too many")
        night.key(f"seat {seat} {name} {stacks[name]}{'0' * wrong}")
        if wrong:
            night.noticed_later("buy-in", name, "correct", amount=stacks[name])
    if night.slip("buy-in for nobody", 0.5):
        night.key("seat 7 Ghost 200")
        night.noticed_later("buy-in", "Ghost", "void")
    for _ in range(12):
        (name, other), luck, amount = truth.sample(sorted(stacks), 2), truth.random(), truth.randint(1, 9)
        if luck < 0.4:
            stacks[name] += 100
            night.buy(name, stacks, 100)
        elif luck < 0.6 and len(stacks) > 3:
            wrong = night.slip("cash-out miscounted")
            night.key(f"stack {name} {stacks[name] + 50 * wrong}", f"out {name}", needs=[name])
            chips = stacks.pop(name)
            if wrong:
                night.noticed_later("cash-out", name, "correct", amount=chips)
        else:
            stacks[name], stacks[other] = stacks[name] - amount, stacks[other] + amount
            night.key(*[f"adjust {name} {other} {amount}"] * followed, needs=[name, other])
            if followed and night.slip("cash-out that never was"):
                night.key(f"out {name}")
                night.noticed_later("cash-out", name, "void", blocks=name)
        night.correct_some()
    for name in () if followed else stacks:
        night.count(name, stacks[name])
    night.finish("force finish")
    return night


def rounds(seed, *, mistakes):
    night = Night(seed, "dealers-choice", mistakes=mistakes)
    truth, names = night.truth, NAMES[:6]
    night.key("track clock", *(f"seat {seat} {name}" for seat, name in enumerate(names, 1)))
    for number in range(night.game.session.night.house.rounds.count, 0, -1):
        night.key("start")
        for name in truth.sample(names, 2):
            night.buy(name, names)
        for name, cards in zip(truth.sample(names, 3), HANDS, strict=True):
            wrong = night.slips.choice(names) if night.slip("high hand for the wrong player", 0.15) else name
            night.key(f"highhand {wrong} {cards}")
            if wrong != name:
                night.noticed_later("high-hand", wrong, "correct", really=name)
        if night.slip("high hand that never was"):
            night.key(f"highhand {(wrong := night.slips.choice(names))} {ROYAL}")
            night.noticed_later("high-hand", wrong, "void")
        night.correct_some()
        for name in names:
            night.count(name, truth.randint(1, 99))
        night.correct_some()
        (night.key if number > 1 else night.finish)("force round")
    return night
