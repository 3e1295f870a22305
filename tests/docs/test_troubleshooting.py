import re

from tablectl.rules.night.viewing import public_view
from tests.support.manual import ROOT, text_of
from tests.support.pad import table_of
from tests.support.web import serving

PAGE = text_of("docs/troubleshooting.md")


def test_the_messages_and_buttons_are_quoted_truly():
    files = [path for path in (ROOT / "src/tablectl").rglob("*") if path.suffix in (".py", ".html")]
    source = "\n".join(path.read_text("utf-8") for path in files)
    quoted = re.findall(r"“(.*?)”|\*\*(.*?)\*\*", PAGE[PAGE.index("\n## ") :])
    assert quoted
    assert [words for words in map("".join, quoted) if words not in source] == []


def test_the_keys_bring_back_a_player_who_was_put_out_by_mistake():
    seat, overrule = re.search(r"new hand has begun \| Press `(.*?)`.*? with `(.*?)`", PAGE).groups()
    pad = table_of(4).run("rename 4 Dee; out 4; hand; fold rest")
    pad.keys(seat)
    pad.type("Dee")
    pad.refused("OK")
    pad.keys(overrule)
    assert pad.seat(4).name == "Dee"


def test_so_does_the_desk(tmp_path):
    with serving(tmp_path, has_table=True) as floor:
        floor.do("house standard", "seat 1 Ann", "seat 2 Bo", "seat 3 Dee", "track bets", "out Dee")
        floor.do("hand", "fold rest")
        director = floor.client("director")
        assert "Put out by mistake" in director.get("/desk/players/3").text
        form = {"name": "Dee", "chips": "700"}
        assert "may not enter again" in director.post("/desk/do/check-in", data=form).json()["error"]
        assert "error" not in director.post("/desk/do/check-in", data=form | {"overrule": "yes"}).json()
        view = public_view(floor.night)
        assert [seat.stack for seat in view.table.seats if seat.name == "Dee"] == [700_00]
        assert (view.event.players_left, view.event.entrants) == (3, 3)
