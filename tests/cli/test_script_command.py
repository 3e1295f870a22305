import json

import pytest

from tests.support.live import TIMEOUT, process, script_of, status, tablectl


def replies(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_standard_input_is_answered_line_by_line_and_each_answer_survives_a_kill(tmp_path):
    lines = script_of("hand", "raise 200").splitlines()
    with process("script", "-", "--json", "--data", tmp_path) as child:
        for number, line in enumerate(lines, 1):
            print(line, file=child.stdin, flush=True)
            reply = json.loads(child.stdout.readline())
            assert (reply["version"], reply["line"], reply["ok"]) == (1, number, True)
        child.kill()
        child.wait(TIMEOUT)
    assert status(tmp_path) == {"commands": len(lines), "state": reply["state"]}


def test_a_refusal_changes_nothing_and_the_script_goes_on_to_exit_1():
    result = tablectl("script", "-", "--json", stdin=script_of("hand", "", "# a note", "check", "call"))
    dealt, refused, called = replies(result)[-3:]
    assert result.exit_code == 1
    assert (refused["ok"], refused["line"], refused["state"]) == (False, dealt["line"] + 3, dealt["state"])
    assert refused["error"] and refused["code"]
    assert called["state"]["pot"] == 125


@pytest.mark.parametrize(
    "line", [b"flod", b"house nowhere", b"hand", b"\x00\x01\x02", b"x" * 200_000], ids=len
)
def test_a_bad_line_gets_one_refusal(line):
    result = tablectl("script", "-", "--json", stdin=line + b"\nhouse standard\n")
    assert [reply["ok"] for reply in replies(result)] == [False, True]


def test_a_file_from_notepad_exits_0_and_a_missing_one_exits_2(tmp_path):
    path = tmp_path / "night.txt"
    missing = tablectl("script", path)
    assert (missing.exit_code, missing.stdout) == (2, "")
    assert "night.txt" in missing.stderr
    path.write_text(script_of("seat 4 Zoë"), encoding="utf-8-sig", newline="\r\n")
    result = tablectl("script", path)
    assert result.exit_code == 0
    assert "Zoë" in result.stdout


def test_data_carries_on_as_if_the_script_had_never_stopped(tmp_path):
    first, rest = ("hand", "card Ah Kh Qh Ad Kd Qd", "wait 90s", "raise 200"), ("undo", "call", "fold")
    tablectl("script", "-", "--data", tmp_path, stdin=script_of(*first))
    again, *carried = replies(
        tablectl("script", "-", "--json", "--data", tmp_path, stdin="\n".join(["house standard", *rest]))
    )
    unbroken = replies(tablectl("script", "-", "--json", stdin=script_of(*first, *rest)))
    assert again["code"] == "house_open"
    assert all(reply["ok"] for reply in carried)
    assert [reply["state"] for reply in carried] == [reply["state"] for reply in unbroken[-len(rest) :]]


def test_the_readable_account_holds_no_hidden_card(tmp_path):
    def account(name, holes, burn):
        hand = (
            "hand",
            f"card {holes}",
            f"card {holes[:2]}",
            "call",
            "call",
            "check",
            f"card {burn} 2c 7d 9s",
        )
        played = tablectl("script", "-", "--data", tmp_path / name, stdin=script_of(*hand, "bet 100", "fold"))
        return played.output + tablectl("status", "--data", tmp_path / name).output

    one = account("one", "Ah Kh Qh Ad Kd Qd", "3c")
    assert one == account("other", "4s 5s 6s 4h 5h Jc", "Tc")
    assert "Board: 2c 7d 9s" in one
    assert "REFUSED" in one


def test_status_reads_as_sentences_and_counts_only_accepted_commands(tmp_path):
    tablectl("script", "-", "--data", tmp_path, stdin=script_of("hand", "check"))
    said = tablectl("status", "--data", tmp_path).stdout
    assert "Hand 1, pot 75" in said
    assert said.endswith("Commands taken: 8\n")


def test_status_of_no_journal_says_so_and_creates_nothing(tmp_path):
    result = tablectl("status", "--data", tmp_path / "typo")
    assert result.exit_code == 2
    assert "no journal" in result.stderr
    assert not list(tmp_path.iterdir())
