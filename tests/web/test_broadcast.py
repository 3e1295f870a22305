import re

from playwright.sync_api import expect

from tests.support.replays import caught_up
from tests.support.web import serving
from tests.web.test_every_route import everything, shows

SEATS = ("house standard", "track cards", "seat 1 Ann", "seat 2 Bob", "seat 3 Cy", "button 3")
FIRST, OTHER = ("As Kd 2c Ah Kc 7d", "3s 3h 4s 4h 5s 5h"), ("Qs Jh 6c 5d 6s 8d", "Ts Th 9s 9h 8s 8h")


def switched_on(served, minutes=2):
    director = served.client("director")
    director.post("/desk/broadcast/start", data={"table": 1, "minutes": minutes}).raise_for_status()
    return address(director)


def address(director):
    return re.search(r"/broadcast/[0-9a-f]{32}", director.get("/desk/broadcast").text)[0]


def test_no_public_byte_changes_with_a_hands_hidden_cards_until_they_are_released(tmp_path):
    def watched(folder, first, second):
        with serving(tmp_path / folder) as served:
            served.do(*SEATS, "start", "pause")
            secret, nobody, seen = switched_on(served), served.client(), []

            def after(seconds, *lines):
                served.do(*lines)
                served.jump(seconds)
                # The players' page lists hands that another thread reads.
                caught_up(served)
                pages = (nobody.get(path).text for path in (secret, "/overlay", "/", "/clock"))
                # The time and the journal's id differ between any two runs.
                same = (re.sub(r'data-(now|ends|journal)="[^"]*"', "", page) for page in pages)
                seen.append(tuple(same))

            after(10, "hand", f"card {first}")
            after(115)
            after(1, "fold", "fold")
            after(1, "undo")
            after(1, "fold")
            held = len(seen)
            after(1, "hand", f"card {second}")
            after(100)
            released = len(seen)
            after(30, "fold")
            after(1, "fold")
            after(1, "hand")
            return seen, held, released

    (one, held, released), (two, _, _) = watched("a", *FIRST), watched("b", *OTHER)
    assert "Ann" in one[1][0], "the hand is on air, with backs"
    for a, b in zip(one, two, strict=True):
        assert "".join(a[1:]).splitlines() == "".join(b[1:]).splitlines()
    differs = [number for number, (a, b) in enumerate(zip(one, two, strict=True)) if a[0] != b[0]]
    assert differs == [*range(held, released), len(one) - 1]
    assert all(f'-{card}"' in one[held][0] for card in FIRST[0].split())
    assert not any(f'-{card}"' in page[0] for page in one[:-1] for card in FIRST[1].split())


def test_the_address_is_on_one_page_alone_and_a_new_one_ends_the_old(served):
    served.do(*SEATS)
    secret, nobody, director = switched_on(served), served.client(), served.client("director")
    served.do("hand", f"card {FIRST[0]}")
    served.jump(10)
    served.do("fold", "fold", "hand")
    served.jump(115)
    reply = nobody.get(secret)
    assert '-As"' in reply.text
    assert (reply.headers["referrer-policy"], reply.headers["cache-control"]) == ("no-referrer", "no-store")
    pages, key = everything(director), secret.rpartition("/")[2]
    assert "Ann" in pages["/desk/backup"]
    assert [path for path, text in pages.items() if key in text] == ["/desk/broadcast"]
    assert not [path for path, text in pages.items() if shows(text, "Kd") or '-Kd"' in text]
    assert "BROADCAST" in pages["/dealer/1"]

    with nobody.stream("GET", secret, headers={"Accept": "text/event-stream"}) as stream:
        messages = (line for line in stream.iter_lines() if line.startswith("data:"))
        assert "Ann" in next(messages)
        director.post("/desk/broadcast/renew", data={"table": 1}).raise_for_status()
        assert any('"names":[]' in message for message in messages)
    for wrong in (
        secret,
        secret[:-1],
        "/broadcast/é",
        f"/broadcast/{served.gateway.broadcasts.switches[1].digest}",
    ):
        assert (nobody.get(wrong).status_code, nobody.get(wrong).text) == (404, "")
    assert "Ann" in nobody.get(address(director)).text


def test_a_director_broadcasts_a_hand_from_a_phone(served, phone):
    served.do(*SEATS)
    desk, dealer = phone("/desk/broadcast", "director", (360, 740)), phone("/dealer/1", 1)
    desk.get_by_label("Delay in minutes").fill("100")
    desk.get_by_role("button", name="Broadcast from the next hand").click()
    expect(desk.get_by_text("from 2 to 60 minutes")).to_be_visible()
    desk.get_by_label("Delay in minutes").fill("2")
    desk.get_by_role("button", name="Broadcast from the next hand").click()
    expect(dealer.get_by_text("BROADCAST")).to_be_visible()
    overlay = phone(desk.get_by_label("Secret address").input_value(), size=(1920, 1080))
    served.do("hand", f"card {FIRST[0]}")
    served.jump(60)
    served.do("fold", "fold")
    served.jump(61)
    expect(overlay.locator(".card.back")).to_have_count(6)
    served.client("director").post("/desk/broadcast/close-hand", data={"table": 1}).raise_for_status()
    expect(overlay.locator(".chance")).to_have_count(3)
    expect(overlay.locator(".card.back")).to_have_count(0)
