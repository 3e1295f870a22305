"""The version that every file carries."""

from tablectl.files.toml_values import show
from tablectl.model.refusal import SetupError


def check_version(file: object, theirs: int, ours: int, advice: str = "") -> None:
    """Call it before reading anything else of a file, since a newer one's new fields are no mistakes."""
    if theirs > ours:
        raise SetupError(
            f"{file} is for a newer tablectl: its version is {show(theirs)}, and this one reads up to "
            f"{ours}. Nothing was changed. Upgrade tablectl to use it. {advice}".strip()
        )
    if theirs < 1:
        raise SetupError(f"{file}: version is {show(theirs)}, but versions start at 1. {advice}".strip())
