"""Print the keypad's legend as a true-size SVG: `python hw/legend.py [KEYMAP] > legend.svg`."""

from pathlib import Path

import click

from tablectl.files.keymap_file import load_keymap
from tablectl.model.keymap import KeyMap
from tablectl.model.refusal import SetupError

# Millimetres. The pitch is that of MX switches, and a label fits under a relegendable keycap's cover.
PITCH = 19.05
LABEL = 14
MARGIN = 5
RULER = 100
# Pale, so that the words still read from a black-and-white printer.
FILLS = {
    "OK": "#bfe8bf", "DEAL": "#bfe8bf", "UNDO": "#ffe9a8", "CLR": "#ffe9a8", "FIX": "#ffe9a8",
    "FOLD": "#f7c4c4", "CHECK": "#c9defa", "CALL": "#c9defa", "BET": "#c9defa", "ALL-IN": "#c9defa",
}  # fmt: skip


def legend(keymap: KeyMap) -> str:
    width = 2 * MARGIN + PITCH * len(keymap.rows[0])
    ruler_y = 2 * MARGIN + PITCH * len(keymap.rows)
    height = ruler_y + 2 * MARGIN
    labels = (
        _label(key, MARGIN + PITCH * (column + 0.5), MARGIN + PITCH * (row + 0.5))
        for row, keys in enumerate(keymap.rows)
        for column, key in enumerate(keys)
    )
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{height:g}mm" '
            f'viewBox="0 0 {width:g} {height:g}" font-family="Helvetica, Arial, sans-serif" '
            'text-anchor="middle" stroke="none">',
            f'<rect width="{width:g}" height="{height:g}" fill="white"/>',
            *labels,
            f'<rect id="ruler" x="{(width - RULER) / 2:g}" y="{ruler_y:g}" width="{RULER}" height="0.6"/>',
            f'<text x="{width / 2:g}" y="{ruler_y + MARGIN:g}" font-size="3">'
            f"Print at 100%. This bar must measure {RULER} mm.</text>",
            "</svg>",
        )
    )


def _label(key: str, x: float, y: float) -> str:
    size = 7 if key.isdigit() or key == "OK" else 3.2
    return (
        f'<g><rect x="{x - LABEL / 2:g}" y="{y - LABEL / 2:g}" width="{LABEL}" height="{LABEL}" '
        f'fill="{FILLS.get(key, "white")}" stroke="gray" stroke-width="0.15"/>'
        f'<text x="{x:g}" y="{y + 0.36 * size:g}" font-size="{size}" font-weight="bold">{key}</text></g>'
    )


@click.command(help=__doc__)
@click.argument("keymap", required=False, type=click.Path(path_type=Path))
def main(keymap: Path | None) -> None:
    try:
        click.echo(legend(load_keymap(keymap)))
    except SetupError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
