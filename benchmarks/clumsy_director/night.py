"""One seed's night, from a director who uses two phones, taps twice, mistypes and mends late."""

import random
import traceback
from collections import Counter, deque
from typing import Any

from benchmarks.bare_table import BareTable, Crash, Fault, bare_table
from benchmarks.clumsy_dealer.play import Play
from benchmarks.clumsy_dealer.sitting import Outcome
from benchmarks.clumsy_dealer.way_out import DeadEnd, WayOut
from benchmarks.clumsy_director.phone import Desk, Fields, Form, Phone, action_of, desk_of
from benchmarks.clumsy_director.thumbs import NAMES, Thumbs
from benchmarks.clumsy_director.till import Till
from benchmarks.led_hands import BOARD_AND_MUCK
from benchmarks.mixed_houses import house_for
from tablectl.model.houses.settings import House
from tablectl.rules.night import Night, desk_view
from tablectl.rules.poker.games import GAMES
from tablectl.sim.bench import packs_for
from tests.support.sim.audit import whereabouts

STEPS = 50
# After a step: how often the night is finished, and then put back as the step left it.
PROBE_CHANCE = 0.04
_PAGES = {
    "": 5,
    "/players": 3,
    "/players/{ticket}": 10,
    "/history": 2,
    "/tables/{table}": 1,
    "/tables/{table}/count": 1,
    "/tables/{table}/same-hand": 0.3,
    "/end": 1,
    "/call-off": 0.1,
    "/broadcast": 0.3,
}
# How much likelier than any other form of its page.
_WEIGHTS = {"out": 6, "rebuy": 6, "reenter": 15, "add-ons": 5, "check-in": 4, "bounty": 5, "balance": 9}
_WEIGHTS |= {"correct": 3, "arrive": 5, "sell": 2, "resume": 5, "draw": 5, "tip": 2, "finish": 0.3}


def direct(name: str, seed: int) -> Outcome:
    house = house_for(name, seed)
    with (
        bare_table(f"{name} {seed}", packs_for(house), BOARD_AND_MUCK) as at,
        desk_of(at.box.runner, at.check_log) as desk,
    ):
        director = ClumsyDirector(at, desk, house, random.Random(f"director {name} {seed}"))
        try:
            director.run_the_night()
        except Fault as fault:
            kind, said = fault.kind, str(fault)
        except Exception:
            kind, said = Crash.kind, traceback.format_exc()
        else:
            return Outcome(director.tally)
        return Outcome(director.tally + Counter([kind]), "\n    ".join([f"{kind}: {said}", *director.trail]))


class ClumsyDirector:
    def __init__(self, at: BareTable, desk: Desk, house: House, rng: random.Random) -> None:
        self._at, self._desk, self._house, self._rng = at, desk, house, rng
        self._phones = Phone(desk, "Pat"), Phone(desk, "Sam")
        self._thumbs, self._till = Thumbs(rng, house), Till(house)
        self._play, self._keys = Play(at, rng), WayOut(at, house, rng)
        self._counts, self._checked, self._was_taken = Counter[str](), None, False
        self.trail = deque[str](maxlen=12)

    @property
    def tally(self) -> Counter[str]:
        return self._counts + Counter({"mistypes": self._thumbs.mistypes})

    def run_the_night(self) -> None:
        at, rng = self._at, self._rng
        self._open()
        for _ in range(STEPS):
            if rng.random() < 0.2:
                self._deal()
            if rng.random() < 0.1:
                at.wait(rng.choice([40, 120, 300]))
                self._check()
            self._wander()
            if rng.random() < PROBE_CHANCE:
                kept = self._till.sales, self._till.earlier
                with at.rewinding():
                    self._finish()
                self._till.sales, self._till.earlier = kept
                self._check()
        self._finish()
        for _ in range(4):
            self._wander("/history")
        self._finish()

    def _open(self) -> None:
        rng, phone = self._rng, self._phones[0]
        self._at.box.runner.open_house(self._house)
        self._check()
        phone.load("/desk/players")
        form = (phone.find("sell") or phone.find("check-in"))[0]
        for name in rng.sample(NAMES, rng.randint(3, 11)):
            typed = {"name": name, "ticket": "", "place": "", "seat_now": "yes" * (rng.random() < 0.9)}
            self._mean(phone, form, **typed)
        self._press("", "start")
        self._press("/tables/1", "track", 'value="cards"')
        if rng.random() < 0.5:
            self._press("/broadcast", "broadcast/start")

    def _wander(self, page: str | None = None) -> None:
        rng, phone, desk = self._rng, self._rng.choice(self._phones), desk_view(self._at.night)
        if page or not phone.forms or rng.random() < 0.7:
            if self._at.view.event.finished and rng.random() < 0.5:
                page = "/history"
            elif self._at.view.clock.on_break and self._house.addon.chips and rng.random() < 0.3:
                page = "/add-ons"
            page = page or rng.choices(list(_PAGES), list(_PAGES.values()))[0]
            ticket = rng.choice([each.ticket for each in desk.players] or [1])
            table = rng.choice([each.number for each in desk.tables] or [1])
            phone.load("/desk" + page.format(ticket=ticket, table=table))
        if not (actions := sorted({each.action for each in phone.forms})):
            return
        [action] = rng.choices(actions, [_WEIGHTS.get(each, 1) for each in actions])
        self._counts["forms from a stale page"] += phone.drawn_from is not self._at.night
        path, fields = self._thumbs.fill(rng.choice(phone.find(action)))
        self._send(phone, path, fields, agrees=0.7)
        if rng.random() < 0.2:
            self._counts["second taps"] += 1
            self._send(rng.choice(self._phones), path, fields, agrees=0, again=self._was_taken)

    def _send(self, phone: Phone, path: str, fields: Fields, agrees: float, again: bool = False) -> Any:
        """`agrees` is the chance of a yes to a question, or of overruling the house."""
        before, action = self._at.night, action_of(path)
        self._counts["forms sent"] += 1
        while True:
            self.trail.append(f"{action} {' '.join(f'{key}={value}' for key, value in fields if value)}")
            done = phone.post(path, fields)
            self.trail[-1] += f" -> {done.get('error') or done['echo']}"
            answer = ("sure" if done["question"] else "overrule" * done["policy"]) if "error" in done else ""
            if not answer or answer in dict(fields) or self._rng.random() >= agrees:
                break
            fields = [*fields, (answer, "yes")]
        self._was_taken = "error" not in done
        if self._was_taken:
            self._counts.update(["forms taken", f"taken: {action}"])
            self._till.note(action, dict(fields), before, self._at.night, again)
        self._check()
        return done

    def _mean(self, phone: Phone, form: Form, **typed: str) -> Any:
        """With no slip, and overruling whatever objects."""
        path, fields = self._thumbs.fill(form, slips=0)
        return self._send(phone, path, list((dict(fields) | typed).items()), agrees=1)

    def _press(self, page: str, action: str, *holding: str) -> Any:
        (phone := self._phones[0]).load(f"/desk{page}")
        return self._mean(phone, forms[0]) if (forms := phone.find(action, *holding)) else {}

    def _deal(self) -> None:
        """The box's own table is dealt from its keys and antennas, and often left in the middle of a hand."""
        at, keys = self._at, self._keys
        keys.close_questions()
        if not at.table.in_hand and at.table.phase == "ready" and keys.deal():
            hand = at.night.table.state.hand
            self._play.shuffle(list(GAMES[hand.game.name].deck if hand else at.tags))
            self._counts["hands dealt"] += 1
        for _ in range(self._rng.choice([3, 40, 40])):
            if not at.table.in_hand:
                break
            self._play.step()
        keys.close_questions()
        self.trail.append(f"(the dealer: {at.table.prompt})")
        self._check()

    def _finish(self) -> None:
        """By the dealer's keys and the desk's own pages."""
        at, phone = self._at, self._phones[0]
        for _ in range(20):
            if at.view.event.finished or not at.view.event.players_left:
                self._counts["times the night was finished"] += at.view.event.finished
                return
            if at.table.in_hand:
                self._keys.close_questions()
                self._keys.end_hand()
                self._check()
            elif "error" in self._press("/end", "finish"):
                self._press("", "arrive")
                for table in desk_view(at.night).tables:
                    phone.load(f"/desk/tables/{table.number}/count")
                    for form in phone.find("count-table", '"stack:'):
                        self._mean(phone, form, **self._true_count(form))
        raise DeadEnd(f"The night cannot be finished. At the table: {at.table.prompt} {at.pad.error}")

    def _true_count(self, form: Form) -> dict[str, str]:
        boxes = {each["name"]: each["value"] for tag, each in form.controls() if "name" in each}
        stack = str(self._house.chips.stack // 100)
        return {name: value or stack * name.startswith("stack:") for name, value in boxes.items()}

    def _check(self) -> None:
        self._desk.gateway.publish()
        self._at.check_log("publishing")
        night: Night = self._at.night
        if (seen := (night.floor, night.tables, self._till.sales)) != self._checked:
            self._checked = seen
            self._till.check(night)
            felts = [table.state for table in night.tables.values()]
            if whereabouts(night.floor, felts) != sorted(night.floor.entrants):
                raise DeadEnd("Someone is lost, or is in two places")
