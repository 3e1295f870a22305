"""Version 1 to 2: players become ids, money becomes entries, labels become codes, and results are kept."""

from decimal import Decimal
from hashlib import blake2b
from itertools import groupby
from typing import Any
from zlib import crc32

Data = dict[str, Any]

_REASONS = {
    "starting stack": "stack",
    "re-buy": "rebuy",
    "cashed out": "cash-out",
    "left play with the player": "out",
    "counted": "count",
    "counted into other stacks": "loose-counted",
    "odd chips": "odd-chips",
    "moved out": "move-out",
    "moved in": "move-in",
    "uncounted, moved out": "loose-out",
    "uncounted, moved in": "loose-in",
    "counted at the end of the round": "round-end",
    "new round": "round-start",
    "won from the house": "bank",
    "put back after the playoff": "playoff",
    "in a hand that was lost with its box": "lost-box",
}
_HALVES = {"": "", "high": "high", "low": "low", "first board": "board", "second board": "board2"}


def night(night: Data) -> None:
    house, floor = night["house"], night["floor"]
    results = None if night.get("joined") else _results(floor, house)
    change = _Change(house)
    withdrew = {
        number: [
            fact["name"]
            for step in table["steps"]
            for fact in step.get("facts", ())
            if fact["event"] == "withdrew"
        ]
        for number, table in night["tables"].items()
    }
    change.floor(floor, night.setdefault("desk_steps", []), withdrew)
    floor |= {"results": results, "directives": floor.pop("terms"), "decisions": floor.pop("books")}
    night["desk_steps"] = [[step] for step in night["desk_steps"]]
    for table in night["tables"].values():
        _Change(house).table(table)
    for box in (night.get("room") or {}).get("boxes", {}).values():
        for order in box.get("orders", {}).get("pending", ()):
            _order(order)
    if joined := night.get("joined"):
        change = _Change(house)
        joined["snapshot"], (order, key) = joined.pop("standing", None), joined.pop("order_key", (0, 0))
        for step in (step for table in night["tables"].values() for step in table["steps"]):
            step["order"] = order if step.get("key") == key else 0
        for _, report in [*filter(None, [joined["snapshot"]]), *reversed(joined["told"])]:
            change.report(report)


def event(event: Data) -> None:
    _Change(None).report(event)


def _id(name: str) -> str:
    return blake2b(f"0/{name}".encode(), digest_size=6).hexdigest()


def _ruling_id(text: str) -> str:
    """Version 1 matched an undo to its ruling by how their sentences began."""
    return f"{crc32(text.split('. ')[0].removesuffix('.').encode()):08x}"


def _code(label: str) -> str:
    return label.lower().replace("'s", "").replace(" ", "-")


def _lines(lines: list[list[Any]]) -> None:
    for line in lines:
        line[2] = _code(line[2])


def _hand_record(record: Data) -> None:
    _lines(record["lines"])
    record["departures"] = [_code(each) for each in record.get("departures", ())]
    for payment in record["payments"]:
        pot, _, half = payment.pop("pot").partition(", ")
        number = None if pot == "Pot" else 0 if pot == "Main pot" else int(pot.removeprefix("Side pot "))
        payment |= {"pot_number": number, "half": _HALVES[half]}


def _order(order: Data) -> None:
    order["purchases"], command = order.pop("rebuys", 0), order["command"]
    if command["do"] == "rename" and order.get("by") == "floor":
        ids = {"player": _id(command["who"]), "new_player": _id(command["name"])}
        order["command"] = {"do": "reidentify", "name": command["name"], **ids}


def _place_in_rounds(cash: list[Data], floor: Data) -> None:
    """Version 1 knew only how many re-buys were this round's. The others are taken as the last round's."""
    closed = floor["terms"].get("rounds_closed", 0)
    seats = (seat for each in floor.get("tables", {}).values() for seat in each["snapshot"]["seats"].values())
    left = {seat["player"]: len(seat["purchases"]) for seat in seats}
    for entry in reversed(cash) if closed else ():
        left[entry["player"]] = left.get(entry["player"], 0) - 1
        entry["rounds_closed"] = closed - (left[entry["player"]] < 0)


class _Change:
    """Give it a table's history latest first, so that a player who was renamed has one id throughout."""

    def __init__(self, house: Data | None) -> None:
        self._house, self._later_names = house, dict[str, str]()

    def floor(self, floor: Data, desk_steps: list[Data], withdrew: dict[str, list[str]]) -> None:
        entrants, books = floor.get("entrants", {}), floor.setdefault("books", {})
        walk_ins = {
            name: {"number": each.pop("ticket", 0), "walk_in": True} for name, each in entrants.items()
        }
        numbers: dict[int, int] = {}

        def listed(books: Data) -> tuple[Data, Data]:
            sold, roster, money = books.pop("tickets", {}), {}, {}
            for name, ticket in (sold | {n: each for n, each in walk_ins.items() if n not in sold}).items():
                roster[_id(name)], entry = self._ticket(name, ticket)
                money[str(numbers.setdefault(ticket["number"], len(numbers) + 1))] = entry
            self._books(books)
            return roster, money

        later = floor["roster"], floor["money"] = listed(books)
        for step in reversed(desk_steps):
            if step.get("books") is not None:
                earlier = listed(step["books"])
                for key, was, now in zip(("roster", "money"), earlier, later, strict=True):
                    step[key] = {each: was.get(each) for each in was | now if was.get(each) != now.get(each)}
                later = earlier
            self._desk_step(step)
        for number, record in floor.get("tables", {}).items():
            record["snapshot"] = record.pop("standing", {"event": "standing"})
            self.report(record["snapshot"])
            record["calls"] = [{"event": "floorcalled", "reason": why} for why in record.get("calls", ())]
            record["aliases"] = {_id(old): _id(new) for old, new in record.get("aliases", {}).items()}
            gone, record["withdrawn"] = record.get("withdrawn", []), {}
            for name, entrant in zip(reversed(withdrew.get(number, [])), reversed(gone), strict=False):
                ticket = entrant.pop("ticket", 0)
                player, entry = self._ticket(name, {"number": ticket, "walk_in": bool(ticket)})
                money = (
                    {str(numbers.setdefault(-len(numbers) - 1, len(numbers) + 1)): entry} if ticket else {}
                )
                self._entrant(name, entrant)
                record["withdrawn"].setdefault(
                    _id(name), {"entrant": entrant, "player": player, "money": money}
                )
        cash = [entry for name, entrant in entrants.items() for entry in self._entrant(name, entrant)]
        _place_in_rounds(cash, floor)
        floor["money"] = floor["money"] | {str(n): entry for n, entry in enumerate(cash, len(numbers) + 1)}
        floor["entries_made"], floor["entrants"] = len(numbers) + len(cash), self._by_id(entrants)
        for fact in (*floor.get("high_hands", ()), *floor.get("warned", ())):
            self.report(fact)
        self._terms(floor["terms"])

    def table(self, table: Data) -> None:
        self._terms(table["terms"])
        self._felt(table["felt"])
        table |= {"directives": table.pop("terms"), "state": table.pop("felt")}
        for record in table.get("history", ()):
            _hand_record(record)
        for report in table["outbox"]["pending"]:
            self.report(report)
        for step in reversed(table["steps"]):
            for fact in reversed(step.get("facts", ())):
                self.report(fact)
            self._felt(step["before"])
            step["ruling"] = _ruling_id(step["what"])

    def report(self, report: Data) -> None:
        match report["event"]:
            case "retraction":
                fact, names = report["fact"], dict(self._later_names)
                self.report(fact)
                if fact["event"] == "renamed":
                    self._later_names = names | {fact["new_name"]: names.get(fact["name"], fact["name"])}
                    fact["player"] = self._id(fact["name"])
            case "renamed":
                self._later_names[report["name"]] = self._name(report["new_name"])
                report["player"] = self._id(report["name"])
            case "entered" | "arrived":
                report["player"], report["name"] = self._id(report["name"]), self._name(report["name"])
            case "withdrew" | "decided" | "warned" | "highhand":
                report["player"] = self._id(report.pop("name"))
            case "cash":
                report["event"], report["player"] = "money", self._id(report.pop("name"))
                if self._house and report["kind"] != "jackpot":
                    in_cash = self._house["format"] == "cash"
                    report["chips"] = report["amount"] if in_cash else self._house["rebuys"]["chips"]
            case "busted":
                report["stacks"] = self._by_id(report["stacks"])
                report["deciding"] = [self._id(name) for name in report.get("deciding", ())]
            case "bounty":
                report["payer"], report["payee"] = self._id(report["payer"]), self._id(report["payee"])
            case "ledgerline":
                report["reason"] = _REASONS.get(report["reason"], report["reason"])
                report["player"] = self._id(report["name"]) if report.get("name") else None
            case "released":
                self._move(report["move"])
            case "standing":
                report["seats"] = {
                    str(each.pop("seat")): self._seat(each) for each in report.pop("sitters", ())
                }
                self._contest(report.get("contest"))
            case "handrecorded":
                _hand_record(report["record"])
            case "ruling":
                report["id"] = _ruling_id(report["text"])
            case "undone":
                report["ruling"] = _ruling_id(report["what"])

    def _name(self, name: str) -> str:
        return self._later_names.get(name, name)

    def _id(self, name: str) -> str:
        return _id(self._name(name))

    def _by_id(self, by_name: Data) -> Data:
        return {self._id(name): each for name, each in by_name.items()}

    def _ticket(self, name: str, ticket: Data) -> tuple[Data, Data]:
        """Version 1 kept no price with a sale, and showed each at the house's latest."""
        assert self._house
        player, prices = {"name": name, **ticket}, self._house["prizes"]
        player["ticket"], taken_by = player.pop("number"), player.pop("taken_by", "")
        entry = {"kind": "ticket", "amount": prices["entry"], "fee": prices["fee"], "taken_by": taken_by}
        return player, {"event": "money", "player": _id(name), **entry}

    def _entrant(self, name: str, entrant: Data) -> list[Data]:
        """Migrates an entrant, and returns their money entries."""
        cash: list[Data] = entrant.pop("cash", [])
        for entry in cash:
            self.report(entry)
        for bust in entrant.get("busts", ()):
            rebuys = sum(each["kind"] == "rebuy" for each in cash)
            seat = {"name": name, "stack": max(bust["stack"], 0), "rebuys": rebuys, "dealt_in": True}
            bust["had"] = {"number": 1, "seat": self._seat(seat)}
        return cash

    def _books(self, books: Data) -> None:
        books["locked"] = [self._id(name) for name in books.get("locked", ())]
        for key in ("late_busts", "deal"):
            books[key] = self._by_id(books.get(key, {}))
        for sanction in books.get("sanctions", ()):
            sanction["player"] = self._id(sanction.pop("name"))

    def _desk_step(self, step: Data) -> None:
        step["ruling"] = _ruling_id(step["what"])
        step["checked_in"] = [self._id(name) for name in filter(None, [step.get("checked_in")])]
        step["moved"] = {self._id(name): place for name, *place in filter(None, [step.get("moved")])}
        if step.get("terms"):
            self._terms(step["terms"])
        step |= {"directives": step.pop("terms", None), "decisions": step.pop("books", None)}

    def _terms(self, terms: Data) -> None:
        terms["moves"] = {self._move(move): move for move in terms.get("moves", ())}
        reseating = terms.get("reseating", {})
        terms["reseating"] = {n: [[self._id(name), name] for name in names] for n, names in reseating.items()}
        terms["scored"] = [{key: self._by_id(each[key]) for key in each} for each in terms.get("scored", ())]
        terms["officials"] = {number: self._id(name) for number, name in terms.get("officials", {}).items()}
        terms["timed_out"] = self._by_id(terms.get("timed_out", {}))
        held = terms.get("certificates", {})
        terms["certificates"] = self._by_id({name: {"name": name, "places": held[name]} for name in held})

    def _move(self, move: Data) -> str:
        player = move["player"] = self._id(move["name"])
        if seat := move.pop("traveller", None):
            move["in_transit"] = {
                key: seat.pop(key) for key in ("from_blind", "colour_ups", "loose") if key in seat
            }
            away = seat.get("left_at") is not None
            move["in_transit"]["seat"] = self._seat(seat | {"name": move["name"], "away": away})
        return player

    def _seat(self, seat: Data) -> Data:
        chips = self._house["rebuys"]["chips"] if self._house else 0
        seat |= {"player": self._id(seat["name"]), "purchases": [["rebuy", chips]] * seat.pop("rebuys", 0)}
        if (since := seat.pop("away_since", None)) is not None:
            seat |= {"away": True, "left_at": since}
        return seat

    def _felt(self, felt: Data) -> None:
        numbers = {self._seat(seat)["name"]: int(number) for number, seat in felt.get("seats", {}).items()}
        felt["gone"] = {
            n: {"number": int(n), "seat": self._seat(seat)} for n, seat in felt.get("gone", {}).items()
        }
        felt["miscount"] = None
        if hand := felt.get("hand"):
            _lines(hand.get("log", []))
            for player in hand["players"]:
                player["last_action"] = _code(player.pop("did", ""))
        for game in felt.get("side_games", {}).values():
            game["tokens"] = {str(numbers[name]): tokens for name, tokens in game["tokens"].items()}
            game["joining"] = [numbers[name] for name in game.get("joining", ())]
        self._contest(felt.get("contest"))

    def _contest(self, contest: Data | None) -> None:
        if contest is not None:
            for action in (contest.get("hand") or {}).get("log", ()):
                action["what"] = _code(action["what"])
            contest["stack_ranking"] = contest.pop("reckoning", None)
            contest["waiting"] = [[self._id(name), name] for name in contest.get("waiting", ())]
            contest["finalists"] = [self._id(name) for name in contest.get("finalists", ())]
            contest["ranking"] = [[self._id(name) for name in tied] for tied in contest.get("ranking", ())]


def _results(floor: Data, house: Data) -> Data | None:
    """A finished night's places, prizes and points as version 1 announced them, and as they were paid."""
    entrants, terms, books = floor.get("entrants", {}), floor["terms"], floor.get("books", {})
    standings = [record.get("standing", {}) for record in floor.get("tables", {}).values()]
    contests = [each["contest"] for each in standings if each.get("contest")]
    finals = [each for each in contests if each.get("stage", "qualifier") != "qualifier"]
    last = {name: each["busts"][-1] for name, each in entrants.items() if each.get("busts")}
    busts = {name: bust for name, bust in last.items() if bust.get("state", "out") == "out"}
    knocked_out = house["format"] == "tournament" and len(entrants) - len(busts) <= 1 < len(entrants)
    if not (terms.get("finished") or knocked_out or any(each.get("over") for each in finals)):
        return None
    for name, (turn, bust) in books.get("late_busts", {}).items():
        if name in busts and busts[name]["turn"] == turn:
            busts[name] = bust

    ranks: dict[str, tuple[float, ...]] = {}
    if house["format"] == "rounds":
        ranks = {name: (sum(r["scores"].get(name, 0) for r in terms.get("scored", ())),) for name in entrants}
    elif house["format"] != "cash":
        for name, bust in busts.items():
            ranks[name] = 0, bust["at"], bust["turn"], bust["stack"]
            if bust.get("shared_hand") is not None:
                same = [each for each in busts.values() if each.get("shared_hand") == bust["shared_hand"]]
                above = {
                    e["stack"] for e in same if e["table"] == bust["table"] and e["stack"] > bust["stack"]
                }
                ranks[name] = 0, *min((each["at"], each["turn"]) for each in same), -len(above)
        sitters = {each["name"]: each for standing in standings for each in standing.get("sitters", ())}
        moving = {move["name"]: move["traveller"] for move in terms.get("moves", ()) if move.get("traveller")}
        by_chips = house["prizes"]["survivors"] == "by-chips" or bool(books.get("deal"))
        came = [name for name in entrants if name not in busts and not sitters.get(name, {}).get("reserved")]
        ranks |= {name: (1, (sitters | moving).get(name, {}).get("stack", 0) * by_chips) for name in came}
        for final in finals:
            ranks |= {
                name: (2, -n)
                for n, tied in enumerate(final.get("ranking", ()))
                for name in tied
                if name in came
            }

    payouts, league, unit = _payouts(floor, house), house["league"], house["prizes"]["round_to"]
    ladder = payouts and [payouts[0] + sum(payouts[max(len(ranks), 1) :]), *payouts[1 : len(ranks)]]
    places: list[list[Any]] = []
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__):
        tied, above_them = list(group), len(places)
        share = sum(ladder[above_them : above_them + len(tied)]) // len(tied) // unit * unit
        by_place = [*league["by_place"][above_them:], 0][0]
        points = {"by-place": by_place, "by-field": len(ranks) - above_them}.get(league["points"])
        places += [
            [_id(name), above_them + 1, books.get("deal", {}).get(name, share), points] for name in tied
        ]
    if places:
        places[0][2] += sum(ladder) - sum(each[2] for each in places)
    return {"payouts": payouts, "places": places}


def _payouts(floor: Data, house: Data) -> list[int]:
    entrants, prizes, sold = (
        floor.get("entrants", {}),
        house["prizes"],
        floor.get("books", {}).get("tickets", {}),
    )
    entries = len(sold.keys() | entrants) - sum(each.get("fate") == "refunded" for each in sold.values())
    rebuys = sum(
        c["amount"] for each in entrants.values() for c in each.get("cash", ()) if c["kind"] == "rebuy"
    )
    purse = 0 if house["format"] == "cash" else (prizes["entry"] - prizes["fee"]) * entries + rebuys
    if house["high_hand"]["paid_from"] == "purse":
        purse -= sum(sum(each["bonuses"].values()) for each in floor["terms"].get("scored", ()))
    fitting = [shares for shares in prizes["shares"] if shares["players"] <= entries]
    if not fitting or purse <= 0:
        return []
    exact = [
        purse * Decimal(str(share)) / 100 for share in max(fitting, key=lambda s: s["players"])["percent"]
    ]
    rest = [int(prize) // prizes["round_to"] * prizes["round_to"] for prize in exact[1:]]
    return [int(sum(exact)) - sum(rest), *rest]
