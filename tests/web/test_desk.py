"""The desk's forms and pages, over HTTP."""

import pytest

from tablectl.model import commands
from tablectl.rules.night import desk_view, public_view
from tablectl.web.desk.actions import ACTIONS

PAGES = [
    "",
    "/players",
    "/players/1",
    "/tables",
    "/tables/1",
    "/tables/1/count",
    "/end",
    "/more",
    "/call-off",
]


class Director:
    def __init__(self, served, house, players):
        self.served, self.client = served, served.client("director")
        served.do(f"house {house}", *(commands.Register(f"P{n}") for n in range(1, players + 1)))

    def post(self, action, **fields):
        return self.client.post(f"/desk/do/{action}", data=fields or {"by": ""}).json()

    def do(self, action, **fields):
        done = self.post(action, **fields)
        assert "error" not in done, done
        return done

    def page(self, path=""):
        return self.client.get(f"/desk{path}").raise_for_status().text

    def sees_every_page(self):
        return all("<nav" in self.page(path) for path in PAGES)

    def player(self, name):
        return next(each for each in self.desk.players if each.name == name)

    def at(self, table):
        return [each.name for each in self.desk.players if each.table == table]

    @property
    def desk(self):
        return desk_view(self.served.night)

    @property
    def event(self):
        return public_view(self.served.night).event


@pytest.fixture
def playing(served):
    def start(house, players):
        director = Director(served, house, players)
        director.do("check-in-everyone")
        director.do("start")
        return director

    return start


def test_no_form_changes_anything_without_the_pin_or_faults_on_nonsense(served, playing):
    director = playing("charity", 3)
    for client in (served.client(), served.client(1)):
        for action in [*ACTIONS, "check-in-everyone"]:
            assert client.post(f"/desk/do/{action}", data={"name": "P1"}).status_code == 403
        assert {client.get(f"/desk{path}").status_code for path in PAGES} == {303}
    keys = "name new_name table seat place chips level left time had chip round method step game cards"
    for action in [*ACTIONS, "unheard-of"]:
        assert director.post(action, **dict.fromkeys(keys.split(), "²/-")).get("code") != "fault"


def test_c1_tickets_are_sold_transferred_and_refunded_with_numbers_to_ring(served):
    director = Director(served, "charity", 0)
    director.do("sell", name="Ann", phone="555 0101", bought_by="Bob", by="Zoe")
    director.do("transfer", name="Ann", new_name="<b>Cy</b>", phone="555 0102")
    ticket = director.player("<b>Cy</b>")
    assert (ticket.bought_by, ticket.taken_by, ticket.passed_from) == ("Bob", "Zoe", ("Ann",))
    assert director.post("settle", name=ticket.name, fate="refunded")["policy"]
    director.do("call-off", why="postponed")
    assert "555 0102" in director.page("/call-off")
    director.do("settle", name=ticket.name, fate="refunded")
    assert director.desk.money.tickets == 0
    assert all(ticket.name not in director.page(path) for path in PAGES)


def test_c4_a_rebuy_sent_from_two_phones_is_taken_once_and_a_third_needs_a_ruling(playing):
    director = playing("charity", 3)
    assert "Take $20 and punch the stub" in director.page("/players/1")
    director.do("rebuy", name="P1", had=0, by="Zoe")
    assert director.post("rebuy", name="P1", had=0)["code"] == "overtaken"
    assert [each.taken_by for each in director.desk.receipts] == ["Zoe"]
    director.do("rebuy", name="P1", had=1)
    assert director.post("rebuy", name="P1", had=2)["policy"]
    director.do("rebuy", name="P1", had=2, overrule="yes")
    assert director.player("P1").rebuys == 3


def test_undo_takes_back_only_what_it_named(playing):
    director = playing("charity", 4)
    director.do("out", name="P1")
    director.do("out", name="P2")
    assert director.post("undo", what="P1 is out")["code"] == "overtaken"
    director.do("undo", what="P2 is out")
    assert [each.name for each in director.event.places] == ["P1"]


def test_a_late_bust_goes_in_at_its_place_or_not_at_all(playing):
    director = playing("charity", 5)
    director.do("out", name="P1")
    assert director.post("late-bust", name="P2", other="P3")["code"] == "not_out"
    assert director.player("P2").status == "playing"
    director.do("late-bust", name="P2", other="P1", sure="yes")
    assert [(each.name, each.place) for each in director.event.places] == [("P1", 4), ("P2", 5)]


def test_c9_l15_absence_and_warnings_reach_the_list_with_their_answers(served, playing):
    director = playing("charity", 4)
    director.do("away", name="P1")
    director.do("warn", name="P2", reason="English only", penalty="expulsion")
    served.jump(16 * 60)
    assert {"overdue", "expel"} <= {each.kind for each in director.desk.needs}
    assert "Is back" in director.page()
    assert "Expulsion: English only" in director.page("/players/2")
    overdue = next(each.text for each in director.desk.needs if each.kind == "overdue")
    director.do("back", name="P1")
    assert director.post("out", name="P1", need=overdue)["code"] == "overtaken"


def test_the_clock_is_nudged_set_and_coloured_up_once(served, playing):
    director = playing("charity", 2)
    director.do("pause")
    director.do("level", level=4)
    director.do("time-left", left="12.30")
    director.do("nudge", way="less")
    clock = public_view(served.night).clock
    assert (clock.level, clock.seconds_left) == (4, 690)
    director.do("colour-up", chip="25")
    assert director.post("colour-up", chip="25")["code"] == "overtaken"


def test_d3_d5_a_round_closes_once_its_count_balances(served, playing):
    director = playing("dealers-choice", 3)
    director.do("high-hand", name="P3", cards="Ah as, Kd Kc 10s")
    served.jump(2 * 3600 + 1)
    sheet = {"table": 1, "stack:1": "70.25", "stack:2": "79.75", "stack:3": "1"}
    assert "does not balance" in director.do("count-table", **sheet)["echo"]
    assert "Table 1 is $1 over" in director.post("close-round", round=1)["error"]
    assert director.post("count-table", **sheet | {"stack:3": "x"})["error"].startswith("P3:")
    director.do("count-table", **sheet | {"stack:3": "0"})
    assert director.sees_every_page()
    director.do("close-round", round=1)
    assert director.post("close-round", round=1)["code"] == "overtaken"
    assert [each.total for each in director.event.scores] == [7975, 7025, 0]
    assert director.event.bonuses == {"P3": 2500}
    assert director.sees_every_page()


def test_k4_k5_a_cash_game_runs_from_buy_in_to_who_pays_whom(served):
    director = Director(served, "club", 0)
    for name in ("Ann", "Bob", "Cy"):
        director.do("check-in", name=name, chips=100)
    served.do(commands.StartSideGame("nit", 500))
    assert "Charge Ann" in director.page("/tables/1")
    assert "void" in director.do("end-side-round", table=1, game="nit")["echo"]
    director.do("rebuy", name="Ann", had=0, chips=50)
    director.do("out", name="Bob", chips=160)
    assert director.sees_every_page()
    director.do("count-table", table=1, **{"stack:1": "90", "stack:3": "100"})
    director.do("finish")
    assert (director.event.payouts, director.desk.money.entries) == ((), 0)
    assert "Ann pays Bob<td><b>$60" in director.page("/end")
    assert director.sees_every_page()


def test_l1_l11_reserved_seats_and_the_draw_for_the_button(served):
    director = Director(served, "league", 3)
    director.do("check-in", name="P1", place="1/4")
    director.do("check-in", name="P2")
    director.do("check-in-everyone", reserve="yes")
    assert "has the button" in director.do("draw-button", table=1)["echo"]
    assert "Has come" in director.page("/players/3")
    director.do("back", name="P3")
    director.do("lock", name="P1")
    assert director.post("move", name="P1", place="2/1")["code"] == "seat_locked"
    director.do("rename", name="P1", new_name="Ann")
    assert (director.player("Ann").seat, director.player("P3").status) == (4, "playing")


def test_s30_a_deal_is_on_the_figures_that_were_shown(playing):
    director = playing("charity", 2)
    director.do("count-table", table=1, **{"stack:1": "2,000", "stack:2": "1,000"})
    assert director.post("deal", method="icm", **{"prize:1": "20", "prize:2": "20"})["code"] == "overtaken"
    director.do("deal", method="agreed", **{"prize:1": "25", "prize:2": "15"})
    assert [each.prize for each in director.event.places] == [2500, 1500]


def test_s28_c4_c10_calls_rebuys_the_bubble_and_the_curfew_each_have_their_answer(served):
    director = Director(served, "charity", 6)
    director.do("plan-tables", count=2)
    director.do("check-in-everyone")
    director.do("start")
    served.do(commands.At(2, commands.CallFloor("a string bet")))
    director.do("count", name="P1", chips=0)
    page = director.page()
    assert all(each in page for each in ("a string bet", "re-buy, or out?", "Take $20", "Play hand for hand"))
    director.do("answer", table=2)
    director.do("hand-for-hand", step="on")
    director.do("level", level=4)
    director.do("set-time", time="02:01")
    page = director.page()
    assert all(each in page for each in ("Next hand", "Colour up the 25s", "Count and finish"))
    assert "a string bet" not in page
    assert director.post("finish")["code"] == "not_counted"
    director.do("track", table=2, tracking="button")
    assert [each.tracking for each in director.desk.tables] == ["clock", "button"]
