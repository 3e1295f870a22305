"""Retakes the manual's pictures from the real product: `python -m tests.docs.pictures`. It needs Chromium."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tablectl.cli.main import main
from tablectl.files.keymap_file import load_keymap
from tablectl.sim.demo_output import with_odds
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.scene import Scene
from tests.support.manual import ROOT
from tests.support.pad import Rig
from tests.support.web import serving
from tests.web.conftest import CHROMIUM, QUIET

NAMES = ("Zoë", "Marcus", "Priya", "Nguyễn", "Łukasz", "Diego", "Mei", "Olu")
SURNAMES = ("Okafor", "Kim", "Novak")


def save(name, image):
    """In 256 colours, which is a third of the size."""
    small = image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


def seated(house, players, lines):
    rig = Rig()
    rig.open_house(house)
    return rig.run("; ".join(f"seat {n} {name}" for n, name in enumerate(NAMES[:players], 1))).run(lines)


def windows(folder):
    holdem = "button 8; start; wait 7m; hand"
    rigs = {
        "terms": Rig().keys("1"),
        "clock": seated("standard", 8, "track clock; button 8; start; wait 47m; out Diego"),
        "betting": seated("standard", 8, f"track bets; {holdem}; call; fold").keys("6 00"),
        "table": seated(
            "standard",
            8,
            f"track cards; {holdem}; card 2c 3c As 4c Qh 5c 9c 6c 2d 3d Ks 4d Qd 5d 8c 6d;"
            "allin; fold; call; fold; call; fold rest; show all; card 2h Qs Js 7c",
        ),
    }
    display = Display("both", False, (1280, 720), load_keymap(), True, sound=False, headless=True)
    for name, rig in rigs.items():
        display.draw(with_odds(Scene(view=rig.view(), pad=rig.screen)))
        save(name, Image.open(display.save(folder, name)[0]))
    display.close()


def blackjack(folder):
    words = f"demo --house blackjack --players 5 --seed 1 --hands 3 --fast --screenshots {folder}"
    main(words.split(), standalone_mode=False)
    save("blackjack", Image.open(next(folder.glob("*-confirm*"))).resize((1280, 720)))


def phones(browser, folder):
    with serving(folder) as floor:
        everyone = [f"{name} {surname}" for surname in SURNAMES for name in NAMES]
        floor.do("house charity", *(f'register "{name}"' for name in everyone))
        floor.do(*(f'checkin "{name}"' for name in everyone[1:]))
        phone = browser.new_context(base_url=floor.url, viewport={"width": 360, "height": 640})
        token = floor.client("director").cookies["tablectl"]
        phone.add_cookies([{"name": "tablectl", "value": token, "url": floor.url}])
        page, shots = phone.new_page(), []
        page.goto("/desk")
        page.get_by_placeholder("Find a name").fill("zo")
        page.get_by_role("button", name="Check in").first.wait_for()
        shots.append(page.screenshot())
        floor.do(f'checkin "{everyone[0]}"', "time 18:30", "start")
        for address in "/desk", "/desk/players/1":
            page.goto(address)
            shots.append(page.screenshot())
        phone.close()
    sheet = Image.new("RGB", (370 * len(shots) - 10, 640), "gray")
    for place, shot in enumerate(shots):
        sheet.paste(Image.open(io.BytesIO(shot)), (370 * place, 0))
    save("desk", sheet)


def key_card(browser):
    page = browser.new_page(viewport={"width": 740, "height": 400})
    page.goto((ROOT / "src/tablectl/web/static/keys.html").as_uri())
    save("keys", Image.open(io.BytesIO(page.screenshot(full_page=True))))
    for paper in "A4", "Letter":
        assert b"/Count 1\n" in page.pdf(format=paper), f"The card no longer fits one side of {paper}."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        windows(Path(scratch))
        blackjack(Path(scratch, "demo"))
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=shutil.which(CHROMIUM), args=QUIET)
            phones(chromium, Path(scratch, "data"))
            key_card(chromium)
