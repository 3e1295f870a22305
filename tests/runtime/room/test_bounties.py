"""T3, T4 at tables with their own boxes."""

from tablectl.model import commands


def test_a_cut_off_tables_knockouts_count_once_it_is_back(open_hall):
    hall = open_hall("bounty-night")
    hall.key(1, "track clock")
    hall.key(2, "track clock")
    hall.cut(1)
    hall.key(1, "out Cy by Ann", "undo", "out Cy by Bob")
    hall.key(2, "out Flo")
    assert hall.event.bounties.won == {}
    hall.mend()
    assert [each.text for each in hall.event.bounties.taken] == [
        "Bob takes Cy's $5 bounty",
        "Flo's $5 bounty is unclaimed",
    ]
    assert hall.wall(2).bounty_news == ("Bob takes Cy's $5 bounty",)

    hall.key(2, commands.Request(commands.NameTakers("Flo", ("Di",))))
    hall.desk("out Ed by Di")
    assert (hall.event.bounties.won, hall.conflicts) == ({"Di": 1000, "Bob": 500}, [])


def test_a_wrong_name_from_a_box_leaves_the_bust_and_asks_the_desk(open_hall):
    hall = open_hall("bounty-night")
    hall.key(1, "track clock", "out Cy by Zed")
    assert [each.name for each in hall.event.places] == ["Cy"]
    assert {"conflict", "bounty"} <= {need.kind for need in hall.desk_view.needs}
