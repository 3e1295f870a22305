from tablectl.model import commands
from tests.support.game import Game


def test_s1_chips_won_uncounted_leave_a_broken_table_with_its_players():
    game = Game("seat 1 Dee; seat 2 Eve; table 2; track clock; seat 1 Ann; seat 2 Bob; seat 3 Cy; start")
    game.play("out Cy")
    game.session.submit(commands.Desk(commands.Balance(seed=1)))
    game.session.submit(commands.At(1, commands.Arrive()))
    assert game.session.view().event.average_stack == 12_500_00
    game.play("table 1; stack Ann 16000; stack Bob 14000")
    tables = game.session.night.floor.tables
    assert [(table.chips, table.corrections) for table in tables.values()] == [(50_000_00, 0), (0, 0)]
