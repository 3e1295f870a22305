"""Every preset, and two houses whose formats are drawn afresh for each seed."""

from random import Random

from tablectl.files.house_file import house_from_text, load_house, presets
from tablectl.model.houses.settings import House

MIXES = ("mixed-tournament", "mixed-cash")
PRESETS = tuple(sorted(name for name, _ in presets()))
# The mixes hold most of the formats, so they come round more often.
IN_TURN = (*PRESETS, *MIXES, *MIXES, MIXES[0], MIXES[0])

_LEVELS = """levels = [
    { minutes = 10, small = 100, big = 200, break_minutes = 5 },
    { minutes = 20, small = 200, big = 400 },
    { minutes = 0, small = 500, big = 1000 },
]
"""


def house_for(name: str, seed: int) -> House:
    return house_from_text(house_file(name, seed), name) if name in MIXES else load_house(name)


def house_file(mix: str, seed: int) -> str:
    return 'title = "Mixed"\n' + (_tournament if mix == MIXES[0] else _cash_game)(Random(f"{mix} {seed}"))


def _some(rng: Random, *settings: str) -> str:
    return "".join(f"{each}\n" for each in settings if rng.random() < 0.6)


def _tournament(rng: Random) -> str:
    paying = rng.choice(
        ["", f"seat_value = {rng.choice([55, 77.77])}", f"paid_percent = {rng.randint(1, 70)}"]
    )
    formats = _some(
        rng,
        f"rebuys = {{ chips = 5000, price = {rng.choice([7.77, 15])} }}",
        "addon = { chips = 8000, price = 9.99 }",
        f"entry = {{ reentries = {rng.randint(1, 2)} }}",
        f"bounty = {{ amount = {rng.choice([3.33, 5])}, progressive = {rng.choice(['true', 'false'])} }}",
        'league = { points = "formula", formula = "sqrt(entries) / place + knockouts", best_nights = 3 }',
    )
    prizes = _some(rng, "fee = 1.11", f"guarantee = {rng.choice([99.99, 180])}", "round_to = 5")
    return (
        f'extends = "standard"\nseats = 6\n{_LEVELS}{formats}'
        f"[prizes]\nentry = {rng.choice([20, 23.45])}\n{paying}\n{prizes}"
    )


def _cash_game(rng: Random) -> str:
    return (
        f'extends = "club"\n[cash]\n{_some(rng, "bank = true", "rake_percent = 4.5", "rake_cap = 7")}'
        f"[betting]\n{_some(rng, 'restraddles = 2', 'button_straddle = true')}"
    )
