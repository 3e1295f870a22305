from playwright.sync_api import expect

from tablectl.model.club_wall import Look
from tablectl.storage import backup, club_wall, whole_box
from tests.support.club import picture, tone

PAGE = "/desk/box/wall"


def upload(page, section, data):
    page.set_input_files(f"{section} [type=file]", {"name": "file", "mimeType": "text/plain", "buffer": data})
    page.tap(f"{section} form:has([type=file]) button")


def test_a_director_dresses_the_wall_and_the_backup_holds_it(served, phone, tmp_path):
    served.do("house standard")
    desk, clock, players = phone("/desk/more", "director", (360, 740)), phone("/clock"), phone("/")
    desk.get_by_text("The club's wall").tap()
    desk.get_by_role("button", name="Claret").tap()
    expect(clock.locator("body")).to_have_css("background-color", "rgb(22, 8, 12)")
    upload(desk, "#logo", picture())
    clock.wait_for_selector("#club-logo")
    assert served.client().get("/club/logo").content.startswith(b"\x89PNG")
    upload(desk, "#sounds", tone())
    desk.wait_for_selector("audio")
    upload(desk, "#sponsors", picture("teal"))
    shown = desk.get_by_alt_text("Sponsor 1")
    expect(shown).to_have_js_property("naturalWidth", 960, timeout=30_000)
    assert desk.evaluate("document.documentElement.scrollWidth") == 360

    desk.fill("[name=message]", "<b>Food</b> is here")
    desk.get_by_text("Show it").tap()
    for page in (clock, players):
        expect(page.locator("#club-message")).to_have_text("<b>Food</b> is here")
    desk.get_by_text("Take it down").tap()
    expect(clock.locator("#club-message")).to_have_count(0)

    tonight = backup.decode(served.ask(lambda runner: runner.session.documents().backup()))
    found = backup.decode(backup.encode(whole_box.gathered(tonight, served.data, "")))
    club_wall.restore(tmp_path / "spare", found.box["wall settings"])
    assert club_wall.for_backup(tmp_path / "spare") == club_wall.for_backup(served.data)
    assert len(club_wall.read(tmp_path / "spare").files) == 3

    director = served.client("director")
    for what in ("logo", "level", *club_wall.read(served.data).sponsors):
        director.post(f"{PAGE}/remove", data={"what": what}).raise_for_status()
    assert served.gateway.latest.look == Look(theme="claret")
    assert not list((served.data / "wall").iterdir())


def test_a_logo_and_the_longest_message_cut_nothing_off_the_clock(served, phone):
    served.do("house charity", "seat 1 Ann", "seat 2 Bob", "start")
    name = club_wall.name_for(picture(), ".png")
    club_wall.change(served.data, lambda _: club_wall.ClubWall(logo=name), {name: picture()})
    clock = phone("/clock")
    for seconds in (0, 60):
        served.ask(lambda runner, seconds=seconds: runner.say("Move your car, Wim. " * 4, seconds))
        expect(clock.locator("#club-message, #club-logo")).to_have_count(1 + bool(seconds))
        for width, height in ((1920, 1080), (1024, 768), (1080, 1920)):
            clock.set_viewport_size({"width": width, "height": height})
            assert clock.locator(".face").evaluate("face => face.scrollHeight - face.clientHeight") <= 1


def test_a_message_goes_by_itself(served):
    served.client("director").post(f"{PAGE}/message", data={"message": "Food\nis here", "minutes": 5})
    for seconds, message in ((280, "Food is here"), (21, "")):
        served.jump(seconds)
        served.ask(lambda runner: runner.keep_time(idle=True))
        assert served.gateway.latest.look.message == message


def test_mistakes_are_refused_with_their_cause_and_change_nothing(served):
    director = served.client("director")
    full = club_wall.ClubWall(sponsors=tuple(f"{n:016x}.jpg" for n in range(club_wall.MOST_SPONSORS)))
    club_wall.change(served.data, lambda _: full, {})
    for action, fields, file, cause in (
        ("message", {"message": "x" * 81, "minutes": 5}, None, "80 letters"),
        ("message", {"message": "Food", "minutes": 50}, None, "how long"),
        ("theme", {"theme": "pink"}, None, "classic, ocean"),
        ("logo", {"file": ""}, None, "Choose a file"),
        ("logo", {}, b"%PDF-1.7", "a PDF"),
        ("sponsor", {}, picture(), "12 sponsors"),
    ):
        reply = director.post(f"{PAGE}/{action}", data=fields, files=file and {"file": ("file", file)})
        assert cause in reply.json()["error"]
    assert club_wall.read(served.data) == full and not served.gateway.latest.look.message
