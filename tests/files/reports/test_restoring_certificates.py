"""A restore rewinds one night: it drops no certificate, doubles none, and brings back none that was spent."""

from tablectl.storage import backup
from tests.support.paperwork import league_night

ONE_HAND = "[blackjack]\nfinal_hands = 1"
HAND = "hand; bets; result all push"
SEATED = "stage final; seat 1 Ann 9000; seat 2 Bob 8000; seat 3 Cy 7000"
WON = {"Ann": [1], "Bob": [2], "Cy": [3]}


def final(game, seated=SEATED):
    return game.night("blackjack", f"{seated}; {HAND}", ONE_HAND)


def grand_final(game):
    """Bob and Cy spend theirs, and each wins a first for the next."""
    return final(game, "stage grand; seat 1 Bob; seat 2 Cy")


def saved(game):
    return backup.decode(game.session.documents().backup())


def next_night(game):
    return game.night("club", "track bets")["certificates"]


def test_those_won_since_an_old_backup_stay(box):
    game = box().night("club", "seat 1 Ann 100")
    old = saved(game)
    final(game)
    for _ in range(2):
        game.session.restore(old)
        assert game["certificates"] == WON
    game.session.close()
    assert next_night(box()) == WON


def test_those_spent_since_stay_spent(box):
    game = final(box())
    at_the_final = saved(game)
    between = saved(game.night("club", "track bets"))
    after = grand_final(game)["certificates"]
    assert after == {"Ann": [1], "Bob": [1], "Cy": [1]}
    game.session.restore(between)
    assert game["certificates"] == after
    game.session.restore(at_the_final)
    assert next_night(game) == after


def test_a_final_that_is_rewound_gives_its_certificates_once(box):
    game = box().night("blackjack", SEATED, ONE_HAND)
    early = saved(game)
    game.play(HAND).session.restore(early)
    assert next_night(game) == WON, "the finished copy stands"
    game.session.restore(early)
    game.play(f"stack Cy 9500; {HAND}")
    assert game["certificates"] == next_night(game) == {"Cy": [1], "Ann": [2], "Bob": [3]}


def test_a_restored_grand_final_does_not_use_up_what_was_won_after_it(box):
    game = grand_final(final(box()))
    old = saved(game)
    after = final(game)["certificates"]
    game.session.restore(old)
    assert next_night(game) == after == {"Ann": [1, 1], "Bob": [1, 2], "Cy": [1, 3]}


def test_a_spare_box_takes_a_newer_backups_word_and_adds_to_an_olders(box):
    game, spare = final(box()), box("spare").night("club", "track bets")
    older = saved(game)
    spare.session.restore(older)
    assert spare["certificates"] == WON
    between = saved(game.night("club", "track bets"))
    after = grand_final(game)["certificates"]
    spare.session.restore(saved(game))
    assert spare["certificates"] == after
    spare.session.restore(between)
    assert next_night(spare) == after


def test_they_outlast_a_night_that_is_closed_with_no_other_begun(box):
    game = final(box())
    game.session.close_night()
    assert next_night(game) == WON


def test_the_seasons_later_nights_outlast_an_old_backup(box):
    game = box().night("league", "track clock; seat 1 Ann; seat 2 Bob; start")
    early = saved(game)
    game.play("out Bob").night("league", league_night("Cy", "Bob")).session.restore(early)
    game.night("league", league_night("Dee", "Bob"))
    assert [row[2] for row in game.rows("season", "Nights counted")] == ["Ann", "Cy", "Dee"]
