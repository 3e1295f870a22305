"""All that one box knows."""

from msgspec import Struct
from msgspec.structs import replace

from tablectl.clock import new_clock
from tablectl.commands import Tracking
from tablectl.floor.state import Books, Floor
from tablectl.houses.settings import House
from tablectl.link.terms import Terms
from tablectl.table.state import Felt, Table


class DeskStep(Struct, frozen=True, omit_defaults=True):
    """One action of the director's, and what would take it back."""

    what: str
    books: Books | None = None
    # The terms as they were, and which of their fields the action changed.
    terms: Terms | None = None
    changed: tuple[str, ...] = ()
    house: House | None = None
    # A table, and which of its keys this was.
    key: tuple[int, int] | None = None
    checked_in: str = ""
    # Who was moved, and the table and seat that they had.
    moved: tuple[str, int, int] | None = None


class Night(Struct, frozen=True):
    house: House
    floor: Floor
    tables: dict[int, Table]
    # The table that commands are for.
    current: int = 1
    now: int = 0
    new_tables: Tracking = "cards"
    desk_steps: tuple[DeskStep, ...] = ()

    @property
    def table(self) -> Table:
        return self.tables[self.current]

    def table_numbered(self, number: int) -> Table:
        """A new, empty one if there is none yet."""
        if number in self.tables:
            return self.tables[number]
        terms = self.floor.terms
        felt = Felt(tracking=self.new_tables, colour_ups=len(terms.colour_ups), shared_hand=terms.shared_hand)
        # Only a table that the reseating has just opened has a new round to catch up with.
        felt.rounds_closed = terms.rounds_closed - (number in terms.reseating)
        return Table(number, terms, felt)

    def with_table(self, table: Table) -> "Night":
        return replace(self, tables=self.tables | {table.number: table})


def open_night(house: House, certificates: dict[str, tuple[int, ...]] | None = None) -> Night:
    """B18: certificates pass from each night to the next, whatever is played in between."""
    floor = Floor(Terms(new_clock(house), house.chips.smallest, certificates=certificates or {}))
    return Night(house, floor, {1: Table(1, floor.terms, Felt())})
