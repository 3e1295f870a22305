"""Fills in a form, mostly as it was meant."""

from random import Random

from benchmarks.clumsy_director.phone import Fields, Form
from tablectl.model.houses.settings import House

NAMES = ("Ann", "Bob", "Cy", "Dée", "Eve", "Fay", "Gus", "Hal O'Neil", "Ivy", "Jo", "Kit", "Lu", "Mo", "Ned")
_NONSENSE = ("", " ", "-5", "1o0", "1..5", "1.2345", "9" * 20, "<b>", "?", "0")
_TYPED = {
    "ago": ("2", "30"),
    "left": ("0", "5", "12:30"),
    "time": ("19:00", "20:30", "23:59"),
    "ticket": ("3", "40"),
    "count": ("1", "2", "3"),
    "tables": ("1", "1 2"),
    "minutes": ("2", "10"),
    "cards": ("Ah As Kd Kc 10s", "2c 2d 2h 9s 9c"),
}


class Thumbs:
    def __init__(self, rng: Random, house: House) -> None:
        self._rng, self._house = rng, house
        self.mistypes = 0

    def fill(self, form: Form, slips: float = 0.12) -> tuple[str, Fields]:
        """Where the button that was pressed sends it, and what."""
        rng, fields, buttons, menu = self._rng, [], [], []
        choices: dict[str, list[str]] = {}
        for tag, control in form.controls():
            name, value, kind = control.get("name", ""), control["value"], control.get("type")
            if tag == "button":
                buttons.append(control)
            elif tag == "select":
                menu = choices.setdefault(name, [])
            elif tag == "option":
                menu.append(value)
            elif kind == "radio":
                choices.setdefault(name, []).append(value)
            elif kind == "hidden" or (
                kind == "checkbox" and rng.random() < 0.3 + 0.6 * ("checked" in control)
            ):
                fields.append((name, value))
            elif name and kind != "checkbox":
                fields.append((name, self._type(form, control, slips)))
        fields += [(name, rng.choice(values)) for name, values in choices.items() if values]
        button = rng.choice(buttons or [{}])
        fields += [(button["name"], button["value"])] if "name" in button else []
        return button.get("formaction", form.path), fields

    def _type(self, form: Form, control: dict[str, str], slips: float) -> str:
        rng, name = self._rng, control["name"]
        if control["value"] and name != "new_name" and rng.random() < 0.7:
            meant = control["value"]
        elif "required" not in control and rng.random() < (0.9 if form.action == "sell" else 0.4):
            return ""
        elif name in _TYPED:
            meant = rng.choice(_TYPED[name])
        elif control.get("inputmode") == "decimal":
            meant = self._amount(form)
        else:
            meant = rng.choice(NAMES)
        if rng.random() >= slips:
            return meant
        self.mistypes += 1
        return rng.choice([meant + "0", meant + "0", meant[:-1], f" {meant.lower()} ", rng.choice(_NONSENSE)])

    def _amount(self, form: Form) -> str:
        rng, chips = self._rng, self._house.chips
        if form.action == "correct" and not self._house.features.ledger and '"count"' not in form.html:
            return rng.choice(["1", "10", "20", "33.33", "100"])
        hundredths = chips.smallest * 3 if form.action == "tip" else chips.stack * rng.randint(1, 3) // 2
        return f"{hundredths / 100:.2f}".removesuffix(".00")
