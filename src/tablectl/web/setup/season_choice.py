"""The season that the director picks for a new event."""

from contextlib import suppress
from pathlib import Path

from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.session import Session
from tablectl.storage import seasons
from tablectl.web.setup.settings_form import SettingsForm


def choices(folder: Path, form: SettingsForm) -> dict[str, str]:
    """Each value for `league.season`, and its words. The first is the one that the form means now."""
    filed = seasons.Seasons()
    # A damaged file must not stop the night from being created.
    with suppress(SetupError):
        filed = seasons.read(folder)
    typed = form.typed.get("league.season", [""])[-1] if not form.new_season else form.base.league.season
    names = {id_: each.name for id_, each in reversed(filed.seasons.items())}
    if (meant := filed.meant_by(form.typed["title"][-1], typed)) is None:
        first = {typed: f"{typed} (a new season)" if typed else "The first, named after this event"}
    else:
        # A blank means the latest whatever the title becomes, and leaves a preset's rules as they are.
        latest = not typed and meant == next(iter(names))
        name = names.pop(meant)
        first = {"" if latest else name: name}
    return first | {name: name for name in names.values()}


def create(folder: Path | None, house: House) -> None:
    """Creates a season that the director has just named, even if another had that name once."""
    if folder and house.league.points != "none":
        with suppress(Refusal, SetupError), seasons.changing(folder) as filed:
            filed.create(house.league.season)


def keep(session: Session, house: House) -> None:
    """A house file may use a season's former name. The form always gives its present one."""
    if session.data and house.league.points != "none" and house.league.season:
        with suppress(SetupError), seasons.changing(session.data) as filed:
            if season := filed.named(house.league.season):
                filed.file(session.journal_id, house.title, season)
