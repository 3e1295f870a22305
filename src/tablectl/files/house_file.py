"""Houses by name or path, each laid over the house that it extends."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tablectl.files.suggest import did_you_mean
from tablectl.files.toml_file import parse_toml, read_toml
from tablectl.files.toml_settings import build_settings
from tablectl.model.houses.settings import House
from tablectl.model.refusal import SetupError

STANDARD = "standard"
# Dealers learn the keypad's numbers for these, so any other preset comes after them.
_LISTED_FIRST = (STANDARD, "blackjack", "charity", "club", "dealers-choice", "league")
LONGEST_CHAIN = 16

# A preset's name, or a file.
Source = str | Path


def load_house(name_or_path: str, beside: Path = Path()) -> House:
    """A preset's name wins over a file of that name, which can still be given as `./name`.

    A file is looked for in the working folder, and then in `beside`.
    """
    folder = beside if _is_file(beside / name_or_path) and not _is_file(Path(name_or_path)) else Path()
    settings: dict[str, Any] = {}
    # Every file of the chain must be a house in its own right, so the first to fail holds the fault.
    for origin, table in reversed(_chain(_find(name_or_path, folder))):
        settings = _overlay(settings, table)
        house = build_settings(settings, House, origin, also=["extends"])
    return house


def house_from_text(text: str, origin: str) -> House:
    """A house file that came from elsewhere, and so may extend a preset but no file of this computer."""
    table = parse_toml(text, origin)
    if not table:
        raise SetupError(f"{origin} holds no settings. Check that it was saved.")
    parent = str(table.pop("extends", STANDARD)).strip().lower()
    if parent not in _preset_files():
        raise SetupError(f"{origin}: here, extends must be a preset: {', '.join(_preset_files())}.")
    settings: dict[str, Any] = {}
    for _, inherited in reversed(_chain(parent)):
        settings = _overlay(settings, inherited)
    return build_settings(_overlay(settings, table), House, origin, also=["extends"])


def presets() -> list[tuple[str, str]]:
    """Each preset's name and title, the standard one first."""
    return [(name, load_house(name).title) for name in _preset_files()]


@cache
def ready_made() -> dict[str, House]:
    """Each preset by name, and the grand final of any that has one."""
    houses = {}
    for name in _preset_files():
        house = houses[name] = load_house(name)
        if house.features.contests:
            grand = replace(house.blackjack, grand_final=True)
            houses[f"{name}-grand-final"] = replace(
                house, title=f"{house.title}: Grand Final", blackjack=grand
            )
    return houses


def _preset_files() -> dict[str, Traversable]:
    folder = files("tablectl.model.houses") / "presets"
    found = {
        file.name.removesuffix(".toml"): file for file in folder.iterdir() if file.name.endswith(".toml")
    }
    return {name: found[name] for name in dict.fromkeys([*_LISTED_FIRST, *sorted(found)])}


def _find(name: str, folder: Path) -> Source:
    known = _preset_files()
    if name.strip().lower() in known:
        return name.strip().lower()
    path = folder / name
    if "/" in name or name.lower().endswith(".toml") or _is_file(path):
        return path
    beside = [f"{name}.toml"] if _is_file(folder / f"{name}.toml") else []
    raise SetupError(
        f'There is no house called "{name[:60]}".{did_you_mean(name, beside or known)} '
        f"Give the path of a house file, or one of these presets: {', '.join(known)}."
    )


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _chain(source: Source) -> list[tuple[str, dict[str, Any]]]:
    """The origin and settings of this house, then of each that it extends, down to the standard one."""
    chain: list[tuple[str, dict[str, Any]]] = []
    seen: list[Source] = []
    identity: Source
    while True:
        if isinstance(source, Path):
            origin, table, identity = str(source), read_toml(source), source.resolve()
        else:
            origin, identity = f"the {source} preset", source
            table = parse_toml(_preset_files()[source].read_text("utf-8"), origin)
        if not table:
            # Most likely a save that failed, and the night would run on the wrong rules.
            raise SetupError(f"{origin} holds no settings. Check that it was saved.")
        if identity in seen:
            loop = " extends ".join([*(name for name, _ in chain[seen.index(identity) :]), origin])
            raise SetupError(f"{chain[-1][0]}: extends goes round in a loop: {loop}. Remove one of them.")
        if len(chain) == LONGEST_CHAIN:
            raise SetupError(f"{chain[0][0]}: extends leads through more than {LONGEST_CHAIN} houses.")
        seen.append(identity)
        chain.append((origin, table))
        if source == STANDARD:
            return chain
        source = _parent(table.pop("extends", STANDARD), source, origin)


def _parent(name: object, child: Source, origin: str) -> Source:
    if not isinstance(name, str):
        raise SetupError(f'{origin}: extends must be one preset or path in quotes, such as "{STANDARD}".')
    try:
        parent = _find(name, child.parent if isinstance(child, Path) else Path())
    except SetupError as error:
        raise SetupError(f"{origin}: extends: {error}") from None
    if isinstance(parent, Path) and not _is_file(parent):
        raise SetupError(
            f"{origin}: extends: there is no file {parent}. A path starts from this file's folder."
        )
    return parent


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge; lists and single values replace."""
    merged = dict(base)
    for name, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(name), dict)
        merged[name] = _overlay(base[name], value) if both_tables else value
    return merged
