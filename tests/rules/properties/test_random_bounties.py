"""T3, T4: whatever slips and corrections a night has, its bounties are all accounted for."""

from tablectl.rules.night import desk_view, history_view
from tests.support.game import house_with
from tests.support.random_nights import play_night

RULES = "[bounty]\namount = 5.03\nprogressive = {}\n[entry]\nreentries = 2"
HOUSES = [house_with("standard", RULES.format("false")), house_with("charity", RULES.format("true"))]


def test_no_cent_is_made_or_lost(seeds=range(8)):
    shared = 0
    for seed in seeds:
        for move in play_night(seed, houses=HOUSES):
            event, night = move.view.event, move.after
            bounties, won = event.bounties, sum(move.view.event.bounties.won.values())
            if event.finished and event.places:
                assert won == bounties.sold == desk_view(night).money.bounties, seed
                assert sum(line.kind == "bounty" for line in history_view(night)) == len(bounties.taken)
            elif not event.finished:
                unclaimed = sum(each.head for each in bounties.taken if not each.paid)
                absent = sum(e.bounty for e in night.floor.money.values() if _yet_to_play(night, e.player))
                assert won + sum(bounties.heads.values()) + unclaimed + absent == bounties.sold, seed
        shared += sum(len(each.paid) > 1 for each in bounties.taken)
    assert shared


def _yet_to_play(night, player):
    return player not in night.floor.entrants and night.floor.roster[player].fate != "refunded"
