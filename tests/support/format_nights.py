"""Random nights with a random mix of formats, beside a till that is kept without the rules' help."""

from collections import Counter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.files.script import parse_line
from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.rules.night import history_view
from tests.support.game import NAMES, Game


class Sale(NamedTuple):
    # By which History knows it.
    number: int
    name: str
    kind: str
    amount: int
    fee: int = 0
    bounty: int = 0


class Night:
    def __init__(self, seed):
        self.rng, self.till, self.done, self.log = Random(seed), [], Counter(), []
        house, settings = self.settings()
        self.game = Game("track bets; start", house=house, overrides=settings)
        self.log.append(settings)

    @property
    def house(self):
        return self.game.session.night.house

    @property
    def event(self):
        return self.game.session.view().event

    def some(self, *settings):
        return "".join(f"{each}\n" for each in settings if self.rng.random() < 0.55)

    def name(self):
        return self.rng.choice(NAMES)

    def seated(self):
        return self.rng.choice([*self.event.tables] or NAMES)

    def key(self, line, word=""):
        if taken := not self.game.attempt(line):
            self.done[word or line.split()[0]] += 1
            self.log.append(line)
        return taken

    def do(self, line, then=None, word=""):
        """At the desk, where it is sometimes taken straight back. `then` gives the till after it."""
        command = parse_line(line) if isinstance(line, str) else line
        if not self.key(commands.Desk(command), word or line.split()[0]):
            return
        till, self.till = self.till, then() if then else self.till
        if self.rng.random() < 0.15 and self.key("desk undo"):
            self.till = till

    def sell(self, line, name, kind, *amounts):
        def with_it():
            lines = history_view(self.game.session.night)
            number = max(each.number for each in lines if (each.kind, each.name) == (kind, name))
            return [*self.till, Sale(number, name, kind, *amounts)]

        self.do(line, with_it)

    def void(self):
        if not self.till:
            return
        sale = self.any_sale()
        # With the entry or the buy-in goes all that was bought after it.
        whole = sale.kind in ("ticket", "reentry") or (sale.kind == "buy-in" and self.is_only_sale(sale))
        gone = [
            e for e in self.till if e == sale or (whole and e.name == sale.name and e.number > sale.number)
        ]
        void = commands.VoidEntry(sale.number)
        self.do(void, lambda: [each for each in self.till if each not in gone], f"void {sale.kind}")

    def any_sale(self):
        """Each kind as often as another, though there are far more of some."""
        kind = self.rng.choice(sorted({each.kind for each in self.till}))
        return self.rng.choice([each for each in self.till if each.kind == kind])

    def is_only_sale(self, sale):
        return [each for each in self.till if each.name == sale.name] == [sale]

    def correct(self, more):
        if self.till:
            sale = self.any_sale()
            new = sale._replace(amount=sale.amount + more)
            if sale.kind in ("rebuy", "addon") and self.rng.random() < 0.5:
                new = sale._replace(name=self.name())
            fix = commands.CorrectEntry(sale.number, new.amount, new.name * (new.name != sale.name))
            self.do(fix, lambda: [new if each == sale else each for each in self.till], "correct")

    def hand(self):
        rng, game = self.rng, self.game
        self.key(f"table {rng.choice([*self.event.tables.values()] or [1])}")
        if game["button"] is None:
            self.key(f"button {rng.choice([*game['seats']] or [1])}")
        if not self.key("hand"):
            return
        self.before_the_flop()
        self.play_out()
        if rng.random() < 0.2:
            self.key(f"correct winner {rng.choice([*game['seats'].values()] or NAMES)}", "correct winner")
        elif rng.random() < 0.2 and self.key("undo"):
            self.play_out()

    def play_out(self):
        for _ in range(200):
            if self.game["phase"] in ("ready", "seating", "break", "finished"):
                return
            if self.game["to_act"]:
                self.key(self.rng.choice(self.ACTIONS))
            else:
                self.at_the_showdown()
        raise AssertionError(f"the hand never ends: {self.log}")

    def before_the_flop(self):
        pass

    def at_the_showdown(self):
        names = [*self.game["seats"].values()]
        self.key(f"winner {' '.join(self.rng.sample(names, self.rng.choice([1, 1, 2])))}")

    def play(self, steps):
        """Stops after each step, for the checks."""
        for _ in range(self.rng.randint(4, 16)):
            self.enter()
        for _ in range(steps):
            self.rng.choice(self.steps())()
            yield
        self.key("force finish")
        for _ in range(4):
            self.rng.choice([self.void, self.mend])()
            yield
        self.key("force finish")
        yield


class Tournament(Night):
    ACTIONS = "allin", "call", "check", "fold", "fold"

    def settings(self):
        rng, some = self.rng, self.some
        progressive = rng.choice(["true", "false"])
        paying = rng.choice(
            ["", f"seat_value = {rng.choice([55, 77.77])}", f"paid_percent = {rng.randint(1, 70)}"]
        )
        return "standard", (
            "seats = 6\nlevels = [{ minutes = 5, small = 100, big = 200, break_minutes = 5 },"
            "{ minutes = 0, small = 200, big = 400 }]\n"
            + some(
                f"rebuys = {{ chips = 5000, price = {rng.choice([7.77, 15])}, only_when_broke = false }}",
                "addon = { chips = 8000, price = 9.99 }",
                f"entry = {{ reentries = {rng.randint(1, 2)} }}",
                f"bounty = {{ amount = {rng.choice([3.33, 5])}, progressive = {progressive} }}",
            )
            + f"[prizes]\nentry = {rng.choice([20, 23.45])}\n{paying}\n"
            + some(
                "fee = 1.11", f"guarantee = {rng.choice([99.99, 180])}", "round_to = 5", 'survivors = "share"'
            )
        )

    def steps(self):
        name, seated = self.name(), self.seated()
        out, other = self.rng.choices([each.name for each in self.event.places] or NAMES, k=2)
        by = " ".join({self.seated(): 0, self.seated(): 0})
        return [
            *[self.enter, self.hand, self.void, self.mend] * 2,
            *[lambda: self.sell(f"reenter {out}", out, "reentry", *self.price())] * 2,
            *[self.rebuy] * 2,
            self.hand,
            self.raise_the_price,
            lambda: self.sell(f"register {name}", name, "ticket", *self.price()),
            lambda: self.do(f"out {seated}"),
            lambda: self.do(f"out {seated} by {by}"),
            lambda: self.do(f"bounty {out} by {by}"),
            lambda: self.do(f"void out {out} 3000", word="void out"),
            lambda: self.do(f"place {out} with {other}"),
            *[self.take_a_break] * 2,
            lambda: self.key("arrive all") or self.key("balance"),
            lambda: self.key("reopen") or (len(self.event.tables) < 5 and self.do("deal icm")),
        ]

    def take_a_break(self):
        self.key("wait 6m")
        for name in self.seated(), self.seated(), self.seated():
            self.sell(f"addon {name}", name, "addon", self.house.addon.price)
        self.key("wait 6m")

    def price(self):
        return self.house.prizes.entry, self.house.prizes.fee, self.house.bounty.amount

    def enter(self):
        name = self.name()
        if all(each.name != name for each in self.till):
            self.sell(f"checkin {name}", name, "ticket", *self.price())
        else:
            self.do(f"checkin {name}")

    def rebuy(self):
        name = next(
            (each.name for each in self.game.desk.players if each.status == "deciding"), self.seated()
        )
        self.sell(f"rebuy {name}", name, "rebuy", self.house.rebuys.price)

    def mend(self):
        self.correct(self.rng.choice([1, 333]))

    def raise_the_price(self):
        prizes, bounty = self.house.prizes, self.house.bounty
        prizes = replace(prizes, entry=prizes.entry + 150)
        bounty = replace(bounty, amount=bounty.amount and bounty.amount + 51)
        self.do(commands.Amend(replace(self.house, prizes=prizes, bounty=bounty)), word="amend")


class CashGame(Night):
    ACTIONS = "allin", "call", "call", "check", "fold", "fold", "raise"

    def settings(self):
        some = self.some
        return "club", (
            f"[cash]\n{some('bank = true', 'rake_percent = 4.5', 'rake_cap = 7')}"
            f"[betting]\n{some('restraddles = 2', 'button_straddle = true')}"
        )

    def steps(self):
        seated, amount = self.seated(), self.rng.randint(60, 300) * 100
        return [
            *[self.hand] * 4,
            self.enter,
            self.void,
            self.mend,
            lambda: self.sell(f"rebuy {seated} {say(amount)}", seated, "rebuy", amount),
            lambda: self.sell(f"tip {seated} 3", seated, "tip", 300),
            lambda: self.do(f"out {seated}"),
            lambda: self.do(f"void out {self.name()}", word="void out"),
        ]

    def enter(self):
        name, amount = self.name(), self.rng.randint(60, 300) * 100
        if all(each.name != name for each in self.till):
            self.sell(f"seat {NAMES.index(name) % 9 + 1} {name} {say(amount)}", name, "buy-in", amount)

    def is_only_sale(self, sale):
        return super().is_only_sale(sale) and sale.name in self.event.tables

    def mend(self):
        self.correct(self.rng.choice([100, 2500]))

    def before_the_flop(self):
        if self.rng.random() < 0.2:
            while self.game["to_act"] not in (None, self.game["small_blind_seat"]):
                self.key("fold")
            self.key("chop")
        for _ in range(self.rng.randint(0, 3)):
            self.key(f"straddle {self.rng.choice([self.game['to_act'], self.game['button']]) or 1}")

    def at_the_showdown(self):
        if self.rng.random() < 0.5:
            self.key("run twice")
        half = self.rng.choice(["", "board", "board2"])
        self.key(f"winner {half} {self.rng.choice([*self.game['seats']])}")
