"""All that one frame is drawn from."""

from msgspec import Struct

from tablectl.model.card import Card
from tablectl.model.club_wall import Look
from tablectl.model.season_views import SeasonView
from tablectl.model.story_views import StoryView
from tablectl.model.views import PublicView, RaceView, View
from tablectl.ui.keypad.display import PadView


class Odds(View, frozen=True, kw_only=True):
    # Seat: the share of a pot that they would win on average, from 0 to 1.
    shares: dict[int, float]
    # False if the deals were sampled.
    exact: bool


class SecretRow(Struct, frozen=True, kw_only=True):
    label: str
    cards: tuple[Card, ...] = ()


class Secret(Struct, frozen=True, kw_only=True):
    """Folded cards for the director (L14). No view: only the dealer's own screen reads it."""

    title: str
    text: str
    rows: tuple[SecretRow, ...]

    def __repr__(self) -> str:
        return f"Secret({self.title!r})"


class Code(Struct, frozen=True, kw_only=True):
    title: str
    data: str
    # The same in words, for a phone that cannot scan.
    lines: tuple[str, ...]


class Codes(Struct, frozen=True, kw_only=True):
    """The way to a box's set-up. No view: only someone who can see the box's screen may have it."""

    title: str
    codes: tuple[Code, ...]
    note: str
    failure: str = ""
    # Whether the box has no wall to show them on.
    for_dealer: bool = False

    def __repr__(self) -> str:
        return f"Codes({self.title!r})"


class Scene(View, frozen=True, kw_only=True):
    # None until a house has been picked; the keypad's menu is then all there is to show.
    view: PublicView | None
    pad: PadView
    # Device name: what is wrong with it.
    faults: dict[str, str] = {}
    # What to do for the set-up task that has borrowed the tags or keys, while there is one.
    setting_up: str = ""
    # Why the journal cannot be written, while it cannot.
    not_saving: str = ""
    # For a box in a room: why it is out of touch with its floor, while it is.
    offline: str = ""
    # What the players must be told, while this table's hands are being recorded for a stream.
    broadcast: str = ""
    # It has no table, and nobody is using its keypad.
    wall_only: bool = False
    # Of `race`, once they have been worked out.
    odds: Odds | None = None
    season: SeasonView | None = None
    story: StoryView | None = None
    look: Look = Look()
    secret: Secret | None = None
    codes: Codes | None = None
    # The players' page, while the desk is open to the room.
    players_url: str = ""
    # Goes up by one whenever the wall should turn a page.
    beat: int = 0

    @property
    def race(self) -> RaceView | None:
        return self.view.table.race if self.view else None
