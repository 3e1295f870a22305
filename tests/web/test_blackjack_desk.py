"""Blackjack's forms, over HTTP."""

from contextlib import closing

import pytest

from tablectl.model import commands
from tablectl.rules.night import desk_view, public_view
from tablectl.web.desk.blackjack import entries
from tablectl.web.desk.room_view import RoomView
from tests.support.room import Hall
from tests.web.test_desk import PAGES, Director


@pytest.fixture
def desk(served):
    return lambda players: Director(served, "blackjack", players)


@pytest.fixture
def hall(tmp_path):
    with closing(Hall(tmp_path / "room", "blackjack", each=0, start=False)) as hall:
        yield hall


def lists(served):
    return [each.waiting for each in public_view(served.night).event.contests]


def needs(served):
    return [each.kind for each in desk_view(served.night).needs]


def every_page_opens(director):
    pages = [f"/desk{page}" for page in (*PAGES, "/certificates")] + ["/", "/clock", "/dealer/1"]
    pages += [f"/desk/reports/{name}" for name in ("results", "seating", "certificates", "cash", "chips")]
    return all(director.client.get(page).status_code == 200 for page in pages)


def test_b13_the_first_are_seated_and_the_rest_wait_on_the_shortest_list(served, desk):
    director = desk(17)
    assert director.post("draw", tables="one")["code"] == "no_such_table"
    director.do("draw", tables="1, 2")
    assert lists(served) == [("P15", "P17"), ("P16",)]
    director.do("sell", name="Late", seat_now="yes")
    assert director.post("check-in", name="Late")["code"] == "checked_in"
    director.do("change-list", name="P15", to=2)
    director.do("unseat", name="P16")
    assert lists(served) == [("P17",), ("Late", "P15")]
    assert every_page_opens(director)
    assert "Waiting for table 2" in director.client.get("/desk/reports/seating").text


@pytest.mark.parametrize(("keyed", "stack"), [("", None), ("yes", 400_000)])
def test_stacks_are_followed_from_the_draw_where_a_dealer_keys_the_bets(served, desk, keyed, stack):
    desk(4).do("draw", tables="1 2", keyed=keyed)
    assert {each.stack for each in desk_view(served.night).players} == {stack}


def test_a_seat_that_empties_before_play_is_offered_to_the_list(served, desk):
    director = desk(9)
    director.do("draw", tables="1")
    director.do("unseat", name="P3")
    assert needs(served) == ["seat-next"]
    director.do("seat-next", name="P8")
    assert (lists(served), needs(served)) == ([("P9",)], [])
    assert director.post("seat-next", name="P8")["code"] == "overtaken"


def test_b14_two_out_is_suggested_for_a_long_list(served, desk):
    director = desk(15)
    director.do("draw", tables="1")
    assert "Two out each time" in director.client.get("/desk").text
    director.do("two-out")
    assert (served.night.house.blackjack.out_each_time, needs(served)) == (2, [])


def test_b16_a_table_with_no_box_stops_on_counts_but_not_on_a_tie(served, desk):
    director = desk(4)
    director.do("draw", tables="1")
    assert director.post("advance", table=1)["code"] == "not_counted"
    director.do("count-table", table=1, **{f"stack:{n}": max(n, 2) * 1000 for n in range(1, 5)})
    assert director.post("advance", table=1)["code"] == "tie"
    director.do("out", name="P1")
    director.do("advance", table=1)
    assert every_page_opens(director)
    director.do("draw-final", to=1, advanced=3)
    assert director.post("draw-final", to=1, advanced=3)["code"] == "overtaken"
    assert every_page_opens(director)


def test_b17_two_qualifiers_at_one_table_feed_one_final(served, desk):
    director = desk(0)
    for names, advanced, final_at in (("ABC", 3, 2), ("DEF", 6, 1)):
        served.do(*map(commands.Register, names))
        assert 'name="tables" value="1"' in director.client.get("/desk/players").text
        director.do("draw", tables="1", keyed="yes")
        director.do("advance", table=1)
        director.do("draw-final", to=final_at, advanced=advanced, again="yes" * (advanced > 3))
    director.do("arrive")
    assert {(each.table, each.stack) for each in desk_view(served.night).players} == {(1, 400_000)}


@pytest.mark.parametrize("out", [[], ["P1", "P2"]])
def test_b18_a_final_with_no_box_gives_certificates(served, desk, out):
    director = desk(4)
    director.do("draw", tables="1")
    director.do("make-final", table=1)
    served.do(*map(commands.Out, out))
    director.do("count-table", table=1, **{f"stack:{n}": n * 1000 for n in range(1 + len(out), 5)})
    director.do("finish")
    assert public_view(served.night).event.certificates == {"P4": (1,), "P3": (2,), "P2": (3,)}
    assert every_page_opens(director)
    assert "P4,1,1,5500" in director.client.get("/desk/reports/certificates.csv").text.replace("'", "")


def test_b19_the_register_is_corrected_and_only_holders_enter(served, desk):
    director = desk(0)
    for name, place in (("Ann Lee", 1), ("ann lee", 3), ("Anne", 2), ("Bob", 2), ("Bob", 3)):
        director.do("certify", name=name, place=place)
    director.do("certify", name="Bob", remove=2, had=2, sure="yes")
    assert director.post("certify", name="Bob", remove=3, had=2)["code"] == "overtaken"
    director.do("rename-holder", name="Anne", new_name="Ann Lee", sure="yes")
    assert desk_view(served.night).certificates == {"Ann Lee": (1, 2, 3), "Bob": (3,)}

    director.client.post("/desk/setup/rules/blackjack", data={"blackjack.grand_final": "yes"})
    assert director.post("sell", name="Cy", seat_now="yes")["code"] == "no_certificate"
    for name in ("ANN LEE", "Bob", "Cy"):
        director.do("sell", name=name)
    assert "No certificate" in director.client.get("/desk/players").text
    director.do("draw", tables="1")
    stacks = {each.name: each.last_stack for each in desk_view(served.night).players}
    assert stacks == {"Ann Lee": 700_000, "Bob": 450_000, "Cy": None}
    assert every_page_opens(director)


def test_tables_with_boxes_of_their_own_are_run_from_the_same_pages(served, hall):
    director = served.client("director")
    hall.desk(*(commands.Register(f"P{n}") for n in range(1, 17)))

    def show(path):
        served.ask(lambda runner: setattr(runner.session, "night", hall.floor.night))
        return director.get(path).text

    room = RoomView(hall.floor.night.house, hall.wall(1).clock, hall.event, hall.desk_view, tuple, 0)
    for each in entries(room, [f"P{n}" for n in range(1, 17)], [1, 2]):
        queued = isinstance(each, commands.At)
        hall.desk(each.command if queued else each, table=each.table, settle=False)
    hall.wait(3)
    page = show("/desk/tables/2")
    assert all(words in page for words in ("Hand 1", "Elimination on hand 8", "P16", "4,000"))
    assert "box of its own" in show("/dealer/2")

    hall.desk(commands.Register("Late"))
    hall.desk(commands.Unseat("P16"))
    hall.desk(commands.Unseat(hall.event.seating[-1].name))
    hall.desk(commands.CheckIn("Late", 2))
    hall.desk("undo")
    assert len(hall.stacks(2)) == 6
