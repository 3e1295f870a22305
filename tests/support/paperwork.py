"""Journalled nights, for the tests of reports and backups."""

import csv
import io

from tablectl.files import reports
from tablectl.files.reports.as_csv import as_csv
from tablectl.runtime.session import Session
from tests.support.game import Game, house_with


class Kept(Game):
    """A game in a data folder."""

    def __init__(self, data):
        self.session = Session(data)

    def night(self, house, script="", overrides=""):
        self.session.open_house(house_with(house, overrides))
        self.play(script)
        return self

    def report(self, name):
        return reports.report(name, self.session.documents().report_data())

    def rows(self, name, section):
        """As a spreadsheet gets them, without the heading."""
        rows = list(csv.reader(io.StringIO(as_csv([self.report(name)]).decode("utf-8-sig"))))
        start = rows.index([section]) + 2
        return rows[start : rows.index([], start)]


def league_night(*best_first):
    seats = "; ".join(f"seat {number} {name}" for number, name in enumerate(best_first, 1))
    return f"track clock; {seats}; start; " + "; ".join(f"out {name}" for name in best_first[:0:-1])
