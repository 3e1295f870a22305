"""Draw each WireViz harness as a PNG beside it: `python hw/draw.py`. Needs Graphviz."""

import hashlib
import io
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo
from wireviz.wireviz import parse

HW = Path(__file__).parent
# Graphviz versions draw differently, so a picture names its harness by hash and is never compared.
HASH_FIELD = "harness-sha256"


def harness_hash(harness: Path) -> str:
    return hashlib.sha256(harness.read_text(encoding="utf-8").encode()).hexdigest()


def draw(harness: Path, picture: Path) -> None:
    drawn = Image.open(io.BytesIO(parse(harness, return_types="png"))).convert("RGB")
    info = PngInfo()
    info.add_text(HASH_FIELD, harness_hash(harness))
    drawn.quantize(64, Image.Quantize.FASTOCTREE).save(picture, pnginfo=info, optimize=True)


if __name__ == "__main__":
    for path in sorted(HW.glob("*/*.yml")):
        draw(path, path.with_suffix(".png"))
