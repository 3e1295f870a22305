"""Options that several commands share."""

import os
from pathlib import Path

import click


def usual_data_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "tablectl"


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=usual_data_folder,
    metavar="DIR",
    help="The folder that holds the night's journal.  [default: ~/.local/share/tablectl]",
)
mirror_option = click.option(
    "--mirror",
    type=click.Path(path_type=Path, readable=False),
    envvar="TABLECTL_MIRROR",
    metavar="DIR",
    help="Where the USB stick that keeps a copy of the night is mounted.",
)
