import shutil
import signal
import socket
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tablectl.model.refusal import Refusal
from tablectl.web.access import DIRECTOR, Access
from tablectl.web.guessing import KEYPAD, MOST_EACH, MOST_IN_ALL, WINDOW_SECONDS, Guesses
from tablectl.web.web_server import LOOPBACK, WebServer
from tests.support.live import TIMEOUT, process, tablectl


def test_pins_are_stored_hashed_and_a_sign_in_outlasts_a_restart(tmp_path):
    pins = (first := Access(tmp_path)).new_pins()
    file = tmp_path / "access.json"
    assert not any(pin in file.read_text() for pin in pins)
    assert file.stat().st_mode & 0o077 == 0
    assert first.sign_in(DIRECTOR, pins.dealer + "0", "phone") is None
    token = first.sign_in(DIRECTOR, pins.director, "phone")
    (second := Access(tmp_path)).refresh()
    assert second.role_of(token) == DIRECTOR
    assert "Director's PIN" in tablectl("access", "--new-pins", "--data", tmp_path).stdout
    second.refresh()
    assert second.role_of(token) == ""


def test_the_sample_file_still_opens(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples" / "access-v1.json", tmp_path / "access.json")
    (access := Access(tmp_path)).refresh()
    assert access.sign_in(DIRECTOR, "246810", "phone")


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": 2}', '{"version": 1, "pins": 3}'])
def test_a_damaged_file_is_named_and_new_pins_mend_it(tmp_path, text):
    (tmp_path / "access.json").write_text(text)
    result = tablectl("access", "--data", tmp_path)
    assert (result.exit_code, "--new-pins" in result.stderr) == (2, True)
    assert tablectl("access", "--new-pins", "--data", tmp_path).exit_code == 0
    assert "this computer only" in tablectl("access", "--data", tmp_path).stdout


def test_after_too_many_guesses_even_the_right_pin_waits(served):
    client = served.client()
    for number in range(MOST_EACH):
        reply = client.post("/sign-in", data={"pin": "1"}, headers={"X-Forwarded-For": f"phone-{number}"})
        assert reply.status_code == 422
    assert client.post("/sign-in", data={"pin": served.pins.director}).status_code == 429
    assert served.server.check_director_pin(served.pins.director)


def test_the_room_shares_a_limit_that_passes_and_spares_the_keypad():
    now = 0
    guesses = Guesses(lambda: now)
    for phone in range(MOST_IN_ALL):
        guesses.count(str(phone), b"pin")
    with pytest.raises(Refusal, match="5 min"):
        guesses.count("another", b"pin")
    guesses.count(KEYPAD, b"pin", known=True)
    guesses.count("another", b"new pin")
    now = WINDOW_SECONDS
    guesses.count("another", b"pin")


def test_strange_names_and_large_forms_are_refused(served):
    client = served.client()
    assert client.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 403
    assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]
    assert client.post("/sign-in", data={"pin": "1" * 5000}).status_code == 413
    assert client.post("/sign-in", content=iter([b"pin=1"])).status_code == 411
    reply = client.post("/sign-in", data={"pin": served.pins.director, "next": "//elsewhere.invalid"})
    assert reply.json()["go"] == "/desk"


@pytest.mark.parametrize(("to_room", "address"), [(False, LOOPBACK), (True, "localhost")])
def test_the_rooms_address_is_used_only_once_it_is_open(served, tmp_path, to_room, address):
    Access(tmp_path).set_open(to_room)
    with closing(WebServer(tmp_path, 0, "localhost")) as server:
        server.start(served.gateway)
        assert server.settled.wait(TIMEOUT)
        assert server.url().startswith(f"http://{address}:")


def test_a_running_box_follows_the_setting(served, tmp_path):
    with closing(WebServer(tmp_path, 0, "localhost")) as server:
        server.start(served.gateway)
        assert server.settled.wait(TIMEOUT)
        tablectl("access", "--open", "--data", tmp_path)
        while "localhost" not in server.url():
            server.settled.clear()
            assert server.settled.wait(TIMEOUT)
        assert httpx.get(server.url(), trust_env=False).status_code == 200


def test_floor_shows_its_pins_serves_without_pygame_and_stops_cleanly(tmp_path):
    entry = ("-c", "import sys; sys.modules['pygame'] = None; from tablectl.cli.main import main; main()")
    with process("floor", "--house", "charity", "--data", tmp_path, entry=entry, JOURNAL_STREAM="") as child:
        pin, *_, address = (child.stderr.readline().split()[-1] for _ in range(4))
        with httpx.Client(base_url=address, trust_env=False, headers={"X-Tablectl": "1"}) as client:
            assert client.post("/sign-in", data={"pin": pin}).status_code == 200
            assert "Charity" in client.get("/").text
        child.send_signal(signal.SIGTERM)
        assert (child.wait(TIMEOUT), child.stderr.read()) == (0, "")


def test_a_busy_port_does_not_stop_the_table(tmp_path):
    Access(tmp_path).new_pins()
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        with process("run", "--data", tmp_path, "--port", port, SDL_VIDEODRIVER="dummy") as child:
            assert any("--port" in line for line in child.stderr)
            busy.close()
            assert f":{port}/desk" in child.stderr.readline()
            child.send_signal(signal.SIGTERM)
            assert child.wait(TIMEOUT) == 0
