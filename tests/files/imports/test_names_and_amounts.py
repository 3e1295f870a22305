import pytest

from tablectl.model.amounts import read_amount
from tablectl.model.names import checked_name, keep_direction, likeness
from tablectl.model.refusal import Refusal
from tests.support.amounts import TYPED


@pytest.mark.parametrize(("text", "hundredths"), TYPED.items())
def test_a_typed_amount_is_read_or_refused(text, hundredths):
    if hundredths is None:
        with pytest.raises(Refusal):
            read_amount(text)
    else:
        assert read_amount(text) == hundredths


@pytest.mark.parametrize(
    "blank", ["\u200b", "\u3164", "\u2800", "\u202e \u200d", "\u0301", "\ufe0f\U000e0041"]
)
def test_a_name_cannot_be_blank(blank):
    with pytest.raises(Refusal, match="A name is"):
        checked_name(blank)


@pytest.mark.parametrize("mark", "\u200b\u200c\u200d\u202e\u2067\u00ad\ufe0f\u034f\u3164\ufeff\U000e0041")
def test_an_invisible_character_makes_no_twin(mark):
    assert checked_name(f"{mark}An{mark}n {mark} Lee{mark}") == "Ann Lee"


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "ශ්\u200dරී", "Al 👨\u200d👩\u200d👧", "Bo ❤\ufe0f\u200d🔥", "שרה כהן", "🂡"]
)
def test_scripts_and_emoji_keep_what_they_need(name):
    assert checked_name(name) == name


def test_names_that_look_alike_share_a_likeness():
    alike = ["ann lee", "Ann Lee", "Ánn  Lee", "Ann-Lee", "Аnn Lee", "Ann Lee ❤\ufe0f", "Ａnn Lee"]
    assert len({*map(likeness, alike)}) == 1
    apart = ["Ann Lee", "Ann Lee 2", "Anne Lee", "राम", "रमा", "🙂", "🙃"]
    assert len({*map(likeness, apart)}) == len(apart)


def test_what_follows_a_right_to_left_name_stays_after_it():
    assert keep_direction("שרה כהן, דוד 50") == "שרה כהן\u200e, דוד\u200e 50"
