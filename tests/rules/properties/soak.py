"""The same over many more nights: `python -m tests.rules.properties.soak FIRST_SEED LAST_SEED [N]`.

With N, only every Nth night gets the slow checks, which play it again. All are checked for their money.
"""

import sys
import traceback

from tablectl.model.commands import NewHand
from tests.rules.properties import blackjack_checks, checks, night_checks
from tests.support.random_nights import play_night
from tests.support.random_play import play


def soak(first, last, every=1):
    seeds = range(first, last + 1)
    commands = hands = failures = 0
    for seed in seeds:
        try:
            moves = list(play(seed))
            commands += len(moves)
            hands += sum(isinstance(move.taken, NewHand) for move in moves)
            for check in checks.IN_MEMORY if seed % every == 0 else checks.MONEY:
                check(moves)
            room = list(play_night(seed))
            commands += len(room)
            for check in night_checks.IN_MEMORY:
                check(room)
            blackjack = list(play(seed, kind="blackjack"))
            commands += len(blackjack)
            for check in blackjack_checks.IN_MEMORY if seed % every == 0 else blackjack_checks.MONEY:
                check(blackjack)
            if seed % (49 * every) == 0:
                checks.the_journal_reopens(moves)
                checks.the_journal_reopens(room)
                checks.the_journal_reopens(blackjack)
        except Exception:
            failures += 1
            print(f"Seed {seed}: {traceback.format_exc(limit=-2)}", flush=True)
    print(f"{len(seeds)} seeds, {hands} hands, {commands} commands, {failures} seeds failed")
    return failures


if __name__ == "__main__":
    sys.exit(bool(soak(*map(int, sys.argv[1:]))))
