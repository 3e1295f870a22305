"""A table's part of the public feed."""

from msgspec.structs import replace

from tablectl.files import link_json
from tablectl.model.houses.settings import House
from tablectl.model.views import TableView
from tablectl.rules.link.wire import VERSION, TableFeed


def table_feed(view: TableView, house: House) -> bytes:
    table = replace(view, history=(), games=(), rulings={})
    if house.features.ledger and not house.wall.results:
        seats = tuple(replace(each, last_bought=0, rebuys=0) for each in table.seats)
        table = replace(table, seats=seats, cashed_out={}, echo=table.echo * table.in_hand)
    return link_json.encode(TableFeed(version=VERSION, table=table))
