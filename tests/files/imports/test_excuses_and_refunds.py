"""Somebody who may not be coming is never taken without a question."""

import pytest

from tablectl.files.imports import Questions, players_reading, read_players


def assert_only_bo_is_held_back(text):
    lines = [line for line in players_reading(text.encode(), Questions("f")).lines if line.value]
    assert [line.value.name for line in lines if not line.reason] == ["Al Oh", "Cy Ng"]
    assert [line.value.name for line in lines if line.reason and "Bo" in line.text] == ["Bo Ray"]


@pytest.mark.parametrize(
    "form", ["Al Oh\n{}\nCy Ng", "1. Al Oh\n2. {}\n3. Cy Ng", "Name,Paid\nAl Oh,5\n{},5\nCy Ng,5"]
)
@pytest.mark.parametrize(
    "excuse",
    [
        "cant", "can't", "can’t", "CANT", "wont", "next time", "next week", "sorry", "sry", "(sick)", "(Ill)",
        "[injured]", "is sick", "away", "on holiday", "(working)", "busy", "(sorry)", "no show", "apologies",
        "unsure", "probably",
    ],
)  # fmt: skip
def test_an_excuse_is_not_part_of_a_name(form, excuse):
    assert_only_bo_is_held_back(form.format(f"Bo Ray {excuse}"))


@pytest.mark.parametrize("title", ["Paid", "Amount", "Total paid", "Price", "Buy-in"])
@pytest.mark.parametrize("amount", ["-25", "-$25.00", "£-25", "−25", "(25.00)", "25.00-", "-25 EUR"])
def test_a_negative_payment_may_be_a_refund(title, amount):
    assert_only_bo_is_held_back(f"Name,{title}\nAl Oh,25\nBo Ray,{amount}\nCy Ng,25")


def test_names_and_numbers_that_only_look_so_are_kept():
    names = ["Brian Cant", "Kim Jong Ill", "Al Holiday", "Dave (Sr)", "Sam (work)"]
    assert [each.name for each in read_players("\n".join(names).encode(), "f")] == names
    table = b"Name,Paid,Discount amount,Points\nAl,-,-5,-3\nBo,-0.00,,2"
    assert [each.name for each in read_players(table, "f")] == ["Al", "Bo"]
