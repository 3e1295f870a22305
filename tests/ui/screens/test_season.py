"""The season on the wall."""

import pytest

from tablectl.model.season_views import LeaderView, SeasonView
from tests.support.pixels import drawn, wording
from tests.support.scenes import CLOCK, FLOP, NAMES, SCENES, WON, vary

SEASON = SeasonView(
    name="Spring 2031",
    players=40,
    leaders=tuple(
        LeaderView(
            rank=rank,
            name=name,
            points=round(150.25 - 11.1 * rank, 2),
            movement=("", "+2", "−1", "new")[rank % 4],
            latest="(3)" if rank == 2 else "14.14",
            nights=9,
            dropped=rank % 2,
            knockouts=12 - rank,
            winnings=1250_00 // rank // 100 * 100,
        )
        for rank, name in enumerate(NAMES, 1)
    ),
)


def turns(scene):
    pages = (wording(drawn(vary(scene, season=SEASON, beat=beat))) for beat in range(8))
    return [page for page in pages if "139.15" in page]


@pytest.mark.parametrize("name", ["waiting", "break", "finished"])
def test_the_standings_get_a_page(name):
    assert all(text in turns(SCENES[name])[0] for text in ("SPRING 2031", "+2", "(3)", "$1,250", "Hannah"))


def test_the_leaders_get_a_turn_between_hands_and_never_cover_one_or_its_winner():
    assert [len(turns(scene)) for scene in (vary(FLOP, table={"phase": "ready"}), CLOCK, FLOP, WON)] == [
        2,
        2,
        0,
        0,
    ]
